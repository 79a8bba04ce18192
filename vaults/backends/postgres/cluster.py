"""Locks and news among the hubs on one PostgreSQL database, and the watch over its connections."""

import logging
import secrets
import threading
import time
import zlib
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from psycopg import Connection

from vaults.backends.postgres.server import Connections, reaching
from vaults.database import Database
from vaults.errors import Away
from vaults.hubs import POLL, Hubs

_CHANNEL = "crystal_hub"
_BEAT, _RETRY = 1, 0.2  # Seconds.
_HOLDERS = """SELECT pid, objid FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2
              AND classid = $1::bigint::oid AND granted
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""

log = logging.getLogger(__name__)


class Cluster(Hubs):
    """A hub's locks are advisory locks of one connection, so they end when the hub does."""

    def __init__(self, url: str, most_connections: int) -> None:
        super().__init__()
        self._url, self._most = url, most_connections
        self._connections: Connections | None = None
        self._problem = ""
        self._members: set[int] = set()
        self._closed = threading.Event()
        self._join()
        self._watcher = threading.Thread(target=self._watch, name="database", daemon=True)
        self._watcher.start()

    @property
    def connections(self) -> Connections:
        """Refuses at once while the server is away."""
        if not (connections := self._connections):
            raise Away(self._problem)
        return connections

    @property
    def leads(self) -> bool:
        return self.are_reachable and self._own == min(self._members)

    @property
    def are_reachable(self) -> bool:
        return self._connections is not None

    def count(self) -> int:
        return len(_holders(self.connections.for_locks, "hub"))

    @contextmanager
    def lock(self, kind: str, name: str = "", *, wait: bool = True) -> Iterator[bool]:
        with super().lock(kind, name, wait=wait) as is_taken:
            connection, key = self.connections.for_locks, (_key(kind), _key(name))
            while is_taken and not _try_to_lock(connection, *key):
                is_taken = wait
                time.sleep(POLL)
            try:
                yield is_taken
            finally:
                if is_taken:
                    with suppress(Away), reaching():
                        connection.execute("SELECT pg_advisory_unlock($1::int, $2::int)", key)

    def announce(self, db: Database, agent: str) -> None:
        db.rows("SELECT pg_notify(?, ?) FROM meta LIMIT 1", _CHANNEL, agent)

    def close(self) -> None:
        self._closed.set()
        with suppress(Away), reaching():
            self.connections.for_locks.execute(f"NOTIFY {_CHANNEL}")  # Wakes the watcher.
        self._watcher.join()
        self._leave("The hub is stopping.")

    def _held(self, kind: str) -> set[Hashable]:
        return set(_holders(self.connections.for_locks, kind))

    def _join(self) -> None:
        connections = Connections(self._url, self._most)
        try:
            with reaching():
                connections.for_news.execute(f"LISTEN {_CHANNEL}")
            while not _try_to_lock(connections.for_locks, _key("hub"), secrets.randbits(31)):
                continue
            self._members = {pid for pid, _ in _holders(connections.for_locks, "hub")}
        except Away:
            connections.close()
            raise
        self._own, self._connections = connections.for_locks.info.backend_pid, connections

    def _leave(self, problem: str) -> None:
        self._problem, connections, self._connections = problem, self._connections, None
        if connections:
            connections.close()

    def _watch(self) -> None:
        while not self._closed.is_set():
            try:
                if self.are_reachable:
                    self._listen()
                else:
                    self._join()
                    log.info("PostgreSQL answers again.")
                    self._take_over()
            except Away as error:
                if self.are_reachable:
                    log.warning("%s", error)
                self._leave(str(error))
                self._closed.wait(_RETRY)

    def _listen(self) -> None:
        """Passes news on for a while, and then looks whether any hub has gone."""
        with reaching():
            for news in self.connections.for_news.notifies(timeout=_BEAT):
                if self._closed.is_set():
                    return
                self._tell(news.payload)
            if self.leads:
                self.connections.for_news.execute("SELECT analyze_what_has_doubled()")
        before = self._members
        self._members = {pid for pid, _ in _holders(self.connections.for_locks, "hub")}
        if before - self._members:
            self._take_over()

    def _take_over(self) -> None:
        self._tell("")
        for work in self.on_takeover if self.leads else ():
            work()


def _try_to_lock(connection: Connection[Any], kind: int, name: int) -> bool:
    with reaching():
        sql = "SELECT pg_try_advisory_lock($1::int, $2::int)"
        return bool(connection.execute(sql, (kind, name)).fetchall()[0][0])


def _holders(connection: Connection[Any], kind: str) -> list[tuple[int, int]]:
    """The server process that holds each lock of that kind, and the key of the lock's name."""
    with reaching():
        return connection.execute(_HOLDERS, [_key(kind)]).fetchall()


def _key(name: str) -> int:
    """Two names with the same key only wait for each other."""
    return zlib.crc32(name.encode(errors="surrogatepass")) >> 1
