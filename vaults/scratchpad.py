"""What an agent is doing now: a real file, which a person may edit too."""

from pathlib import Path

from vaults.audit import AuditLog
from vaults.errors import VaultError
from vaults.text import read_text, write_text

LARGEST_SCRATCHPAD = 1_000_000


class Scratchpad:
    """The scratchpad's file."""

    def __init__(self, path: Path, audit: AuditLog) -> None:
        self._path = path
        self._audit = audit

    @property
    def modified(self) -> float | None:
        try:
            return self._path.stat().st_mtime
        except FileNotFoundError:
            return None

    def read(self) -> str:
        try:
            return read_text(self._path).removesuffix("\n")
        except FileNotFoundError:
            return ""

    def write(self, text: str, actor: str) -> None:
        """Overwrites the file. What it held goes into the audit log."""
        try:
            replaced = self.read()
        except VaultError:
            replaced = self._path.read_bytes().decode(errors="backslashreplace")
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
        write_text(self._path, text and text + "\n")
