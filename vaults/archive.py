"""A vault's tables as JSON Lines.

Indexes and vectors are left out, since they can be made again. Ids, versions, branches and
windows all come back as they were.
"""

import json
from collections.abc import Iterator

from vaults.index.passages import Stage
from vaults.text import to_json
from vaults.vault import Vault

_STREAMS = "SELECT id FROM streams WHERE user = ?1"
_EVENTS = f"SELECT id FROM events WHERE stream IN ({_STREAMS})"
_CRYSTALS = "SELECT id FROM crystals WHERE user = ?1"
_STATEMENTS = f"SELECT id FROM statements WHERE event IN ({_EVENTS})"
_NOTES = f"SELECT id FROM notes WHERE stream IN ({_STREAMS})"
_IN_SESSIONS = (
    "events",
    "items",
    "rules",
    "windows",
    "frames",
    "notes",
    "echoes",
    "relays",
    "turns",
    "reflections",
)
_OF_CRYSTALS = ("crystal_versions", "crystal_keywords", "crystal_sources")
_OF_A_USER = {
    **dict.fromkeys(("crystals", "streams", "audit", "scratchpad_projects"), "user = ?1"),
    "withholdings": "user = ?1",
    "withheld": "withholding IN (SELECT id FROM withholdings WHERE user = ?1)",
    **dict.fromkeys(_OF_CRYSTALS, f"crystal IN ({_CRYSTALS})"),
    **dict.fromkeys(_IN_SESSIONS, f"stream IN ({_STREAMS})"),
    "speakers": f"name IN (SELECT name FROM events WHERE stream IN ({_STREAMS}))",
    **dict.fromkeys(("statements", "shapes"), f"event IN ({_EVENTS})"),
    "statement_terms": f"statement IN ({_STATEMENTS})",
    "marks": f"statement IN ({_STATEMENTS})",
    "links": f"earlier IN ({_STATEMENTS}) AND later IN ({_STATEMENTS})",
    "passages": f"""stream IN ({_STREAMS}) OR kind = 'crystal' AND source IN ({_CRYSTALS})
        OR kind = 'statement' AND source IN ({_STATEMENTS})
        OR kind = 'rule' AND source IN (SELECT id FROM rules WHERE stream IN ({_STREAMS}))""",
    "provenance": " OR ".join(
        f"kind = '{kind}' AND copy IN (SELECT CAST(id AS TEXT) FROM ({ids}))"
        for kind, ids in {"window": _STREAMS, "event": _EVENTS, "note": _NOTES}.items()
    ),
}
"""Each with the condition for the rows that belong to one user."""
_LAST_IDS = "sqlite_sequence"
TABLES = (*_OF_A_USER, _LAST_IDS)
JSON_COLUMNS = ("body", "metadata", "state", "frame", "keywords", "details", "prompt")


def lines_of(vault: Vault, table: str) -> Iterator[str]:
    """Within the caller's snapshot. All rows, or those of the vault's user."""
    db, user = vault.db, vault.scope.user
    if table == _LAST_IDS:
        yield from (to_json({"name": n, "seq": id}) + "\n" for n, id in db.last_ids().items())
        return
    columns, chosen = db.tables()[table], _OF_A_USER[table] if user else "?1 IS NULL"
    for values in db.stream(f"SELECT {', '.join(columns)} FROM {table} WHERE {chosen}", user):
        row = dict(zip(columns, values, strict=True))
        row |= {name: json.loads(row[name]) for name in JSON_COLUMNS if row.get(name)}
        if row.get("stage") != Stage.WORDS_ONLY:
            row.pop("stage", None)
        yield to_json(row) + "\n"


def is_blank(vault: Vault) -> bool:
    return not (vault.db.last_ids() or vault.db.pads.names())
