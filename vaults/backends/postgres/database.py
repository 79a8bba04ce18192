"""The rows of one vault, or of the directory, in the tables that all vaults share."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from psycopg import Connection, RawServerCursor
from psycopg.pq import TransactionStatus
from psycopg.sql import SQL, Identifier

from vaults.backends.postgres.cluster import Cluster
from vaults.backends.postgres.dialect import VAULT, Table, Translation, translate
from vaults.backends.postgres.pads import PadRows
from vaults.backends.postgres.server import reaching
from vaults.backends.postgres.values import as_array, storable
from vaults.database import Database
from vaults.errors import Away, Missing
from vaults.text import to_json

_PAGE = 1000
_NAME_OF_A_SCOPE = re.compile(r"CAST\(x'([0-9a-f]*)' AS TEXT\)")
_AFTER_THE_VALUES = 100_000
_OWN_TABLES = ("scratchpads", "last_ids", "admin_token")


class Queries:
    """Translates queries for the tables of one server, and remembers the translations."""

    def __init__(self, tables: Mapping[str, Table], counted: list[str]) -> None:
        self.tables = tables
        self.counted = counted
        """The tables that never give an id twice."""
        self._translated = lru_cache(4096)(lambda sql: translate(sql, tables))
        self.prepared: Callable[[str], tuple[Translation, list[str]]] = lru_cache(8192)(self._lift)

    def _lift(self, sql: str) -> tuple[Translation, list[str]]:
        """A scope writes its names into a query. As parameters, all users share one plan."""
        names: list[str] = []

        def lifted(name: re.Match[str]) -> str:
            names.append(bytes.fromhex(name[1]).decode())
            return f":p{_AFTER_THE_VALUES + len(names)}"

        return self._translated(_NAME_OF_A_SCOPE.sub(lifted, sql)), names


class VaultRows(Database):
    """An advisory lock on the vault's number gives it one writer among all hubs."""

    def __init__(self, cluster: Cluster, queries: Queries, number: int) -> None:
        super().__init__()
        self._cluster, self._queries, self.number = cluster, queries, number
        self.opened_with = cluster.connections
        self.pads = PadRows(self)

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self._execute(*self._bound(sql, values))

    def stream(self, sql: str, *values: object) -> Iterator[Any]:
        with reaching(), RawServerCursor(self._thread.connection, "stream") as cursor:
            cursor.execute(*self._bound(sql, values))
            while page := cursor.fetchmany(_PAGE):
                yield from page

    def tables(self) -> dict[str, list[str]]:
        tables = self._queries.tables
        return {name: one.columns for name, one in tables.items() if name not in _OWN_TABLES}

    def fill(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        named = SQL(", ").join(map(Identifier, [VAULT, *columns]))
        sql = SQL("COPY {} ({}) FROM STDIN").format(Identifier(table), named)
        with reaching(), self._thread.connection.cursor().copy(sql) as copy:
            for row in rows:
                copy.write_row([self.number, *map(storable, row)])

    def last_ids(self) -> dict[str, int]:
        last = dict(self.rows("SELECT name, id FROM last_ids"))
        for table in self._queries.counted:
            column = self._queries.tables[table].numbered_by
            if highest := self.value(f"SELECT max({column}) FROM {table}"):
                last[table] = max(highest, last.get(table, 0))
        return last

    def keep_ids(self, last: Mapping[str, int]) -> None:
        for table, id in last.items():
            self.run("INSERT OR REPLACE INTO last_ids VALUES (?, ?)", table, id)

    def term_counts(self, kinds: Iterable[str], terms: Sequence[str]) -> list[tuple[str, int]]:
        sql = """SELECT term, (
                     SELECT count(*) FROM {}_terms
                     WHERE keys_of(vault_id, terms) @> keys_of($1, term)
                 ) FROM unnest($2::text[]) term"""
        values = [self.number, as_array(to_json(terms))]
        return self._execute(" UNION ALL ".join(map(sql.format, kinds)), values)

    def scrub(self) -> None:
        """Only the server can free the bytes. docs/deployment.md says when it does."""

    def check(self) -> None:
        """The server looks after its own pages."""

    def rest(self) -> None:
        """No connection is this vault's own."""

    def close(self) -> None:
        """No connection is this vault's own."""

    @contextmanager
    def _writer(self, durable: bool) -> Iterator[Connection[Any]]:
        begin = f"""BEGIN; {"" if durable else "SET LOCAL synchronous_commit = off;"}
                    SELECT pg_advisory_xact_lock({self.number});
                    SELECT FROM vaults WHERE id = {self.number}"""
        # Only one thread at a time writes to the directory, and others may be waiting for it.
        with self._cluster.connections.held(is_brief=not self.number) as connection:
            try:
                if not _send(connection, begin):
                    raise Missing("The vault has just been erased.")
                yield connection
                if connection.info.transaction_status != TransactionStatus.INTRANS:
                    raise Away("PostgreSQL has undone the transaction.")
                _send(connection, "COMMIT")
            finally:
                _end(connection)

    @contextmanager
    def _reader(self) -> Iterator[Connection[Any]]:
        with self._cluster.connections.held() as connection:
            try:
                _send(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield connection
            finally:
                _end(connection)

    def _write(self, sql: str, values: Sequence[object]) -> int:
        rows = self._execute(*self._bound(sql, values))
        return int(rows[-1][0]) if rows else 0

    def _command(self, sql: str) -> None:
        _send(self._thread.connection, sql)

    def _bound(self, sql: str, values: Sequence[Any]) -> tuple[str, list[object]]:
        query, names = self._queries.prepared(sql)
        bound: list[object] = [self.number]
        for n, source in enumerate(query.sources):
            is_given = source < _AFTER_THE_VALUES
            value = values[source] if is_given else names[source - _AFTER_THE_VALUES]
            bound.append(as_array(value) if n in query.lists else storable(value))
        return query.sql, bound

    def _execute(self, sql: str, values: list[object]) -> list[Any]:
        if connection := self._thread.connection:
            return _fetch(connection, sql, values)
        with self._cluster.connections.held(is_brief=True) as connection:
            return _fetch(connection, sql, values)


def _fetch(connection: Connection[Any], sql: str, values: list[object]) -> list[Any]:
    with reaching():
        cursor = connection.execute(sql, values)
        return cursor.fetchall() if cursor.rownumber is not None else []


def _send(connection: Connection[Any], commands: str) -> int:
    """Gives the number of rows of the last command.

    It goes past the driver, which would forget all its prepared statements at each ROLLBACK.
    """
    with reaching():
        result = connection.pgconn.exec_(commands.encode())
    if result.error_message:
        raise Away(f"PostgreSQL does not answer: {result.get_error_message().splitlines()[0]}")
    return result.ntuples


def _end(connection: Connection[Any]) -> None:
    if connection.info.transaction_status != TransactionStatus.IDLE:
        with suppress(Away):
            _send(connection, "ROLLBACK")
