"""Background work that kept failing, and was given up on until the vault is reindexed."""

import time
from dataclasses import dataclass

from vaults.database import Database
from vaults.text import shorten


@dataclass(frozen=True)
class Failure:
    """One job that was given up on."""

    subject: str
    job: str
    error: str
    time: float


class Failures:
    """The table of such jobs."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, subject: str, job: str, error: str) -> None:
        sql = "INSERT OR REPLACE INTO failures VALUES (?, ?, ?, ?)"
        self._db.run(sql, subject, job, shorten(error, 400), time.time())

    def has(self, subject: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM failures WHERE subject = ?", subject))

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM failures"))

    def newest(self, limit: int) -> list[Failure]:
        rows = self._db.rows("SELECT * FROM failures ORDER BY time DESC LIMIT ?", limit)
        return [Failure(*row) for row in rows]

    def clear(self) -> None:
        self._db.run("DELETE FROM failures")
