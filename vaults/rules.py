"""Rules: the statements that have to keep holding, and texts that a person has pinned."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from vaults.database import Database
from vaults.errors import Missing
from vaults.index.passages import Passages
from vaults.statements import Statement
from vaults.text import shorten

Lifetime = Literal["task", "lasting"]

_ID = re.compile(r"rule-(\d{1,15})")
# A rule whose lifting was rewound stands again.
_IN_FORCE = """
SELECT r.id, r.text, r.lifetime, r.score, r.reason, r.pinned_by, r.statement, r.stream, e.position,
       e.time
FROM rules r LEFT JOIN events e ON e.id = r.event
WHERE NOT r.unpinned AND coalesce(e.status, 'live') = 'live' AND NOT EXISTS (
    SELECT 1 FROM statements s JOIN events ON events.id = s.event
    WHERE s.id = r.lifted_by AND events.status = 'live'
)"""


@dataclass(frozen=True)
class Rule:
    """Words that have to keep holding."""

    number: int
    text: str
    lifetime: Lifetime
    score: float
    reason: str = ""
    pinned_by: str | None = None
    statement: int | None = None
    stream: int = 0
    position: int | None = None
    """Where the user said it. None for a pin, and for a rule of the agent's parent."""
    time: float | None = None

    @property
    def id(self) -> str:
        return f"rule-{self.number}"

    @property
    def order(self) -> tuple[float, int, int]:
        """A parent's first, then as they were said, and pins last."""
        return self.time or (math.inf if self.pinned_by else 0), self.statement or 0, self.number

    def is_in(self, text: str) -> bool:
        """An item of a list is stored under its heading, but need not stand right below it."""
        return all(line in text for line in self.text.split("\n")) or self.line in text

    @property
    def line(self) -> str:
        """A blank line would end the list that it stands in."""
        return " ".join(filter(None, map(str.strip, self.text.splitlines())))


class Rules:
    """The rules as one session sees them: its own, and the lasting ones of the others."""

    def __init__(self, db: Database, passages: Passages, stream: int) -> None:
        self._db = db
        self._passages = passages
        self._stream = stream

    def add(self, statement: Statement, lifetime: Lifetime, reason: str, score: float) -> int:
        """Gives its number. One that is there already is changed, unless it was retired."""
        event, text = statement.event, statement.text
        sql = "SELECT id FROM rules WHERE event = ? AND text = ?"
        number = self._db.value(sql, event, text) or self._insert(text, score, event=event)
        self._db.run(
            "UPDATE rules SET lifetime = ?, reason = ?, score = ?, statement = ? WHERE id = ?",
            *(lifetime, reason, score, statement.number, number),
        )
        return int(number)

    def has(self, statement: Statement) -> bool:
        sql = "SELECT 1 FROM rules WHERE event = ? AND statement = ?"
        return bool(self._db.value(sql, statement.event, statement.number))

    def retired(self) -> set[str]:
        sql = "SELECT text FROM rules WHERE stream = ? AND unpinned"
        return set(self._db.column(sql, self._stream))

    def inherit(self, text: str, score: float) -> int:
        """Enters a rule of the agent's parent, and gives its number."""
        sql = "SELECT id FROM rules WHERE stream = ? AND text = ?"
        return int(self._db.value(sql, self._stream, text) or self._insert(text, score))

    def pin(self, text: str, actor: str) -> Rule:
        for rule in self._where(
            "r.stream = ? AND text = ? AND pinned_by = ?", self._stream, text, actor
        ):
            return rule
        return self._where("r.id = ?", self._insert(text, 1, pinned_by=actor))[0]

    def unpin(self, rule: Rule) -> None:
        """Retires a rule, along with the other times that the user said the same."""
        self._end(rule, "unpinned", 1)

    def lift(self, rule: Rule, statement: Statement) -> None:
        self._end(rule, "lifted_by", statement.number)

    def get(self, id: str) -> Rule:
        if match := _ID.fullmatch(id):
            visible = "r.id = ? AND (r.stream = ? OR lifetime = 'lasting')"
            for rule in self._where(visible, int(match[1]), self._stream):
                return rule
        raise Missing(f"This session has no rule {shorten(id, 80)}. `/context show` lists them.")

    def own(self) -> list[Rule]:
        return _distinct(self._where("r.stream = ?", self._stream))

    def lasting(self, limit: int = -1) -> list[Rule]:
        """The newest of the whole vault."""
        return _distinct(self._where("lifetime = 'lasting' ORDER BY r.id DESC LIMIT ?", limit))

    def in_force(self, others: int) -> list[Rule]:
        """Its own, and at most so many lasting ones of other sessions."""
        return _distinct([*{*self.own(), *self.lasting(others)}])

    def _insert(
        self, text: str, score: float, event: int | None = None, pinned_by: str | None = None
    ) -> int:
        sql = "INSERT INTO rules (stream, event, text, score, pinned_by) VALUES (?, ?, ?, ?, ?)"
        number = self._db.run(sql, self._stream, event, text, score, pinned_by)
        self._passages.add_name("rule", number, text)
        return number

    def _end(self, rule: Rule, column: str, value: int) -> None:
        self._db.run(
            f"""UPDATE rules SET {column} = ? WHERE text = ? AND pinned_by IS ?
                AND (stream IN (?, ?) OR lifetime = 'lasting')
                AND id IN (SELECT id FROM ({_IN_FORCE}))""",
            *(value, rule.text, rule.pinned_by, self._stream, rule.stream),
        )

    def _where(self, condition: str, *values: object) -> list[Rule]:
        return [Rule(*row) for row in self._db.rows(f"{_IN_FORCE} AND {condition}", *values)]


def _distinct(rules: list[Rule]) -> list[Rule]:
    """In order. Of those with the same text, the last counts."""
    last = {rule.text: rule for rule in sorted(rules, key=lambda rule: rule.order)}
    return sorted(last.values(), key=lambda rule: rule.order)
