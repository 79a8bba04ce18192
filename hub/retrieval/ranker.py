"""Gives each candidate the probability that it bears on the request, and says why.

`training/` fits one set of weights for candidates with vectors, and one for those without.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from hub.network import networks
from hub.retrieval.features import Features, Meaning
from vaults.crystals import Crystal
from vaults.index.pieces import Passage, Piece
from vaults.index.vectors import Array, stack

Use = Literal["asked", "rule", "companion", "aside", "recall", "nudge"]
"""Each has a threshold. Once something has earned a note, a companion is shown with it if the user
said it, and an aside if anyone else did."""


@dataclass(frozen=True)
class Match:
    """One crystal or event, by its best piece."""

    passage: Passage
    score: float
    explain: Callable[[], dict[str, float]]
    """Gives the parts of the score, by name."""
    pieces: list[tuple[float, Piece]]
    """All of its pieces that were scored, the best first."""
    thresholds: Mapping[str, float]
    crystal: Crystal | None = None
    """The current version, whichever version matched."""
    owner: str | None = None
    """The vault that it is in, if that is not the searcher's own."""

    def reaches(self, use: Use) -> bool:
        return self.score >= self.thresholds[use]

    @property
    def reason(self) -> str:
        parts = self.explain()
        first, second, *_ = [*sorted(parts, key=lambda name: -parts[name]), "base"]
        return f"it is {self.score:.0%} likely to bear on the request, by “{first}” and “{second}”"


def ranked(pieces: list[Piece], features: Features, meaning: Meaning | None) -> list[Match]:
    """A match for each crystal and event, the best first. Of equal ones, the newer goes first."""
    has_vector = np.array([bool(meaning and piece.vector) for piece in pieces])
    scores, used = np.zeros(len(pieces)), {}
    for by_meaning in set(has_vector.tolist()):
        ranker = networks()["meaning" if by_meaning else "words"]
        named = features.by_meaning(meaning) if by_meaning and meaning else features.by_words()
        used[by_meaning] = ranker, (table := ranker.table(named, len(pieces)))
        np.copyto(scores, ranker.probabilities(table), where=has_vector == by_meaning)
    matches: dict[tuple[str, int], Match] = {}
    order = np.lexsort(np.array([[-piece.passage.id for piece in pieces], -scores]))
    for n, score in zip(order.tolist(), scores[order].tolist(), strict=True):
        passage = pieces[n].passage
        if (key := (passage.kind, passage.source)) not in matches:
            ranker, table = used[has_vector[n]]
            explain = partial(ranker.explanation, table[n])
            matches[key] = Match(passage, score, explain, [], ranker.thresholds)
        matches[key].pieces.append((score, pieces[n]))
    return list(matches.values())


def by_cosine(passages: list[Passage], asked: Array) -> list[Match]:
    """Ranks crystals and events by their closest passage alone, without the ranker."""
    if not (passages := [passage for passage in passages if passage.vector]):
        return []
    cosines = (
        (stack([passage.vector or b"" for passage in passages]) @ asked.T).max(axis=1).tolist()
    )
    matches: dict[tuple[str, int], Match] = {}
    for cosine, one in sorted(zip(cosines, passages, strict=True), key=lambda p: (-p[0], -p[1].id)):
        match = Match(one, cosine, {"meaning": cosine}.copy, [], {})
        matches.setdefault((one.kind, one.source), match)
    return list(matches.values())
