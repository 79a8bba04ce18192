"""Whose the sessions of a vault are: the agent's own, a named user's, or a stranger's."""

from itertools import count

from vaults.database import Database
from vaults.scope import STRANGER
from vaults.text import digest

_NAMED = f"user > '' AND (user < '{STRANGER}' OR user > '{STRANGER}~')"


class People:
    """Reads and changes whom sessions belong to. It sees those of all users."""

    def __init__(self, db: Database, vault_id: str) -> None:
        self._db = db
        self._vault_id = vault_id

    def has_named_users(self) -> bool:
        sql = f"""SELECT 1 FROM streams WHERE {_NAMED}
                  UNION ALL SELECT 1 FROM crystals WHERE {_NAMED} LIMIT 1"""
        return bool(self._db.value(sql))

    def has_users(self) -> bool:
        """Strangers count too."""
        sql = "SELECT 1 FROM streams WHERE user > '' LIMIT 1"
        return bool(self._db.value(sql)) or self.has_named_users()

    def has_own_sessions(self) -> bool:
        return bool(self._db.value("SELECT 1 FROM streams WHERE user = '' AND settled LIMIT 1"))

    def is_settled(self, session: str) -> bool | None:
        """Whether a window has fixed whose the session is. None if there is no such session."""
        settled = self._db.value("SELECT settled FROM streams WHERE name = ?", session)
        return None if settled is None else bool(settled)

    def settle(self, stream: int) -> None:
        self._db.run("UPDATE streams SET settled = 1 WHERE id = ? AND NOT settled", stream)

    def stranger_in(self, session: str) -> str:
        """A name for the person of a new session. Calls that race to open it get the same one."""
        names = (STRANGER + digest(f"{self._vault_id} {n} {session}")[:16] for n in count())
        taken = "SELECT 1 FROM streams WHERE user = ? AND settled AND name != ?"
        return next(name for name in names if not self._db.value(taken, name, session))

    def set_aside(self, session: str) -> None:
        """Keeps a session under another name, so that its own is free for the next person."""
        sql = "UPDATE streams SET name = substr(name, 1, 170) || ' (earlier, ' || id || ')'"
        self._db.run(f"{sql} WHERE name = ?", session)
