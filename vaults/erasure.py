"""Deletes rows for good. `scrub` then rids the files of their bytes."""

import re
from collections.abc import Collection

from vaults import expiry
from vaults.database import AMONG
from vaults.provenance import CopyKind, session_source
from vaults.sessions.windows import WindowStore
from vaults.text import to_json
from vaults.vault import Vault

_OF_WINDOWS = ("windows", "frames", "notes", "echoes", "relays", "turns")
_WRITING_TAG = re.compile(r"<(vault_write|crystal_edit)\b[^>]*>(.*?)</\1\s*>", re.I | re.S)


def event_numbers(vault: Vault) -> set[int]:
    return set(vault.db.column("SELECT id FROM events"))


def ids_in(vault: Vault, name: str) -> set[str]:
    """Every id by which something of a stream may be the source of a copy."""
    return {session_source(name)} | set(
        vault.db.column(
            """SELECT 'evt-' || id FROM events WHERE stream = ?1
               UNION SELECT 'ep-' || episode FROM events WHERE stream = ?1
               UNION SELECT id FROM items WHERE stream = ?1
               UNION SELECT 'rule-' || id FROM rules WHERE stream = ?1""",
            vault.streams.find(name).id,
        )
    )


def ids_of_copy(vault: Vault, kind: CopyKind, copy: str) -> set[str]:
    """The ids by which a copy may be the source of further ones."""
    if kind == "event":
        return {f"evt-{copy}", f"ep-{copy}"}
    if kind == "stream":
        return ids_in(vault, copy)
    return {f"rule-{copy}"} if kind == "rule" else set()


def erase_copy(vault: Vault, kind: CopyKind, copy: str) -> None:
    match kind:
        case "note":
            vault.db.run("DELETE FROM notes WHERE id = ?", copy)
        case "receipt":
            vault.db.run("DELETE FROM receipts WHERE key = ?", copy)
        case "event":
            expiry.expire(vault, [int(copy)])
        case "rule":
            erase_rule(vault, int(copy))
        case "stream":
            erase_stream(vault, copy)
    vault.provenance.remove(kind, copy)
    if kind == "window":
        render_afresh(vault, int(copy))
        vault.db.run(  # Its remaining notes will be in the new frames.
            """INSERT OR IGNORE INTO provenance SELECT 'window', stream, source
               FROM notes JOIN provenance p ON p.kind = 'note' AND copy = CAST(id AS TEXT)
               WHERE stream = ?""",
            int(copy),
        )


def erase_stream(vault: Vault, name: str) -> int:
    """Gives how many events it had."""
    db, stream = vault.db, vault.streams.find(name).id
    events = db.column("SELECT id FROM events WHERE stream = ?", stream)
    forget_remarks(vault, ids_in(vault, name) | {name})
    for event in events:
        vault.passages.remove("event", event)
    _erase_rules(vault, "stream = ?", stream)
    said = to_json([one.number for one in vault.statements.of_events(events)])
    db.run(f"UPDATE rules SET unpinned = 1 WHERE lifted_by {AMONG}", said)  # They stay lifted.
    vault.statements.remove(
        db.column(f"SELECT id FROM statements WHERE event {AMONG}", to_json(events))
    )
    db.run("DELETE FROM passages WHERE kind = 'stream' AND source = ?", stream)
    for table in ("events", "items", "deliveries", "reflections", *_OF_WINDOWS):
        db.run(f"DELETE FROM {table} WHERE stream = ?", stream)
    db.run("DELETE FROM streams WHERE id = ?", stream)
    vault.provenance.remove("window", stream)
    db.run(f"DELETE FROM withheld WHERE kind = 'event' AND source {AMONG}", to_json(events))
    db.run(f"UPDATE withholdings SET subject = '' WHERE turn {AMONG}", to_json(events))
    for table in ("inquiry_events", "shapes"):
        db.run(f"DELETE FROM {table} WHERE event {AMONG}", to_json(events))
    db.run("DELETE FROM receipts WHERE instr(key, ?) = 1", f"{name}\n")
    db.run("DELETE FROM speakers WHERE name NOT IN (SELECT name FROM events WHERE name NOT NULL)")
    return len(events)


def erase_published(workspace: Vault, agent: str, ids: Collection[str]) -> None:
    """Empties a workspace's copies of those of an agent's events."""
    expiry.expire(workspace, workspace.streams.published(agent, ids))


def belongings(vault: Vault) -> tuple[list[str], list[str]]:
    """The names of the streams of the vault's user, and the ids of all their crystals."""
    user = vault.scope.user
    crystals = vault.db.column("SELECT id FROM crystals WHERE user = ?", user)
    streams = vault.db.column("SELECT name FROM streams WHERE user = ?", user)
    return streams, [f"crys-{number:03}" for number in crystals]


def erase_user(vault: Vault) -> None:
    """All of the vault's user, and their name."""
    streams, crystals = belongings(vault)
    for name in streams:
        erase_stream(vault, name)
    for id in crystals:
        erase_crystal(vault, id)
    for withholding in vault.withholdings.all():
        vault.withholdings.remove(withholding)
    vault.db.run("DELETE FROM receipts WHERE instr(key, ?)", vault.scope.key)
    vault.db.run("DELETE FROM audit WHERE user = ?", vault.scope.user)
    vault.scratchpad.erase()


def erase_rule(vault: Vault, number: int) -> None:
    _erase_rules(vault, "id = ?", number)


def _erase_rules(vault: Vault, condition: str, *values: object) -> None:
    chosen = f"SELECT id FROM rules WHERE {condition}"
    vault.db.run(f"DELETE FROM passages WHERE kind = 'rule' AND source IN ({chosen})", *values)
    vault.db.run(f"DELETE FROM rules WHERE {condition}", *values)


def erase_crystal(vault: Vault, id: str) -> None:
    """With all its versions, and the tags that wrote them."""
    db, versions = vault.db, vault.crystals.versions(id)
    number, texts = versions[0].number, {version.text.strip() for version in versions}
    vault.passages.remove("crystal", number)
    db.run("DELETE FROM passages WHERE kind = 'topic' AND source = ?", number)
    for table in ("crystal_versions", "crystal_keywords", "crystal_sources"):
        db.run(f"DELETE FROM {table} WHERE crystal = ?", number)
    db.run("DELETE FROM crystals WHERE id = ?", number)
    db.run("DELETE FROM withheld WHERE kind = 'crystal' AND source = ?", number)
    forget_remarks(vault, {versions[0].id})

    def without_tags(text: str) -> str:
        return _WRITING_TAG.sub(lambda tag: "" if any(t in tag[2] for t in texts) else tag[0], text)

    replies = vault.streams.numbered(db.column("SELECT id FROM events WHERE raw NOT NULL"))
    for event in replies.values():
        if event.raw and (raw := without_tags(event.raw)) != event.raw:
            body = to_json(event.body).replace(to_json(event.raw)[1:-1], to_json(raw)[1:-1])
            db.run("UPDATE events SET raw = ?, body = ? WHERE id = ?", raw, body, event.number)
            render_afresh(vault, event.stream)


def forget_remarks(vault: Vault, subjects: Collection[str]) -> None:
    """The audit log still says who did what, but not in which words."""
    vault.db.run(f"UPDATE audit SET detail = '' WHERE subject {AMONG}", to_json(list(subjects)))


def scrub(vault: Vault) -> None:
    vault.vectors.discard_unused()
    vault.db.scrub()


def render_afresh(vault: Vault, stream: int) -> None:
    vault.db.run("DELETE FROM frames WHERE stream = ?", stream)
    window = WindowStore(vault.db, vault.provenance, stream)
    if state := window.state():
        window.save_state(state | {"due": state.get("due") or "render"})
