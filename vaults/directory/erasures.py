"""The erasures that have begun, and the vaults whose files still hold erased rows."""

from typing import Any

from vaults.database import Database


class Erasures:
    """What a hub needs in order to finish an erasure after it was killed."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def begin(self, kind: str, vault: str, target: str) -> int:
        return self._db.run("INSERT INTO erasures VALUES (NULL, ?, ?, ?)", kind, vault, target)

    def begun(self) -> list[Any]:
        """Gives the kind, the vault and the target of each. A blanked one has only its kind."""
        return self._db.rows("SELECT kind, vault, target FROM erasures")

    def blank(self, number: int | None = None) -> None:
        """Blanks one, or all. The target may be a user's name, which is to be in no file."""
        sql = "UPDATE erasures SET vault = NULL, target = NULL WHERE id = coalesce(?, id)"
        self._db.run(sql, number)

    def drop_blanked(self) -> None:
        self._db.run("DELETE FROM erasures WHERE vault IS NULL")

    def mark_unscrubbed(self, vault: str, *, lost_events: bool) -> None:
        self._db.run(
            """INSERT INTO unscrubbed VALUES (?1, ?2)
               ON CONFLICT (vault) DO UPDATE SET lost_events = max(unscrubbed.lost_events, ?2)""",
            *(vault, lost_events),
        )

    def unscrubbed(self) -> list[tuple[str, bool]]:
        """Gives the name of each vault, and whether it has lost events."""
        return self._db.rows("SELECT vault, lost_events FROM unscrubbed")

    def mark_scrubbed(self, vault: str) -> None:
        self._db.run("DELETE FROM unscrubbed WHERE vault = ?", vault)
