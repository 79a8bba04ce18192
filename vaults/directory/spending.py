"""The tokens that reflection has spent today, by the day in UTC."""

from datetime import UTC, datetime

from vaults.database import Database


class Spending:
    """One count in the directory, so that no restart gives a day's tokens out again."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def today(self) -> int:
        return int(self._db.value("SELECT tokens FROM spending WHERE day = ?", _today()) or 0)

    def add(self, tokens: int) -> None:
        self._db.run(
            """INSERT INTO spending VALUES (?1, max(?2, 0))
               ON CONFLICT (day) DO UPDATE SET tokens = max(spending.tokens + ?2, 0)""",
            *(_today(), tokens),
        )


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
