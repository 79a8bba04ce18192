"""What an agent is doing now: a real file, which a person may edit too."""

import sqlite3
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from vaults.audit import AuditLog
from vaults.database import Database
from vaults.errors import VaultError
from vaults.scope import Scope
from vaults.text import read_text, write_text

LARGEST_SCRATCHPAD = 1_000_000
FILES = ("scratchpad.md", f"scratchpad-{'[0-9a-f]' * 32}.md")
"""Patterns for the agent's own file in a vault's folder, and for its users' files."""


class Scratchpad:
    """The scratchpad's file. Each user has one.

    New text is committed with the rest of its call before it is saved, so a retry repeats nothing.
    """

    def __init__(self, db: Database, folder: Path, audit: AuditLog, scope: Scope) -> None:
        self._db = db
        self.path = folder / (f"scratchpad-{scope.key}.md" if scope.user else "scratchpad.md")
        self._audit = audit

    @property
    def modified(self) -> float | None:
        try:
            return self.path.stat().st_mtime
        except FileNotFoundError:
            return None

    def read(self) -> str:
        sql = "SELECT text FROM unsaved_scratchpads WHERE file = ?"
        if (unsaved := self._db.value(sql, self.path.name)) is not None:
            return str(unsaved)
        try:
            return read_text(self.path).removesuffix("\n")
        except FileNotFoundError:
            return ""

    def write(self, text: str, actor: str) -> None:
        """Overwrites the file. What it held goes into the audit log."""
        try:
            replaced = self.read()
        except VaultError:
            replaced = self.path.read_bytes().decode(errors="backslashreplace")
        self._audit.record(actor, "write" if text else "clear", "scratchpad", replaced)
        self._save(text)

    def append(self, text: str, actor: str) -> None:
        self._audit.record(actor, "append", "scratchpad")
        self._save("\n".join(filter(None, [self.read(), text])))

    def _save(self, text: str) -> None:
        if len(text) > LARGEST_SCRATCHPAD:
            raise VaultError(
                f"The scratchpad would hold {len(text):,} characters, and its limit is "
                f"{LARGEST_SCRATCHPAD:,}. Move what should last into crystals, then overwrite it."
            )
        self._db.after_commit(self.save_all)
        self._db.run("REPLACE INTO unsaved_scratchpads VALUES (?, ?)", self.path.name, text)

    def save_all(self) -> None:
        """Writes the files that are due. If the disk is full, their text stays in the database."""
        for file, text in self._db.rows("SELECT file, text FROM unsaved_scratchpads"):
            if not any(fnmatchcase(file, pattern) for pattern in FILES):
                continue  # An imported vault may name anything.
            with suppress(OSError, sqlite3.OperationalError), self._db.transaction():
                write_text(self.path.with_name(file), text and text + "\n")
                self._db.run("DELETE FROM unsaved_scratchpads WHERE file = ?", file)

    def erase(self) -> None:
        self._db.run("DELETE FROM unsaved_scratchpads WHERE file = ?", self.path.name)
        self.path.unlink(missing_ok=True)
