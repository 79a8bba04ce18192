"""The sentences of one session that may have to keep holding."""

import math
import re
from dataclasses import dataclass

from vaults.database import Database
from vaults.errors import Missing
from vaults.index.passages import Passages
from vaults.text import shorten

_ID = re.compile(r"rule-(\d{1,15})")
_SCORE = "r.form + coalesce(r.meaning, 0)"
_SELECT = f"""
SELECT r.id, r.text, {_SCORE}, r.pinned_by, e.position
FROM rules r LEFT JOIN events e ON e.id = r.event
WHERE r.stream = ? AND NOT r.unpinned AND coalesce(e.status, 'live') = 'live'"""


@dataclass(frozen=True)
class Rule:
    """A sentence that may have to keep holding."""

    number: int
    text: str
    score: float
    pinned_by: str | None
    position: int | None
    """Where the user said it. None for a pin, and for a rule of the agent's parent."""

    @property
    def id(self) -> str:
        return f"rule-{self.number}"

    @property
    def order(self) -> tuple[float, int]:
        """A parent's first, then as they were said, and pins last."""
        return self.position or (math.inf if self.pinned_by else 0), self.number

    def is_in(self, text: str) -> bool:
        """An item of a list is stored under its heading, but need not stand right below it."""
        return all(line in text for line in self.text.split("\n"))


class Rules:
    """The rules of one session."""

    def __init__(self, db: Database, passages: Passages, stream: int) -> None:
        self._db = db
        self._passages = passages
        self._stream = stream

    def add(self, event: int, text: str, form: float) -> None:
        """Enters a sentence, with how much its form alone makes it look like a rule."""
        if not self._db.value("SELECT 1 FROM rules WHERE event = ? AND text = ?", event, text):
            number = self._db.run(
                "INSERT INTO rules (stream, event, text, form) VALUES (?, ?, ?, ?)",
                *(self._stream, event, text, form),
            )
            self._passages.add_name("rule", number, text)

    def inherit(self, text: str, score: float) -> int:
        """Enters a rule of the agent's parent, and gives its number."""
        sql = "SELECT id FROM rules WHERE stream = ? AND text = ?"
        if not (number := self._db.value(sql, self._stream, text)):
            sql = "INSERT INTO rules (stream, text, form, meaning) VALUES (?, ?, ?, 0)"
            number = self._db.run(sql, self._stream, text, score)
            self._passages.add_name("rule", number, text)
        return int(number)

    def pin(self, text: str, actor: str) -> Rule:
        for rule in self._where("r.text = ? AND r.pinned_by = ?", text, actor):
            return rule
        number = self._db.run(
            "INSERT INTO rules (stream, text, form, meaning, pinned_by) VALUES (?, ?, 0, 0, ?)",
            *(self._stream, text, actor),
        )
        self._passages.add_name("rule", number, text)
        return self._where("r.id = ?", number)[0]

    def unpin(self, rule: Rule) -> None:
        """Retires a rule, along with the other times that the user said the same."""
        self._db.run(
            "UPDATE rules SET unpinned = 1 WHERE stream = ? AND text = ? AND pinned_by IS ?",
            *(self._stream, rule.text, rule.pinned_by),
        )

    def get(self, id: str) -> Rule:
        if (match := _ID.fullmatch(id)) and (found := self._where("r.id = ?", int(match[1]))):
            return found[0]
        raise Missing(f"This session has no rule {shorten(id, 80)}. `/context show` lists them.")

    def scoring(self, least: float, others: tuple[float, int] = (0, 0)) -> list[Rule]:
        """Pins, and sentences that score at least `least`, in order. A repeat counts once.

        `others` adds the best of those below: from which score on, and how many.
        """
        # Each condition is a range of an index, as a long session has thousands of sentences.
        said = f"r.pinned_by IS NULL AND {_SCORE} >= ?"
        rules = self._where("r.meaning = 0 AND r.pinned_by NOT NULL") + self._where(said, least)
        rules += self._where(
            f"{said} AND {_SCORE} < ? ORDER BY {_SCORE} DESC LIMIT ?", others[0], least, others[1]
        )
        rules.sort(key=lambda rule: rule.order)
        pinned = {rule.text for rule in rules if rule.pinned_by}
        last = {rule.text: rule for rule in rules if rule.pinned_by or rule.text not in pinned}
        return [rule for rule in rules if last[rule.text] is rule]

    def unweighed(self) -> dict[int, str]:
        """The rules whose meaning has not been scored, by number."""
        sql = "SELECT id, text FROM rules WHERE stream = ? AND meaning IS NULL"
        return dict(self._db.rows(sql, self._stream))

    def weigh(self, number: int, meaning: float) -> None:
        self._db.run("UPDATE rules SET meaning = ? WHERE id = ?", meaning, number)

    def _where(self, condition: str, *values: object) -> list[Rule]:
        rows = self._db.rows(f"{_SELECT} AND {condition}", self._stream, *values)
        return [Rule(*row) for row in rows]
