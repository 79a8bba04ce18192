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
from vaults.migrations import MIGRATIONS
from vaults.text import to_json
from vaults.vault import Vault

TABLES = (
    *("crystals", "crystal_versions", "crystal_keywords", "crystal_sources", "audit"),
    *("streams", "events", "speakers", "items", "rules", "passages"),
    *("statements", "statement_terms", "links"),
    *("windows", "frames", "notes", "echoes", "relays", "turns", "provenance", "sqlite_sequence"),
)
_JSON_COLUMNS = ("body", "metadata", "state", "frame", "keywords", "details", "prompt")


def lines_of(vault: Vault, table: str) -> Iterator[str]:
    """Within the caller's snapshot."""
    with vault.db.snapshot() as connection:
        cursor = connection.execute(f"SELECT * FROM {table}")
        columns = [column[0] for column in cursor.description]
        for values in cursor:
            row = dict(zip(columns, values, strict=True))
            row |= {name: json.loads(row[name]) for name in _JSON_COLUMNS if row.get(name)}
            row.pop("stage", None)
            yield to_json(row) + "\n"


def is_blank(vault: Vault) -> bool:
    return not (vault.db.value("SELECT 1 FROM sqlite_sequence") or vault.scratchpad.modified)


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
