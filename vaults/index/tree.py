"""A vault's topic tree. Its leaves hold passages, and each node knows its mean direction."""

import io
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from vaults.index.vectors import Array, unit

ROOT = 0
LEAF_SIZE = 16

_LONGEST_RUN = 4  # The mean of a longer run of passages would stand for none of them.

Ids = NDArray[np.int64]


def runs(episodes: Sequence[int]) -> list[range]:
    """The rows that stay together in a leaf: an episode's, or a few of a long episode's."""
    found, start = [], 0
    for _, rows in groupby(episodes):
        end = start + len(list(rows))
        found += [range(n, min(n + _LONGEST_RUN, end)) for n in range(start, end, _LONGEST_RUN)]
        start = end
    return found


class Placement(NamedTuple):
    """Where a passage went after the tree was built. A leaf that is not there yet is new."""

    passage: int
    leaf: int
    parent: int


class Tree:
    """Nodes are numbered from the root, so a parent's number is below its children's."""

    def __init__(self, parents: Sequence[int], sums: Array, leaf_of: dict[int, int]) -> None:
        self.parents = list(parents)
        self.leaf_of = leaf_of
        self.built_from = len(leaf_of)
        self.children: list[list[int]] = [[] for _ in parents]
        self.passages: list[list[int]] = [[] for _ in parents]
        for node, parent in enumerate(parents[1:], start=1):
            self.children[parent].append(node)
        for passage, leaf in leaf_of.items():
            self.passages[leaf].append(passage)
        self.sizes = self._totals([len(held) for held in self.passages])
        self._sums = sums
        self._directions = unit(sums)

    @classmethod
    def empty(cls) -> Self:
        return cls([ROOT], np.zeros((1, 0), np.float32), {})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            leaf_of = dict(zip(arrays["passages"].tolist(), arrays["leaves"].tolist(), strict=True))
            return cls(arrays["parents"].tolist(), arrays["sums"], leaf_of)

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        passages, leaves = np.array(list(self.leaf_of.items()), np.int64).reshape(-1, 2).T
        sums = self._sums[: len(self.parents)]
        np.savez(file, parents=self.parents, sums=sums, passages=passages, leaves=leaves)
        return file.getvalue()

    @property
    def added(self) -> int:
        """How many passages have been inserted since the tree was built."""
        return self.sizes[ROOT] - self.built_from

    def similarity(self, nodes: list[int], vector: Array) -> Array:
        self._make_room(len(vector))
        return self._directions[nodes] @ vector

    def tightness(self, nodes: list[int]) -> Array:
        """1 if all of a node's passages point one way, and 0 if they have nothing in common."""
        return np.asarray(
            np.linalg.norm(self._sums[nodes], axis=1) / [self.sizes[n] for n in nodes]
        )

    def lineage(self, node: int) -> Iterator[int]:
        """The node and its ancestors, without the root."""
        while node != ROOT:
            yield node
            node = self.parents[node]

    def sizes_among(self, passages: set[int]) -> list[int]:
        """How many of these passages each node has beneath it."""
        leaves = [self.leaf_of[passage] for passage in passages if passage in self.leaf_of]
        return self._totals(
            np.bincount(np.array(leaves, int), minlength=len(self.parents)).tolist()
        )

    def insert(self, placement: Placement, vector: Array | None) -> None:
        """`vector` is None for a passage that has expired since."""
        passage, leaf, parent = placement
        if leaf == len(self.parents):
            self._grow(parent)
        nodes = [*self.lineage(leaf), ROOT]
        for node in nodes:
            self.sizes[node] += 1
        self.passages[leaf].append(passage)
        self.leaf_of[passage] = leaf
        if vector is not None:
            self._make_room(len(vector))
            self._sums[nodes] += vector
            self._directions[nodes] = unit(self._sums[nodes])

    def _grow(self, parent: int) -> None:
        self.parents.append(parent)
        self.children.append([])
        self.passages.append([])
        self.sizes.append(0)
        self._make_room(self._sums.shape[1])
        self.children[parent].append(len(self.parents) - 1)

    def _make_room(self, width: int) -> None:
        rows, columns = self._sums.shape
        if rows < len(self.parents) or columns < width:
            padding = ((0, len(self.parents) // 4 + 1), (0, width - columns))
            self._sums, self._directions = (
                np.pad(self._sums, padding),
                np.pad(self._directions, padding),
            )

    def _totals(self, counts: list[int]) -> list[int]:
        for node in range(len(counts) - 1, ROOT, -1):
            counts[self.parents[node]] += counts[node]
        return counts
