"""A SQLite file with one writer, any number of readers, and numbered migrations."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from vaults.backends.sqlite.pads import PadFiles
from vaults.database import Database
from vaults.errors import Unreadable
from vaults.migrations import MIGRATIONS, Migration
from vaults.text import to_json, well_formed

FILE = "vault.db"

_IDLE_READERS = 2
_PREPARED = 512  # One turn and its indexing use more than the 128 that are kept by default.
_CACHE_KB = 500  # Every open vault has three connections, and the system caches the files too.
_SCRUB_TRIES = 12
_LARGE = 200_000
_TABLES = """SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB '*_terms_*'
             AND name NOT GLOB '*_vocabulary' AND name NOT GLOB 'sqlite_*'"""
_KEYWORD_TABLES = ("event_terms", "crystal_terms")


class SQLite(Database):
    """A SQLite file, shared by threads."""

    pads: PadFiles

    def __init__(self, path: Path, migrations: Sequence[Migration]) -> None:
        super().__init__()
        self._path = path
        self._idle: list[sqlite3.Connection] = []
        try:
            if not path.exists():
                self._create(migrations)
            elif not path.stat().st_size:
                raise Unreadable(f"{path} is empty, so its data is lost. Restore it from a backup.")
            self._migrate(path, migrations)
        except sqlite3.DatabaseError as error:
            raise Unreadable(f"{path} cannot be opened: {error}.") from error
        self._connection, self._is_durable = _connect(path), True
        self._had_a_large_value = False
        self.pads = PadFiles(self, path.parent)

    def rows(self, sql: str, *values: object) -> list[Any]:
        if current := self._thread.connection:
            return self._execute(current, sql, values)[0]
        reader = self._borrow()
        try:
            return self._execute(reader, sql, values)[0]
        finally:
            self._give_back(reader)

    def stream(self, sql: str, *values: object) -> Iterator[Any]:
        yield from self._thread.connection.execute(sql, _storable(values))

    def tables(self) -> dict[str, list[str]]:
        columns = "SELECT name FROM pragma_table_info(?)"
        return {
            table: ["rowid"] * (table in _KEYWORD_TABLES) + self.column(columns, table)
            for table in self.column(_TABLES)
        }

    def fill(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        self._connection.executemany(sql, rows)

    def last_ids(self) -> dict[str, int]:
        return dict(self.rows("SELECT name, seq FROM sqlite_sequence"))

    def keep_ids(self, last: Mapping[str, int]) -> None:
        for table, id in last.items():
            self.run("DELETE FROM sqlite_sequence WHERE name = ?", table)
            self.run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, id)

    def term_counts(self, kinds: Iterable[str], terms: Sequence[str]) -> list[tuple[str, int]]:
        sql = "SELECT term, doc FROM {}_vocabulary WHERE term IN (SELECT value FROM json_each(?1))"
        return self.rows(" UNION ALL ".join(map(sql.format, kinds)), to_json(terms))

    def scrub(self) -> None:
        """Writes the file anew, so that neither it nor its log keeps a byte of what was deleted."""
        with self._writing:
            for table in self.tables().keys() & _KEYWORD_TABLES:
                self.run(f"INSERT INTO {table} ({table}) VALUES ('rebuild')")
            self._make_durable(True)
            self._connection.execute("VACUUM")
            for _ in range(_SCRUB_TRIES):  # Each waits five seconds for readers to finish.
                if not self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    return
        raise Unreadable(f"Another program is reading {self._path}, so its log was not emptied.")

    def check(self) -> None:
        with suppress(sqlite3.DatabaseError):
            self.is_damaged |= self.value("PRAGMA quick_check") != "ok"

    def rest(self) -> None:
        if self._had_a_large_value:
            with self._writing:
                fresh = _connect(self._path)  # First, or SQLite would fold its log into the file.
                self.close()
                self._connection, self._is_durable, self._idle = fresh, True, []
                self._had_a_large_value = False

    def close(self) -> None:
        for connection in (*self._idle, self._connection):
            connection.close()

    @contextmanager
    def _writer(self, durable: bool) -> Iterator[sqlite3.Connection]:
        self._make_durable(durable)
        self._connection.execute("BEGIN IMMEDIATE")
        try:
            yield self._connection
            self._connection.execute("COMMIT")
        finally:
            self._command("ROLLBACK")

    @contextmanager
    def _reader(self) -> Iterator[sqlite3.Connection]:
        reader = self._borrow()
        reader.execute("BEGIN")
        try:
            yield reader
        finally:
            reader.rollback()
            self._give_back(reader)

    def _write(self, sql: str, values: Sequence[object]) -> int:
        if not self._connection.in_transaction:
            raise sqlite3.OperationalError("an earlier fault has undone the transaction")
        self._had_a_large_value |= any(isinstance(v, str) and len(v) > _LARGE for v in values)
        return self._execute(self._connection, sql, values)[1]

    def _command(self, sql: str) -> None:
        # After some faults, such as a full disk, SQLite has rolled back by itself.
        if self._connection.in_transaction:
            self._connection.execute(sql)

    def _make_durable(self, durable: bool) -> None:
        if durable != self._is_durable:
            self._connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._is_durable = durable

    def _execute(
        self, connection: sqlite3.Connection, sql: str, values: Sequence[object]
    ) -> tuple[list[Any], int]:
        try:
            cursor = connection.execute(sql, _storable(values))
            return cursor.fetchall(), cursor.lastrowid or 0
        except sqlite3.DatabaseError as error:
            self.is_damaged |= type(error) is sqlite3.DatabaseError
            raise

    def _borrow(self) -> sqlite3.Connection:
        try:
            return self._idle.pop()
        except IndexError:
            return _connect(self._path)

    def _give_back(self, reader: sqlite3.Connection) -> None:
        if len(self._idle) < _IDLE_READERS:
            self._idle.append(reader)
        else:
            reader.close()

    def _create(self, migrations: Sequence[Migration]) -> None:
        """Under another name at first, so that an empty file can only be a damaged one."""
        for leftover in self._path.parent.glob(f".{self._path.name}.new*"):
            leftover.unlink()
        (draft := self._path.with_name(f".{self._path.name}.new")).touch()
        self._migrate(draft, migrations)
        draft.replace(self._path)

    def _migrate(self, path: Path, migrations: Sequence[Migration]) -> None:
        with closing(_connect(path)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(migrations):
                raise Unreadable(
                    f"{self._path} has format {version}, and this release reads up to "
                    f"{len(migrations)}. Upgrade crystal-hub; the file is untouched."
                )
            connection.execute("PRAGMA journal_mode = WAL")
            for number, migration in enumerate(migrations[version:], start=version + 1):
                if isinstance(migration, str):
                    connection.executescript(f"BEGIN; {migration}")
                else:
                    migration(connection)
                connection.execute(f"PRAGMA user_version = {number}")
                connection.commit()


def open_vault(folder: Path) -> SQLite:
    """The database of the vault in that folder, which is made if need be."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    db = SQLite(folder / FILE, MIGRATIONS)
    db.pads.save()
    return db


def _connect(path: Path) -> sqlite3.Connection:
    """It never makes the file, which would hide that it was lost."""
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode=rw",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=_PREPARED,
    )
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
    except sqlite3.DatabaseError:
        connection.close()
        raise
    return connection


def _storable(values: Sequence[object]) -> list[object]:
    return [well_formed(value) if isinstance(value, str) else value for value in values]
