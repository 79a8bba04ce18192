"""One stream of events, which can branch."""

import json
import sys
import time

from vaults.database import Database
from vaults.index.filters import HAS_FIELD
from vaults.index.passages import Passages
from vaults.scope import Scope, offset_of
from vaults.sessions.events import Draft, Event, Origin, events_where
from vaults.text import to_json

_EPISODE_EVENTS = 12
_EPISODE_CHARACTERS = 24_000


class Stream:
    """One stream of events. Positions count from 1 along its current branch."""

    def __init__(self, db: Database, passages: Passages, id: int, name: str, scope: Scope) -> None:
        self._db = db
        self._passages = passages
        self.id = id
        self.name = name
        self.scope = scope

    def head(self) -> Event | None:
        return next(iter(self._live("1 ORDER BY position DESC LIMIT 1")), None)

    def events(self, after: int = 0, limit: int = -1) -> list[Event]:
        return self._live("position > ? ORDER BY position LIMIT ?", after, limit)

    def first_from(self, origin: Origin) -> Event | None:
        return next(iter(self._live("origin = ? ORDER BY position LIMIT 1", origin)), None)

    def last_from(self, origin: Origin, before: int = sys.maxsize) -> Event | None:
        condition = "origin = ? AND position < ? ORDER BY position DESC LIMIT 1"
        return next(iter(self._live(condition, origin, before)), None)

    def is_run_by_a_harness(self, before: int) -> bool:
        """Whether the last few messages in the user's role were mostly the output of tools."""
        outputs = self._db.column(
            """SELECT iif(origin = 'tool', body, '{}') FROM events
               WHERE stream = ? AND status = 'live' AND position BETWEEN ? - 6 AND ? - 1
               AND role = 'user'""",
            *(self.id, before, before),
        )
        as_text = sum(isinstance(json.loads(body).get("content"), str) for body in outputs)
        return 2 * as_text > len(outputs)

    def reply_to(self, event: Event) -> Event | None:
        """The model's last message before the user's next. It may be awaited still."""
        ending = self._live(
            "origin = 'user' AND position > ? ORDER BY position LIMIT 1", event.position
        )
        if not ending and (awaited := [e for e in self.awaited() if e.position > event.position]):
            return max(awaited, key=lambda reply: reply.number)
        reply = self.last_from("assistant", ending[0].position if ending else sys.maxsize)
        return reply if reply and reply.position > event.position else None

    def turns_around(self, position: int, count: int) -> list[Event]:
        """So many of the user's messages up to that position, and as many after it."""
        side = "origin = 'user' AND position {} ? ORDER BY position {} LIMIT ?"
        before = self._live(side.format("<=", "DESC"), position, count)
        return before[::-1] + self._live(side.format(">", "ASC"), position, count)

    def prompt_with(self, field: str, value: object) -> Event | None:
        """Among the user's last messages, the one whose metadata has that value."""
        last = """SELECT id FROM events WHERE stream = ?1 AND status = 'live' AND origin = 'user'
                  ORDER BY position DESC LIMIT 200"""
        found = self._live(f"id IN ({last}) AND {HAS_FIELD}", field, to_json(value))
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

    def digests(self, limit: int = -1) -> list[str]:
        return self._db.column(
            """SELECT digest FROM events WHERE stream = ? AND status = 'live'
               ORDER BY position LIMIT ?""",
            *(self.id, limit),
        )

    def message(self, message_id: str) -> Event | None:
        found = events_where(self._db, "stream = ? AND message_id = ?", self.id, message_id)
        return min(found, key=lambda event: event.number, default=None)

    def leading_to(self, number: int) -> list[Event]:
        """The branch that ends in that event, whether or not it is the current one."""
        branch = """id IN (WITH RECURSIVE branch (id) AS (
            SELECT ? UNION SELECT parent FROM events JOIN branch USING (id)
        ) SELECT id FROM branch) ORDER BY position"""
        return events_where(self._db, f"stream = ? AND {branch}", self.id, number)

    def awaited(self) -> list[Event]:
        return events_where(self._db, "stream = ? AND status = 'awaited' ORDER BY id", self.id)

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
            self.abandon_awaited()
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
        if awaited and "time" in draft.body:  # The host knows better when it was said.
            self._db.run("UPDATE events SET time = ? WHERE id = ?", draft.time, number)
            self._passages.set_time(number, draft.time)
        self.touch()
        return events_where(self._db, "id = ?", number)[0]

    def await_reply(self, draft: Draft, raw: str | None) -> int:
        """Keeps a reply searchable until it comes back in the history. Gives its number."""
        number = self._insert(draft, self.head())
        self._db.run(
            "UPDATE events SET raw = ?, episode = coalesce(episode, id) WHERE id = ?", raw, number
        )
        return number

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

    def abandon_awaited(self) -> None:
        sql = "UPDATE events SET status = 'abandoned' WHERE stream = ? AND status = 'awaited'"
        self._db.run(sql, self.id)

    def confide(self, position: int) -> None:
        """Marks the turn that begins there. What joins that turn later is marked as it comes."""
        self._db.run(
            """UPDATE events SET confided = 1 WHERE stream = ?1 AND position >= ?2 AND position < (
                   SELECT coalesce(min(position), 1 << 62) FROM events
                   WHERE stream = ?1 AND status = 'live' AND origin = 'user' AND position > ?2
               )""",
            *(self.id, position),
        )

    def confidences(self) -> list[int]:
        """The numbers of the user's messages that were given in confidence."""
        sql = "SELECT id FROM events WHERE stream = ? AND confided AND origin = 'user' ORDER BY id"
        return self._db.column(sql, self.id)

    def touch(self) -> None:
        self._db.run("UPDATE streams SET updated = ? WHERE id = ?", time.time(), self.id)

    def _insert(self, draft: Draft, head: Event | None) -> int:
        utc_offset = draft.utc_offset
        if utc_offset is None and self.scope.timezone:
            utc_offset = offset_of(self.scope.moment(draft.time))
        number = self._db.run(
            """INSERT INTO events (stream, position, status, episode, digest, origin, role, name,
                   time, size, metadata, body, utc_offset, confided)
               VALUES (?, ?, 'awaited', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            *(self.id, head.position + 1 if head else 1, head and head.episode_number),
            *(draft.digest, draft.origin, draft.role, draft.name, draft.time),
            *(len(draft.text), None if draft.metadata is None else to_json(draft.metadata)),
            *(to_json(draft.body), utc_offset),
            bool(head and head.is_confided and draft.origin not in ("user", "record")),
        )
        speaker = draft.name or ""
        self._passages.add_event(number, self.id, draft.time, speaker, draft.text, draft.embedded)
        return number

    def _episode_for(self, draft: Draft, head: Event | None) -> int | None:
        """The episode that `draft` joins, or None if it starts one."""
        if head is None or draft.origin in ("user", "record"):
            return None
        if draft.origin == "assistant":
            ((events, characters),) = self._db.rows(
                "SELECT count(*), sum(size) FROM events WHERE episode = ?", head.episode_number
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
        return events_where(
            self._db, f"stream = ? AND status = 'live' AND {condition}", self.id, *values
        )
