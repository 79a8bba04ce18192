"""The vectors of each kind of passage in memory, so that one product compares a query with all."""

import threading
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from vaults.database import Database
from vaults.index.filters import Kind
from vaults.index.passages import Stage
from vaults.index.vectors import Array, Batch, stack

Compared = Literal[Kind, "statement"]

_SPARE = 1.25
# Passages are embedded in order, so all up to the first that waits have had their turn.
_STATE = f"""SELECT
    (SELECT group_concat(key || value) FROM meta WHERE key IN ('generation', 'removals')),
    coalesce(
        (SELECT min(id) - 1 FROM passages WHERE stage < 2 AND stage = {Stage.WRITTEN} AND kind = ?),
        (SELECT max(id) FROM passages), 0
    )"""


@dataclass
class _Matrix:
    """It only grows at its end, so a search may go on reading the rows that it was given."""

    edition: str | None
    through: int = 0
    ids: list[int] = field(default_factory=list)
    rows: Array = field(default_factory=lambda: stack([]))

    def extend(self, new: Batch) -> None:
        used, needed = len(self.ids), len(self.ids) + len(new.ids)
        if needed > len(self.rows):
            grown = np.empty((int(needed * _SPARE), new.vectors.shape[1]), np.float32)
            grown[:used] = self.rows[:used] if used else 0
            self.rows = grown
        self.rows[used:needed], self.ids = new.vectors, self.ids + new.ids


class Matrices:
    """Reads only what was embedded since it last looked, unless something was removed."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._kept: dict[Compared, _Matrix] = {}
        self._lock = threading.Lock()

    def of(self, kind: Compared) -> Batch:
        """By passage id, in order."""
        with self._db.snapshot(), self._lock:
            ((edition, through),) = self._db.rows(_STATE, kind)
            if not (matrix := self._kept.get(kind)) or matrix.edition != edition:
                matrix = self._kept[kind] = _Matrix(edition)
            if through > matrix.through:
                if (new := self._between(kind, matrix.through, through)).ids:
                    matrix.extend(new)
                # The ids that a transaction has taken are given out again if it is rolled back.
                last = max(matrix.through, *new.ids[-1:], 0)
                matrix.through = last if self._db.is_writing else through
            return Batch(matrix.ids, matrix.rows[: len(matrix.ids)])

    def _between(self, kind: Compared, after: int, last: int) -> Batch:
        rows = self._db.rows(
            f"""SELECT p.id, v.vector FROM passages p {"NOT INDEXED" if after else ""}
                CROSS JOIN vectors v USING (hash)
                WHERE p.id > ? AND p.id <= ? AND kind = ? AND stage <= ? ORDER BY p.id""",
            *(after, last, kind, Stage.INDEXED),
        )
        return Batch([row[0] for row in rows], stack([row[1] for row in rows]))
