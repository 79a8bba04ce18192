"""Opens the backend that the settings name."""

from pathlib import Path

from vaults.backends import Backend
from vaults.backends.sqlite.folder import Folder
from vaults.errors import VaultError

CONNECTIONS = 24


def open_backend(folder: Path, url: str | None, connections: int = CONNECTIONS) -> Backend:
    """PostgreSQL if there is a URL, and otherwise the SQLite files in the folder."""
    if not url:
        return Folder(folder)
    try:
        from vaults.backends.postgres.backend import Postgres
    except ModuleNotFoundError as error:
        raise VaultError(
            f"PostgreSQL needs {error.name}. Run `pip install 'crystal-hub[postgres]'`."
        ) from None
    return Postgres(url, connections)
