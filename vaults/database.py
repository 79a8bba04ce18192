"""A SQLite file with one writer, any number of readers, and numbered migrations."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from vaults.errors import Unreadable
from vaults.text import well_formed

Migration = str | Callable[[sqlite3.Connection], None]
"""A script, or a function that begins a transaction and leaves it open."""

_IDLE_READERS = 2
_PREPARED = 512  # One turn and its indexing use more than the 128 that are kept by default.
_CACHE_KB = 500  # Every open vault has three connections, and the system caches the files too.
_SCRUB_TRIES = 12
_LARGE = 200_000

AMONG = "IN (SELECT value FROM json_each(?))"
"""Tests a column against a list that is given as JSON."""


class Database:
    """A SQLite file, shared by threads.

    Readers never wait, so a thread may read other databases while it writes to this one.
    """

    def __init__(self, path: Path, migrations: Sequence[Migration]) -> None:
        self._path = path
        self._writing = threading.RLock()
        self._thread = threading.local()
        self._idle: list[sqlite3.Connection] = []
        self._committed: list[Callable[[], None]] = []
        try:
            if not path.exists():
                self._create(migrations)
            elif not path.stat().st_size:
                raise Unreadable(f"{path} is empty, so its data is lost. Restore it from a backup.")
            self._migrate(path, migrations)
        except sqlite3.DatabaseError as error:
            raise Unreadable(f"{path} cannot be opened: {error}.") from error
        self._writer, self._is_durable = _connect(path), True
        self.is_swollen = False
        """Whether it was given a value so large that it is worth a `shrink`."""

    def close(self) -> None:
        for connection in (*self._idle, self._writer):
            connection.close()

    def shrink(self) -> None:
        """Frees the pages and the last values that connections keep. Nothing may be reading."""
        with self._writing:
            fresh = _connect(self._path)  # First, or SQLite would fold its log into the file.
            self.close()
            self._writer, self._is_durable, self._idle = fresh, True, []
            self.is_swollen = False

    @property
    def is_writing(self) -> bool:
        """Whether this thread is within a transaction."""
        return getattr(self._thread, "connection", None) is self._writer

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[None]:
        """Commits on the way out. An inner one can fail without undoing the outer.

        One that is not `durable` may be lost whole in a power cut, until the next that is.
        """
        with self._writing, self._using(self._writer):
            inner = self._writer.in_transaction
            if not inner and durable != self._is_durable:
                self._writer.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._is_durable = durable
            self._writer.execute("SAVEPOINT step" if inner else "BEGIN IMMEDIATE")
            try:
                yield
                self._writer.execute("RELEASE step" if inner else "COMMIT")
            except BaseException:
                # After some faults, such as a full disk, SQLite has rolled back by itself.
                if self._writer.in_transaction:
                    for undo in ("ROLLBACK TO step", "RELEASE step") if inner else ("ROLLBACK",):
                        self._writer.execute(undo)
                raise
            while self._committed and not inner:
                self._committed.pop()()

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """A transaction of which nothing is kept."""
        with self.transaction():
            self._writer.execute("SAVEPOINT rehearsal")
            yield
            self._writer.execute("ROLLBACK TO rehearsal")

    def after_commit(self, work: Callable[[], None]) -> None:
        """Has it run after the next commit, before any other thread can write."""
        self._committed.append(work)

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Makes all reads within see one state: this thread's transaction, if it has one."""
        if current := getattr(self._thread, "connection", None):
            yield current
            return
        reader = self._borrow()
        reader.execute("BEGIN")
        try:
            with self._using(reader):
                yield reader
        finally:
            reader.rollback()
            self._give_back(reader)

    def scrub(self) -> None:
        """Writes the file anew, so that neither it nor its log keeps a byte of what was deleted."""
        with self._writing:
            self._writer.execute("PRAGMA synchronous = FULL")
            self._is_durable = True
            self._writer.execute("VACUUM")
            for _ in range(_SCRUB_TRIES):  # Each waits five seconds for readers to finish.
                if not self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    return
        raise Unreadable(f"Another program is reading {self._path}, so its log was not emptied.")

    def rows(self, sql: str, *values: object) -> list[Any]:
        if current := getattr(self._thread, "connection", None):
            return list(current.execute(sql, _storable(values)))
        reader = self._borrow()
        try:
            return reader.execute(sql, _storable(values)).fetchall()
        finally:
            self._give_back(reader)

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return rows[0][0] if (rows := self.rows(sql, *values)) else None

    def run(self, sql: str, *values: object) -> int:
        """Writes, within this thread's transaction or one of its own. Gives the new row's id."""
        if not self.is_writing:
            with self.transaction():
                return self.run(sql, *values)
        self.is_swollen |= any(isinstance(v, str) and len(v) > _LARGE for v in values)
        return self._writer.execute(sql, _storable(values)).lastrowid or 0

    @contextmanager
    def _using(self, connection: sqlite3.Connection) -> Iterator[None]:
        outer = getattr(self._thread, "connection", None)
        self._thread.connection = connection
        try:
            yield
        finally:
            self._thread.connection = outer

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
        self._migrate(draft := self._path.with_name(f".{self._path.name}.new"), migrations)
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


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, isolation_level=None, check_same_thread=False, cached_statements=_PREPARED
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
