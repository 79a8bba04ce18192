"""Builds a vault's folder from the rows of an export. Any backend can then install it."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from vaults.archive import JSON_COLUMNS, TABLES
from vaults.backends.sqlite.database import FILE, SQLite, open_vault
from vaults.errors import VaultError
from vaults.migrations import MIGRATIONS
from vaults.text import to_json
from vaults.vault import Vault


def restore(folder: Path, version: int, rows_of: Callable[[str], Iterable[Any]]) -> None:
    """Builds the database in the format that it was exported in, and then migrates it."""
    if not 0 < version <= len(MIGRATIONS):
        raise VaultError(
            f"The export has format {version}, and this release reads up to {len(MIGRATIONS)}."
        )
    with closing(SQLite(folder / FILE, MIGRATIONS[:version])) as db, db.transaction():
        for table in TABLES:
            if not (columns := db.column("SELECT name FROM pragma_table_info(?)", table)):
                continue  # That format had no such table yet.
            db.run(f"DELETE FROM {table}")
            for number, row in enumerate(rows_of(table), start=1):
                try:
                    _insert(db, table, columns, row)
                except (sqlite3.Error, TypeError, OverflowError) as error:
                    raise VaultError(f"Row {number} of {table} is damaged: {error}.") from None
    with closing(open_vault(folder)) as db, db.transaction():
        Vault(folder.name, db).passages.index_keywords_again()


def _insert(db: SQLite, table: str, columns: list[str], row: Any) -> None:
    if not isinstance(row, dict) or not row.keys() <= set(columns):
        raise TypeError("it has fields that the table has not")
    values = (to_json(v) if k in JSON_COLUMNS and v is not None else v for k, v in row.items())
    places = ", ".join("?" * len(row))
    db.run(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", *values)
