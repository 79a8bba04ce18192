"""Fits what was found into a budget, and keeps repeats from crowding out the rest."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from hub import fitted
from hub.text.sentences import shape_of
from vaults.index.vectors import stack

T = TypeVar("T", bound=Hashable)


def pack(
    groups: Iterable[Iterable[T]], cost: Callable[[T], int], limit: int, taken: Iterable[T] = ()
) -> list[T]:
    """The items of the first groups, of each all or none, as far as `limit` goes.

    A group that does not fit is passed over. An item is paid for once, and not if it is `taken`.
    """
    known, chosen = set(taken), []
    for group in groups:
        new, left = [item for item in dict.fromkeys(group) if item not in known], limit
        if all((left := left - cost(item)) >= 0 for item in new):
            known.update(new)
            chosen += new
            limit = left
    return chosen


def families(texts: Sequence[str], vectors: Sequence[bytes | None]) -> list[int]:
    """For each text, the place of the first one that it nearly repeats, which may be its own."""
    by_shape: dict[str, int] = {}
    first = [by_shape.setdefault(shape_of(text), n) for n, text in enumerate(texts)]
    if rows := [n for n, vector in enumerate(vectors) if vector]:
        embedded = stack([vectors[n] or b"" for n in rows])
        earliest = np.argmax(embedded @ embedded.T > fitted.NEAR_REPEAT, axis=1)
        for n, other in zip(rows, earliest.tolist(), strict=True):
            first[n] = first[min(first[n], rows[other])]
    return first
