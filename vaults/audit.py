"""Who did what, and when."""

import time
from dataclasses import dataclass

from vaults.database import Database
from vaults.scope import EVERYONE, Scope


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

    def __init__(self, db: Database, scope: Scope = EVERYONE) -> None:
        self._db = db
        self._scope = scope

    def within(self, scope: Scope) -> "AuditLog":
        return AuditLog(self._db, scope)

    def record(self, actor: str, action: str, subject: str, detail: str = "") -> None:
        self._db.run(
            "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            *(time.time(), actor, action, subject, detail, self._scope.user or ""),
        )

    def forget_user(self, vault: str) -> None:
        """Keeps that something was done by or to that vault, but not for whom or in which words."""
        self._db.run(
            "UPDATE audit SET user = '', detail = '' WHERE user = ? AND ? IN (actor, subject)",
            *(self._scope.user, vault),
        )

    def subjects(self, action: str, detail: str) -> list[str]:
        sql = "SELECT subject FROM audit WHERE action = ? AND detail = ?"
        return self._db.column(f"{sql} AND {self._scope.owns('audit')}", action, detail)

    def newest(self, limit: int, subject: str | None = None) -> list[Entry]:
        rows = self._db.rows(
            f"""SELECT time, actor, action, subject, detail FROM audit
               WHERE subject = coalesce(?, subject) AND {self._scope.owns("audit")}
                ORDER BY id DESC LIMIT ?""",
            *(subject, limit),
        )
        return [Entry(*row) for row in rows]
