"""Removes the content of old events. Crystals, rules and documents never expire.

An expired event keeps its place and its digest, so that a host which sends the same history
again is recognised, and does not bring the content back.
"""

from collections.abc import Collection

from vaults.database import AMONG
from vaults.text import to_json
from vaults.vault import Vault

PLACEHOLDER = "[expired]"


def older_than(vault: Vault, cutoff: float) -> dict[str, list[tuple[int, int | None]]]:
    """By stream: the number of each such event, and its position if it is on the branch."""
    found: dict[str, list[tuple[int, int | None]]] = {}
    for name, number, position in vault.db.rows(
        """SELECT s.name, e.id, iif(e.status = 'live', e.position, NULL)
           FROM events e JOIN streams s ON s.id = e.stream
           WHERE e.time < ? AND NOT e.expired AND s.sha256 IS NULL""",
        cutoff,
    ):
        found.setdefault(name, []).append((number, position))
    return found


def expire(vault: Vault, events: Collection[int]) -> None:
    chosen = to_json(list(events))
    for event in events:
        vault.passages.remove("event", event)
    # A rule outlasts its event, and so must whatever was said to change it.
    unneeded = """
        WITH RECURSIVE needed (id) AS (
            SELECT statement FROM rules WHERE statement NOT NULL
            UNION SELECT later FROM links JOIN needed ON earlier = needed.id WHERE changes
        )
        SELECT id FROM statements
        WHERE event IN (SELECT value FROM json_each(?)) AND id NOT IN (SELECT id FROM needed)
    """
    vault.statements.remove(vault.db.column(unneeded, chosen))
    vault.db.run(f"DELETE FROM withheld WHERE kind = 'event' AND source {AMONG}", chosen)
    for table in ("items", "shapes"):
        vault.db.run(f"DELETE FROM {table} WHERE event IN (SELECT value FROM json_each(?))", chosen)
    vault.db.run(
        """UPDATE events SET expired = 1, raw = NULL, original = NULL, metadata = NULL, size = 0,
               body = '{"role":"' || role || '","content":"' || ? || '"}'
           WHERE id IN (SELECT value FROM json_each(?))""",
        *(PLACEHOLDER, chosen),
    )
