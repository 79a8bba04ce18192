"""What a user has taken back. It is kept apart, until a person restores it or erases it.

A withheld sentence is taken out of its event, and so out of all that reads events. The event keeps
its `original`, and its digest, so that a host which sends the same history again is recognised.
"""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from vaults.database import AMONG, Database
from vaults.errors import Missing
from vaults.scope import Scope
from vaults.text import shorten, to_json

PLACEHOLDER = "[withheld]"

_STRUCTURE = ("role", "type", "id", "tool_call_id", "tool_use_id", "call_id", "signature")


class Part(NamedTuple):
    """One withheld sentence, crystal, pinned rule or line of the scratchpad."""

    kind: Literal["event", "crystal", "rule", "scratchpad"]
    source: int
    text: str

    @property
    def id(self) -> str:
        names = {"event": "evt-{}", "crystal": "crys-{:03}", "rule": "rule-{}"}
        return names.get(self.kind, self.kind).format(self.source)


@dataclass(frozen=True)
class Withholding:
    """One subject that is withheld."""

    number: int
    user: str
    subject: str
    time: float
    plea: str
    """The digest of the sentence in which the user asked for it, if they did."""
    turn: int | None
    """The user's message in whose turn it was made. The replies to that may name the subject."""

    @property
    def id(self) -> str:
        return f"withheld-{self.number}"


class Withholdings:
    """The tables of withholdings, and of their parts."""

    def __init__(self, db: Database, scope: Scope) -> None:
        self._db = db
        self._scope = scope

    def add(self, subject: str, plea: str, turn: int | None) -> Withholding:
        row = self._scope.user or "", subject, time.time(), plea, turn
        return Withholding(
            self._db.run("INSERT INTO withholdings VALUES (NULL, ?, ?, ?, ?, ?)", *row), *row
        )

    def all(self) -> list[Withholding]:
        sql = f"SELECT * FROM withholdings w WHERE {self._scope.owns('w')} ORDER BY id"
        return [Withholding(*row) for row in self._db.rows(sql)]

    def get(self, id: str) -> Withholding:
        if found := [one for one in self.all() if one.id == id]:
            return found[0]
        raise Missing(f"There is no {shorten(id, 80)} here. If it is a user's, name that user.")

    def set_turn(self, one: Withholding, turn: int) -> None:
        self._db.run("UPDATE withholdings SET turn = ? WHERE id = ?", turn, one.number)

    def parts(self, one: Withholding) -> list[Part]:
        sql = "SELECT kind, source, text FROM withheld WHERE withholding = ? ORDER BY kind, source"
        return [Part(*row) for row in self._db.rows(sql, one.number)]

    def add_parts(self, one: Withholding, parts: Iterable[Part]) -> None:
        """A statement among them is no longer read, and nor is its rule."""
        for part in parts:
            self._db.run("INSERT OR IGNORE INTO withheld VALUES (?, ?, ?, ?)", one.number, *part)
        self._mark_statements(one)

    def remove(self, one: Withholding) -> None:
        """Its events are to be written again afterwards."""
        self._db.run("UPDATE statements SET withheld = NULL WHERE withheld = ?", one.number)
        self._db.run("DELETE FROM withheld WHERE withholding = ?", one.number)
        self._db.run("DELETE FROM withholdings WHERE id = ?", one.number)
        for other in self.all():
            self._mark_statements(other)

    def statements(self, one: Withholding) -> list[int]:
        """The numbers of those that it has, whether or not another withholding had them first."""
        return self._db.column(
            """SELECT s.id FROM withheld w CROSS JOIN statements s ON s.event = w.source
               WHERE w.withholding = ? AND w.kind = 'event' AND instr(s.text, w.text)""",
            one.number,
        )

    def rules(self, one: Withholding) -> list[int]:
        sql = f"SELECT id FROM rules WHERE statement {AMONG}"
        return self._db.column(sql, to_json(self.statements(one)))

    def rewrite(self, event: int, *, is_fresh: bool = False, erased: Iterable[str] = ()) -> None:
        """Writes an event from its original, less all that is withheld of it.

        One that `is_fresh` has just been stored as its host sent it. `erased` leave the original.
        """
        sql = "SELECT text FROM withheld WHERE kind = 'event' AND source = ?"
        texts = self._db.column(sql, event)
        sql = "SELECT original, body, raw FROM events WHERE id = ? AND NOT expired"
        for stored, body, raw in self._db.rows(sql, event):
            original = json.loads(stored) if stored else [json.loads(body), raw]
            original[0] = json.loads(body) if is_fresh else original[0]
            original = _without(original, list(erased))
            message, raw = _without(original, texts)
            self._db.run(
                "UPDATE events SET (original, body, raw) = (?, ?, ?) WHERE id = ?",
                *(to_json(original) if texts or erased else None, to_json(message), raw, event),
            )

    def _mark_statements(self, one: Withholding) -> None:
        sql = f"UPDATE statements SET withheld = coalesce(withheld, ?) WHERE id {AMONG}"
        self._db.run(sql, one.number, to_json(self.statements(one)))


def _without(value: Any, texts: list[str]) -> Any:
    """A tool's arguments are JSON within a string, so each text is sought in that form too."""
    if isinstance(value, list):
        return [_without(inner, texts) for inner in value]
    if isinstance(value, dict):
        return {k: v if k in _STRUCTURE else _without(v, texts) for k, v in value.items()}
    for text in sorted(texts, key=len, reverse=True) if isinstance(value, str) else ():
        for form in (text, to_json(text)[1:-1], json.dumps(text)[1:-1]):
            value = value.replace(form, PLACEHOLDER)
    return value
