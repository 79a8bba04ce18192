"""A request may touch several unrelated things. The strongest must not crowd out the rest."""

import re
from collections.abc import Callable
from dataclasses import replace

from vaults.search.ranking import Match, similarity
from vaults.search.terms import content_terms
from vaults.search.vectors import Array, stack

_CLAUSE_END = re.compile(
    r"[.!?;]\s+|[\n。！？；]|,? (?:and|also|plus|then|as well as|и|а также|а ещё) ", re.IGNORECASE
)
_MOST_THREADS = 3
_LEAST_TERMS = 2
_CLOSE = 0.4
_UNRELATED = 0.3
_JUST_BELOW = 0.001


def with_other_threads(
    text: str,
    matches: list[Match],
    embed: Callable[[str], Array | None],
    search: Callable[[str], list[Match]],
) -> list[Match]:
    """Lifts the best matches of each part of `text` that the best match has nothing to do with."""
    if not matches:
        return matches
    leaders, merged = matches[:1], {match.key: match for match in matches}
    for part in _unserved(text, matches):
        if _is_about(matches[0], embed(part)):
            continue
        found = search(part)
        lead = found[0] if found else None
        if (
            lead
            and lead.closeness >= _CLOSE
            and all(similarity(lead, other) < _UNRELATED for other in leaders)
        ):
            leaders.append(lead)
            lift = matches[0].score - lead.score - _JUST_BELOW
            for match in found:
                known = merged.get(match.key)
                if match.closeness >= _CLOSE and (
                    known is None or known.score < match.score + lift
                ):
                    merged[match.key] = replace(
                        match, signals={**match.signals, "other thread": lift}
                    )
    return sorted(merged.values(), key=lambda match: -match.score)


def _is_about(match: Match, vector: Array | None) -> bool:
    if vector is None or not match.passage.vector:
        return False
    return float(stack([match.passage.vector])[0] @ vector) >= _UNRELATED


def _unserved(text: str, matches: list[Match]) -> list[str]:
    """The clauses of which the best match has hardly a word. Without clauses, the other words."""
    served = matches[0].terms
    clauses = [c for c in _CLAUSE_END.split(text) if len(content_terms(c)) >= _LEAST_TERMS]
    if len(clauses) > 1:
        shares = {c: len(served.intersection(t := content_terms(c))) / len(t) for c in clauses}
        return [clause for clause, share in shares.items() if share < 0.5][-_MOST_THREADS:]
    wanted = set(content_terms(text))
    missed = wanted - served
    # A keyword list has two subjects if another match has all that the best lacks, and only that.
    others = (
        m for m in matches if m.terms & wanted == missed and similarity(m, matches[0]) < _UNRELATED
    )
    if min(len(missed), len(wanted - missed)) >= _LEAST_TERMS and any(others):
        return [" ".join(word for word in text.split() if missed.intersection(content_terms(word)))]
    return []
