"""The user's own sentences, and the links from each to later ones on its subject."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from vaults.database import AMONG, Database
from vaults.index.filters import Filter
from vaults.index.passages import Passages, Stage
from vaults.scope import Scope
from vaults.text import to_json

Kind = Literal["none", "turn", "hold", "task", "lasting", "change", "release"]
"""How long it should hold, or else what it does to earlier ones. A hold waits for a release."""
How = Literal["words", "meaning", "sequence", "lifted", "reflection"]

_FIELDS = """s.id, s.text, s.kind, s.score, s.event, e.stream, e.position, e.time, s.asked,
e.utc_offset, v.project"""
PER_TERM = 12
_MENTIONS, _CHANGES = 2, 2


@dataclass(frozen=True)
class Statement:
    """One sentence of the user's own."""

    number: int
    text: str
    kind: Kind
    score: float
    """How likely it is to be a rule."""
    event: int
    stream: int
    position: int
    time: float
    asked: str = ""
    """For a go-ahead, the model's question that it may be no more than an answer to."""
    utc_offset: int | None = None
    project: str = ""

    @property
    def source(self) -> str:
        return f"evt-{self.event}"

    def precedes(self, other: "Statement") -> bool:
        """History may be imported after what came later."""
        if self.stream == other.stream:
            return (self.position, self.number) < (other.position, other.number)
        return (self.time, self.number) < (other.time, other.number)


class Link(NamedTuple):
    """Says that a later statement is on the subject of an earlier one."""

    earlier: int
    later: int
    changes: bool
    """Whether the later one reads as a change, so that no mere mention may take its place."""
    how: How


def latest(linked: Iterable[tuple[Statement, bool]]) -> dict[Statement, bool]:
    """Of linked statements, the newest first: the very latest ones, and the latest changes.

    Each comes with whether it may be a change.
    """
    wanted = (link for n, link in enumerate(linked) if link[1] or n < _MENTIONS)
    return dict(islice(wanted, _MENTIONS + _CHANGES))


class Statements:
    """The tables of statements, of their terms and of their links. Only live ones are read."""

    def __init__(self, db: Database, passages: Passages, scope: Scope) -> None:
        self._db = db
        self._live = f"""statements s JOIN events e ON e.id = s.event AND e.status = 'live'
                         JOIN streams v ON v.id = e.stream AND {scope.owns("v")}"""
        self._near = scope.near("v")
        # Each user has terms of their own, so that nobody's words crowd out another's.
        self._key = scope.key
        self._passages = passages

    def add(
        self, event: int, text: str, kind: Kind, score: float, asked: str, terms: Iterable[str]
    ) -> int:
        sql = "INSERT INTO statements (event, text, kind, score, asked) VALUES (?, ?, ?, ?, ?)"
        number = self._db.run(sql, event, text, kind, score, asked)
        sql = "INSERT INTO statement_terms SELECT ? || value, ?, ? FROM json_each(?)"
        self._db.run(sql, self._key, kind != "none", number, to_json(sorted(terms)))
        self._passages.add_name("statement", number, text)
        return number

    def remove(self, numbers: Iterable[int]) -> None:
        chosen = to_json(list(numbers))
        self._db.run(f"DELETE FROM passages WHERE kind = 'statement' AND source {AMONG}", chosen)
        self._db.run(f"DELETE FROM statement_terms WHERE statement {AMONG}", chosen)
        self._db.run(f"DELETE FROM links WHERE earlier {AMONG} OR later {AMONG}", chosen, chosen)
        self._db.run(f"DELETE FROM statements WHERE id {AMONG}", chosen)

    def numbered(self, numbers: Iterable[int]) -> list[Statement]:
        return self._where(f"s.id {AMONG} ORDER BY s.id", to_json(list(numbers)))

    def of_passages(self, ids: list[int]) -> dict[int, Statement]:
        """By the id of the passage that has its vector."""
        rows = self._db.rows(
            f"""SELECT p.id, {_FIELDS} FROM passages p CROSS JOIN {self._live}
                WHERE p.id {AMONG} AND s.id = p.source""",
            to_json(ids),
        )
        return {id: Statement(*fields) for id, *fields in rows}

    def passages(self, filter: Filter) -> list[int] | None:
        """The ids of those passages, for events that the filter admits. None if it admits all."""
        if not filter.narrows:
            return None
        condition, values = filter.sql()
        return self._db.column(
            f"""SELECT own.id FROM statements s
                CROSS JOIN passages own ON own.kind = 'statement' AND own.source = s.id
                WHERE s.event IN (
                    SELECT source FROM passages p WHERE kind = 'event' AND {condition}
                )""",
            *values,
        )

    def of_events(self, events: Iterable[int]) -> list[Statement]:
        return self._where(f"s.event {AMONG} ORDER BY e.position, s.id", to_json(list(events)))

    def of_stream(self, stream: int, limit: int = -1, least: float = 0) -> list[Statement]:
        """The newest with that score, in order."""
        condition = "e.stream = ? AND s.score >= ? ORDER BY e.position DESC, s.id DESC LIMIT ?"
        return self._where(condition, stream, least, limit)[::-1]

    def after(self, stream: int, number: int, limit: int) -> list[Statement]:
        return self._where("e.stream = ? AND s.id > ? ORDER BY s.id LIMIT ?", stream, number, limit)

    def possible_rules(self, limit: int, least: float) -> list[Statement]:
        """The newest with that score, of all the sessions that are near."""
        condition = f"s.score >= ? AND {self._near} ORDER BY s.id DESC LIMIT ?"
        return self._where(condition, least, limit)

    def open_holds(self, stream: int) -> list[Statement]:
        """Those that nothing has surely changed or released yet."""
        later = "statements l JOIN events le ON le.id = l.event AND le.status = 'live'"
        changed = f"SELECT 1 FROM links, {later} WHERE l.id = later AND earlier = s.id AND changes"
        changed += " AND NOT cut AND (l.asked = '' OR how != 'sequence')"
        return self._where(f"s.kind = 'hold' AND e.stream = ? AND NOT EXISTS ({changed})", stream)

    def having(self, terms: Iterable[str]) -> dict[str, list[int]]:
        """The newest few with each term. Plain remarks cannot crowd out the other kinds."""
        rows = self._db.rows(
            f"""SELECT wanted.value, t.statement
                FROM json_each(?1) wanted, json_each('[0, 1]') marked
                CROSS JOIN statement_terms t
                ON t.term = ?2 || wanted.value AND t.marked = marked.value
                AND t.statement IN (
                    SELECT statement FROM statement_terms
                    WHERE term = ?2 || wanted.value AND marked = marked.value
                    ORDER BY statement DESC LIMIT {PER_TERM}
                )""",
            *(to_json(sorted(terms)), self._key),
        )
        found: dict[str, list[int]] = {}
        for term, number in rows:
            found.setdefault(term, []).append(number)
        return found

    def link(self, links: Iterable[Link]) -> None:
        for link in links:
            self._db.run(
                """INSERT INTO links SELECT ?1, ?2, ?3, ?4, 0
                   WHERE (SELECT count(*) FROM statements WHERE id IN (?1, ?2)) = 2
                   ON CONFLICT DO UPDATE SET changes = max(changes, excluded.changes)""",
                *link,
            )

    def link_between(self, earlier: int, later: int) -> Link | None:
        sql = "SELECT earlier, later, changes, how FROM links WHERE earlier = ? AND later = ?"
        return next((Link(*row) for row in self._db.rows(sql, earlier, later)), None)

    def unlink(self, earlier: int, later: int, *, keeps_mention: bool = False) -> None:
        change = "UPDATE links SET changes = 0" if keeps_mention else "DELETE FROM links"
        self._db.run(f"{change} WHERE earlier = ? AND later = ? AND NOT cut", earlier, later)

    def cut(self, earlier: Iterable[int], later: int, *, is_cut: bool) -> None:
        """A cut link keeps its row, so that nothing makes it again."""
        sql = f"UPDATE links SET cut = ? WHERE later = ? AND earlier {AMONG}"
        self._db.run(sql, is_cut, later, to_json(list(earlier)))

    def changed(self, limit: int, offset: int) -> list[Statement]:
        """The remarks with which lines of changes begin, the one that changed last first."""
        live = "statements l JOIN events le ON le.id = l.event AND le.status = 'live'"
        changes = f"links, {live} WHERE changes AND NOT cut"
        last = f"(SELECT max(le.time) FROM {changes} AND l.id = later AND earlier = s.id)"
        return self._where(
            f"""s.id IN (SELECT earlier FROM links WHERE changes) AND {last} AND {self._near}
                AND s.kind NOT IN ('hold', 'task', 'lasting')
                AND NOT EXISTS (SELECT 1 FROM {changes} AND l.id = earlier AND later = s.id)
                ORDER BY {last} DESC, s.id DESC LIMIT ? OFFSET ?""",
            *(limit, offset),
        )

    def followers(self, numbers: Iterable[int]) -> dict[int, dict[Statement, bool]]:
        """For each that has any, the `latest` of the statements linked to it."""
        rows = self._db.rows(
            f"""SELECT earlier, changes, {_FIELDS} FROM links, {self._live}
                WHERE s.id = later AND earlier {AMONG} AND NOT cut AND {self._near}
                ORDER BY e.time DESC, s.id DESC""",
            to_json(list(numbers)),
        )
        found: dict[int, list[tuple[Statement, bool]]] = {}
        for earlier, changes, *fields in rows:
            found.setdefault(earlier, []).append((Statement(*fields), changes))
        return {earlier: latest(later) for earlier, later in found.items()}

    def following_others(self, events: Iterable[int]) -> list[Statement]:
        """Those of these events that a statement of another event is linked to."""
        other = "SELECT 1 FROM links JOIN statements o ON o.id = earlier AND o.event != s.event"
        condition = (
            f"s.event {AMONG} AND EXISTS ({other} WHERE later = s.id AND NOT cut) ORDER BY s.id"
        )
        return self._where(condition, to_json(list(events)))

    def uncompared(self, limit: int) -> dict[int, int]:
        """Those whose meaning has yet to be compared with that of the others, by passage id."""
        rows = self._db.rows(
            """SELECT p.id, s.id FROM statements s CROSS JOIN passages p
               WHERE NOT compared AND p.kind = 'statement' AND p.source = s.id AND p.stage >= ?
               ORDER BY s.id LIMIT ?""",
            *(Stage.INDEXED, limit),
        )
        return dict(rows)

    def users_of(self, passages: list[int]) -> dict[int, str]:
        sql = f"""SELECT p.id, v.user FROM passages p CROSS JOIN {self._live}
                  WHERE p.id {AMONG} AND s.id = p.source"""
        return dict(self._db.rows(sql, to_json(passages)))

    def mark_compared(self, numbers: list[int]) -> None:
        self._db.run(f"UPDATE statements SET compared = 1 WHERE id {AMONG}", to_json(numbers))

    def _where(self, condition: str, *values: object) -> list[Statement]:
        rows = self._db.rows(f"SELECT {_FIELDS} FROM {self._live} WHERE {condition}", *values)
        return [Statement(*row) for row in rows]
