"""What one session's model has been sent, kept so that it can be replayed unchanged."""

import json
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from vaults.database import Database
from vaults.provenance import Provenance
from vaults.text import to_json


@dataclass(frozen=True)
class Note:
    """Words of the hub's own, shown after the event at `position`."""

    position: int
    kind: str
    text: str
    sources: frozenset[str] = frozenset()
    """What it quotes. One that is read back has a `number` instead, which finds them."""
    number: int = 0


@dataclass(frozen=True)
class Echo:
    """What a message that the hub made or altered stands for, should a host send it back."""

    events: list[int]
    through: int | None
    """For the note that stands for compacted history, the last event that left."""


class WindowStore:
    """One session's state, frames, notes and echoes."""

    def __init__(self, db: Database, provenance: Provenance, stream: int) -> None:
        self._db = db
        self._provenance = provenance
        self._stream = stream

    def state(self) -> dict[str, Any]:
        state = self._db.value("SELECT state FROM windows WHERE stream = ?", self._stream)
        return dict(json.loads(state or "{}"))

    def has_shown(self, position: int) -> bool:
        """Whether the session's model has had the message there, and so may get rules from it."""
        state = self.state()
        return bool(state) and state.get("presented", 0) <= position <= state["admitted"]

    def save_state(self, state: dict[str, Any]) -> None:
        self._db.run("INSERT OR REPLACE INTO windows VALUES (?, ?)", self._stream, to_json(state))

    def frames(self, turn: int | None = None) -> list[str]:
        """Those of the present window, or of an earlier turn's, each as JSON."""
        when = (
            "until IS NULL AND ?2 IS NULL"
            if turn is None
            else "since <= ?2 AND coalesce(until > ?2, 1)"
        )
        sql = f"SELECT frame FROM frames WHERE stream = ?1 AND {when} ORDER BY place, id"
        return self._db.column(sql, self._stream, turn)

    def save_frames(self, turn: int, unchanged: int, rest: Iterable[dict[str, Any]]) -> None:
        """From this turn on, the window is its first `unchanged` frames and then `rest`.

        A round that stays as it was keeps its row. Notes may share a place, so theirs are new.
        """
        replaced = self._db.rows(
            """SELECT id, frame FROM frames WHERE stream = ? AND until IS NULL
               ORDER BY place, id LIMIT -1 OFFSET ?""",
            *(self._stream, unchanged),
        )
        rows, leaving = {text: id for id, text in replaced}, {id for id, _ in replaced}
        for frame in rest:
            if (text := to_json(frame)) in rows and frame["first"] <= frame["last"]:
                leaving.remove(rows[text])
            else:
                sql = "INSERT INTO frames (stream, place, since, frame) VALUES (?, ?, ?, ?)"
                self._db.run(sql, self._stream, frame["first"] + frame["last"], turn, text)
        for id in leaving:
            self._db.run("UPDATE frames SET until = ? WHERE id = ?", turn, id)

    def drop_old_frames(self, through: int) -> None:
        """Those that are out of the window, and show or sum up events up to that position."""
        self._db.run(
            """DELETE FROM frames WHERE stream = ? AND until NOT NULL
               AND CAST(json_extract(frame, '$.first') AS INTEGER) <= ? + 1""",
            *(self._stream, through),
        )

    def post(
        self, kind: str, text: str, sources: Collection[str] = (), position: int | None = None
    ) -> None:
        """Stores a note. One without a position waits for `deliver`."""
        sql = "INSERT INTO notes (stream, position, kind, text) VALUES (?, ?, ?, ?)"
        number = self._db.run(sql, self._stream, position, kind, text)
        self._provenance.record("note", number, sources)
        self.quote(sources)

    def quote(self, sources: Iterable[str]) -> None:
        """Records what the frames quote. They outlast the notes that they were made from."""
        self._provenance.record("window", self._stream, sources)

    def deliver(self, position: int) -> list[Note]:
        """Places the waiting notes at `position`, and gives them."""
        if waiting := self.waiting():
            sql = "UPDATE notes SET position = ? WHERE stream = ? AND position IS NULL"
            self._db.run(sql, position, self._stream)
        return [Note(position, *row) for row in waiting]

    def redeliver(self, kind: str, first: int, last: int = sys.maxsize) -> None:
        """Has the notes at these positions wait again."""
        self._db.run(
            """UPDATE notes SET position = NULL
               WHERE stream = ? AND kind = ? AND position BETWEEN ? AND ?""",
            *(self._stream, kind, first, last),
        )

    def withdraw(self, kinds: Iterable[str], mentioning: str) -> None:
        self._db.run(
            """DELETE FROM notes WHERE stream = ? AND instr(text, ?)
               AND kind IN (SELECT value FROM json_each(?))""",
            *(self._stream, mentioning, to_json(list(kinds))),
        )

    def waiting(self) -> list[tuple[str, str]]:
        """The kind and text of each note that has no position yet."""
        sql = "SELECT kind, text FROM notes WHERE stream = ? AND position IS NULL ORDER BY id"
        return self._db.rows(sql, self._stream)

    def notes(self, after: int) -> list[Note]:
        rows = self._db.rows(
            """SELECT position, kind, text, id FROM notes
               WHERE stream = ? AND position > ? ORDER BY id""",
            *(self._stream, after),
        )
        return [Note(position, kind, text, number=id) for position, kind, text, id in rows]

    def drop_notes(self, after: int, but: Iterable[Note] = ()) -> None:
        self._db.run(
            """DELETE FROM notes WHERE stream = ? AND position > ?
               AND id NOT IN (SELECT value FROM json_each(?))""",
            *(self._stream, after, to_json([note.number for note in but])),
        )

    def remember(self, digest: str, echo: Echo) -> None:
        self._db.run(
            "INSERT OR REPLACE INTO echoes VALUES (?, ?, ?, ?)",
            *(self._stream, digest, to_json(echo.events), echo.through),
        )

    def echoes(self, digests: list[str]) -> dict[str, Echo]:
        rows = self._db.rows(
            """SELECT digest, events, through FROM echoes
               WHERE stream = ? AND digest IN (SELECT value FROM json_each(?))""",
            *(self._stream, to_json(digests)),
        )
        return {digest: Echo(json.loads(events), through) for digest, events, through in rows}
