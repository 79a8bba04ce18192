"""Each passage's vector, and how far each has come on its way into the index."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vaults.database import AMONG, Database
from vaults.index.passages import NameKind, Stage
from vaults.text import digest, to_json

Array = NDArray[np.float32]
"""One vector of unit length, or a matrix with one in each row."""

_WITH_VECTOR = "FROM passages p JOIN vectors v USING (hash)"
_PENDING = "stage < 2"  # SQLite uses a partial index only if a query repeats its very condition.
_EMBEDDING_ORDER = ("crystal", "rule", "topic", "stream", "statement", "sentence", "event")


class Batch(NamedTuple):
    """Vectors, with the id of each."""

    ids: list[int]
    vectors: Array

    def nearest(self, vector: Array, limit: int) -> list[int]:
        """The ids of the closest vectors, by exact comparison."""
        return [self.ids[row] for row in highest(self.vectors @ vector, limit)] if self.ids else []


class Waiting(NamedTuple):
    """A passage that has no vector yet."""

    heading: str
    text: str
    is_known: bool
    """Whether another passage with the same text has one."""
    is_spoken: bool
    """Whether the user or the model said it, so that its sentences have vectors too."""


def highest(scores: NDArray[Any], limit: int) -> NDArray[np.intp]:
    """The places of the highest scores, in falling order."""
    rows = (
        np.argpartition(-scores, limit)[:limit] if len(scores) > limit else np.arange(len(scores))
    )
    return rows[np.argsort(-scores[rows], kind="stable")]


def stack(blobs: Sequence[bytes]) -> Array:
    """A vector is stored as a byte for each dimension, which keeps its direction alone."""
    width = len(blobs[0]) if blobs else 0
    return unit(np.frombuffer(b"".join(blobs), np.int8).reshape(len(blobs), width).astype("f4"))


def as_stored(vector: Array) -> bytes:
    return bytes((vector * (127 / max(np.abs(vector).max(), 1e-9))).round().astype(np.int8))


def unit(vectors: NDArray[Any]) -> Array:
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-9), dtype=np.float32)


class Vectors:
    """The table of vectors. They are kept by their text's hash, so a text is embedded once."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @property
    def model(self) -> str | None:
        """The model that made every vector here."""
        model: str | None = self._db.value("SELECT model FROM state")
        return model

    @property
    def collection(self) -> str:
        """Names the index of these vectors. A fresh start gets a fresh name."""
        return str(self._db.value("SELECT id || '-' || generation FROM state"))

    def start_over(self, model: str) -> None:
        """Forgets all vectors, since those of two models cannot be compared."""
        self.start_a_new_index()
        self._db.run("DELETE FROM vectors")
        self._db.run("UPDATE state SET model = ?, vector_sum = NULL, vector_count = 0", model)
        sql = "UPDATE passages SET stage = ? WHERE stage != ?"
        self._db.run(sql, Stage.WRITTEN, Stage.WORDS_ONLY)

    def start_a_new_index(self) -> None:
        """Keeps the vectors, and has them all indexed again."""
        self._db.run("UPDATE state SET generation = generation + 1")
        move = "UPDATE passages SET stage = ? WHERE stage = ?"
        self._db.run(f"{move} AND kind = 'event'", Stage.EMBEDDED, Stage.INDEXED)
        self._db.run(move, Stage.WRITTEN, Stage.FAILED)
        self._db.run("DELETE FROM removed_passages")

    def embed_what_is_missing(self) -> None:
        """For a vault that has lost its tree, and perhaps its vectors."""
        self.start_a_new_index()
        self._db.run(
            """UPDATE passages SET stage = ?
               WHERE stage != ? AND hash NOT IN (SELECT hash FROM vectors)""",
            *(Stage.WRITTEN, Stage.WORDS_ONLY),
        )

    def set_aside(self, passage: int) -> None:
        """Gives up on a passage's vector. Its words still find it."""
        self._db.run("UPDATE passages SET stage = ? WHERE id = ?", Stage.FAILED, passage)

    def discard_unused(self) -> None:
        unused = "SELECT hash FROM vectors EXCEPT SELECT hash FROM passages"
        self._db.run(f"DELETE FROM vectors WHERE hash IN ({unused})")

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

    def unembedded(self, limit: int) -> dict[int, Waiting]:
        """By passage id, the user's words first."""
        rows = self._db.rows(
            f"""SELECT p.id, heading, text, EXISTS (SELECT 1 FROM vectors WHERE hash = p.hash),
                   kind = 'event' AND (
                       SELECT origin IN ('user', 'assistant') FROM events WHERE id = source
                   )
                FROM json_each(?1) wanted CROSS JOIN passages p ON p.id IN (
                    SELECT id FROM passages WHERE {_PENDING} AND stage = ?2 AND kind = wanted.value
                    ORDER BY id LIMIT ?3
                ) ORDER BY wanted.key, p.id LIMIT ?3""",
            *(to_json(_EMBEDDING_ORDER), Stage.WRITTEN, limit),
        )
        return {id: Waiting(*fields) for id, *fields in rows}

    def of_texts(self, texts: Iterable[str]) -> dict[str, Array]:
        """Those of these texts that have been embedded."""
        by_hash = {digest(text): text for text in texts}
        sql = f"SELECT hash, vector FROM vectors WHERE hash {AMONG}"
        rows = self._db.rows(sql, to_json(list(by_hash))) if by_hash else []
        return {by_hash[hash]: stack([vector])[0] for hash, vector in rows}

    def store(self, passages: Iterable[int], made: Batch) -> None:
        """Keeps the vectors that were made, and moves `passages` on to their next stage."""
        for id, vector in zip(made.ids, made.vectors, strict=True):
            self._db.run(
                "INSERT OR IGNORE INTO vectors SELECT hash, ? FROM passages WHERE id = ?",
                *(as_stored(vector), id),
            )
        if made.ids:
            known = self._db.value("SELECT vector_sum FROM state") or bytes(4)
            total = made.vectors.sum(axis=0) + np.frombuffer(known, "<f4")
            sql = "UPDATE state SET vector_sum = ?, vector_count = vector_count + ?"
            self._db.run(sql, total.astype("<f4").tobytes(), len(made.ids))
        # An event has yet to be placed in the tree, and a sentence to be labelled.
        self._db.run(
            """UPDATE passages SET stage = iif(kind IN ('event', 'statement', 'sentence'), ?, ?)
               WHERE id IN (SELECT value FROM json_each(?)) AND stage = ?
               AND EXISTS (SELECT 1 FROM vectors v WHERE v.hash = passages.hash)""",
            *(Stage.EMBEDDED, Stage.INDEXED, to_json(list(passages)), Stage.WRITTEN),
        )

    def unindexed(self, limit: int) -> Batch:
        condition = f"{_PENDING} AND stage = ? AND kind = 'event' ORDER BY p.id LIMIT ?"
        return self._batch("p.id", condition, Stage.EMBEDDED, limit)

    def unlabelled(self, limit: int) -> list[tuple[int, int | None, str, bytes]]:
        """The id, statement, text and vector of the oldest sentences that await their labels."""
        return self._db.rows(
            f"""SELECT p.id, iif(kind = 'statement', source, NULL), text, vector {_WITH_VECTOR}
                WHERE {_PENDING} AND stage = ? AND kind IN ('statement', 'sentence') LIMIT ?""",
            *(Stage.EMBEDDED, limit),
        )

    def mark_labelled(self, tells: Mapping[int, float | None]) -> None:
        """With how much each of these sentences tells, by the id of its passage."""
        self._db.run(
            """UPDATE passages SET stage = ?, tells = CAST(json_extract(value, '$[1]') AS REAL)
               FROM json_each(?)
               WHERE passages.id = CAST(json_extract(value, '$[0]') AS INTEGER)""",
            *(Stage.INDEXED, to_json(list(tells.items()))),
        )

    def mark_indexed(self, passages: list[int]) -> None:
        self._db.run(
            "UPDATE passages SET stage = ? WHERE id IN (SELECT value FROM json_each(?))",
            *(Stage.INDEXED, to_json(passages)),
        )

    def indexed(self) -> int:
        sql = "SELECT count(*) FROM passages WHERE kind = 'event' AND stage = ?"
        return int(self._db.value(sql, Stage.INDEXED))

    def of_passages(self, ids: list[int]) -> Batch:
        """The vectors that these passages have so far, in the same order."""
        sql = f"SELECT p.id, v.vector {_WITH_VECTOR} WHERE p.id {AMONG}"
        found = dict(self._db.rows(sql, to_json(ids)))
        known = [id for id in ids if id in found]
        return Batch(known, stack([found[id] for id in known]))

    def of_sources(self, kind: NameKind, numbers: list[int]) -> Batch:
        """The vectors that these rules, topics or streams have so far, by their numbers."""
        condition = "p.kind = ? AND p.source IN (SELECT value FROM json_each(?))"
        return self._batch("p.source", condition, kind, to_json(numbers))

    def _batch(self, key: str, condition: str, *values: object) -> Batch:
        rows = self._db.rows(f"SELECT {key}, v.vector {_WITH_VECTOR} WHERE {condition}", *values)
        return Batch([row[0] for row in rows], stack([row[1] for row in rows]))
