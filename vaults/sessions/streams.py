"""All that a vault remembers besides crystals: streams of events, each of one scope."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace

from vaults.database import AMONG, Database
from vaults.errors import Clash, Missing, VaultError
from vaults.index.passages import Passages
from vaults.scope import EVERYONE, Scope
from vaults.sessions.events import Event, events_where
from vaults.sessions.stream import Stream
from vaults.text import shorten, to_json

DOCUMENT = "file://"
"""Starts the name of a stream that holds a document."""
RETURNS = "hub://returns"
"""The stream that keeps what children returned, so that it outlasts the window."""

_PINS = "hub://pins/"
RESERVED = (DOCUMENT, "hub://")
_IS_SESSION = "sha256 IS NULL AND instr(name, 'hub://') != 1"
_USERS_KEY = re.compile(r"\n[0-9a-f]{32}\Z")
_ID = re.compile(r"(evt|ep)-(\d{1,15})")


@dataclass(frozen=True)
class Activity:
    """A stream's size, and when it last changed."""

    id: int
    name: str
    events: int
    updated: float
    user: str
    project: str


def own_name(name: str, scope: Scope) -> str:
    """For a stream of which each user may have one."""
    return f"{name}\n{scope.key}" if scope.user else name


def plain_name(name: str) -> str:
    return _USERS_KEY.sub("", name)


class Streams:
    """The streams of a vault that one scope sees."""

    def __init__(self, db: Database, passages: Passages, scope: Scope) -> None:
        self._db = db
        self._passages = passages
        self._scope = scope
        self._seen = scope.sees("streams", "sha256 NOT NULL")

    def open(self, name: str) -> Stream:
        """The stream of that name, which is made on first use."""
        if name.startswith(RESERVED):
            raise VaultError(
                f"Names that start with {' or '.join(RESERVED)} are the hub's. Choose another."
            )
        return self._made(name, self._scope)

    def returns(self, *, create: bool = True) -> Stream:
        name = own_name(RETURNS, self._scope)
        return self._made(name, Scope(self._scope.user)) if create else self.find(name)

    def pins(self) -> Stream:
        """An empty stream, to which this scope's lasting pins belong."""
        return self._made(own_name(_PINS + self._scope.project, self._scope), self._scope)

    def find(self, name: str) -> Stream:
        """The stream of that name, for reading. One that was never used reads as empty."""
        return self._one("name", name, or_else=name)

    def scope_for(self, session: str, named: Scope) -> Scope:
        """That of a call which names so much. The session gives the rest, or the user's last."""
        sql = "SELECT user, project, timezone, settled FROM streams WHERE name = ?"
        for *stored, is_settled in self._db.rows(sql, session):
            named = Scope(*stored).continued_as(named, "The session", is_fixed=is_settled)
        last = (
            "SELECT timezone FROM streams WHERE user = ? AND timezone != '' ORDER BY updated DESC"
        )
        zone = named.timezone or self._db.value(f"{last} LIMIT 1", named.user)
        return replace(named, timezone=zone or "")

    def name_of(self, stream: int) -> str:
        return str(self._db.value("SELECT name FROM streams WHERE id = ?", stream))

    def with_id(self, stream: int) -> Stream:
        return self._one("id", stream, or_else="")

    def names_and_projects(self, streams: Iterable[int]) -> dict[int, tuple[str, str]]:
        sql = f"SELECT id, name, project FROM streams WHERE id {AMONG} AND {self._seen}"
        return {
            id: (name, project) for id, name, project in self._db.rows(sql, to_json([*streams]))
        }

    def activity(self, limit: int, offset: int = 0, *, documents: bool = False) -> list[Activity]:
        """The streams that were used last, first."""
        rows = self._db.rows(
            f"""SELECT id, name, (SELECT coalesce(max(position), 0) FROM events
                                  WHERE stream = streams.id AND status = 'live'),
                       updated, user, project
                FROM streams WHERE (? OR {_IS_SESSION}) AND {self._scope.owns("streams")}
                ORDER BY updated DESC LIMIT ? OFFSET ?""",
            *(documents, limit, offset),
        )
        return [Activity(*row) for row in rows]

    def last_spoken_in(self, limit: int) -> list[str]:
        """The sessions in which the user spoke last. Those of the scope's project come first."""
        return self._db.column(
            f"""SELECT name FROM streams
                WHERE {_IS_SESSION} AND {self._scope.owns("streams")}
                AND {self._scope.near("streams")}
                ORDER BY project != '' AND project = ? DESC, (
                    SELECT time FROM events WHERE stream = streams.id AND status = 'live'
                    AND origin = 'user' ORDER BY position DESC LIMIT 1
                ) DESC, id DESC LIMIT ?""",
            *(self._scope.project, limit),
        )

    def count(self) -> int:
        own = f"{_IS_SESSION} AND {self._scope.owns('streams')}"
        return int(self._db.value(f"SELECT count(*) FROM streams WHERE {own}"))

    def numbered(self, numbers: Iterable[int]) -> dict[int, Event]:
        found = self._events(f"id {AMONG}", to_json(list(numbers)))
        return {event.number: event for event in found}

    def named(self, id: str) -> list[Event]:
        """The one event of `evt-N`, or all those of `ep-N`."""
        if match := _ID.fullmatch(id):
            column = "id" if match[1] == "evt" else "episode"
            if found := self._events(f"{column} = ? ORDER BY position, id", int(match[2])):
                return found
        raise Missing(f"Nothing has the id {shorten(id, 80)}. Query the context to see its ids.")

    def published(self, agent: str, ids: Iterable[str]) -> dict[int, str]:
        """Gives a workspace's copies of those of an agent's events, each with its original's id."""
        rows = self._db.rows(
            f"""SELECT e.id, replace(e.message_id, '-said', '')
                FROM events e JOIN streams s ON s.id = e.stream
                WHERE instr(s.name, ?) = 1 AND replace(e.message_id, '-said', '') {AMONG}""",
            *(f"{agent}/", to_json(list(ids))),
        )
        return dict(rows)

    def mute(self, event: Event, by: int = 1) -> None:
        """Has it no longer shown unasked. A user's message takes the rest of its turn along.

        Each cause is counted, so that -1 takes back only its own.
        """
        change = f"UPDATE events SET muted = max(muted + {by:d}, 0)"
        self._db.run(f"{change} WHERE id = ?", event.number)
        if event.origin == "user" and event.status == "live":
            self._db.run(
                f"""{change} WHERE stream = ?1 AND position > ?2 AND position <= (
                       SELECT coalesce(min(position), 1 << 62) FROM events
                       WHERE stream = ?1 AND status = 'live' AND origin = 'user' AND position > ?2
                   ) AND origin != 'user'""",
                *(event.stream, event.position),
            )

    def commands(self, events: list[int]) -> set[int]:
        """Those of the model's messages that a tool has answered."""
        return set(
            self._db.column(
                f"""SELECT e.id FROM events e JOIN events next ON next.stream = e.stream
                    AND next.position = e.position + 1 AND next.status = 'live'
                    WHERE e.id {AMONG} AND e.origin = 'assistant' AND next.origin = 'tool'""",
                to_json(events),
            )
        )

    def withheld(self, events: Iterable[int]) -> set[int]:
        """Those that are not to be shown unasked: evicted, curated, or muted with a crystal.

        Nor is the reply to a rule that has ended, which is most likely a promise to keep it.
        """
        if not (numbers := list(events)):
            return set()
        sql = f"""SELECT id FROM events e WHERE id {AMONG} AND (muted OR EXISTS (
                      SELECT 1 FROM items WHERE event = e.id AND decision IN ('summary', 'evicted')
                  ) OR e.origin = 'assistant' AND EXISTS (
                      SELECT 1 FROM events said CROSS JOIN rules r ON r.event = said.id
                      WHERE said.stream = e.stream AND said.status = 'live'
                      AND said.position = e.position - 1 AND (r.unpinned OR r.lifted_by NOT NULL)
                  ))"""
        return set(self._db.column(sql, to_json(numbers)))

    def still_stored(self, events: Iterable[int]) -> set[int]:
        """Those that have been neither erased nor expired."""
        sql = f"SELECT id FROM events WHERE id {AMONG} AND NOT expired"
        return set(self._db.column(sql, to_json(list(events))))

    def exchanges(self, events: Iterable[int]) -> dict[int, tuple[int | None, int | None]]:
        """For these events: the model's last message before each, and the last of its turn.

        That reply may be awaited still.
        """
        own = "FROM events WHERE stream = e.stream AND status = 'live' AND origin ="
        rows = self._db.rows(
            f"""SELECT id, (
                    SELECT id {own} 'assistant' AND position < e.position ORDER BY position DESC
                ), coalesce((
                    SELECT max(id) FROM events WHERE stream = e.stream AND status = 'awaited'
                    AND position > e.position AND e.next IS NULL
                ), (
                    SELECT id {own} 'assistant' AND position > e.position
                    AND position < coalesce(e.next, 1 << 62) ORDER BY position DESC
                )) FROM (
                    SELECT id, stream, position,
                           (SELECT min(position) {own} 'user' AND position > e.position) AS next
                    FROM events e WHERE id {AMONG}
                ) e""",
            to_json(list(events)),
        )
        return {number: (before, reply) for number, before, reply in rows}

    def _one(self, column: str, value: object, or_else: str) -> Stream:
        sql = f"""SELECT id, name, user, project, timezone FROM streams
                  WHERE {column} = ? AND {self._seen}"""
        id, name, *scope = next(iter(self._db.rows(sql, value)), (0, or_else))
        return Stream(self._db, self._passages, id, name, Scope(*scope))

    def _events(self, condition: str, *values: object) -> list[Event]:
        seen = f"{self._scope.sees_stream('stream')} AND {self._scope.may_hear('id')}"
        return events_where(self._db, f"{seen} AND {condition}", *values)

    def _made(self, name: str, scope: Scope) -> Stream:
        if (stream := self.find(name)).id and scope in (stream.scope, EVERYONE):
            return stream
        with self._db.transaction():
            # Another call may have made it, for another user, since this one was given its scope.
            if (settled := self.scope_for(name, scope)).user != scope.user:
                raise Clash("The session has just been given to a user. Name that user.")
            self._db.run(
                """INSERT INTO streams (name, updated, user, project, timezone)
                   VALUES (?1, ?2, ?3, ?4, ?5)
                   ON CONFLICT (name) DO UPDATE SET (user, project, timezone) = (?3, ?4, ?5)""",
                *(name, time.time(), settled.user or "", settled.project, settled.timezone),
            )
        return self.find(name)
