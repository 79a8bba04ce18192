"""The vectors of each kind of passage in memory, so that one product compares a query with all."""

import threading
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vaults.database import Database
from vaults.index.filters import Kind
from vaults.index.passages import Stage
from vaults.index.vectors import Array, highest, stack
from vaults.text import to_json

Compared = Literal[Kind, "statement", "sentence"]

_SPARE = 1.25
# Passages are embedded in order, so all up to the first that waits have had their turn.
_STATE = f"""SELECT
    (SELECT generation + removals FROM state),
    coalesce((
        SELECT min(+id) - 1 FROM passages WHERE stage < 2 AND kind = wanted.value
        AND stage IN ({Stage.WRITTEN}, iif(wanted.value = 'event', -1, {Stage.EMBEDDED}))
    ), (SELECT max(id) FROM passages), 0) FROM json_each(?) wanted ORDER BY wanted.key"""
_BETWEEN = f"""
    SELECT kind, p.id, coalesce(CASE kind
               WHEN 'sentence' THEN (SELECT stream FROM passages WHERE id = p.source)
               WHEN 'statement' THEN (
                   SELECT stream FROM statements s JOIN events e ON e.id = s.event
                   WHERE s.id = p.source
               ) ELSE p.stream END, 0), coalesce(p.tells, 0), v.vector
    FROM passages p {{}} CROSS JOIN vectors v USING (hash)
    WHERE kind = ? AND p.id > ? AND p.id <= ? AND stage <= {Stage.INDEXED}"""


class Matrix(NamedTuple):
    """Passages of one kind in the order of their ids, as columns."""

    ids: NDArray[np.int64]
    streams: NDArray[np.int64]
    tells: NDArray[np.float64]
    vectors: Array

    def where(self, is_kept: NDArray[np.bool_]) -> "Matrix":
        return self if is_kept.all() else Matrix._make(column[is_kept] for column in self)

    def nearest(self, vector: Array, limit: int) -> list[int]:
        """The ids of the closest."""
        return self.ids[highest(self.vectors @ vector, limit)].tolist() if len(self.ids) else []


@dataclass
class _Growing:
    """It only grows at its end, so a search may go on reading the rows that it was given."""

    edition: int
    through: int = 0
    size: int = 0
    columns: list[NDArray[Any]] = field(default_factory=lambda: [np.zeros(0, int)] * 4)

    def extend(self, rows: list[Any]) -> None:
        *plain, blobs = zip(*rows, strict=True)
        new = [*map(np.array, plain[:-1]), np.array(plain[-1], float), stack(blobs)]
        used, needed = self.size, self.size + len(rows)
        for n, (old, added) in enumerate(zip(self.columns, new, strict=True)):
            if needed > len(old):
                self.columns[n] = np.empty((int(needed * _SPARE), *added.shape[1:]), added.dtype)
                self.columns[n][:used] = old[:used] if used else 0
            self.columns[n][used:needed] = added
        self.size = needed


class Matrices:
    """Reads only what was embedded since it last looked, unless something was removed."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._kept: dict[Compared, _Growing] = {}
        self._lock = threading.Lock()

    def of(self, *kinds: Compared) -> list[Matrix]:
        with self._db.snapshot(), self._lock:
            behind: dict[Compared, int] = {}
            states = self._db.rows(_STATE, to_json(kinds))
            for kind, (edition, through) in zip(kinds, states, strict=True):
                if kind not in self._kept or self._kept[kind].edition != edition:
                    self._kept[kind] = _Growing(edition)
                if through > self._kept[kind].through:
                    behind[kind] = through
            if behind:
                self._catch_up(behind)
            kept = (self._kept[kind] for kind in kinds)
            return [Matrix._make(column[: one.size] for column in one.columns) for one in kept]

    def _catch_up(self, behind: dict[Compared, int]) -> None:
        spans = [(kind, self._kept[kind].through, last) for kind, last in behind.items()]
        parts = (_BETWEEN.format("NOT INDEXED" if after else "") for _, after, _ in spans)
        values = (value for span in spans for value in span)
        rows = self._db.rows(f"{' UNION ALL '.join(parts)} ORDER BY 2", *values)
        for kind, after, last in spans:
            if new := [row[1:] for row in rows if row[0] == kind]:
                self._kept[kind].extend(new)
            # The ids that a transaction has taken are given out again if it is rolled back.
            self._kept[kind].through = (
                (new[-1][0] if new else after) if self._db.is_writing else last
            )
