"""All that a vault remembers besides crystals: events, in streams that can branch."""

import json
import re
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from vaults.database import Database
from vaults.errors import Missing, VaultError
from vaults.index.passages import Passages
from vaults.text import shorten, to_json

Origin = Literal["user", "assistant", "tool", "agent", "system", "record"]
"""A record is no part of a conversation, and so is an episode by itself."""
Status = Literal["live", "abandoned", "awaited"]
"""On the current branch; on one that was left; or a reply that its host has yet to send back."""

DOCUMENT = "file://"
"""Starts the name of a stream that holds a document."""
RETURNS = "hub://returns"
"""The stream that keeps what children returned, so that it outlasts the window."""

_RESERVED = (DOCUMENT, "hub://")
_IS_SESSION = f"sha256 IS NULL AND name != '{RETURNS}'"
_EPISODE_EVENTS = 12
_EPISODE_CHARACTERS = 24_000
_ID = re.compile(r"(evt|ep)-(\d{1,15})")
_SELECT = """
SELECT id, stream, position, status, episode, digest, origin, role, name, message_id, time,
       metadata, raw, body FROM events"""


@dataclass(frozen=True)
class Draft:
    """An event that is about to be stored."""

    body: dict[str, Any]
    digest: str
    origin: Origin
    text: str
    """What search finds it by. Empty text is not indexed."""
    name: str | None = None
    message_id: str | None = None
    time: float = field(default_factory=time.time)
    metadata: dict[str, Any] | None = None
    """Every imported event has some, if only an empty one."""
    role: str = "user"


@dataclass(frozen=True)
class Event:
    """One stored message, record or section."""

    number: int
    stream: int
    position: int
    status: Status
    episode_number: int
    digest: str
    origin: Origin
    role: str
    name: str | None
    message_id: str | None
    time: float
    _metadata: str | None
    raw: str | None
    """A reply as the model wrote it, tags included."""
    _body: str

    @property
    def id(self) -> str:
        return f"evt-{self.number}"

    @property
    def episode(self) -> str:
        return f"ep-{self.episode_number}"

    @cached_property
    def body(self) -> dict[str, Any]:
        return dict(json.loads(self._body))

    @cached_property
    def metadata(self) -> dict[str, Any]:
        return dict(json.loads(self._metadata or "{}"))

    @property
    def imported(self) -> bool:
        return self._metadata is not None


@dataclass(frozen=True)
class Activity:
    """A stream's size, and when it last changed."""

    id: int
    name: str
    events: int
    updated: float


class Streams:
    """All the streams of a vault."""

    def __init__(self, db: Database, passages: Passages) -> None:
        self._db = db
        self._passages = passages

    def open(self, name: str) -> "Stream":
        """The stream of that name, which is made on first use."""
        if name.startswith(_RESERVED):
            raise VaultError(
                f"Names that start with {' or '.join(_RESERVED)} are the hub's. Choose another."
            )
        return self._made(name)

    def returns(self) -> "Stream":
        return self._made(RETURNS)

    def find(self, name: str) -> "Stream":
        """The stream of that name, for reading. One that was never used reads as empty."""
        id = self._db.value("SELECT id FROM streams WHERE name = ?", name)
        return Stream(self._db, self._passages, id or 0, name)

    def name_of(self, stream: int) -> str:
        return str(self._db.value("SELECT name FROM streams WHERE id = ?", stream))

    def activity(self, limit: int, offset: int = 0, *, documents: bool = False) -> list[Activity]:
        """The streams that were used last, first."""
        rows = self._db.rows(
            f"""SELECT id, name, (SELECT coalesce(max(position), 0) FROM events
                                  WHERE stream = streams.id AND status = 'live'), updated
                FROM streams WHERE ? OR {_IS_SESSION} ORDER BY updated DESC LIMIT ? OFFSET ?""",
            *(documents, limit, offset),
        )
        return [Activity(*row) for row in rows]

    def count(self) -> int:
        return int(self._db.value(f"SELECT count(*) FROM streams WHERE {_IS_SESSION}"))

    def numbered(self, numbers: Iterable[int]) -> dict[int, Event]:
        found = _events(self._db, "id IN (SELECT value FROM json_each(?))", to_json(list(numbers)))
        return {event.number: event for event in found}

    def named(self, id: str) -> list[Event]:
        """The one event of `evt-N`, or all those of `ep-N`."""
        if match := _ID.fullmatch(id):
            column = "id" if match[1] == "evt" else "episode"
            if found := _events(self._db, f"{column} = ? ORDER BY position, id", int(match[2])):
                return found
        raise Missing(f"Nothing has the id {shorten(id, 80)}. Query the context to see its ids.")

    def _made(self, name: str) -> "Stream":
        if (stream := self.find(name)).id:
            return stream
        sql = "INSERT OR IGNORE INTO streams (name, updated) VALUES (?, ?)"
        self._db.run(sql, name, time.time())
        return self.find(name)


class Stream:
    """One stream of events. Positions count from 1 along its current branch."""

    def __init__(self, db: Database, passages: Passages, id: int, name: str) -> None:
        self._db = db
        self._passages = passages
        self.id = id
        self.name = name

    def head(self) -> Event | None:
        return next(iter(self._live("1 ORDER BY position DESC LIMIT 1")), None)

    def events(self, after: int = 0, limit: int = -1) -> list[Event]:
        return self._live("position > ? ORDER BY position LIMIT ?", after, limit)

    def first_from(self, origin: Origin) -> Event | None:
        return next(iter(self._live("origin = ? ORDER BY position LIMIT 1", origin)), None)

    def last_from(self, origin: Origin, before: int = sys.maxsize) -> Event | None:
        condition = "origin = ? AND position < ? ORDER BY position DESC LIMIT 1"
        return next(iter(self._live(condition, origin, before)), None)

    def prompt_with(self, field: str, value: object) -> Event | None:
        """Among the user's last messages, the one whose metadata has that value."""
        last = """SELECT id FROM events WHERE stream = ?1 AND status = 'live' AND origin = 'user'
                  ORDER BY position DESC LIMIT 200"""
        found = self._live(f"id IN ({last}) AND json_extract(metadata, ?) = ?", f"$.{field}", value)
        return next(iter(found), None)

    def turns(self) -> list[tuple[int, int, int | None]]:
        """The number and position of each user's message, and the last reply before the next."""
        return self._db.rows(
            """SELECT id, position, (
                   SELECT id FROM events reply
                   WHERE stream = ?1 AND status = 'live' AND origin = 'assistant'
                   AND reply.position > turn.position AND reply.position < next
                   ORDER BY reply.position DESC LIMIT 1
               ) FROM (
                   SELECT id, position, lead(position, 1, 1 << 62) OVER (ORDER BY position) AS next
                   FROM events WHERE stream = ?1 AND status = 'live' AND origin = 'user'
               ) turn ORDER BY position""",
            self.id,
        )

    def digests(self) -> list[str]:
        return self._db.column(
            "SELECT digest FROM events WHERE stream = ? AND status = 'live' ORDER BY position",
            self.id,
        )

    def message(self, message_id: str) -> Event | None:
        found = _events(self._db, "stream = ? AND message_id = ?", self.id, message_id)
        return next(iter(found), None)

    def awaited(self) -> list[Event]:
        return _events(self._db, "stream = ? AND status = 'awaited'", self.id)

    def append(self, draft: Draft, *, reply_digest: str | None = None) -> Event:
        """Puts an event at the end of the branch, reusing the stored copy if there is one.

        A copy is the awaited reply that has `reply_digest`, or the same message at the same
        position of an abandoned branch. Any other awaited reply was discarded by the host.
        """
        head, body = self.head(), to_json(draft.body)
        position = head.position + 1 if head else 1
        awaited = reply_digest and self._off_branch(reply_digest, "status = 'awaited'")
        number = awaited or self._off_branch(
            draft.digest, "position = ? AND body = ?", position, body
        )
        if reply_digest:
            sql = "UPDATE events SET status = 'abandoned' WHERE stream = ? AND status = 'awaited'"
            self._db.run(sql, self.id)
        if number is None:
            number = self._insert(draft, head)
        elif awaited:
            self._passages.extend_event(number, self.id, draft.time, draft.text)
        self._db.run(
            """UPDATE events SET status = 'live', parent = ?, position = ?, digest = ?, body = ?,
                   message_id = ?, episode = coalesce(?, id) WHERE id = ?""",
            *(head and head.number, position, draft.digest, body),
            *(draft.message_id, self._episode_for(draft, head), number),
        )
        self.touch()
        return _events(self._db, "id = ?", number)[0]

    def await_reply(self, draft: Draft, raw: str | None) -> None:
        """Keeps a reply searchable until it comes back in the history, if it ever does."""
        number = self._insert(draft, self.head())
        self._db.run(
            "UPDATE events SET raw = ?, episode = coalesce(episode, id) WHERE id = ?", raw, number
        )

    def set_aside(self, draft: Draft) -> None:
        """Keeps a message that belongs on no branch, such as a host's own summary."""
        if not self._off_branch(draft.digest, "1"):
            sql = "UPDATE events SET status = 'abandoned', episode = id WHERE id = ?"
            self._db.run(sql, self._insert(draft, self.head()))

    def abandon_after(self, position: int) -> None:
        self._db.run(
            """UPDATE events SET status = 'abandoned'
               WHERE stream = ? AND status = 'live' AND position > ?""",
            *(self.id, position),
        )

    def touch(self) -> None:
        self._db.run("UPDATE streams SET updated = ? WHERE id = ?", time.time(), self.id)

    def _insert(self, draft: Draft, head: Event | None) -> int:
        number = self._db.run(
            """INSERT INTO events (stream, position, status, episode, digest, origin, role, name,
                   time, size, metadata, body)
               VALUES (?, ?, 'awaited', ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            *(self.id, head.position + 1 if head else 1, head and head.episode_number),
            *(draft.digest, draft.origin, draft.role, draft.name, draft.time),
            *(len(draft.text), None if draft.metadata is None else to_json(draft.metadata)),
            to_json(draft.body),
        )
        self._passages.add_event(number, self.id, draft.time, draft.name or "", draft.text)
        return number

    def _episode_for(self, draft: Draft, head: Event | None) -> int | None:
        """The episode that `draft` joins, or None if it starts one."""
        if head is None or draft.origin in ("user", "record"):
            return None
        if draft.origin == "assistant":
            ((events, characters),) = self._db.rows(
                "SELECT count(*), total(size) FROM events WHERE episode = ?", head.episode_number
            )
            if events >= _EPISODE_EVENTS or characters >= _EPISODE_CHARACTERS:
                return None
        return head.episode_number

    def _off_branch(self, digest: str, condition: str, *values: object) -> int | None:
        number: int | None = self._db.value(
            f"""SELECT max(id) FROM events
                WHERE stream = ? AND status != 'live' AND digest = ? AND {condition}""",
            *(self.id, digest, *values),
        )
        return number

    def _live(self, condition: str, *values: object) -> list[Event]:
        return _events(
            self._db, f"stream = ? AND status = 'live' AND {condition}", self.id, *values
        )


def _events(db: Database, condition: str, *values: object) -> list[Event]:
    return [Event(*row) for row in db.rows(f"{_SELECT} WHERE {condition}", *values)]
