"""A vault's tables as JSON Lines, and a vault made from them again.

Indexes and vectors are left out, since they can be made again. Ids, versions, branches and
windows all come back as they were.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from vaults.database import Database
from vaults.errors import VaultError
from vaults.index.passages import Stage
from vaults.migrations import MIGRATIONS
from vaults.text import to_json
from vaults.vault import Vault

_STREAMS = "SELECT id FROM streams WHERE user = ?1"
_EVENTS = f"SELECT id FROM events WHERE stream IN ({_STREAMS})"
_CRYSTALS = "SELECT id FROM crystals WHERE user = ?1"
_STATEMENTS = f"SELECT id FROM statements WHERE event IN ({_EVENTS})"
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
TABLES = {
    **dict.fromkeys(("crystals", "streams", "audit"), "user = ?1"),
    **dict.fromkeys(_OF_CRYSTALS, f"crystal IN ({_CRYSTALS})"),
    **dict.fromkeys(_IN_SESSIONS, f"stream IN ({_STREAMS})"),
    "speakers": f"name IN (SELECT name FROM events WHERE stream IN ({_STREAMS}))",
    "statements": f"event IN ({_EVENTS})",
    "statement_terms": f"statement IN ({_STATEMENTS})",
    "marks": f"statement IN ({_STATEMENTS})",
    "links": f"earlier IN ({_STATEMENTS}) AND later IN ({_STATEMENTS})",
    "passages": f"""stream IN ({_STREAMS}) OR kind = 'crystal' AND source IN ({_CRYSTALS})
        OR kind = 'statement' AND source IN ({_STATEMENTS})
        OR kind = 'rule' AND source IN (SELECT id FROM rules WHERE stream IN ({_STREAMS}))""",
    "provenance": f"""kind = 'window' AND CAST(copy AS INTEGER) IN ({_STREAMS})
        OR kind = 'event' AND CAST(copy AS INTEGER) IN ({_EVENTS}) OR kind = 'note'
        AND CAST(copy AS INTEGER) IN (SELECT id FROM notes WHERE stream IN ({_STREAMS}))""",
    "sqlite_sequence": "?1 NOT NULL",
}
"""Each with the condition for the rows that belong to one user."""
_JSON_COLUMNS = ("body", "metadata", "state", "frame", "keywords", "details", "prompt")


def lines_of(vault: Vault, table: str) -> Iterator[str]:
    """Within the caller's snapshot. All rows, or those of the vault's user."""
    user = vault.scope.user
    with vault.db.snapshot() as connection:
        cursor = connection.execute(
            f"SELECT * FROM {table} WHERE {TABLES[table] if user else '?1 IS NULL'}", [user]
        )
        columns = [column[0] for column in cursor.description]
        for values in cursor:
            row = dict(zip(columns, values, strict=True))
            row |= {name: json.loads(row[name]) for name in _JSON_COLUMNS if row.get(name)}
            if row.get("stage") != Stage.WORDS_ONLY:
                row.pop("stage", None)
            yield to_json(row) + "\n"


def is_blank(vault: Vault) -> bool:
    return not (vault.db.value("SELECT 1 FROM sqlite_sequence") or any(vault.folder.glob("*.md")))


def restore(folder: Path, version: int, rows_of: Callable[[str], Iterable[Any]]) -> None:
    """Builds the database in the format that it was exported in, and then migrates it."""
    if not 0 < version <= len(MIGRATIONS):
        raise VaultError(
            f"The export has format {version}, and this release reads up to {len(MIGRATIONS)}."
        )
    with closing(Database(folder / "vault.db", MIGRATIONS[:version])) as db, db.transaction():
        for table in TABLES:
            if not (columns := db.column("SELECT name FROM pragma_table_info(?)", table)):
                continue  # That format had no such table yet.
            db.run(f"DELETE FROM {table}")
            for number, row in enumerate(rows_of(table), start=1):
                try:
                    _insert(db, table, columns, row)
                except (sqlite3.Error, TypeError, OverflowError) as error:
                    raise VaultError(f"Row {number} of {table} is damaged: {error}.") from None
    with closing(Vault(folder)) as vault, vault.db.transaction():
        vault.passages.index_keywords_again()


def _insert(db: Database, table: str, columns: list[str], row: Any) -> None:
    if not isinstance(row, dict) or not row.keys() <= set(columns):
        raise TypeError("it has fields that the table has not")
    values = (to_json(v) if k in _JSON_COLUMNS and v is not None else v for k, v in row.items())
    places = ", ".join("?" * len(row))
    db.run(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", *values)
