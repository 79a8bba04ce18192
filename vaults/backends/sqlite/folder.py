"""A data folder: `hub.db`, and a folder with a `vault.db` for each vault."""

import shutil
from pathlib import Path

from agent_sdk.discovery import TOKEN_FILE
from vaults.backends import Backend
from vaults.backends.sqlite.database import FILE, SQLite, open_vault
from vaults.backends.sqlite.mending import mend
from vaults.database import Database
from vaults.directory.migrations import MIGRATIONS
from vaults.errors import Unreadable
from vaults.hubs import Hubs
from vaults.text import read_text, write_text


class Folder(Backend):
    """The caller sees to it that no other process has the folder open."""

    kind = "sqlite"

    def __init__(self, path: Path) -> None:
        if problem := lost_directory(path):
            raise Unreadable(problem)
        self._path, self._vaults = path, path / "vaults"
        self.directory = SQLite(path / "hub.db", MIGRATIONS)
        self.hubs = Hubs()
        # Release 0.1.0 kept a second copy of the vectors here, which erasure would not reach.
        if (path / "index/chroma.sqlite3").exists():
            shutil.rmtree(path / "index")

    def stored_admin_token(self) -> str | None:
        path = self._path / TOKEN_FILE
        return (read_text(path).strip() or None) if path.exists() else None

    def keep_admin_token(self, token: str | None) -> None:
        if token:
            write_text(self._path / TOKEN_FILE, f"{token}\n")

    def open(self, name: str) -> Database:
        return open_vault(self._vaults / name)

    def is_current(self, name: str, db: Database) -> bool:
        return True

    def lacks_file(self, name: str) -> bool:
        return not (self._vaults / name / FILE).exists()

    def install(self, name: str, folder: Path) -> None:
        # A vault that has lost its file may still have scratchpads, and they are the newer.
        for pad in (self._vaults / name).glob("*.md"):
            pad.replace(folder / pad.name)
        self.delete(name)
        self._vaults.mkdir(exist_ok=True)
        folder.rename(self._vaults / name)

    def mend(self, name: str) -> None:
        mend(self._vaults / name)

    def delete(self, name: str) -> None:
        if (folder := self._vaults / name).exists():
            shutil.rmtree(folder)

    def close(self) -> None:
        self.directory.close()


def lost_directory(data: Path) -> str | None:
    """A new `hub.db` would know none of the agents, and give their vaults to namesakes."""
    if (data / "hub.db").exists() or not any(data.glob(f"vaults/*/{FILE}")):
        return None
    return f"{data} has vaults, but has lost its hub.db. Put that back from a backup."
