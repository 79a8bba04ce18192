"""Chooses the pieces of one vault that are worth scoring: by meaning, by words and by time."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from hub import fitted
from hub.index.splitting import are_most_of
from hub.retrieval.features import Meaning
from hub.retrieval.query import Query, Words
from vaults.index.filters import Filter
from vaults.index.matrices import Matrix
from vaults.index.pieces import Overview, Passage, Piece
from vaults.index.terms import terms
from vaults.index.vectors import Array, highest, unit
from vaults.vault import Vault
from vaults.withholdings import PLACEHOLDER

FEW, MANY = 6, 12
"""Numbers of matches that a caller may want. Each source gives twice as many candidates."""

_FIRST_HITS = 5
_NEAR, _SESSION = 2, 16  # Places around a hit within which all is taken, and the user's messages.
_ENOUGH = 20  # Passages to choose from by words, for each that is wanted.


@dataclass(frozen=True)
class Candidates:
    """One pass over one vault."""

    vault: Vault
    query: Query
    state: Overview
    filter: Filter
    pool: int
    but: Collection[int]
    """The events that are no candidates, such as those of the request itself."""

    @cached_property
    def words(self) -> Words:
        return Words.of(self.query, self.vault, self.state, self.filter.kinds)

    @property
    def size(self) -> int:
        return sum(self.state.sizes[kind] for kind in self.filter.kinds)

    def by_words(self, *, are_all_there_is: bool) -> Iterator[list[int]]:
        """Finds passages by words. Beside vectors, only the rarest are used, which is cheaper."""
        words = self.words
        counted = sorted((n, term) for n, term in zip(words.having, words.terms, strict=True) if n)
        totals = accumulate((n for n, _ in counted), initial=0)
        wanted = [
            term
            for (_, term), before in zip(counted, totals, strict=False)
            if are_all_there_is or before < _ENOUGH * self.pool
        ]
        identifiers = [" ".join(terms(literal)) for literal in words.literals]
        pool = self.pool * (2 if are_all_there_is else 1)
        for kind in self.filter.kinds:
            for phrases in (wanted, identifiers):
                yield self.vault.keywords.matching(kind, phrases, self.filter, pool)

    def by_meaning(self, matrices: Sequence[Matrix], meaning: Meaning) -> Iterator[list[int]]:
        """The closest of each matrix. Then, of the first, those that tell of the user or the work.

        These are taken from further off, if they are like the first hits or their session is close.
        """
        # A vector near the centre is close to everything, so that much is taken off.
        asked = unit(meaning.asked - meaning.centre)
        measured = [(one, (one.vectors @ asked.T).max(axis=1)) for one in matrices if len(one.ids)]
        yield from (one.ids[self._varied(close, one.vectors)].tolist() for one, close in measured)
        if not (measured and (is_telling := measured[0][0].tells > 0).any()):
            return
        own, closeness = measured[0][0].where(is_telling), measured[0][1][is_telling]
        first = unit(own.vectors[highest(closeness, _FIRST_HITS)].mean(axis=0) - meaning.centre)
        best, ids = _best_of_sessions(measured)
        rows = highest(closeness + own.vectors @ first + best[own.streams], 2 * self.pool)
        yield own.ids[rows].tolist() + ids[own.streams[rows[: self.pool]]].tolist()

    def pieces(self, found: list[list[int]]) -> list[Piece]:
        """Loads these passages, and those around the best, where a question's answer may be."""
        if (period := self.query.period) and "event" in self.filter.kinds:
            start, end = period.start, period.end + period.afterwards
            found = [*found, self.vault.pieces.between(self.filter, start, end, self.pool)]
        around = [(id, _NEAR, _NEAR) for ids in found for id in ids[1 : self.pool // 6]]
        around += (
            (id, _NEAR, min(self.pool * 2 // 3, _SESSION)) for ids in found for id in ids[:1]
        )
        if not around:
            return []
        passages = self.vault.pieces.passages({*chain(*found)}, self.filter, around)
        passages = [one for one in passages if one.version or one.source not in self.but]
        spoken = self.vault.pieces.sentences(passages)
        pieces = (
            piece for one in passages for piece in _with_the_whole(one, spoken.get(one.id, []))
        )
        return [piece for piece in pieces if piece.text.replace(PLACEHOLDER, "").strip()]

    def _varied(self, closeness: Array, vectors: Array) -> list[int]:
        """The closest rows. If one thing is said again and again, the closest others too."""
        rows = highest(closeness, self.pool)
        chosen, rest = rows.tolist(), closeness.copy()
        for _ in range(3):
            repeats = (vectors[rows] @ vectors[rows].T > fitted.NEAR_REPEAT).sum(axis=1)
            if len(chosen) >= len(vectors) or repeats.max() < len(rows) / 3:
                break
            rest[vectors @ vectors[rows[repeats.argmax()]] > fitted.NEAR_REPEAT] = -np.inf
            rest[chosen] = -np.inf
            chosen += (rows := highest(rest, self.pool // 2)).tolist()
        return list(chosen)


def _best_of_sessions(measured: list[tuple[Matrix, Array]]) -> tuple[Array, NDArray[np.int64]]:
    """Gives, by the number of each stream, its closest passage's closeness and id."""
    streams = np.concatenate([one.streams for one, _ in measured])
    ids = np.concatenate([one.ids for one, _ in measured])
    closeness = np.concatenate([close for _, close in measured])
    best, best_ids = np.full(streams.max() + 1, -1, np.float32), np.zeros(streams.max() + 1, int)
    np.maximum.at(best, streams, closeness)
    is_best = closeness == best[streams]
    best_ids[streams[is_best]] = ids[is_best]
    return best, best_ids


def _with_the_whole(passage: Passage, said: list[Piece]) -> list[Piece]:
    if are_most_of([piece.text for piece in said], passage.text):
        return said
    return [*said, Piece(passage, passage.text, passage.vector)]
