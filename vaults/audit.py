"""Who did what, and when."""

import time
from dataclasses import dataclass

from vaults.database import Database


@dataclass(frozen=True)
class Entry:
    """One line of the audit log."""

    time: float
    actor: str
    action: str
    subject: str
    detail: str


class AuditLog:
    """The table of who did what."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, actor: str, action: str, subject: str, detail: str = "") -> None:
        self._db.run(
            "INSERT INTO audit (time, actor, action, subject, detail) VALUES (?, ?, ?, ?, ?)",
            *(time.time(), actor, action, subject, detail),
        )

    def newest(self, limit: int, subject: str | None = None) -> list[Entry]:
        rows = self._db.rows(
            """SELECT time, actor, action, subject, detail FROM audit
               WHERE subject = coalesce(?, subject) ORDER BY id DESC LIMIT ?""",
            *(subject, limit),
        )
        return [Entry(*row) for row in rows]
