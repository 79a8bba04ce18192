"""Which sessions are published to which workspaces, and how far each has been copied."""

from vaults.database import Database

_CHOSEN = "agent = ? AND session = ? AND workspace = ?"


class Publications:
    """The table of publications."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, agent: str, session: str, workspace: str) -> None:
        sql = "INSERT OR IGNORE INTO publications VALUES (?, ?, ?, NULL)"
        self._db.run(sql, agent, session, workspace)

    def remove(self, agent: str, session: str, workspace: str) -> None:
        self._db.run(f"DELETE FROM publications WHERE {_CHOSEN}", agent, session, workspace)

    def agents(self) -> list[str]:
        return self._db.column("SELECT DISTINCT agent FROM publications")

    def of(self, agent: str) -> list[tuple[str, str, int | None]]:
        """Gives the session, the workspace and the last event copied, for each."""
        sql = "SELECT session, workspace, copied FROM publications WHERE agent = ?"
        return self._db.rows(sql, agent)

    def mark_copied(self, agent: str, session: str, workspace: str, event: int) -> None:
        sql = f"UPDATE publications SET copied = ? WHERE {_CHOSEN}"
        self._db.run(sql, event, agent, session, workspace)
