"""Links a statement to earlier ones on its subject: by words at once, and by meaning later."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, islice

import numpy as np

from hub import fitted
from hub.memory.statements.classifier import RULE_KINDS, shipped
from hub.memory.statements.subjects import subject_of
from hub.text.corrections import CORRECTION
from hub.text.sentences import is_question
from vaults.statements import How, Link, Statement
from vaults.vault import Vault

RECENT = 12
"""The statements before it in its session, among which a correction finds what it corrects."""

_MAX_LINKS = 6
_CORRECTED = 3
_LEAST_COSINE = min(fitted.LINK_BY_MEANING.values()) + fitted.ACROSS_SESSIONS["changed remark"][1]
_BATCH, _HORIZON = 512, 5000  # Statements compared in one step, and with how many before them.


def is_change(statement: Statement) -> bool:
    is_marked = CORRECTION.search(statement.text) and not is_question(statement.text)
    return statement.kind in ("change", "release") or bool(is_marked)


def by_words(
    new: Statement, having: Mapping[str, Sequence[int]], known: Mapping[int, Statement]
) -> list[Link]:
    """`having` gives, for each term of `new`, the numbers of other statements with it."""
    shared: dict[int, float] = defaultdict(float)
    for term, numbers in having.items():
        remarks = sum(number in known and known[number].kind == "none" for number in numbers)
        is_rare = len(numbers) <= fitted.RARE and term not in shipped().common
        for number in numbers:
            shared[number] += 1 if is_rare else 0.25 if remarks >= fitted.ROUTINE_TERM else 0.5
    scored = []
    for old in (known[number] for number in shared if number in known):
        if not (pair := _in_order(old, new)):
            continue
        least, share = fitted.LINK_BY_WORDS[_relation(*pair)]
        least += _for_distance(*pair)[0]
        size = min(len(subject_of(one.text)) for one in pair)
        if shared[old.number] >= max(least, share * size):
            scored.append((shared[old.number], pair))
    best = max((weight for weight, _ in scored), default=0)
    return _best([one for one in scored if one[0] >= best / 2], "words")


def by_sequence(
    new: Statement, recent: Sequence[Statement], holds: Sequence[Statement], *, is_linked: bool
) -> Iterator[Link]:
    """For what needs no word in common: "No, make it 3", or "Go ahead" after "Not yet"."""
    earlier = [old for old in recent if not is_question(old.text) and subject_of(old.text)]
    before: Sequence[Statement] = []
    if new.kind == "release":
        before = holds
    elif is_change(new) and not is_linked and earlier:
        _, last_message = next(groupby(reversed(earlier), key=lambda old: old.event))
        before = list(last_message)[: 1 if earlier[-1].event == new.event else _CORRECTED]
    # A change often says in one sentence what goes, and in the next what comes.
    last = recent[-1] if recent and recent[-1].event == new.event else None
    if last and last.kind != "release" and is_change(last) and not is_question(new.text):
        before = [*before, last]
    return (Link(old.number, new.number, True, "sequence") for old in before)


def by_meaning(vault: Vault, understands: Callable[[str], bool]) -> bool:
    """Links a batch of those that have their vectors by now. Says whether there may be more."""
    if not (batch := vault.statements.uncompared(_BATCH)):
        return False
    links: list[Link] = []
    for passage, close in _closest_before(vault, list(batch)):
        found = vault.statements.of_passages([*close, passage])
        readable = {id: s for id, s in found.items() if understands(s.text) and subject_of(s.text)}
        if new := readable.pop(passage, None):
            links += _close_enough(new, {one: close[id] for id, one in readable.items()})
    with vault.db.transaction(durable=False):
        vault.statements.link(links)
        vault.statements.mark_compared(list(batch.values()))
    return len(batch) == _BATCH


def _closest_before(vault: Vault, passages: list[int]) -> Iterator[tuple[int, dict[int, float]]]:
    """For each statement's passage, the cosines of the same user's closest earlier ones."""
    ids, vectors = vault.matrices.of("statement")
    start = max(bisect_left(ids, min(passages)) - _HORIZON, 0)
    order, vectors = np.array(ids[start:], dtype=int), vectors[start:]
    if not len(rows := np.flatnonzero(np.isin(order, passages))):
        return
    cosines = vectors[rows] @ vectors.T
    is_close = (cosines >= _LEAST_COSINE) & (order < order[rows, None])
    users = vault.statements.users_of([*order[is_close.any(axis=0)].tolist(), *passages])
    for passage, own, close in zip(order[rows].tolist(), cosines, is_close, strict=True):
        ranked = np.flatnonzero(close)[np.argsort(-own[close])]
        same = (n for n in ranked if users.get(order[n]) == users.get(passage))
        if closest := {int(order[n]): float(own[n]) for n in islice(same, 2 * _MAX_LINKS)}:
            yield passage, closest


def _close_enough(new: Statement, cosines: dict[Statement, float]) -> list[Link]:
    scored = []
    for old, cosine in cosines.items():
        # One word, such as "Exactly", is like every other time that it was said.
        is_bare = len(subject_of(old.text) | subject_of(new.text)) < 2
        if not is_bare and (pair := _in_order(old, new)):
            least = fitted.LINK_BY_MEANING[_relation(*pair)] + _for_distance(*pair)[1]
            if cosine >= least:
                scored.append((cosine, pair))
    return _best(scored, "meaning")


def _in_order(a: Statement, b: Statement) -> tuple[Statement, Statement] | None:
    """None unless the later could bear on the earlier. A question settles nothing."""
    if a.project and b.project and a.project != b.project:
        return None
    earlier, later = (a, b) if a.precedes(b) else (b, a)
    is_apart = earlier.event != later.event or is_change(later)
    asks = any(is_question(one.text) and one.kind == "none" for one in (earlier, later))
    return (earlier, later) if is_apart and not asks and earlier.text != later.text else None


def _relation(earlier: Statement, later: Statement) -> str:
    if is_change(later) or earlier.kind == "hold":
        return "change"
    return "rule" if earlier.kind in RULE_KINDS or later.kind in RULE_KINDS else "remark"


def _for_distance(earlier: Statement, later: Statement) -> tuple[float, float]:
    if earlier.stream == later.stream:
        return 0, 0
    remark = "changed remark" if later.kind == "change" else "remark"
    return fitted.ACROSS_SESSIONS["rule" if earlier.kind in RULE_KINDS else remark]


def _best(scored: list[tuple[float, tuple[Statement, Statement]]], how: How) -> list[Link]:
    """Rules come first, since one that lacks its change is a false order."""
    scored.sort(key=lambda one: (one[1][0].kind in RULE_KINDS, one[0], one[1][0].number))
    pairs = (pair for _, pair in scored[-_MAX_LINKS:])
    return [Link(a.number, b.number, _may_change(a, b), how) for a, b in pairs]


def _may_change(earlier: Statement, later: Statement) -> bool:
    """On a rule's own subject, a hint is enough."""
    if earlier.kind in RULE_KINDS and shipped().chances(later.text)["none"] < fitted.MERE_MENTION:
        return True
    return _relation(earlier, later) == "change"
