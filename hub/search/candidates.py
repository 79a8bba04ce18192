"""The passages that one search scores, with what each shares with the query."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hub import fitted
from hub.search.query import Query
from hub.text.sentences import is_question
from vaults.database import Database
from vaults.index.filters import Filter, Kind
from vaults.index.vectors import Array, Batch, stack, unit
from vaults.text import to_json

Scores = NDArray[np.float64]

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75  # BM25's k1 and b.


class Passage(NamedTuple):
    """A passage as it is stored, with its terms and its vector."""

    id: int
    kind: Kind
    source: int
    """The number of its crystal or event."""
    version: int | None
    stream: int | None
    place: int | None
    time: float
    heading: str
    text: str
    terms: str
    vector: bytes | None


def load(db: Database, ids: Collection[int], filter: Filter) -> list[Passage]:
    """Those of `ids` that still exist and that the filter admits."""
    if not ids:
        return []
    condition, values = filter.sql()
    wanted = to_json(sorted(ids))
    return [
        Passage(*row)
        for kind in filter.kinds
        for row in db.rows(
            f"""SELECT p.id, p.kind, p.source, p.version, p.stream, p.place, p.time, p.heading,
                       p.text, ' ' || t.terms || ' ', v.vector
                FROM json_each(?) CROSS JOIN passages p ON p.id = value
                CROSS JOIN {kind}_terms t ON t.rowid = p.id LEFT JOIN vectors v USING (hash)
                WHERE {condition}""",
            *(wanted, *values),
        )
    ]


class Candidates:
    """Some passages, measured against a query. Each property has a value for each passage."""

    def __init__(
        self,
        query: Query,
        passages: list[Passage],
        centre: Array | None = None,
        sentences: tuple[list[str], Batch] | None = None,
    ) -> None:
        self._sentences = sentences
        self.query = query
        self.passages = passages
        self._centre = np.float32(0) if centre is None else centre

    @cached_property
    def counts(self) -> Scores:
        """How often each passage has each of the query's terms."""
        wanted, known = [f" {term} " for term in self.query.terms], self.query.counted
        for passage in self.passages:
            if passage.id not in known:
                known[passage.id] = list(map(passage.terms.count, wanted))
        counts = [known[passage.id] for passage in self.passages]
        return np.array(counts, dtype=float).reshape(len(self.passages), len(wanted))

    @cached_property
    def lengths(self) -> Scores:
        return np.array([passage.terms.count(" ") - 1 for passage in self.passages], dtype=float)

    @cached_property
    def coverage(self) -> Scores:
        """The share of the query's words that a passage has, weighted by their rarity."""
        return self.share_of(self.counts > 0)

    @cached_property
    def bm25(self) -> Scores:
        """BM25, as a share of the best candidate's."""
        length = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * self.lengths / self.lengths.mean()
        scores = self.counts / (self.counts + _SATURATION * length[:, None]) @ self.query.rarities
        return np.asarray(scores / max(scores.max(), 1e-9))

    @cached_property
    def exactness(self) -> Scores:
        """The share of the query's identifiers that a passage has letter for letter."""
        found = np.zeros(len(self.passages))
        for literal in self.query.literals:
            pattern = re.compile(rf"(?<!\w){re.escape(literal)}(?!\w)", re.IGNORECASE | re.ASCII)
            for n in np.flatnonzero(self.coverage):
                passage = self.passages[n]
                if spellings := pattern.findall(f"{passage.heading} {passage.text}"):
                    found[n] += 1 if literal in spellings else fitted.OTHER_CASE
        return found / max(len(self.query.literals), 1)

    @cached_property
    def cosine(self) -> Scores:
        """Plain similarity of meaning, which thresholds can be set on. 0 without a vector."""
        cosines = np.zeros(len(self.passages))
        if self.query.vector is not None and self._embedded:
            cosines[self._embedded] = self._vectors @ self.query.vector
        return cosines

    @cached_property
    def meaning(self) -> Scores:
        """Similarity without what the whole vault shares. A missing vector is neutral."""
        if self.query.vector is None or not self._embedded:
            return np.zeros(len(self.passages))
        known = unit(self._vectors - self._centre) @ unit(self.query.vector - self._centre)
        # Shared words are the best guess at the meaning of a passage that awaits its vector.
        scores = known.mean() + (self.coverage - self.coverage[self._embedded].mean()) / 2
        scores[self._embedded] = known
        return np.asarray(scores)

    @cached_property
    def best_sentences(self) -> tuple[Scores, Scores]:
        """The meaning of each passage's best sentence: of those that tell, and those that ask.

        A passage without sentences, such as a tool's result, stands for itself.
        """
        best = np.zeros((2, len(self.passages)))
        if self._sentences and self._sentences[0] and self.query.voiced is not None:
            texts, (ids, vectors) = self._sentences
            row_of = {passage.id: n for n, passage in enumerate(self.passages)}
            rows, asks = [row_of[id] for id in ids], [int(is_question(text)) for text in texts]
            meanings = unit(vectors - self._centre) @ unit(self.query.voiced - self._centre)
            np.maximum.at(best, (asks, rows), meanings)
        is_whole = ~self.is_spoken | (self.query.voiced is None)
        return np.where(is_whole, self.meaning, best[0]), best[1]

    @cached_property
    def is_spoken(self) -> NDArray[np.bool_]:
        """Whether each passage has sentences."""
        ids = self._sentences[1].ids if self._sentences else []
        return np.isin([passage.id for passage in self.passages], ids)

    def share_of(self, has_term: NDArray[np.bool_]) -> Scores:
        return np.asarray(has_term @ self.query.rarities / max(self.query.rarities.sum(), 1e-9))

    def beside(self, offset: int) -> NDArray[np.intp]:
        """The index of the passage `offset` places further on in each one's stream, or -1."""
        return np.array(
            [self._places.get((p.stream, (p.place or 0) + offset), -1) for p in self.passages]
        )

    @cached_property
    def _places(self) -> dict[tuple[int | None, int | None], int]:
        return {(p.stream, p.place): n for n, p in enumerate(self.passages) if p.stream}

    @cached_property
    def _embedded(self) -> list[int]:
        return [n for n, passage in enumerate(self.passages) if passage.vector]

    @cached_property
    def _vectors(self) -> Array:
        return stack([passage.vector for passage in self.passages if passage.vector])
