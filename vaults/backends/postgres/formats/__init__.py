"""The formats of the PostgreSQL database, as Alembic's revisions in `versions/`.

A released revision never changes. Each new format of `vault.db` or `hub.db` needs its twin here.
"""

from pathlib import Path
from typing import Any

import psycopg
import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from psycopg import Connection

from vaults.backends.postgres.dialect import VAULT, Table
from vaults.backends.postgres.server import SCHEMA, reaching
from vaults.errors import Unreadable

FOLDER = str(Path(__file__).parent)

_MIGRATING = -1  # The key of an advisory lock. Those of vaults are their numbers.
_TABLES = f"""
SELECT c.relname,
       array(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attnum > 1
             AND NOT attisdropped ORDER BY attnum),
       array(SELECT attname::text FROM pg_index i JOIN pg_attribute ON attrelid = i.indrelid
             WHERE i.indrelid = c.oid AND indisprimary AND attnum = ANY(indkey) AND attnum > 1),
       array(SELECT tgname::text FROM pg_trigger WHERE tgrelid = c.oid)
FROM pg_class c JOIN pg_attribute v ON v.attrelid = c.oid AND v.attname = '{VAULT}'
WHERE c.relkind = 'r' AND c.relnamespace = '{SCHEMA}'::regnamespace ORDER BY c.relname"""


def upgrade(connection: Connection[Any]) -> None:
    """Hubs that start at once take turns. The lock ends with the connection."""
    with reaching():
        connection.execute(f"SELECT pg_advisory_lock({_MIGRATING})")
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            raise Unreadable(f"The database's encoding is {encoding}. The hub needs UTF8.")
        try:
            if not connection.execute(f"SELECT to_regnamespace('{SCHEMA}')").fetchall()[0][0]:
                connection.execute(f"CREATE SCHEMA {SCHEMA}")
        except psycopg.errors.InsufficientPrivilege:
            raise Unreadable(
                f"The database's user may not create the schema {SCHEMA}. Make that user the "
                "owner of the database, or of a schema of that name."
            ) from None
    usual, connection.cursor_factory = connection.cursor_factory, psycopg.Cursor
    connection.autocommit = False
    config = Config()
    config.set_main_option("script_location", FOLDER.replace("%", "%%"))
    engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: connection)
    try:
        with engine.begin() as config.attributes["connection"]:
            command.upgrade(config, "head")
    except CommandError as error:
        raise Unreadable(
            f"The database has a newer format than this release reads ({error}). "
            "Upgrade crystal-hub; the database is untouched."
        ) from None
    connection.cursor_factory = usual


def catalogue(connection: Connection[Any]) -> tuple[dict[str, Table], list[str]]:
    """The tables that vaults have rows in, and the names of those that give no id twice."""
    with reaching():
        rows = connection.execute(_TABLES).fetchall()
    tables = {
        name: Table(columns, key, key[0] if "numbering" in triggers else None)
        for name, columns, key, triggers in rows
    }
    return tables, [name for name, _, _, triggers in rows if "keeping_ids" in triggers]
