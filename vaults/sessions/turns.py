"""The windows that a session has been given, each as a few figures. Its frames have the rest."""

import json
from dataclasses import astuple, dataclass
from typing import Any

from vaults.database import Database
from vaults.text import to_json


@dataclass(frozen=True)
class TurnRecord:
    """The figures of one window."""

    number: int
    time: float
    tokens: int
    full_tokens: int
    """What the whole history would have taken."""
    budget: int
    rewritten: bool
    frames: int


class TurnLog:
    """The turns of one session."""

    def __init__(self, db: Database, stream: int) -> None:
        self._db = db
        self._stream = stream

    def add(self, sent: TurnRecord, details: dict[str, Any], prompt: list[Any] | None) -> None:
        """`prompt` is the system prompt, if it has changed."""
        self._db.run(
            "INSERT OR REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(self._stream, *astuple(sent), to_json(details)),
            None if prompt is None else to_json(prompt),
        )

    def up_to(self, number: int, limit: int) -> list[TurnRecord]:
        """In order."""
        rows = self._db.rows(
            """SELECT number, time, tokens, full_tokens, budget, rewritten, frames FROM turns
               WHERE stream = ? AND number <= ? ORDER BY number DESC LIMIT ?""",
            *(self._stream, number, limit),
        )
        return [TurnRecord(*row) for row in reversed(rows)]

    def totals(self) -> dict[str, int]:
        sums = "count(*), sum(tokens), sum(full_tokens), sum(rewritten)"
        (row,) = self._db.rows(f"SELECT {sums} FROM turns WHERE stream = ?", self._stream)
        names = "total", "tokens", "full_tokens", "rewrites"
        return {name: int(total or 0) for name, total in zip(names, row, strict=True)}

    def first_after(self, time: float) -> int | None:
        sql = "SELECT min(number) FROM turns WHERE stream = ? AND time >= ?"
        number: int | None = self._db.value(sql, self._stream, time)
        return number

    def details(self, number: int) -> dict[str, Any]:
        sql = "SELECT details FROM turns WHERE stream = ? AND number = ?"
        return dict(json.loads(self._db.value(sql, self._stream, number)))

    def prompt(self, number: int) -> list[Any]:
        prompt = self._db.value(
            """SELECT prompt FROM turns INDEXED BY turns_with_prompts
               WHERE stream = ? AND number <= ? AND prompt NOT NULL ORDER BY number DESC LIMIT 1""",
            *(self._stream, number),
        )
        return list(json.loads(prompt or "[]"))
