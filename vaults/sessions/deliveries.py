"""Which session has been told of which task. It is stored with the window that tells, so once."""

from collections.abc import Iterable

from vaults.database import AMONG, Database
from vaults.text import to_json


class Deliveries:
    """The table of deliveries."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, task: str, stream: int, *, is_over: bool) -> None:
        self._db.run("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?)", task, stream, is_over)

    def held_by(self, stream: int) -> list[str]:
        """The tasks that a session was given, and has not been told the end of."""
        return self._db.column(
            "SELECT task FROM deliveries WHERE stream = ? AND NOT is_over", stream
        )

    def known_to(self, stream: int) -> list[str]:
        return self._db.column("SELECT task FROM deliveries WHERE stream = ?", stream)

    def unended(self) -> list[str]:
        """The tasks that were given, and that no session has been told the end of."""
        return self._db.column("SELECT task FROM deliveries GROUP BY task HAVING NOT max(is_over)")

    def of(self, tasks: Iterable[str]) -> dict[str, bool]:
        """Those that some session has been told of, each with whether as being over."""
        sql = f"SELECT task, max(is_over) FROM deliveries WHERE task {AMONG} GROUP BY task"
        return {task: bool(is_over) for task, is_over in self._db.rows(sql, to_json(list(tasks)))}
