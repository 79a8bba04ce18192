"""What an agent is doing now: a real file, which a person may edit too."""

from pathlib import Path

from vaults.audit import AuditLog
from vaults.errors import VaultError
from vaults.scope import Scope
from vaults.text import read_text, write_text

LARGEST_SCRATCHPAD = 1_000_000
FILES = ("scratchpad.md", f"scratchpad-{'[0-9a-f]' * 32}.md")
"""Patterns for the agent's own file in a vault's folder, and for its users' files."""


class Scratchpad:
    """The scratchpad's file. Each user has one."""

    def __init__(self, folder: Path, audit: AuditLog, scope: Scope) -> None:
        self.path = folder / (f"scratchpad-{scope.key}.md" if scope.user else "scratchpad.md")
        self._audit = audit

    @property
    def modified(self) -> float | None:
        try:
            return self.path.stat().st_mtime
        except FileNotFoundError:
            return None

    def read(self) -> str:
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
        write_text(self.path, text and text + "\n")
