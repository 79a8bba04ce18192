"""What the hub reads and changes when it first opens a vault of release 0.1.0."""

from vaults.rules import Lifetime
from vaults.vault import Vault


def is_due(vault: Vault) -> bool:
    return bool(vault.db.value("SELECT statements_due FROM state"))


def mark_done(vault: Vault) -> None:
    vault.db.run("UPDATE state SET statements_due = 0")


def long_messages(vault: Vault, least: int) -> list[int]:
    sql = "SELECT id FROM events WHERE length(body) > ? AND origin != 'record' AND status = 'live'"
    return vault.db.column(sql, least)


def set_digest(vault: Vault, event: int, digest: str) -> None:
    vault.db.run("UPDATE events SET digest = ? WHERE id = ?", digest, event)


def events_with_rules(vault: Vault, stream: int) -> set[int]:
    return set(vault.db.column("SELECT event FROM rules WHERE stream = ?", stream))


def unconfirmed_rules(vault: Vault, stream: int) -> list[tuple[int, str, float, bool]]:
    """Those that no statement has taken over: number, text, score, and if their event is gone."""
    return vault.db.rows(
        """SELECT r.id, r.text, r.score, r.event IS NULL OR e.expired
           FROM rules r LEFT JOIN events e ON e.id = r.event
           WHERE r.stream = ? AND statement IS NULL AND pinned_by IS NULL AND NOT unpinned""",
        stream,
    )


def confirm_rule(vault: Vault, number: int, score: float, reason: str, lifetime: Lifetime) -> None:
    """One that came with a task holds only for that."""
    sql = """UPDATE rules SET score = ?, reason = ?, lifetime = iif(event NOT NULL, ?, 'task')
             WHERE id = ?"""
    vault.db.run(sql, score, reason, lifetime, number)
