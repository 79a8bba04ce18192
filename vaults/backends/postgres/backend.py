"""Keeps the directory and every vault in one PostgreSQL database."""

from contextlib import closing
from pathlib import Path
from typing import Any

from vaults.backends import Backend
from vaults.backends.postgres import formats
from vaults.backends.postgres.cluster import Cluster
from vaults.backends.postgres.database import Queries, VaultRows
from vaults.backends.postgres.server import connect, reaching
from vaults.backends.sqlite.database import open_vault
from vaults.copying import copy_vault
from vaults.database import Database
from vaults.vault import Vault

_DIRECTORY = 0
_DRAFT = "being installed: "  # No vault's name has a space.


class Postgres(Backend):
    """A vault has a number, which no later vault of the same name is given again."""

    kind = "postgresql"
    hubs: Cluster

    def __init__(self, url: str, connections: int) -> None:
        with connect(url) as connection:
            formats.upgrade(connection)
            self._queries = Queries(*formats.catalogue(connection))
        self.hubs = Cluster(url, connections)
        self.directory = VaultRows(self.hubs, self._queries, _DIRECTORY)

    def stored_admin_token(self) -> str | None:
        token: str | None = self.directory.value("SELECT token FROM admin_token")
        return token

    def keep_admin_token(self, token: str | None) -> None:
        self.directory.run("DELETE FROM admin_token")
        if token:
            self.directory.run("INSERT INTO admin_token VALUES (?)", token)

    def open(self, name: str) -> VaultRows:
        while not (number := self._number_of(name)):
            self._execute("INSERT INTO vaults (name) VALUES ($1) ON CONFLICT DO NOTHING", name)
        return VaultRows(self.hubs, self._queries, number)

    def is_current(self, name: str, db: Database) -> bool:
        """After a crash, the server may have lost index rows that the hub still has in memory."""
        assert isinstance(db, VaultRows)
        return db.opened_with is self.hubs.connections and db.number == self._number_of(name)

    def lacks_file(self, name: str) -> bool:
        return False

    def install(self, name: str, folder: Path) -> None:
        """The copy gets its name only once it is whole."""
        with self.hubs.lock("install", name), closing(open_vault(folder)) as source:
            self.delete(_DRAFT + name)
            copy_vault(source, self.open(_DRAFT + name))
            self._execute("SELECT replace_vault($1, $2)", name, _DRAFT + name)

    def mend(self, name: str) -> None:
        """Only the tree can have been found damaged, since the server looks after its pages."""
        vault = Vault(name, self.open(name))
        with vault.db.transaction():
            vault.tree.clear()
            vault.vectors.embed_what_is_missing()

    def delete(self, name: str) -> None:
        self._execute("SELECT replace_vault($1, NULL)", name)

    def close(self) -> None:
        self.hubs.close()

    def _number_of(self, name: str) -> int | None:
        rows = self._execute("SELECT id FROM vaults WHERE name = $1", name)
        return rows[0][0] if rows else None

    def _execute(self, sql: str, *values: object) -> list[Any]:
        with self.hubs.connections.held(is_brief=True) as connection, reaching():
            cursor = connection.execute(sql, values)
            return cursor.fetchall() if cursor.description else []
