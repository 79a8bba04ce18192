"""A hub's connections to PostgreSQL. They are made anew, all at once, whenever it has been away."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import psycopg
from psycopg import Connection, RawCursor
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool

from vaults.backends.postgres.values import adapt
from vaults.errors import Away, VaultError

SCHEMA = "crystal_hub"

_WAIT = 10  # Seconds for which a thread waits for a free connection.
_PREPARED = 512
# With these, a server that has vanished without a word is noticed within ten seconds.
_PATIENCE = {"connect_timeout": 3, "keepalives_idle": 4, "keepalives_interval": 2}
_PATIENCE |= {"keepalives_count": 3, "tcp_user_timeout": 10_000}
# The stores' queries are short, and are written to follow indexes. So each is planned once.
_SETTINGS = f"""
SET search_path = {SCHEMA}; SET default_transaction_isolation = 'read committed';
SET plan_cache_mode = force_generic_plan; SET jit = off; SET enable_seqscan = off;
SET enable_mergejoin = off; SET enable_hashjoin = off; SET enable_material = off;
SET max_parallel_workers_per_gather = 0; SET random_page_cost = 1.1; SET extra_float_digits = 3;
SET tcp_keepalives_idle = 4; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3
"""

logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # The hub says once that it is away.


def connect(url: str) -> Connection[Any]:
    with reaching():
        connection = Connection.connect(**_options(url))
        _configure(connection)
    return connection


@contextmanager
def reaching() -> Iterator[None]:
    """Turns the driver's errors into the hub's. None of their texts has the URL."""
    try:
        yield
    except psycopg.errors.ProgramLimitExceeded:
        raise VaultError("A name or an id is too long for PostgreSQL. Use a shorter one.") from None
    except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction) as error:
        raise Away(f"PostgreSQL does not answer: {str(error).partition(chr(10))[0]}") from None


class Connections:
    """Two pools, so that threads which hold one connection can always get their next."""

    def __init__(self, url: str, most: int) -> None:
        self._thread = threading.local()
        with ExitStack() as opened:
            self.for_locks = opened.enter_context(connect(url))
            self.for_news = opened.enter_context(connect(url))
            self._first = opened.enter_context(_pool(url, (most - 2) * 2 // 3))
            self._further = opened.enter_context(_pool(url, most - 2 - self._first.max_size))
            self.close = opened.pop_all().close

    @contextmanager
    def held(self, *, is_brief: bool = False) -> Iterator[Connection[Any]]:
        """Lends a connection. One that `is_brief` is given back without waiting for another."""
        depth = getattr(self._thread, "depth", 0)
        pool = self._further if depth or is_brief else self._first
        with reaching():
            connection = pool.getconn()
        self._thread.depth = depth + 1
        try:
            yield connection
        finally:
            self._thread.depth = depth
            pool.putconn(connection)


def _pool(url: str, most: int) -> ConnectionPool[Any]:
    return ConnectionPool(
        kwargs=_options(url),
        configure=_configure,
        min_size=1,
        max_size=most,
        timeout=_WAIT,
        num_workers=1,
        open=False,
    )


def _options(url: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(url)
    except psycopg.ProgrammingError:  # Its message would quote the URL.
        raise VaultError(
            "The database's URL cannot be read. Percent-encode its password."
        ) from None
    usual = {"application_name": "crystal-hub", **_PATIENCE}
    fixed = {"autocommit": True, "cursor_factory": RawCursor, "client_encoding": "utf8"}
    return {"prepare_threshold": 1, **usual, **given, **fixed}


def _configure(connection: Connection[Any]) -> None:
    connection.prepared_max = _PREPARED
    adapt(connection)
    connection.execute(_SETTINGS)
