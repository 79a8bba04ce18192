"""Brings a vault of release 0.1.0 up to statements, and classifies its rules again."""

from hub.formats import blobs
from hub.formats.messages import identity
from hub.memory import rules
from hub.memory.statements.classifier import RULE_KINDS, shipped
from hub.memory.statements.recording import record
from vaults import erasure
from vaults.vault import Session, Vault

_PAGE = 1000
_WAS_LISTED = 0.45  # The score from which that release showed a sentence as a rule.


def upgrade(vault: Vault) -> None:
    """What a person pinned or retired stays so, and a rule that is still one keeps its id."""
    if not vault.db.value("SELECT 1 FROM meta WHERE key = 'statements due'"):
        return
    with vault.db.transaction():
        for activity in sorted(vault.streams.activity(-1), key=lambda one: one.id):
            _upgrade(vault, vault.session(activity.name, create=False))
        _hash_blobs(vault)
        vault.db.run("DELETE FROM meta WHERE key = 'statements due'")


def _hash_blobs(vault: Vault) -> None:
    """That release took a message's digest of its images themselves, and not of their hashes."""
    sql = "SELECT id FROM events WHERE length(body) > ? AND origin != 'record' AND status = 'live'"
    for number in vault.db.column(sql, blobs.SHORTEST):
        digest = identity(vault.streams.numbered([number])[number].body)
        vault.db.run("UPDATE events SET digest = ? WHERE id = ?", digest, number)


def _upgrade(vault: Vault, session: Session) -> None:
    db, stream = vault.db, session.stream
    heard = set(db.column("SELECT event FROM rules WHERE stream = ?", stream.id))
    after = 0
    while events := stream.events(after, _PAGE):
        record(vault, stream, events)
        rules.adopt(vault, session, (e for e in events if not e.imported or e.number in heard))
        after = events[-1].position
    unconfirmed = """
        SELECT r.id, r.text, r.score, r.event IS NULL OR e.expired
        FROM rules r LEFT JOIN events e ON e.id = r.event
        WHERE r.stream = ? AND statement IS NULL AND pinned_by IS NULL AND NOT unpinned
    """
    for number, text, old_score, stands_alone in db.rows(unconfirmed, stream.id):
        if stands_alone and (verdict := shipped().classify(text)).kind in RULE_KINDS:
            sql = """UPDATE rules SET score = ?, reason = ?,
                     lifetime = iif(event NOT NULL AND ?, 'lasting', 'task') WHERE id = ?"""
            db.run(
                sql, verdict.score, shipped().why(text, verdict), verdict.kind == "lasting", number
            )
            continue
        erasure.erase_rule(vault, number)
        if old_score >= _WAS_LISTED:
            session.window.withdraw(["rules"], text)
            if (state := session.window.state()).get("rewrites"):  # Its recap may list it.
                session.window.save_state(state | {"due": state["due"] or "render"})
