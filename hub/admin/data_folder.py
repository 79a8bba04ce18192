"""Opens a hub's data, once no other hub has its folder."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from agent_sdk.discovery import LOCK_FILE, TOKEN_FILE
from agent_sdk.errors import BadRequest, Conflict
from hub.errors import translated
from hub.settings import Settings
from vaults.backends import Backend
from vaults.backends.choice import open_backend
from vaults.text import write_text


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    if folder.is_file():
        raise BadRequest(f"{folder} is a file. The hub needs a folder for its data.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        folder.chmod(0o700)
    lock = FileLock(folder / LOCK_FILE, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Conflict(
            f"Another hub is running on {folder}. Stop it, or choose another folder with --data."
        ) from None
    try:
        yield
    finally:
        lock.release()


def backend_of(settings: Settings) -> closing[Backend]:
    """A folder's own vaults would be out of erasure's reach, and a backup would copy only them."""
    if settings.database and (settings.data / "hub.db").exists():
        raise Conflict(
            f"{settings.data} holds vaults of its own. Give this hub a new folder with --data. "
            "`crystal-hub move` copies those vaults into PostgreSQL."
        )
    with translated():
        return closing(
            open_backend(settings.data, settings.database_url, settings.database_connections)
        )


def admin_token(settings: Settings, backend: Backend) -> str:
    """Commands on this machine find a stored token in the data folder, wherever the data is."""
    if settings.token:
        return settings.token.get_secret_value()
    with backend.directory.transaction():
        if not (token := backend.stored_admin_token()):
            backend.keep_admin_token(token := f"chx_{secrets.token_hex(24)}")
    if settings.database:
        write_text(settings.data / TOKEN_FILE, f"{token}\n")
    return token
