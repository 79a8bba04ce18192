"""Scratchpads as real files beside `vault.db`, which a person may edit too."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from vaults.database import Database, Pads
from vaults.scratchpad import is_scratchpad
from vaults.text import write_text


class PadFiles(Pads):
    """New text is committed with its call before it is saved, so a retry repeats nothing."""

    def __init__(self, db: Database, folder: Path) -> None:
        self._db, self._folder = db, folder

    def names(self) -> list[str]:
        names = {path.name for path in self._folder.glob("*.md")}
        names.update(self._db.column("SELECT file FROM unsaved_scratchpads"))
        return sorted(filter(is_scratchpad, names))

    def read(self, name: str) -> bytes:
        sql = "SELECT text FROM unsaved_scratchpads WHERE file = ?"
        if (unsaved := self._db.value(sql, name)) is not None:
            return f"{unsaved}\n".encode()
        try:
            return (self._folder / name).read_bytes()
        except FileNotFoundError:
            return b""

    def modified(self, name: str) -> float | None:
        try:
            return (self._folder / name).stat().st_mtime
        except FileNotFoundError:
            return None

    def write(self, name: str, text: str) -> None:
        self._db.after_commit(self.save)
        self._db.run("REPLACE INTO unsaved_scratchpads VALUES (?, ?)", name, text)

    def erase(self, name: str) -> None:
        self._db.run("DELETE FROM unsaved_scratchpads WHERE file = ?", name)
        (self._folder / name).unlink(missing_ok=True)

    def save(self) -> None:
        """Writes the files that are due. If the disk is full, their text stays in the database."""
        for name, text in self._db.rows("SELECT file, text FROM unsaved_scratchpads"):
            if is_scratchpad(name):
                with suppress(OSError, sqlite3.OperationalError), self._db.transaction():
                    write_text(self._folder / name, text and text + "\n")
                    self._db.run("DELETE FROM unsaved_scratchpads WHERE file = ?", name)
