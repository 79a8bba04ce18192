"""Searches for the parts of a query apart, so that its strongest subject hides no other."""

import re
from collections.abc import Callable
from dataclasses import replace

from hub import fitted
from hub.search.ranking import Match, similarity
from hub.text import sentences
from vaults.index.terms import content_terms
from vaults.index.vectors import Array, stack

_CLAUSE_END = re.compile(r";\s|[\n；]|,? (?:and|also|plus|then|as well as|и|а также|а ещё) ", re.I)
_MAX_PARTS = 3
_MIN_TERMS = 2
_JUST_BELOW = 0.001


def with_subqueries(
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
        if not lead or lead.closeness < fitted.SUBQUERY_CLOSE:
            continue
        if all(similarity(lead, other) < fitted.SUBQUERY_UNRELATED for other in leaders):
            leaders.append(lead)
            lift = matches[0].score - lead.score - _JUST_BELOW
            for match in (match for match in found if match.closeness >= fitted.SUBQUERY_CLOSE):
                lifted = replace(match, signals=match.signals | {"other thread": lift})
                merged[match.key] = max(
                    merged.get(match.key, lifted), lifted, key=lambda m: m.score
                )
    return sorted(merged.values(), key=lambda match: -match.score)


def _is_about(match: Match, vector: Array | None) -> bool:
    if vector is None or not match.passage.vector:
        return False
    return float(stack([match.passage.vector])[0] @ vector) >= fitted.SUBQUERY_UNRELATED


def _unserved(text: str, matches: list[Match]) -> list[str]:
    """The clauses of which the best match has hardly a word. Without clauses, the other words."""
    served = matches[0].terms
    pieces = (piece for sentence in sentences.split(text) for piece in _CLAUSE_END.split(sentence))
    clauses = [c for c in pieces if len(content_terms(c)) >= _MIN_TERMS]
    if len(clauses) > 1:
        shares = {c: len(served.intersection(t := content_terms(c))) / len(t) for c in clauses}
        return [clause for clause, share in shares.items() if share < 0.5][-_MAX_PARTS:]
    wanted = set(content_terms(text))
    missed = wanted - served
    # A keyword list has two subjects if another match has all that the best lacks, and only that.
    rest = (match for match in matches if match.terms & wanted == missed)
    others = (similarity(match, matches[0]) < fitted.SUBQUERY_UNRELATED for match in rest)
    if min(len(missed), len(wanted - missed)) >= _MIN_TERMS and any(others):
        return [" ".join(word for word in text.split() if missed.intersection(content_terms(word)))]
    return []
