"""The heavy items of one session, and what was decided about each."""

from dataclasses import dataclass
from typing import Literal

from vaults.database import Database
from vaults.errors import Missing
from vaults.scope import Scope
from vaults.text import shorten, to_json

Decision = Literal["keep", "summary", "evicted"]
Shown = Literal["whole", "cut", "stub", "out"]

_SELECT = """
SELECT i.id, i.event, e.position, i.part, i.kind, i.label, i.tokens, i.hash, i.decision, i.remark,
       i.shown FROM items i JOIN events e ON e.id = i.event"""


@dataclass(frozen=True)
class Item:
    """A heavy part of a message."""

    id: str
    event: int
    position: int
    part: int
    kind: str
    label: str
    tokens: int
    hash: str
    decision: Decision | None
    remark: str
    """The summary that replaces the item, or the reason for keeping or evicting it."""
    shown: Shown

    @property
    def dismissed(self) -> bool:
        """Whether the agent has had it taken out of the window, so that it must stay out."""
        return self.decision in ("summary", "evicted")


class Ledger:
    """The items of one session."""

    def __init__(self, db: Database, scope: Scope, stream: int) -> None:
        self._db = db
        self._scope = scope
        self._stream = stream

    def add(
        self,
        event: int,
        part: int,
        *,
        id: str | None,
        kind: str,
        label: str,
        tokens: int,
        hash: str,
    ) -> None:
        """Enters an item under `id` unless one on the branch has it, and otherwise as `ctx-N`."""
        if self._where("i.event = ? AND i.part = ?", event, part):
            return
        number = self._db.run(
            """INSERT INTO items (stream, event, part, kind, label, tokens, hash)
               VALUES (?, ?, ?, ?, ?, ?, ?)""",
            *(self._stream, event, part, kind, label, tokens, hash),
        )
        self._db.run(
            """UPDATE items SET id = id || '~' || number WHERE id = ? AND stream = ?
               AND (SELECT status FROM events WHERE id = event) != 'live'""",
            *(id, self._stream),
        )
        spare = number
        while id is None or self._where("i.id = ? AND i.stream = ?", id, self._stream):
            id, spare = f"ctx-{spare}", spare + 1
        self._db.run("UPDATE items SET id = ? WHERE number = ?", id, number)

    def get(self, id: str) -> Item:
        if found := self._where("i.id = ? AND i.stream = ?", id, self._stream):
            return found[0]
        raise Missing(
            f"This session has no item {shorten(id, 80)}. Query the context to see its ids."
        )

    def find_anywhere(self, id: str) -> Item | None:
        """The item of that id in this session, or else in the newest session that has one."""
        named = f"i.id = ? AND {self._scope.sees_stream('i.stream')}"
        found = self._where(
            f"{named} ORDER BY i.stream = ? DESC, i.number DESC LIMIT 1", id, self._stream
        )
        return found[0] if found else None

    def of_events(self, events: list[int]) -> list[Item]:
        return self._where(
            "i.event IN (SELECT value FROM json_each(?)) ORDER BY e.position, i.part",
            to_json(events),
        )

    def listed(self) -> list[Item]:
        return self._on_branch("i.listed")

    def decided(self, decision: Decision) -> list[Item]:
        return self._on_branch("i.decision = ?", decision)

    def decide(self, id: str, decision: Decision | None, remark: str) -> Item:
        self._db.run(
            "UPDATE items SET decision = ?, remark = ?, listed = 1 WHERE id = ? AND stream = ?",
            *(decision, remark, id, self._stream),
        )
        return self.get(id)

    def mark(self, id: str, shown: Shown) -> None:
        self._db.run(
            "UPDATE items SET shown = ? WHERE id = ? AND stream = ?", shown, id, self._stream
        )

    def clear_labels(self, event: int) -> None:
        """A label may quote words that its event no longer has."""
        self._db.run("UPDATE items SET label = '' WHERE event = ? AND kind != 'result'", event)

    def clear(self) -> None:
        """Empties the view. Every id still expands, and every decision stands."""
        self._db.run("UPDATE items SET listed = 0 WHERE stream = ?", self._stream)

    def _on_branch(self, condition: str, *values: object) -> list[Item]:
        return self._where(
            f"i.stream = ? AND e.status = 'live' AND {condition} ORDER BY e.position, i.part",
            *(self._stream, *values),
        )

    def _where(self, condition: str, *values: object) -> list[Item]:
        return [Item(*row) for row in self._db.rows(f"{_SELECT} WHERE {condition}", *values)]
