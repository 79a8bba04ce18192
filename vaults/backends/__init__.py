"""Where a hub's data is kept. Nothing outside this package knows which database that is."""

from pathlib import Path
from typing import Protocol

from vaults.database import Database
from vaults.hubs import Hubs


class Backend(Protocol):
    """Has the directory, and a database for each vault."""

    kind: str
    directory: Database
    hubs: Hubs

    def stored_admin_token(self) -> str | None: ...

    def keep_admin_token(self, token: str | None) -> None:
        """Within a transaction on the directory."""

    def open(self, name: str) -> Database:
        """That vault's database, which is made on first use."""

    def is_current(self, name: str, db: Database) -> bool:
        """Whether a database that was opened earlier, and all that is cached of it, still holds."""

    def lacks_file(self, name: str) -> bool: ...

    def install(self, name: str, folder: Path) -> None:
        """Makes the SQLite vault in that folder the one of this name. The folder is used up."""

    def mend(self, name: str) -> None:
        """Rebuilds what is damaged and can be computed again. Nobody may have the vault open."""

    def delete(self, name: str) -> None: ...

    def close(self) -> None: ...
