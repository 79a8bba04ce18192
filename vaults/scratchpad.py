"""What an agent is doing now."""

import re

from vaults.audit import AuditLog
from vaults.database import Database
from vaults.errors import VaultError
from vaults.scope import Scope
from vaults.text import decoded

LARGEST_SCRATCHPAD = 1_000_000

_NAME = re.compile(r"scratchpad(-[0-9a-f]{32})?\.md")


def is_scratchpad(name: str) -> bool:
    """Whether that is the name of an agent's own scratchpad, or of a user's."""
    return bool(_NAME.fullmatch(name))


class Scratchpad:
    """One scratchpad of a vault. Each user has their own."""

    def __init__(self, db: Database, audit: AuditLog, scope: Scope) -> None:
        self._db = db
        self.name = f"scratchpad-{scope.key}.md" if scope.user else "scratchpad.md"
        self._audit = audit
        self._user, self._project = scope.user or "", scope.project

    @property
    def modified(self) -> float | None:
        return self._db.pads.modified(self.name)

    def projects(self) -> list[str]:
        """Those in which its present text was written. An empty name stands for no project."""
        return self._db.column("SELECT project FROM scratchpad_projects WHERE user = ?", self._user)

    def read(self) -> str:
        return decoded(self._db.pads.read(self.name), self.name).removesuffix("\n")

    def write(self, text: str, actor: str, *, keeps_old: bool = True) -> None:
        """Overwrites it. What it held goes into the audit log, if that `keeps_old` text."""
        try:
            replaced = self.read()
        except VaultError:
            replaced = self._db.pads.read(self.name).decode(errors="backslashreplace")
        self._audit.record(actor, "write" if text else "clear", "scratchpad", replaced * keeps_old)
        self._db.run("DELETE FROM scratchpad_projects WHERE user = ?", self._user)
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
        if text:
            self._db.run(
                "INSERT OR REPLACE INTO scratchpad_projects VALUES (?, ?)",
                self._user,
                self._project,
            )
        self._db.pads.write(self.name, text)

    def erase(self) -> None:
        self._db.run("DELETE FROM scratchpad_projects WHERE user = ?", self._user)
        self._db.pads.erase(self.name)
