"""Looks for what would keep a hub on PostgreSQL from holding its promises. It changes nothing."""

from collections.abc import Iterator

from alembic.script import ScriptDirectory

from vaults.backends.postgres import formats
from vaults.backends.postgres.server import connect, reaching
from vaults.errors import Away

_NEEDED = {
    "fsync": "a power cut can damage the database",
    "synchronous_commit": "a crash can lose writes that were acknowledged",
    "autovacuum": "erased rows stay on its disk, and queries get slower",
}
_WITHOUT_KEYWORDS = """
SELECT DISTINCT v.name FROM passages p JOIN vaults v ON v.id = p.vault_id WHERE p.kind = '{0}'
AND NOT EXISTS (SELECT FROM {0}_terms t WHERE t.vault_id = p.vault_id AND t.rowid = p.id)"""
_LOST = "SELECT name FROM made_vaults EXCEPT SELECT name FROM vaults"


def problems(url: str) -> Iterator[str]:
    try:
        with connect(url) as connection, reaching():

            def column(sql: str) -> list[str]:
                return [row[0] for row in connection.execute(sql)]

            for setting, danger in _NEEDED.items():
                if column(f"SHOW {setting}") == ["off"]:
                    yield f"PostgreSQL has `{setting}` off, so {danger}."
            if not column("SELECT to_regclass('format')")[0]:
                yield "No hub has used this database yet."
                return
            known = {one.revision for one in ScriptDirectory(formats.FOLDER).walk_revisions()}
            if not known.issuperset(column("SELECT version_num FROM format")):
                yield "The database is from a newer release. Upgrade crystal-hub."
                return
            for name in column(_LOST):
                yield f"The vault of {name} has lost its rows. Restore the database from a backup."
            for name in column(" UNION ".join(map(_WITHOUT_KEYWORDS.format, ("event", "crystal")))):
                yield f"The vault of {name} lacks part of its keyword index. Export and import it."
    except Away as error:
        yield str(error)
