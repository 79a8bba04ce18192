"""Rules: the statements that have to keep holding, and texts that a person has pinned."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from vaults.database import AMONG, Database
from vaults.errors import Missing, NotYours
from vaults.index.passages import Passages
from vaults.scope import Scope
from vaults.statements import Statement
from vaults.text import shorten, to_json

Lifetime = Literal["task", "lasting"]

_ID = re.compile(r"rule-(\d{1,15})")
_SELECT = """
SELECT r.id, r.text, r.lifetime, r.score, r.reason, r.pinned_by, r.statement, r.stream, e.position,
       e.time, e.utc_offset, v.user, v.project, r.source, r.task, r.event,
       said.vital, e.name, said.ends, said.reach IS 'everywhere'
FROM rules r JOIN streams v ON v.id = r.stream LEFT JOIN events e ON e.id = r.event
LEFT JOIN statements said ON said.id = r.statement
WHERE coalesce(e.status, 'live') = 'live'"""
# A rule whose lifting was rewound stands again.
_STANDS = """NOT r.unpinned AND coalesce(said.ends > strftime('%s') + 0, 1) AND NOT EXISTS (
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
    """Where the user said it. None for a pin, and for an inherited rule."""
    time: float | None = None
    utc_offset: int | None = None
    user: str = ""
    project: str = ""
    source: str | None = None
    """For an inherited rule, the id of the original, such as `lead/rule-3` or `@ops/rule-1`."""
    task: str = ""
    """The assigned task that it came with, and for which alone it holds."""
    event: int | None = None
    vital: float | None = None
    """How likely it is to be about health or safety. None until a model has read it."""
    speaker: str | None = None
    ends: float | None = None
    is_everywhere: bool = False
    """Whether it names all projects."""

    @property
    def id(self) -> str:
        return f"rule-{self.number}"

    @property
    def workspace(self) -> str:
        """The one of which it is a standing rule, if it is."""
        return self.pinned_by or "" if self.source else ""

    @property
    def order(self) -> tuple[float, int, int]:
        """A parent's first, then as they were said, and pins last."""
        return self.time or (math.inf if self.pinned_by else 0), self.statement or 0, self.number

    def is_in(self, text: str) -> bool:
        """An item of a list is stored under its heading, but need not stand right below it.

        An inherited rule has to be listed: in another agent's quoted words it is no order.
        """
        if self.source:
            return f"\n- {self.text}" in text or f"\n- {self.line}" in text
        return all(line in text for line in self.text.split("\n")) or self.line in text

    @property
    def line(self) -> str:
        """A blank line would end the list that it stands in."""
        return " ".join(filter(None, map(str.strip, self.text.splitlines())))


class Rules:
    """The rules as one session sees them: its own, and the lasting ones of the others."""

    def __init__(self, db: Database, passages: Passages, scope: Scope, stream: int) -> None:
        self._db = db
        self._passages = passages
        self._scope = scope
        self._stream = stream
        near = f"({scope.near('v')} OR said.reach = 'everywhere')"
        seen = f"{_SELECT} AND {scope.sees('v', 'r.common')} AND {near}"
        seen += f" AND said.withheld IS NULL AND {scope.may_hear('r.event')}"
        self._visible = f"{seen} AND {_STANDS}"
        self._ended = f"{seen} AND NOT ({_STANDS}) AND reason != 'annulled'"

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

    def ended(self, statements: list[Statement]) -> set[int | None]:
        """The numbers of those that were rules, and have been lifted or retired."""
        sql = (
            f"SELECT statement FROM rules WHERE event {AMONG} AND (unpinned OR lifted_by NOT NULL)"
        )
        return set(self._db.column(sql, to_json([one.event for one in statements])))

    def retired(self) -> set[str]:
        sql = "SELECT text FROM rules WHERE stream = ? AND unpinned"
        return set(self._db.column(sql, self._stream))

    def inherited(self) -> dict[Rule, bool]:
        """The session's copies of others' rules, each with whether it is in force."""
        rows = self._db.rows(
            """SELECT id, text, score, pinned_by, source, task, unpinned FROM rules
               WHERE stream = ? AND source NOT NULL ORDER BY id""",
            self._stream,
        )
        return {
            Rule(id, text, "task", score, "", by, None, self._stream, source=source, task=task): (
                not unpinned
            )
            for id, text, score, by, source, task, unpinned in rows
        }

    def inherit(self, text: str, score: float, source: str, task: str) -> int:
        """Gives the number of the copy. A workspace's rule counts as pinned by the workspace."""
        owner = source.partition("/")[0]
        number = self._insert(text, score, pinned_by=owner if owner.startswith("@") else None)
        self._db.run("UPDATE rules SET source = ?, task = ? WHERE id = ?", source, task, number)
        return number

    def pin(self, text: str, actor: str, lifetime: Lifetime = "task") -> Rule:
        known = self._where(
            "r.stream = ? AND r.text = ? AND pinned_by = ?", self._stream, text, actor
        )
        number = known[0].number if known else self._insert(text, 1, pinned_by=actor)
        self.set_lifetime(number, lifetime)
        if lifetime == "lasting" and self._scope.writes_for_all:
            self._db.run("UPDATE rules SET common = 1 WHERE id = ?", number)
        return self._where("r.id = ?", number)[0]

    def set_lifetime(self, number: int, lifetime: Lifetime, reason: str | None = None) -> None:
        sql = "UPDATE rules SET lifetime = ?, reason = coalesce(?, reason) WHERE id = ?"
        self._db.run(sql, lifetime, reason, number)

    def unpin(self, rule: Rule) -> None:
        """Retires a rule, along with the other times that the user said the same."""
        self._change(rule, "unpinned = 1", self._visible)

    def lift(self, rule: Rule, statement: Statement) -> None:
        self._change(rule, f"lifted_by = {statement.number}", self._visible)

    def annul(self, number: int) -> None:
        """Its words are a plain statement again. The row stays, for erasure to find its copies."""
        change = "(event, statement, text, unpinned, reason) = (NULL, NULL, '', 1, 'annulled')"
        self._db.run(f"UPDATE rules SET {change} WHERE id = ?", number)
        self._db.run("DELETE FROM passages WHERE kind = 'rule' AND source = ?", number)

    def made_of(self, statement: Statement) -> int | None:
        """The number of the rule that its own score made of it, and nobody has touched since."""
        sql = """SELECT id FROM rules WHERE statement = ? AND score = ?
                 AND NOT unpinned AND lifted_by IS NULL"""
        number: int | None = self._db.value(sql, statement.number, statement.score)
        return number

    def annul_those_of(self, statements: list[int]) -> None:
        sql = f"SELECT id FROM rules WHERE statement {AMONG}"
        for number in self._db.column(sql, to_json(statements)):
            self.annul(number)

    def past(self, *, lasting: bool) -> list[Rule]:
        """Those that were retired or lifted: the lasting ones, or else the session's own."""
        which = "lifetime = 'lasting'" if lasting else f"r.stream = {self._stream}"
        again = {rule.text for rule in self._where(which)}
        ended = (Rule(*row) for row in self._db.rows(f"{self._ended} AND {which}"))
        return _distinct([rule for rule in ended if rule.text not in again])

    def restore(self, id: str) -> Rule:
        """One of any session that was retired or lifted, with the other times that it was said."""
        number = int(match[1]) if (match := _ID.fullmatch(id)) else 0
        if rows := self._db.rows(f"{self._ended} AND r.id = ?", number):
            self._change(rule := Rule(*rows[0]), "unpinned = 0, lifted_by = NULL", self._ended)
            return rule
        raise Missing(f"There is no retired or lifted rule {shorten(id, 80)} here.")

    def unlift(self, statement: int, number: int) -> None:
        """That rule stands again, with the other times that the user said the same."""
        self._db.run(
            """UPDATE rules SET lifted_by = NULL
               WHERE lifted_by = ? AND text = (SELECT text FROM rules WHERE id = ?)""",
            *(statement, number),
        )

    def numbered(self, number: int, *, or_ended: bool = False) -> Rule | None:
        """Of any session, if it is in force."""
        ended = self._db.rows(f"{self._ended} AND r.id = ?", number) if or_ended else []
        return Rule(*ended[0]) if ended else next(iter(self._where("r.id = ?", number)), None)

    def get(self, id: str) -> Rule:
        if match := _ID.fullmatch(id):
            visible = "r.id = ? AND (r.stream = ? OR lifetime = 'lasting')"
            for rule in self._where(visible, int(match[1]), self._stream):
                return rule
        raise Missing(f"There is no rule {shorten(id, 80)} here. `/context show` lists them.")

    def own(self) -> list[Rule]:
        return _distinct(self._where("r.stream = ?", self._stream))

    def lasting(self) -> list[Rule]:
        """Those that hold in this scope."""
        return _distinct(self._where("lifetime = 'lasting'"))

    def in_force(self) -> list[Rule]:
        """Its own, and the lasting ones of other sessions."""
        lasting = "SELECT id FROM rules WHERE lifetime = 'lasting'"
        own = "SELECT id FROM rules WHERE stream = ?"
        return _distinct(self._where(f"r.id IN ({own} UNION ALL {lasting})", self._stream))

    def _insert(
        self, text: str, score: float, event: int | None = None, pinned_by: str | None = None
    ) -> int:
        sql = "INSERT INTO rules (stream, event, text, score, pinned_by) VALUES (?, ?, ?, ?, ?)"
        number = self._db.run(sql, self._stream, event, text, score, pinned_by)
        self._passages.add_name("rule", number, text)
        return number

    def _change(self, rule: Rule, assignment: str, among: str) -> None:
        if self._scope.user and not rule.user:
            raise NotYours(f"{rule.id} holds for all users, so it cannot be changed for one.")
        self._db.run(
            f"""UPDATE rules SET {assignment} WHERE text = ? AND pinned_by IS ?
                AND (stream IN (?, ?) OR lifetime = 'lasting')
                AND id IN (SELECT id FROM ({among} AND {self._scope.owns("v")}))""",
            *(rule.text, rule.pinned_by, self._stream, rule.stream),
        )

    def _where(self, condition: str, *values: object) -> list[Rule]:
        return [Rule(*row) for row in self._db.rows(f"{self._visible} AND {condition}", *values)]


def _distinct(rules: list[Rule]) -> list[Rule]:
    """In order. Of those with the same text, speaker and task, the last counts."""
    ordered = sorted(rules, key=lambda rule: rule.order)
    last = {(rule.task, rule.speaker, rule.text): rule for rule in ordered}
    return sorted(last.values(), key=lambda rule: rule.order)
