"""Walks down many branches of a tree at once, and keeps the most promising at each level."""

import math
from bisect import bisect_left
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hub import fitted
from vaults.index.tree import LEAF_SIZE, ROOT, Tree
from vaults.index.vectors import Array


class Reached(NamedTuple):
    """Where a beam ended."""

    leaves: list[int]
    """The most promising first."""
    scored: int
    """How many nodes were compared with the query."""


def budget_for(size: int, wanted: int = 0) -> int:
    """How many passages a search compares with the query. A small vault is searched whole."""
    return max(fitted.BEAM_MIN_BUDGET, int(fitted.BEAM_GROWTH * math.sqrt(size)), 4 * wanted)


def descend(tree: Tree, vector: Array, budget: int, sizes: list[int] | None = None) -> Reached:
    """The leaves that hold about `budget` passages nearest to `vector`.

    `sizes` counts only what a filter admits, so that no branch is kept for what it then hides.
    """
    sizes = tree.sizes if sizes is None else sizes
    beam: dict[int, float] = {ROOT: 0}
    scored = 0
    while branches := [node for node in beam if tree.children[node]]:
        opened = [child for node in branches for child in tree.children[node] if sizes[child]]
        beam = {node: score for node, score in beam.items() if not tree.children[node]}
        beam |= zip(opened, _promise(tree, opened, vector).tolist(), strict=True)
        scored += len(opened)
        room = budget * fitted.BEAM_SLACK if any(tree.children[node] for node in beam) else budget
        ranked = sorted(beam, key=beam.__getitem__, reverse=True)
        kept = bisect_left(list(accumulate(sizes[node] for node in ranked)), room) + 1
        beam = {node: beam[node] for node in ranked[: max(kept, fitted.BEAM_MIN_WIDTH)]}
    return Reached([leaf for leaf in beam if leaf != ROOT], scored)


def _promise(tree: Tree, nodes: list[int], vector: Array) -> Array:
    """A loose node's best passage lies further beyond its centre than a tight one's."""
    looseness = 1 - tree.tightness(nodes)
    return np.asarray(tree.similarity(nodes, vector) + fitted.BEAM_SPREAD * looseness)


def place(tree: Tree, vector: Array) -> tuple[int, int]:
    """A leaf and its parent: the nearest if it has room, a new one beside it, or a new topic."""
    nearest, new = descend(tree, vector, 4 * LEAF_SIZE).leaves[:1], len(tree.parents)
    if not nearest or tree.similarity(nearest, vector)[0] < fitted.SAME_TOPIC:
        return new, ROOT
    (leaf,) = nearest
    return new if tree.sizes[leaf] >= 2 * LEAF_SIZE else leaf, tree.parents[leaf]
