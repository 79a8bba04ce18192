"""Makes a damaged vault whole again, if all that was damaged can be computed from the rest."""

import sqlite3
from collections import deque
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from vaults.backends.sqlite.database import FILE, SQLite
from vaults.errors import Unreadable
from vaults.migrations import MIGRATIONS
from vaults.vault import Vault

_COMPUTED = ("vectors", "tree", "placements", "removed_passages", "failures")
_TABLES = """SELECT name FROM main.sqlite_schema WHERE type = 'table'
             AND name NOT GLOB 'event_[tv]*' AND name NOT GLOB 'crystal_terms*'
             AND name != 'crystal_vocabulary'"""


def mend(folder: Path) -> None:
    """Copies all that is not computed into a new file, which then takes the old one's place.

    Nobody may have the vault open. If anything else is damaged, the old file is left untouched.
    """
    with TemporaryDirectory(dir=folder, prefix=".mending-") as scratch:
        draft = Path(scratch) / FILE
        try:
            SQLite(folder / FILE, MIGRATIONS).close()
            SQLite(draft, MIGRATIONS).close()
            _copy(folder / FILE, draft)
        except sqlite3.DatabaseError as error:
            raise Unreadable(
                f"The vault of {folder.name} is damaged ({error}), and the hub cannot mend it. "
                "Stop the hub, and put it back from a backup."
            ) from error
        with closing(SQLite(draft, MIGRATIONS)) as db, db.transaction():
            vault = Vault(folder.name, db)
            vault.passages.index_keywords_again()
            vault.vectors.embed_what_is_missing()
        for log in folder.glob(f"{FILE}-*"):
            log.unlink()
        draft.replace(folder / FILE)


def can_be_mended(folder: Path) -> bool:
    """Whether every row that is not computed can still be read. It changes nothing."""
    try:
        with closing(sqlite3.connect(folder / FILE)) as db:
            for table in _kept_tables(db):
                deque(db.execute(f"SELECT * FROM {table} NOT INDEXED"), maxlen=0)
            return 0 < int(db.execute("PRAGMA user_version").fetchone()[0]) <= len(MIGRATIONS)
    except sqlite3.DatabaseError:
        return False


def _kept_tables(db: sqlite3.Connection) -> list[str]:
    """The counters of ids come last, since copying the other tables sets them too."""
    tables = {name for (name,) in db.execute(_TABLES)} - set(_COMPUTED)
    return sorted(tables, key=lambda name: name == "sqlite_sequence")


def _copy(old: Path, new: Path) -> None:
    with closing(sqlite3.connect(new)) as db:
        db.execute("ATTACH ? AS old", [str(old)])
        for table in _kept_tables(db):
            _copy_table(db, table)
        with suppress(sqlite3.DatabaseError):  # Embedding them all again may cost money.
            _copy_table(db, "vectors")


def _copy_table(db: sqlite3.Connection, table: str) -> None:
    """With a condition, SQLite reads the rows alone, and copies no index that may be damaged."""
    with db:
        db.execute(f"DELETE FROM main.{table}")
        db.execute(f"INSERT INTO main.{table} SELECT * FROM old.{table} NOT INDEXED WHERE 1")
