"""The tokens that reflection has spent today, by the day in UTC."""

from vaults.database import Database


class Spending:
    """One count in `hub.db`, so that no restart gives a day's tokens out again."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def today(self) -> int:
        return int(self._db.value("SELECT tokens FROM spending WHERE day = date()") or 0)

    def add(self, tokens: int) -> None:
        self._db.run(
            """INSERT INTO spending VALUES (date(), max(?1, 0))
               ON CONFLICT DO UPDATE SET tokens = max(tokens + ?1, 0)""",
            tokens,
        )
