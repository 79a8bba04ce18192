"""Brings a vault of release 0.1.0 up to statements, and classifies its rules again."""

from hub.formats import blobs
from hub.formats.messages import identity
from hub.memory import rules
from hub.memory.labels import RULE_KINDS, by_words, shipped
from hub.memory.statements.recording import record
from vaults import erasure, first_release
from vaults.vault import Session, Vault

_PAGE = 1000
_WAS_LISTED = 0.45  # The score from which that release showed a sentence as a rule.


def upgrade(vault: Vault) -> None:
    """What a person pinned or retired stays so, and a rule that is still one keeps its id."""
    if not first_release.is_due(vault):
        return
    with vault.db.transaction():
        if not first_release.is_due(vault):  # Another hub was quicker.
            return
        for activity in sorted(vault.streams.activity(-1), key=lambda one: one.id):
            _upgrade(vault, vault.session(activity.name, create=False))
        _hash_blobs(vault)
        first_release.mark_done(vault)


def _hash_blobs(vault: Vault) -> None:
    """That release took a message's digest of its images themselves, and not of their hashes."""
    for number in first_release.long_messages(vault, blobs.SHORTEST):
        first_release.set_digest(
            vault, number, identity(vault.streams.numbered([number])[number].body)
        )


def _upgrade(vault: Vault, session: Session) -> None:
    stream = session.stream
    heard = first_release.events_with_rules(vault, stream.id)
    after = 0
    while events := stream.events(after, _PAGE):
        record(vault, stream, events)
        rules.adopt(vault, session, (e for e in events if not e.imported or e.number in heard))
        after = events[-1].position
    for number, text, old_score, stands_alone in first_release.unconfirmed_rules(vault, stream.id):
        if stands_alone and (label := by_words(text)).kind in RULE_KINDS:
            reason = shipped().why(text, label.kind, label.score)
            first_release.confirm_rule(
                vault, number, label.score, reason, rules.lifetime_of(label.kind)
            )
            continue
        erasure.erase_rule(vault, number)
        if old_score >= _WAS_LISTED:
            session.window.withdraw(["rules"], text)
            if (state := session.window.state()).get("rewrites"):  # Its recap may list it.
                session.window.save_state(state | {"due": state["due"] or "render"})
