"""Working sets of events, each for one investigation by one member of a workspace."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass

from vaults.database import Database
from vaults.errors import Missing, VaultError
from vaults.text import shorten

MAX_OPEN = 50
_ID = re.compile(r"inq-(\d{1,15})")


@dataclass(frozen=True)
class Inquiry:
    """One open inquiry."""

    number: int
    question: str

    @property
    def id(self) -> str:
        return f"inq-{self.number}"


class Inquiries:
    """The table of inquiries. One closes after `idle` seconds without use."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def open(self, owner: str, question: str, idle: float) -> Inquiry:
        for number in self._db.column(
            "SELECT id FROM inquiries WHERE used < ?", time.time() - idle
        ):
            self.end(Inquiry(number, ""))
        if self._db.value("SELECT count(*) FROM inquiries WHERE owner = ?", owner) >= MAX_OPEN:
            raise VaultError(f"You have {MAX_OPEN} inquiries open. End one first.")
        sql = "INSERT INTO inquiries (owner, question, used) VALUES (?, ?, ?)"
        return Inquiry(self._db.run(sql, owner, question, time.time()), question)

    def use(self, owner: str, id: str, idle: float) -> Inquiry:
        number = int(match[1]) if (match := _ID.fullmatch(id)) else 0
        sql = "SELECT question FROM inquiries WHERE id = ? AND owner = ? AND used >= ?"
        if (question := self._db.value(sql, number, owner, time.time() - idle)) is None:
            raise Missing(
                f"You have no open inquiry {shorten(id, 80)}. An idle one closes; start another."
            )
        self._db.run("UPDATE inquiries SET used = ? WHERE id = ?", time.time(), number)
        return Inquiry(number, question)

    def end(self, inquiry: Inquiry) -> None:
        self._db.run("DELETE FROM inquiry_events WHERE inquiry = ?", inquiry.number)
        self._db.run("DELETE FROM inquiries WHERE id = ?", inquiry.number)

    def add(self, inquiry: Inquiry, events: Iterable[int]) -> None:
        """An event that was forgotten stays so."""
        for event in events:
            self._db.run(
                "INSERT OR IGNORE INTO inquiry_events VALUES (?, ?, 0)", inquiry.number, event
            )

    def forget(self, inquiry: Inquiry, events: Iterable[int]) -> None:
        for event in events:
            self._db.run(
                "INSERT OR REPLACE INTO inquiry_events VALUES (?, ?, 1)", inquiry.number, event
            )

    def events(self, inquiry: Inquiry, *, forgotten: bool = False) -> list[int]:
        """In time order."""
        return self._db.column(
            """SELECT event FROM inquiry_events JOIN events e ON e.id = event
               WHERE inquiry = ? AND forgotten = ? ORDER BY e.time, e.id""",
            *(inquiry.number, forgotten),
        )
