"""What a store needs of its database, whichever that is.

Stores write each query once, in SQLite's dialect. `backends/postgres/dialect.py` says which parts
of that dialect PostgreSQL is given a translation for.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

_ROWS_AT_ONCE = 100

AMONG = "IN (SELECT value FROM json_each(?))"
"""Tests a column against a list that is given as JSON."""


class Pads(Protocol):
    """The scratchpads of one vault, each by the name that it has as a file."""

    def names(self) -> list[str]: ...

    def read(self, name: str) -> bytes:
        """Gives nothing for one that does not exist."""

    def modified(self, name: str) -> float | None: ...

    def write(self, name: str, text: str) -> None:
        """Takes effect with the transaction that it is called in."""

    def erase(self, name: str) -> None: ...


class Database(ABC):
    """The tables of one vault, or of the directory. It has one writer at a time.

    Readers never wait, so a thread may read other databases while it writes to this one.
    """

    pads: Pads
    is_damaged = False
    """Whether a statement has met a damaged page."""

    def __init__(self) -> None:
        self._writing = threading.RLock()
        self._thread = _InUse()
        self._committed: list[Callable[[], None]] = []

    @property
    def is_writing(self) -> bool:
        """Whether this thread is within a transaction."""
        return self._thread.is_writing

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[None]:
        """Commits on the way out. An inner one can fail without undoing the outer.

        One that is not `durable` may be lost whole in a power cut, until the next that is.
        """
        if self._thread.is_writing:
            with self._savepoint():
                yield
            return
        with self._writing:
            with self._writer(durable) as connection, self._using(connection, is_writing=True):
                yield
            while self._committed:
                self._committed.pop()()

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """A transaction of which nothing is kept."""
        with self.transaction():
            self._command("SAVEPOINT rehearsal")
            yield
            self._command("ROLLBACK TO rehearsal")

    def after_commit(self, work: Callable[[], None]) -> None:
        """Has it run after the next commit, before any other thread can write."""
        self._committed.append(work)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Makes all reads within see one state: this thread's transaction, if it has one."""
        if self._thread.connection:
            yield
            return
        with self._reader() as connection, self._using(connection, is_writing=False):
            yield

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return rows[0][0] if (rows := self.rows(sql, *values)) else None

    def run(self, sql: str, *values: object) -> int:
        """Writes, within this thread's transaction or one of its own. Gives the new row's id."""
        if self._thread.is_writing:
            return self._write(sql, values)
        with self.transaction():
            return self._write(sql, values)

    def insert(self, into: str, rows: Sequence[Sequence[object]]) -> range:
        """Adds rows within a transaction. Gives their ids, if the table numbers them.

        `into` is the table with its columns. Each statement takes many rows, since a thread has to
        win the GIL back after each.
        """
        places, last = f"({', '.join('?' * len(rows[0]))})", 0
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            sql = f"INSERT INTO {into} VALUES {', '.join([places] * len(some))}"
            last = self.run(sql, *(value for row in some for value in row))
        return range(last - len(rows) + 1, last + 1)

    @abstractmethod
    def rows(self, sql: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def stream(self, sql: str, *values: object) -> Iterator[Any]:
        """Gives the rows one by one, within this thread's snapshot."""

    @abstractmethod
    def tables(self) -> dict[str, list[str]]:
        """The columns of each table that a copy of this database needs."""

    @abstractmethod
    def fill(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Adds very many rows, with the ids that they have, within a transaction."""

    @abstractmethod
    def last_ids(self) -> dict[str, int]:
        """The highest id that each table has ever given, among those that give none twice."""

    @abstractmethod
    def keep_ids(self, last: Mapping[str, int]) -> None:
        """Has those tables give only higher ids from now on."""

    @abstractmethod
    def term_counts(self, kinds: Iterable[str], terms: Sequence[str]) -> list[tuple[str, int]]:
        """For each of these kinds of passage, how many have each term."""

    @abstractmethod
    def scrub(self) -> None:
        """Gets rid of the bytes of deleted rows, as far as the database lets a program do so."""

    @abstractmethod
    def check(self) -> None:
        """Looks for damage, so that `is_damaged` says the truth."""

    @abstractmethod
    def rest(self) -> None:
        """Frees the memory that large values have left behind. Nothing may be reading."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _writer(self, durable: bool) -> AbstractContextManager[Any]:
        """A connection within a transaction, which it commits unless the block fails."""

    @abstractmethod
    def _reader(self) -> AbstractContextManager[Any]:
        """A connection that sees one state throughout the block."""

    @abstractmethod
    def _write(self, sql: str, values: Sequence[object]) -> int: ...

    @abstractmethod
    def _command(self, sql: str) -> None:
        """Runs a statement that steers this thread's transaction, unless that has been lost."""

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        self._command("SAVEPOINT step")
        try:
            yield
        except BaseException:
            self._command("ROLLBACK TO step")
            raise
        finally:
            self._command("RELEASE step")

    @contextmanager
    def _using(self, connection: Any, *, is_writing: bool) -> Iterator[None]:
        thread = self._thread
        outer = thread.connection, thread.is_writing
        thread.connection, thread.is_writing = connection, is_writing
        try:
            yield
        finally:
            thread.connection, thread.is_writing = outer


class _InUse(threading.local):
    """The connection of one thread's transaction or snapshot."""

    connection: Any = None
    is_writing = False
