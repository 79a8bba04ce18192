"""The user's own sentences, and the links from each to later ones on its subject."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple

from vaults.database import AMONG, Database
from vaults.index.passages import Passages, Stage
from vaults.scope import Scope
from vaults.text import to_json

Kind = Literal["none", "turn", "hold", "task", "lasting", "change", "release"]
"""How long it should hold, or else what it does to earlier ones. A hold waits for a release."""
Act = Literal[
    "plain", "plea", "confidence", "refutation", "reporting", "fiction", "reality", "shrug"
]
"""What it does: a plea asks to forget, and `reporting` brings in someone else's words."""
Frame = Literal["", "fiction", "reported"]
"""Whether it is said within a role-play, or as someone else's words."""
Reach = Literal["here", "everywhere", "temporary"]
"""For a rule: whether it names all projects, or an end."""
How = Literal["words", "meaning", "sequence", "lifted", "reflection"]

_FIELDS = """s.id, s.text, s.kind, s.score, s.event, e.stream, e.position, e.time, s.asked,
e.utc_offset, v.project, e.name, s.tells, s.bar, s.change, s.standing, s.of_work, s.topic, s.act,
s.frame, s.reach, s.ends, s.refutes"""
_LABELS = (
    *("kind", "score", "asked", "tells", "change", "standing", "of_work", "topic"),
    *("act", "frame", "reach", "ends", "refutes"),
)
PER_TERM = 12
_MENTIONS, _CHANGES = 2, 2
_OF_A_TOPIC = 4
_OF_THE_PERSON = "s.of_work < 0.25 AND s.topic NOT IN ('', 'tooling')"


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
    speaker: str | None = None
    """The name on its message, as in a group."""
    tells: float | None = None
    """How much it tells of the user or their work. None until a model has read it."""
    bar: float = 0
    """How likely it has to be that it lasts, given its message, before it is a lasting rule."""
    change: float = 0
    standing: float = 0
    """How much it deserves a place in the profile."""
    of_work: float = 0
    topic: str = ""
    act: Act = "plain"
    frame: Frame = ""
    reach: Reach = "here"
    ends: float | None = None
    """When it stops holding, if it is a rule for a while."""
    refutes: int | None = None
    """The reply that it says was wrong."""

    def __hash__(self) -> int:
        return self.number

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
                         AND s.withheld IS NULL AND {scope.may_hear("e.id")}
                         JOIN streams v ON v.id = e.stream AND +{scope.owns("v")}"""
        self._near = scope.near("v")
        # Each user has terms of their own, so that nobody's words crowd out another's.
        self._key = scope.key
        self._passages = passages

    def add(self, new: Statement, terms: Iterable[str]) -> Statement:
        """Gives it with its number."""
        columns = ("event", "text", "bar", *_LABELS)
        into, row = f"statements ({', '.join(columns)})", [getattr(new, one) for one in columns]
        (number,) = self._db.insert(into, [row])
        sql = "INSERT INTO statement_terms SELECT ? || value, ?, ? FROM json_each(?)"
        self._db.run(sql, self._key, new.kind != "none", number, to_json(sorted(terms)))
        self._passages.add_name("statement", number, new.text)
        return replace(new, number=number)

    def revise(self, one: Statement, vital: float) -> None:
        """Stores the labels that it has now."""
        changes = ", ".join(f"{name} = ?" for name in (*_LABELS, "vital"))
        values = (getattr(one, name) for name in _LABELS)
        self._db.run(f"UPDATE statements SET {changes} WHERE id = ?", *values, vital, one.number)

    def frame_of(self, one: Statement) -> Frame:
        """A role-play lasts until it is ended, and another's words to the end of their message."""
        act = self._db.value(
            """SELECT s.act FROM statements s INDEXED BY statements_that_act
               CROSS JOIN events e ON e.id = s.event AND e.status = 'live' AND e.stream = ?1
               WHERE s.act != 'plain' AND s.act IN ('fiction', 'reality', 'reporting')
               AND iif(s.event = ?2, s.id < ?3 OR NOT ?3, e.position < ?4 AND s.act != 'reporting')
               ORDER BY e.position DESC, s.id DESC LIMIT 1""",
            *(one.stream, one.event, one.number, one.position),
        )
        return "fiction" if act == "fiction" else "reported" if act == "reporting" else ""

    def most_standing(self, but: int, limit: int) -> dict[Statement, bytes | None]:
        """With their vectors, and none of the stream `but`. Work counts only in its project."""
        rows = self._db.rows(
            f"""SELECT (
                    SELECT vector FROM passages JOIN vectors USING (hash)
                    WHERE kind = 'statement' AND source = s.id
                ), {_FIELDS} FROM {self._live} WHERE s.id IN (
                    SELECT max(s.id) FROM {self._live} WHERE s.id IN (
                        SELECT id FROM statements WHERE standing > 0
                        UNION ALL SELECT statement FROM marks WHERE kind = 'profile'
                    ) AND e.stream != ? AND ({self._near} OR {_OF_THE_PERSON})
                    GROUP BY s.text, e.name
                ) ORDER BY s.standing > 0, s.standing DESC, s.id DESC LIMIT ?""",
            *(but, limit),
        )
        return {Statement(*fields): vector for vector, *fields in rows}

    def refuting(self, replies: Iterable[int]) -> dict[int, list[Statement]]:
        """For each of these replies that the user called wrong: those words, and the next."""
        rows = self._db.rows(
            f"""WITH r AS MATERIALIZED (
                    SELECT id, event, refutes FROM statements WHERE refutes {AMONG}
                )
                SELECT r.refutes, {_FIELDS} FROM r CROSS JOIN {self._live}
                WHERE s.event = r.event AND s.id - r.id IN (0, 1)
                AND s.event IN (SELECT event FROM r LIMIT -1)
                ORDER BY s.id""",
            to_json(list(replies)),
        )
        found: dict[int, list[Statement]] = {}
        for reply, *fields in rows:
            found.setdefault(reply, []).append(Statement(*fields))
        return found

    def confiding(self, events: Iterable[int]) -> dict[int, list[Statement]]:
        """For each of these messages that was given in confidence: the words that say so.

        They are in the message itself, or else in the user's next one.
        """
        rows = self._db.rows(
            f"""WITH c AS MATERIALIZED (
                    SELECT id, stream, position FROM events
                    WHERE id {AMONG} AND confided AND origin = 'user'
                )
                SELECT c.id, {_FIELDS} FROM c CROSS JOIN {self._live}
                WHERE s.act = 'confidence' AND s.event IN (
                    SELECT n.id FROM events n WHERE n.stream = c.stream AND n.status = 'live'
                    AND n.origin = 'user' AND n.position >= c.position ORDER BY n.position LIMIT 2
                ) ORDER BY e.position, s.id""",
            to_json(list(events)),
        )
        found: dict[int, list[Statement]] = {}
        for event, *fields in rows:
            one, before = Statement(*fields), found.setdefault(event, [])
            if not before or before[0].event == one.event:
                before.append(one)
        return found

    def remove(self, numbers: Iterable[int]) -> None:
        chosen = to_json(list(numbers))
        self._db.run(f"DELETE FROM passages WHERE kind = 'statement' AND source {AMONG}", chosen)
        self._db.run(f"DELETE FROM statement_terms WHERE statement {AMONG}", chosen)
        self._db.run(f"DELETE FROM links WHERE earlier {AMONG} OR later {AMONG}", chosen, chosen)
        self._db.run(f"DELETE FROM statements WHERE id {AMONG}", chosen)

    def numbered(self, numbers: Iterable[int]) -> list[Statement]:
        listed = list(numbers)
        return self._where(f"s.id {AMONG} ORDER BY s.id", to_json(listed)) if listed else []

    def of_passages(self, ids: list[int]) -> dict[int, Statement]:
        """By the id of the passage that has its vector."""
        rows = self._db.rows(
            f"""SELECT p.id, {_FIELDS} FROM passages p CROSS JOIN {self._live}
                WHERE p.id {AMONG} AND s.id = p.source""",
            to_json(ids),
        )
        return {id: Statement(*fields) for id, *fields in rows}

    def rivals(self, passage: int, close: list[int]) -> dict[int, tuple[Statement, bool]]:
        """The statement of that passage, and those of its user that it might change.

        These are the ones of the `close` passages, the last on its topic, and those that words have
        linked to it. Each is by the id of its passage, and says whether words have.
        """
        rows = self._db.rows(
            f"""WITH own AS MATERIALIZED (
                    SELECT s.id, s.topic, v.user FROM {self._live}
                    WHERE s.id = (SELECT source FROM passages WHERE id = ?1)
                ), linked AS MATERIALIZED (
                    SELECT earlier FROM links WHERE later = (SELECT id FROM own) AND how = 'words'
                )
                SELECT (SELECT id FROM passages WHERE kind = 'statement' AND source = s.id),
                       s.id IN (SELECT earlier FROM linked), {_FIELDS}
                FROM {self._live} WHERE +v.user = (SELECT user FROM own) AND s.id IN (
                    SELECT id FROM own UNION SELECT earlier FROM linked
                    UNION SELECT source FROM passages WHERE id IN (SELECT value FROM json_each(?2))
                    UNION SELECT id FROM (
                        SELECT s.id FROM {self._live} WHERE s.topic != ''
                        AND s.topic = (SELECT topic FROM own) AND s.id < (SELECT id FROM own)
                        AND +v.user = (SELECT user FROM own) ORDER BY s.id DESC LIMIT {_OF_A_TOPIC}
                    ) LIMIT -1
                ) ORDER BY s.id""",
            *(passage, to_json(close)),
        )
        return {id: (Statement(*fields), is_linked) for id, is_linked, *fields in rows}

    def of_events(self, events: Iterable[int]) -> list[Statement]:
        return self._where(f"s.event {AMONG} ORDER BY e.position, s.id", to_json(list(events)))

    def of_stream(self, stream: int, limit: int = -1, least: float = 0) -> list[Statement]:
        """The newest with that score, in order."""
        condition = "e.stream = ? AND s.score >= ? ORDER BY e.position DESC, s.id DESC LIMIT ?"
        return self._where(condition, stream, least, limit)[::-1]

    def before(self, one: Statement, limit: int) -> list[Statement]:
        """The last before it in its session, in order."""
        condition = """e.stream = ?1 AND e.position <= ?2 AND (e.position < ?2 OR s.id < ?3)
                       ORDER BY e.position DESC, s.id DESC LIMIT ?4"""
        return self._where(condition, one.stream, one.position, one.number, limit)[::-1]

    def after(self, stream: int, number: int, limit: int) -> list[Statement]:
        return self._where("e.stream = ? AND s.id > ? ORDER BY s.id LIMIT ?", stream, number, limit)

    def open_holds(self, stream: int) -> list[Statement]:
        """Those that nothing has surely changed or released yet."""
        later = "statements l JOIN events le ON le.id = l.event AND le.status = 'live'"
        changed = f"SELECT 1 FROM links, {later} WHERE l.id = later AND earlier = s.id AND changes"
        changed += " AND NOT cut AND (l.asked = '' OR how != 'sequence')"
        is_open = f"s.kind = 'hold' AND e.stream = ? AND NOT EXISTS ({changed})"
        return self._where(f"{is_open} ORDER BY e.position, s.id", stream)

    def having(self, terms: Iterable[str], but: int = 0) -> dict[str, list[int]]:
        """The newest few with each term. Plain remarks cannot crowd out the other kinds."""
        rows = self._db.rows(
            f"""SELECT wanted.value, t.statement
                FROM json_each(?1) wanted, (SELECT 0 AS value UNION ALL SELECT 1) marked
                CROSS JOIN statement_terms t
                ON t.term = ?2 || wanted.value AND t.marked = marked.value
                AND t.statement IN (
                    SELECT statement FROM statement_terms
                    WHERE term = ?2 || wanted.value AND marked = marked.value AND statement != ?3
                    ORDER BY statement DESC LIMIT {PER_TERM}
                )""",
            *(to_json(sorted(terms)), self._key, but),
        )
        found: dict[str, list[int]] = {}
        for term, number in sorted(rows):
            found.setdefault(term, []).append(number)
        return found

    def add_shapes(self, event: int, shapes: Iterable[str]) -> None:
        sql = "INSERT OR IGNORE INTO shapes SELECT value, ? FROM json_each(?)"
        self._db.run(sql, event, to_json(list(shapes)))

    def with_shapes(self, shapes: Iterable[str]) -> list[tuple[str, int]]:
        """Each of these shapes of sentences, with the newest few events that have it."""
        return self._db.rows(
            """SELECT value, s.event FROM json_each(?) CROSS JOIN shapes s ON s.shape = value
                AND s.event IN (
                    SELECT event FROM shapes WHERE shape = value ORDER BY event DESC LIMIT 100
                )""",
            to_json(list(shapes)),
        )

    def link(self, links: Iterable[Link]) -> None:
        for link in links:
            self._db.run(
                """INSERT INTO links SELECT ?1, ?2, ?3, ?4, 0
                   WHERE (SELECT count(*) FROM statements WHERE id IN (?1, ?2)) = 2
                   ON CONFLICT (earlier, later)
                   DO UPDATE SET changes = max(links.changes, excluded.changes)""",
                *link,
            )

    def guessed_for(self, later: Statement) -> list[int]:
        """The statements of other messages that it is linked to only for coming next."""
        sql = """SELECT earlier FROM links JOIN statements s ON s.id = earlier
                 WHERE later = ? AND how = 'sequence' AND s.event != ?"""
        return self._db.column(sql, later.number, later.event)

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
                WHERE s.id = later AND earlier {AMONG} AND NOT cut AND (changes OR {self._near})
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

    def streams_of_the_user(self, passage: int) -> list[int]:
        """All those of the user who said the statement of that passage."""
        return self._db.column(
            f"""SELECT other.id FROM passages p CROSS JOIN {self._live} CROSS JOIN streams other
                WHERE p.id = ? AND s.id = p.source AND other.user = v.user""",
            passage,
        )

    def mark_compared(self, numbers: list[int]) -> None:
        self._db.run(f"UPDATE statements SET compared = 1 WHERE id {AMONG}", to_json(numbers))

    def _where(self, condition: str, *values: object) -> list[Statement]:
        rows = self._db.rows(f"SELECT {_FIELDS} FROM {self._live} WHERE {condition}", *values)
        return [Statement(*row) for row in rows]
