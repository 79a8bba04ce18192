"""What reflection has marked, and how far it has come. It keeps numbers, and no one's words."""

import time
from collections.abc import Iterable
from typing import Literal, NamedTuple

from vaults.database import AMONG, Database
from vaults.text import to_json

MarkKind = Literal["rule", "lasting", "lifts", "link", "changes", "accepts", "done", "profile"]
"""`lasting` and `changes` are for a rule and a link that were there before, as something less."""


class Mark(NamedTuple):
    """One thing that a model has pointed out about a statement."""

    statement: int
    kind: MarkKind
    other: int
    """A rule; for a link, the earlier statement; for `accepts` and `done`, the reply's event."""
    sentence: int = 0
    """Which of that reply's closing sentences."""


class Progress(NamedTuple):
    """A session that has statements on which no model has reflected."""

    stream: int
    updated: float
    through: int
    """The last statement that one has."""
    attempts: int
    """Those at the next stretch, since the session last had a turn."""
    tried: float
    problem: str


class Reflections:
    """The tables of marks, and of each session's progress."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def behind(self) -> list[Progress]:
        """The oldest first."""
        rows = self._db.rows(
            """SELECT v.id, updated, coalesce(through, 0), iif(tried >= updated, attempts, 0),
                      coalesce(tried, 0), coalesce(problem, '')
               FROM streams v LEFT JOIN reflections r ON r.stream = v.id
               WHERE EXISTS (
                   SELECT 1 FROM events e JOIN statements s ON s.event = e.id
                   WHERE e.stream = v.id AND status = 'live' AND s.id > coalesce(through, 0)
               ) ORDER BY (SELECT time FROM events WHERE stream = v.id AND status = 'live'
                           AND position = 1), v.id"""
        )
        return [Progress(*row) for row in rows]

    def record(self, stream: int, through: int, attempts: int = 0, problem: str = "") -> None:
        sql = "INSERT OR REPLACE INTO reflections SELECT id, ?, ?, ?, ? FROM streams WHERE id = ?"
        self._db.run(sql, through, attempts, time.time(), problem, stream)

    def try_again(self) -> None:
        self._db.run("UPDATE reflections SET attempts = 0")

    def add(self, mark: Mark) -> None:
        self._db.run("INSERT OR IGNORE INTO marks VALUES (?, ?, ?, ?)", *mark)

    def marks(self, statements: Iterable[int] | None = None) -> list[Mark]:
        """Those on these statements, or all."""
        if statements is None:
            return [Mark(*row) for row in self._db.rows("SELECT * FROM marks")]
        sql = f"SELECT * FROM marks WHERE statement {AMONG}"
        return [Mark(*row) for row in self._db.rows(sql, to_json(list(statements)))]

    def accepting(self, replies: Iterable[int], statements: Iterable[int]) -> list[Mark]:
        """The marks by which one of these replies was accepted, or one of these statements did."""
        sql = f"""SELECT * FROM marks WHERE kind = 'accepts' AND other {AMONG}
                  UNION SELECT * FROM marks WHERE statement {AMONG} AND kind = 'accepts'"""
        rows = self._db.rows(sql, to_json(list(replies)), to_json(list(statements)))
        return [Mark(*row) for row in rows]

    def clear(self) -> None:
        """The sessions count as reflected on still, or the same marks would soon be back."""
        self._db.run("DELETE FROM marks")

    def start_over(self) -> None:
        self._db.run("DELETE FROM reflections")
