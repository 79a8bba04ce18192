"""What the ranker knows of each candidate. The names are those of a hit's explanation.

Closeness is counted in the embedding model's own unit, so one ranker serves every model.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hub.memory import labels
from hub.retrieval.query import Query, Words, terms_in
from hub.text.sentences import is_question, shape_of
from vaults.index.pieces import Passage, Piece
from vaults.index.vectors import Array, highest, stack, unit

Scores = NDArray[np.float64]

_FIRST_HITS, _RIVALS, _COMPARED = 5, 20, 64
_RIDGE = 8
_START = 5  # Letters.
_SPEECH, _OUTPUT = ("user", "assistant"), ("tool", "system", "agent")


@dataclass(frozen=True)
class Meaning:
    """The vectors of a query, and what they are measured against in one vault."""

    asked: Array
    """That of the whole query, and then one for each of its parts."""
    centre: Array
    spread: float


class Features:
    """Measures pieces against a query. A value is for a piece, unless it says for a passage."""

    def __init__(self, pieces: list[Piece], query: Query, words: Words, size: int) -> None:
        self._pieces, self._query, self._words, self._size = pieces, query, words, size
        self._passages = list({piece.passage.id: piece.passage for piece in pieces}.values())
        rows = {passage.id: n for n, passage in enumerate(self._passages)}
        self._own = np.array([rows[piece.passage.id] for piece in pieces])

    def by_words(self) -> dict[str, ArrayLike]:
        """Gives the features for a query or a piece that has no vector."""
        match = (self._plain["words"] + self._plain["passage words"]) / 2
        return self._plain | self._in_context(match)

    def by_meaning(self, meaning: Meaning) -> dict[str, ArrayLike]:
        """Pieces without a vector count as close to nothing."""
        raw, whole = _vectors(self._pieces, meaning), _vectors(self._passages, meaning)
        is_embedded = raw.any(axis=1, keepdims=True)
        vectors, asked = (
            unit(raw - meaning.centre) * is_embedded,
            unit(meaning.asked - meaning.centre),
        )
        closeness = vectors @ asked.T / meaning.spread
        match = (closeness[:, 0] + closeness.max(axis=1)).clip(0, None) / 2
        first = highest(match * (2 + self._plain["telling"] - self._asks), _FIRST_HITS)
        like_the_first = vectors @ unit(match[first] @ vectors[first]) / meaning.spread
        leads = self._leads(match)
        is_led = self._own != self._own[leads]
        return (
            self._plain
            | self._in_context(match)
            | self._against_the_best(vectors, closeness[:, 0], match, meaning.spread)
            | {
                "meaning": closeness[:, 0],
                "closest part": closeness.max(axis=1),
                "cosine": (raw @ meaning.asked.T).max(axis=1) / meaning.spread,
                "passage": (unit(whole - meaning.centre) @ asked.T).max(axis=1)[self._own]
                / meaning.spread,
                "same subject": (vectors * vectors[leads]).sum(axis=1) * match[leads] * is_led,
                "first hits": like_the_first
                * match[first].mean()
                / 2
                * ~self._plain["written down"],
            }
        )

    @cached_property
    def _plain(self) -> dict[str, Any]:
        """What needs no vector."""
        pieces, passages, words, own = self._pieces, self._passages, self._words, self._own
        has = self._passage_has
        speakers = np.array([passage.speaker for passage in passages])
        names = [passage.heading if passage.speaker in _SPEECH else "" for passage in passages]
        tells = np.array(list(map(_tells, pieces)))
        nearby = np.pad(has, ((0, 1), (0, 0)))[self._beside[:3]].any(axis=0) | has
        in_session = np.zeros((self._sessions.max() + 1, has.shape[1]), bool)
        np.logical_or.at(in_session, self._sessions, has)
        # Among candidates that are all on one subject, its words tell nothing apart.
        distinct = np.log((len(has) + 1) / has.sum(axis=0).clip(1, None)) ** 2
        of_passages = {
            "passage words": self._share(has),
            "distinct words": has @ distinct / (distinct.sum() + 1e-9),
            "word starts": self._share(self._has_starts()),
            "phrases": self._phrases(),
            "words nearby": self._share(nearby),
            "session words": self._share(in_session[self._sessions]),
            "identifier": self._identifiers(),
            "reply": (speakers == "assistant") & np.array([not name for name in names]),
            "tool": np.isin(speakers, _OUTPUT),
            "written down": ~np.isin(speakers, _SPEECH + _OUTPUT),
            "speaker": np.array([bool(n) * (2 * (n in words.speakers) - 1) for n in names])
            * (len(words.speakers) == 1),
            "opening": np.array([(passage.place or np.inf) ** -0.5 for passage in passages]),
            "superseded": self._superseded(),
            **self._in_time(),
        }
        return {name: values[own] for name, values in of_passages.items()} | {
            "words": (self._piece_has @ words.of_parts.T).max(axis=1),
            "telling": tells.clip(0, None),
            "small talk": (-tells).clip(0, None),
            "personal": tells.clip(0, None) * max(one.personal for one in self._query.labels),
            "personal request": max(one.personal for one in self._query.labels),
            "own earlier words": of_passages["reply"][own]
            * max(one.recollects for one in self._query.labels),
            "rule": np.array([piece.score for piece in pieces]),
            "change": np.array([piece.kind == "change" for piece in pieces]),
            "question": self._asks,
            "length": np.log(np.array([len(p.text.encode()) for p in pieces]).clip(10, 200) / 10)
            / 3,
            "repeats": self._repeats,
            "vault size": math.log(self._size + 1) / 8,
        }

    def _in_context(self, match: Scores) -> dict[str, ArrayLike]:
        """How well the pieces around each match, and how well the best of all does."""
        own, count = self._own, len(self._passages)
        # The last place stands for a neighbour that was not loaded.
        best, asked = np.zeros((2, count + 1))
        np.maximum.at(best, own, match * ~self._asks)
        np.maximum.at(asked, own, match * self._asks)
        either = np.maximum(best, asked)[:-1]
        # For each passage: the best, and the second best, of its session.
        first, second = np.zeros((2, self._sessions.max() + 1))
        np.maximum.at(first, self._sessions, either)
        is_first = either == first[self._sessions]
        np.maximum.at(second, self._sessions, either * ~is_first)
        # A request on two subjects has a best match for each, however good those of the first are.
        holders = np.where(self._piece_has, match[:, None] + 1e-6, 0)
        is_best = (holders == holders.max(axis=0)) & self._piece_has
        return {
            "best for a word": self._share(is_best),
            "nearby": best[self._beside].max(axis=0)[own],
            "question before": asked[self._beside[0]][own],
            "session": np.where(is_first, second[self._sessions], first[self._sessions])[own],
            "best match": best.max(),
            # Among routine reports that match, the one that is worded otherwise has the news.
            "exception": match * (self._repeats == 0) * (match * self._repeats).max(),
            "rivals": np.sort(either)[-_RIVALS:].sum() / _RIVALS,
        }

    def _against_the_best(
        self, vectors: Array, closeness: Scores, match: Scores, spread: float
    ) -> dict[str, ArrayLike]:
        """Compares each piece with those that match best, since what they share decides nothing.

        `distinct meaning` is the closeness that a ridge regression on them leaves unexplained.
        `commonplace` is how close a piece is to the nearest of them in other passages.
        """
        best = highest(match, _COMPARED)
        alike = vectors @ vectors[best].T
        ridge = _RIDGE * np.eye(len(best), dtype=np.float32)
        weights = np.linalg.solve(alike[best] + ridge, closeness[best])
        elsewhere = np.sort(alike * (self._own[:, None] != self._own[best]))
        return {
            "distinct meaning": closeness - alike @ weights,
            "commonplace": elsewhere[:, -_FIRST_HITS:].sum(axis=1) / _FIRST_HITS / spread,
        }

    def _leads(self, match: Scores) -> NDArray[np.intp]:
        """For each piece, the row of the one that matches best in its session."""
        sessions, order = self._sessions[self._own], np.argsort(match)
        best = np.zeros(sessions.max() + 1, np.intp)
        best[sessions[order]] = order
        return np.asarray(best[sessions])

    @cached_property
    def _repeats(self) -> Scores:
        """For each piece, a measure of how many differ from it only in their numbers."""
        counts = Counter(shapes := [shape_of(piece.text) for piece in self._pieces])
        return np.log([counts[shape] for shape in shapes]) / 3

    @cached_property
    def _asks(self) -> NDArray[np.bool_]:
        return np.array([is_question(piece.text) for piece in self._pieces])

    @cached_property
    def _passage_has(self) -> NDArray[np.bool_]:
        """For each passage, whether it has each of the query's terms."""
        wanted = [f" {term} " for term in self._words.terms]
        found = [[term in passage.terms for term in wanted] for passage in self._passages]
        return np.array(found, bool).reshape(len(found), len(wanted))

    def _has_starts(self) -> NDArray[np.bool_]:
        """Says which passages have the start of each term, since most languages have no stemmer."""
        wanted = [f" {term[:_START]}" + " " * (len(term) < _START) for term in self._words.terms]
        found = [[term in passage.terms for term in wanted] for passage in self._passages]
        return np.array(found, bool).reshape(len(found), len(wanted))

    @cached_property
    def _piece_has(self) -> NDArray[np.bool_]:
        has: NDArray[np.bool_] = self._passage_has[self._own]
        for n in np.flatnonzero(has.any(axis=1)).tolist():
            if len((piece := self._pieces[n]).text) < len(piece.passage.text):
                own = terms_in(piece.text)
                has[n] = [term in own for term in self._words.terms]
        return has

    @cached_property
    def _beside(self) -> NDArray[np.intp]:
        """For each passage, the rows of those one and two before it and after it, or -1."""
        places = {(p.stream or 0, p.place): n for n, p in enumerate(self._passages) if p.stream}
        return np.array(
            [
                [places.get((p.stream or 0, (p.place or 0) + offset), -1) for p in self._passages]
                for offset in (-1, -2, 1, 2)
            ]
        )

    @cached_property
    def _sessions(self) -> NDArray[np.intp]:
        """For each passage, a number for its session. A crystal is one by itself."""
        return np.unique([p.stream or -p.source for p in self._passages], return_inverse=True)[1]

    def _share(self, has: NDArray[np.bool_]) -> Scores:
        """The share of the query's terms, each weighted by its rarity."""
        return np.asarray(has @ self._words.rarities / (self._words.rarities.sum() + 1e-9))

    def _phrases(self) -> Scores:
        """For each passage, the share of the query's terms that it has in the same order."""
        found, terms = np.zeros(len(self._passages)), self._words.terms
        for n in np.flatnonzero(self._passage_has.sum(axis=1) > 1).tolist():
            found[n] = sum(f" {a} {b} " in self._passages[n].terms for a, b in pairwise(terms))
        return found / max(len(terms), 1)

    def _identifiers(self) -> Scores:
        """For each passage, the share of the query's identifiers that it has letter for letter."""
        found, literals = np.zeros(len(self._passages)), self._words.literals
        for literal in literals:
            pattern = re.compile(rf"(?<!\w){re.escape(literal)}(?!\w)", re.IGNORECASE | re.ASCII)
            for n in np.flatnonzero(self._passage_has.any(axis=1)):
                found[n] += bool(
                    pattern.search(f"{self._passages[n].heading} {self._passages[n].text}")
                )
        return found / max(len(literals), 1)

    def _in_time(self) -> dict[str, Scores]:
        times, period = np.array([passage.time for passage in self._passages]), self._query.period
        then = period.closeness(times) if period else np.zeros(len(times))
        is_timed = np.array([bool(period and passage.stream) for passage in self._passages])
        return {"date": then, "other time": (1 - then) * is_timed}

    def _superseded(self) -> Scores:
        """For each crystal, whether a newer one says nearly the same, and matches no worse."""
        found = np.array([passage.is_old_version for passage in self._passages], float)
        share = self._share(self._passage_has) * [bool(p.version) for p in self._passages]
        rows = sorted(n for n in highest(share, 2 * _FIRST_HITS).tolist() if share[n])
        sets = {n: set(self._passages[n].terms.split()) for n in rows}
        for old, new in combinations(sorted(rows, key=lambda n: self._passages[n].id), 2):
            is_alike = 5 * len(sets[old] & sets[new]) >= 3 * len(sets[old] | sets[new])
            is_other = self._passages[old].source != self._passages[new].source
            found[old] = found[old] or (is_alike and is_other and share[new] >= share[old])
        return found


def _tells(piece: Piece) -> float:
    """What somebody wrote down on purpose counts as telling, and a tool's output as neither."""
    if piece.kind or piece.passage.speaker in _SPEECH:
        return labels.tells(piece.text[:300], piece.tells)
    return float(piece.passage.speaker not in _OUTPUT)


def _vectors(some: list[Piece] | list[Passage], meaning: Meaning) -> Array:
    return stack([one.vector or bytes(len(meaning.centre)) for one in some])
