"""Finds where a host's history lies within the stored one. Both are lists of digests."""

from collections.abc import Iterator
from typing import NamedTuple

_LONGEST_KEPT_HEAD = 4


class Alignment(NamedTuple):
    """Where a host's history lies within the stored one."""

    matched: int
    """How many of the host's messages are accounted for."""
    position: int
    """The stored position that they reach."""
    resumed: int = 0
    """The stored position after which the host's history goes on, if it has a gap."""
    stand_in: int | None = None
    """The index of a message that the host put in the place of what it dropped."""


def align(stored: list[str], sent: list[str], resumed_before: int) -> Alignment:
    """`resumed_before` is the last request's `resumed`. A gap does not shrink, unless it closes."""
    prefix = common(stored, sent)
    whole = Alignment(prefix, prefix)
    if prefix == len(stored):
        return whole
    gapped = list(_with_a_gap(stored, sent, prefix, resumed_before))
    # Routine messages, such as heartbeats, can make a slid window look like the very start.
    still_sliding = gapped and prefix <= resumed_before
    return max(gapped if still_sliding else [whole, *gapped], key=lambda found: found.matched)


def common(a: list[str], b: list[str]) -> int:
    if a == b[: len(a)]:
        return len(a)
    pairs = enumerate(zip(a, b, strict=False))
    return next((n for n, (x, y) in pairs if x != y), min(len(a), len(b)))


def _with_a_gap(
    stored: list[str], sent: list[str], prefix: int, resumed_before: int
) -> Iterator[Alignment]:
    """Aligns a history that lacks old messages. It may have the first few, or a summary."""
    letters = {digest: chr(n) for n, digest in enumerate(dict.fromkeys(stored), start=1)}
    haystack = "".join(map(letters.__getitem__, stored))
    spelled = "".join(letters.get(digest, "\0") for digest in sent)
    heads = range(min(prefix, _LONGEST_KEPT_HEAD) + 1)
    for kept, added in [*((kept, 0) for kept in heads), *((kept, 1) for kept in heads[prefix:])]:
        # A summary stands for several messages. One for one, it would be an edit.
        earliest = max(kept + 1 + added, resumed_before)
        run, start = _longest_run(haystack[earliest:], spelled[kept + added :])
        at_the_end = earliest + start + run == len(stored)
        # One message alone, such as "ok", matches by chance.
        sure = run > 1 and (at_the_end or resumed_before or not (kept or added))
        if sure or (run and at_the_end and not (kept or added)):
            resumed = earliest + start
            yield Alignment(kept + added + run, resumed + run, resumed, kept if added else None)


def _longest_run(haystack: str, needle: str) -> tuple[int, int]:
    """The length of the longest start of `needle` in `haystack`, and where it last begins."""
    low, high = 0, len(needle)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if needle[:middle] in haystack else (low, middle - 1)
    return low, haystack.rfind(needle[:low])
