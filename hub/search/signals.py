"""What makes a passage a good answer. A score is the weighted sum of these signals."""

import numpy as np

from hub import fitted
from hub.search.candidates import Candidates, Scores
from hub.text.periods import ASKS_WHEN, TELLS_WHEN

_SHORT, _LONG = 8, 60  # Terms in a passage that says next to nothing, and in a full one.


def own_match(candidates: Candidates) -> Scores:
    """How well each passage matches, taken alone."""
    return candidates.meaning + fitted.OWN_MATCH_WORDS * candidates.bm25


def crystal_signals(candidates: Candidates) -> dict[str, Scores]:
    """Crystals are written to stand alone, so nothing around them counts."""
    signals = {
        "meaning": candidates.meaning,
        "words": candidates.coverage,
        "identifier": candidates.exactness,
        "substance": _substance(candidates),
    }
    return {name: fitted.CRYSTAL_WEIGHTS[name] * values for name, values in signals.items()}


def word_signals(candidates: Candidates) -> dict[str, Scores]:
    return {"words": 0.5 * candidates.bm25, "identifier": 0.5 * candidates.exactness}


def signals(candidates: Candidates) -> dict[str, Scores]:
    query, passages = candidates.query, candidates.passages
    match = np.maximum(own_match(candidates), 0)
    before, two_before, after = (candidates.beside(offset) for offset in (-1, -2, 1))
    # Index -1, for a passage with no such neighbour, reads these rows of zeros.
    match_at = np.append(match, 0)
    terms_at = np.pad(candidates.counts > 0, ((0, 1), (0, 0)))
    asks_at = np.array(["?" in passage.text for passage in passages] + [False])
    is_crystal = np.array([passage.kind == "crystal" for passage in passages])
    tells, asks = candidates.best_sentences
    tells_at = np.append(tells, 0)
    around = (before, two_before, after, candidates.beside(2))
    found = {
        "sentence": tells,
        "sentence nearby": np.max([tells_at[index] for index in around], axis=0),
        "asked before": np.append(asks, 0)[before],
        "session's sentence": _best_of_stream(candidates, tells),
        # A conversation says at its start what it is about.
        "opening": candidates.is_spoken / np.sqrt([passage.place or 1 for passage in passages]),
        "words": candidates.bm25,
        "all words": candidates.coverage > 0.999,
        "identifier": candidates.exactness,
        "meaning": candidates.meaning,
        "words nearby": candidates.share_of(
            terms_at[:-1] | terms_at[before] | terms_at[two_before] | terms_at[after]
        ),
        "question before": match_at[before] * asks_at[before],
        "neighbours": match_at[two_before] + match_at[after],
        "session": _best_of_stream(candidates, match),
        "substance": np.where(is_crystal, 1, _substance(candidates)),
    }
    if len(query.speakers) == 1:
        found["speaker"] = np.array([p.heading in query.speakers for p in passages]) | is_crystal
    if query.period:
        found["date"] = query.period.closeness(np.array([passage.time for passage in passages]))
    if ASKS_WHEN.match(query.text):
        found["tells when"] = np.array([bool(TELLS_WHEN.search(p.text.lower())) for p in passages])
    return {name: fitted.SIGNAL_WEIGHTS[name] * values for name, values in found.items()}


def _substance(candidates: Candidates) -> Scores:
    lengths = np.clip(candidates.lengths, _SHORT, _LONG)
    return np.asarray(np.log(lengths / _SHORT) / np.log(_LONG / _SHORT))


def _best_of_stream(candidates: Candidates, match: Scores) -> Scores:
    groups = [passage.stream or -passage.source for passage in candidates.passages]
    _, group = np.unique(groups, return_inverse=True)
    best = np.zeros(group.max() + 1)
    np.maximum.at(best, group, match)
    return best[group]
