"""Links a statement at once, by its words and its place, to earlier ones on its subject.

Once it has its vector, `changes.py` has the last say.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from hub import fitted
from hub.memory import labels
from hub.memory.labels import RULE_KINDS, shipped
from hub.memory.statements.subjects import subject_of
from hub.text.sentences import is_question, shape_of
from vaults.statements import Link, Statement

RECENT = 12
"""The statements before it in its session, among which a correction finds what it corrects."""

_MAX_LINKS = 6
_CORRECTED = 3
# A number that stands for itself, and is no part of a name or a path.
_FIGURE = re.compile(r"(?<![A-Za-z\d/_:.,-])\d+(?:[.,:-]\d+)*%?(?![A-Za-z\d/_%-]|[.,:]\d)")


def is_change(statement: Statement) -> bool:
    return statement.kind in ("change", "release")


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
        least += _for_distance(*pair)
        size = min(len(subject_of(one.text)) for one in pair)
        if shared[old.number] >= max(least, share * size):
            scored.append((shared[old.number], pair))
    best = max((weight for weight, _ in scored), default=0)
    return _best([one for one in scored if one[0] >= best / 2])


def by_figures(new: Statement, recent: Sequence[Statement]) -> list[Link]:
    """Links what repeats a recent figure beside another, in any language: "It's 350, not 320".

    A single digit recurs by chance, and so do the figures of a routine report.
    """
    if len(own := set(_FIGURE.findall(new.text))) < 2:
        return []
    links = []
    for old in (old for old in recent if shape_of(old.text) != shape_of(new.text)):
        repeated = own.intersection(_FIGURE.findall(old.text))
        if repeated < own and any(len(one) > 1 for one in repeated) and _in_order(old, new):
            links.append(Link(old.number, new.number, _may_change(old, new), "words"))
    return links[-_CORRECTED:]


def by_sequence(
    new: Statement, recent: Sequence[Statement], holds: Sequence[Statement], *, is_linked: bool
) -> Iterator[Link]:
    """Links what shares no word: "No, make it 3", or "Go ahead" after "Not yet"."""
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


def _in_order(a: Statement, b: Statement) -> tuple[Statement, Statement] | None:
    """Orders a pair by time. Gives None if the later cannot bear on the earlier."""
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


def _for_distance(earlier: Statement, later: Statement) -> float:
    if earlier.stream == later.stream:
        return 0
    return fitted.ACROSS_SESSIONS["rule" if earlier.kind in RULE_KINDS else "remark"]


def _best(scored: list[tuple[float, tuple[Statement, Statement]]]) -> list[Link]:
    """Rules come first, since one that lacks its change is a false order."""
    scored.sort(key=lambda one: (one[1][0].kind in RULE_KINDS, one[0], one[1][0].number))
    pairs = (pair for _, pair in scored[-_MAX_LINKS:])
    return [Link(a.number, b.number, _may_change(a, b), "words") for a, b in pairs]


def _may_change(earlier: Statement, later: Statement) -> bool:
    """On a rule's own subject, a hint is enough."""
    if earlier.kind in RULE_KINDS and labels.by_words(later.text).remark < fitted.MERE_MENTION:
        return True
    return _relation(earlier, later) == "change"
