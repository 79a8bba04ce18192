"""Each passage's vector, and how far each has come on its way into the index."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vaults.database import AMONG, Database
from vaults.index.passages import NameKind, Stage, embedding_input
from vaults.text import to_json

Array = NDArray[np.float32]
"""One vector of unit length, or a matrix with one in each row."""

_CENTRE_PRIOR = 20  # A vault of this many vectors trusts its mean by half.
_WITH_VECTOR = "FROM passages p JOIN vectors v USING (hash)"
_PENDING = "stage < 2"  # SQLite uses a partial index only if a query repeats its very condition.
_EMBEDDING_ORDER = ("crystal", "rule", "topic", "stream", "statement", "event", "sentence")


class Batch(NamedTuple):
    """Vectors, with the id of each."""

    ids: list[int]
    vectors: Array

    def nearest(
        self, vector: Array, limit: int, among: list[int] | None = None, least: float = -1
    ) -> list[int]:
        """The ids of the closest vectors that have a cosine of `least`, by exact comparison."""
        if not self.ids:
            return []
        cosines = self.vectors @ vector
        is_admitted = cosines >= least
        if among is not None:
            is_admitted &= np.isin(self.ids, among)
        if len(rows := np.flatnonzero(is_admitted)) > limit:
            rows = rows[np.argpartition(-cosines[rows], limit)[:limit]]
        return [self.ids[row] for row in rows[np.argsort(-cosines[rows])].tolist()]

    @property
    def centre(self) -> Array | None:
        """As `Vectors.centre`, of these alone."""
        return self.vectors.sum(axis=0) / (len(self.ids) + _CENTRE_PRIOR) if self.ids else None


def stack(blobs: Sequence[bytes]) -> Array:
    width = len(blobs[0]) // 4 if blobs else 0
    return np.frombuffer(b"".join(blobs), dtype="<f4").reshape(len(blobs), width)


def unit(vectors: NDArray[Any]) -> Array:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), dtype=np.float32)


class Vectors:
    """The table of vectors. They are kept by their text's hash, so a text is embedded once."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._asked: dict[NameKind, tuple[str | None, dict[int, Array]]] = {}

    @property
    def model(self) -> str | None:
        """The model that made every vector here."""
        model: str | None = self._meta("model")
        return model

    @property
    def collection(self) -> str:
        """Names the index of these vectors. A fresh start gets a fresh name."""
        return f"{self._meta('id')}-{self._meta('generation') or 0}"

    def start_over(self, model: str) -> None:
        """Forgets all vectors, since those of two models cannot be compared."""
        self.start_a_new_index()
        self._db.run("DELETE FROM vectors")
        self._db.run("DELETE FROM meta WHERE key IN ('vector sum', 'vector count')")
        sql = "UPDATE passages SET stage = ? WHERE stage != ?"
        self._db.run(sql, Stage.WRITTEN, Stage.WORDS_ONLY)
        self._db.run("REPLACE INTO meta VALUES ('model', ?)", model)

    def start_a_new_index(self) -> None:
        """Keeps the vectors, and has them all indexed again."""
        self._db.run(
            "REPLACE INTO meta VALUES ('generation', ?)", (self._meta("generation") or 0) + 1
        )
        move = "UPDATE passages SET stage = ? WHERE stage = ?"
        self._db.run(f"{move} AND kind = 'event'", Stage.EMBEDDED, Stage.INDEXED)
        self._db.run(move, Stage.WRITTEN, Stage.FAILED)
        self._db.run("DELETE FROM removed_passages")

    def set_aside(self, passage: int) -> None:
        """Gives up on a passage's vector. Its words still find it."""
        self._db.run("UPDATE passages SET stage = ? WHERE id = ?", Stage.FAILED, passage)

    def discard_unused(self) -> None:
        self._db.run("DELETE FROM vectors WHERE hash NOT IN (SELECT hash FROM passages)")

    def removed(self, limit: int) -> list[int]:
        """Passages that are gone, and that the index may still have."""
        return self._db.column("SELECT id FROM removed_passages LIMIT ?", limit)

    def mark_removed(self, passages: list[int]) -> None:
        sql = "DELETE FROM removed_passages WHERE id IN (SELECT value FROM json_each(?))"
        self._db.run(sql, to_json(passages))

    def pending(self) -> int:
        return int(self._db.value(f"SELECT count(*) FROM passages WHERE {_PENDING}"))

    def has_pending(self) -> bool:
        return bool(self._db.value(f"SELECT 1 FROM passages WHERE {_PENDING} LIMIT 1"))

    def unembedded(self, limit: int) -> dict[int, str | None]:
        """Texts to embed by passage id, or None where the vector is known."""
        rows: list[Any] = []
        sql = f"SELECT 1 FROM passages WHERE {_PENDING} AND stage = ? AND kind = value"
        waiting = f"SELECT value FROM json_each(?) WHERE EXISTS ({sql})"
        for kind in self._db.column(waiting, to_json(_EMBEDDING_ORDER), Stage.WRITTEN):
            rows += self._db.rows(
                f"""SELECT id, heading, text, hash IN (SELECT hash FROM vectors) FROM passages
                    WHERE {_PENDING} AND stage = ? AND kind = ? ORDER BY id LIMIT ?""",
                *(Stage.WRITTEN, kind, limit - len(rows)),
            )
        return {id: None if known else embedding_input(*input) for id, *input, known in rows}

    def store(self, passages: Iterable[int], made: Batch) -> None:
        """Keeps the vectors that were made, and moves `passages` on to their next stage."""
        for id, vector in zip(made.ids, made.vectors, strict=True):
            self._db.run(
                "INSERT OR IGNORE INTO vectors SELECT hash, ? FROM passages WHERE id = ?",
                *(vector.astype("<f4").tobytes(), id),
            )
        if made.ids:
            total = made.vectors.sum(axis=0) + np.frombuffer(
                self._meta("vector sum") or bytes(4), "<f4"
            )
            self._db.run(
                "REPLACE INTO meta VALUES ('vector sum', ?), ('vector count', ?)",
                *(total.astype("<f4").tobytes(), (self._meta("vector count") or 0) + len(made.ids)),
            )
        # Crystals and names are few, so they are compared exactly and need no index.
        self._db.run(
            """UPDATE passages SET stage = iif(kind = 'event', ?, ?)
               WHERE id IN (SELECT value FROM json_each(?)) AND stage = ?
               AND EXISTS (SELECT 1 FROM vectors v WHERE v.hash = passages.hash)""",
            *(Stage.EMBEDDED, Stage.INDEXED, to_json(list(passages)), Stage.WRITTEN),
        )

    def unindexed(self, limit: int) -> Batch:
        condition = f"{_PENDING} AND stage = ? ORDER BY p.id LIMIT ?"
        return self._batch("p.id", condition, Stage.EMBEDDED, limit)

    def mark_indexed(self, passages: list[int]) -> None:
        self._db.run(
            "UPDATE passages SET stage = ? WHERE id IN (SELECT value FROM json_each(?))",
            *(Stage.INDEXED, to_json(passages)),
        )

    def indexed(self) -> int:
        sql = "SELECT count(*) FROM passages WHERE kind = 'event' AND stage = ?"
        return int(self._db.value(sql, Stage.INDEXED))

    def centre(self) -> Array | None:
        """What all of this vault's text has in common, which therefore tells nothing apart."""
        if not (count := self._meta("vector count")):
            return None
        return np.asarray(np.frombuffer(self._meta("vector sum"), "<f4") / (count + _CENTRE_PRIOR))

    def of_passages(self, ids: list[int]) -> Batch:
        """The vectors that these passages have so far, in the same order."""
        rows = self._db.rows(
            """SELECT p.id, v.vector FROM json_each(?) CROSS JOIN passages p ON p.id = value
               CROSS JOIN vectors v USING (hash)""",
            to_json(ids),
        )
        return Batch([row[0] for row in rows], stack([row[1] for row in rows]))

    def of_sources(self, kind: NameKind, numbers: list[int]) -> Batch:
        """The vectors that these rules, topics or streams have so far, by their numbers."""
        condition = "p.kind = ? AND p.source IN (SELECT value FROM json_each(?))"
        return self._batch("p.source", condition, kind, to_json(numbers))

    def of_sentences(self, passages: list[int]) -> tuple[list[str], Batch]:
        """The sentences of these passages that have vectors so far, each by its passage's id."""
        rows = self._db.rows(
            f"""SELECT p.source, p.text, v.vector {_WITH_VECTOR}
                WHERE p.kind = 'sentence' AND p.source {AMONG}""",
            to_json(passages),
        )
        batch = Batch([row[0] for row in rows], stack([row[2] for row in rows]))
        return [row[1] for row in rows], batch

    def of_sources_again(self, kind: NameKind, numbers: list[int]) -> Batch:
        """As `of_sources`. Each turn asks for nearly the same, so the last answer is kept."""
        model, (made_by, kept) = self.model, self._asked.get(kind, (None, {}))
        known = {n: kept[n] for n in numbers if n in kept} if made_by == model else {}
        known |= zip(*self.of_sources(kind, [n for n in numbers if n not in known]), strict=True)
        self._asked[kind] = model, known
        return Batch(list(known), np.array(list(known.values())))

    def _batch(self, key: str, condition: str, *values: object) -> Batch:
        rows = self._db.rows(f"SELECT {key}, v.vector {_WITH_VECTOR} WHERE {condition}", *values)
        return Batch([row[0] for row in rows], stack([row[1] for row in rows]))

    def _meta(self, key: str) -> Any:
        return self._db.value("SELECT value FROM meta WHERE key = ?", key)
