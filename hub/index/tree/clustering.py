"""Builds a topic tree from the bottom up with AGNES, in time near linear in the vault.

AGNES alone is quadratic. So anything large is first split into parts by k-means, AGNES groups
within each part, and the groups' centres are grouped again in the same way, across the parts.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from hub import fitted
from vaults.index.tree import LEAF_SIZE, ROOT, Ids, Tree, runs
from vaults.index.vectors import Array, Batch, unit

FAN_OUT = 12

_LARGEST_PART = 2048
_PARTS, _SAMPLE, _ROUNDS = 8, 4096, 8
_JITTER = 1e-4  # Parts identical vectors, which would otherwise merge as one long chain.


def build(passages: Batch, episodes: Sequence[int]) -> Tree:
    """`episodes` has each passage's. Those of one episode stand next to each other."""
    if not passages.ids:
        return Tree.empty()
    together = runs(episodes)
    run_sums = np.add.reduceat(passages.vectors, [run.start for run in together])
    leaves = list(
        _groups(run_sums, np.array(list(map(len, together))), LEAF_SIZE, fitted.LEAF_UNRELATED)
    )

    # Until the end, nodes are numbered from the leaves up.
    sums = [run_sums[leaf].sum(axis=0) for leaf in leaves]
    parents: dict[int, int] = {}
    level = list(range(len(leaves)))
    while len(level) > FAN_OUT:
        groups = _groups(
            np.array([sums[node] for node in level]), np.ones(len(level), np.int64), FAN_OUT, -1
        )
        level = [_adopt([level[n] for n in group], sums, parents) for group in groups]
    sums.append(np.sum([sums[node] for node in level], axis=0))

    last = len(sums) - 1
    leaf_of = {
        passages.ids[row]: last - node
        for node, leaf in enumerate(leaves)
        for run in leaf
        for row in together[run]
    }
    from_the_root = [
        last - parents[node] if node in parents else ROOT for node in range(last, -1, -1)
    ]
    return Tree(from_the_root, np.array(sums[::-1]), leaf_of)


def _adopt(children: list[int], sums: list[Array], parents: dict[int, int]) -> int:
    """Gives the nodes a new parent. A node on its own moves up a level instead."""
    if len(children) == 1:
        return children[0]
    parents |= dict.fromkeys(children, len(sums))
    sums.append(np.sum([sums[child] for child in children], axis=0))
    return len(sums) - 1


def _groups(sums: Array, sizes: Ids, capacity: int, least_alike: float) -> Iterator[Ids]:
    """Rows that belong together, each group with sizes that add up to at most `capacity`."""
    random = np.random.default_rng(0)
    directions = unit(sums)
    for part in _parts(directions, np.arange(len(sums)), random):
        points = directions[part] + _JITTER * random.standard_normal(
            (len(part), sums.shape[1]), np.float32
        )
        for group in _agglomerate(points, sizes[part], capacity, least_alike):
            yield part[group]


def _parts(directions: Array, rows: Ids, random: np.random.Generator) -> Iterator[Ids]:
    if len(rows) <= _LARGEST_PART:
        yield rows
        return
    sample = directions[random.choice(rows, min(len(rows), _SAMPLE), replace=False)]
    centres = sample[: min(_PARTS, 2 * len(rows) // _LARGEST_PART)]
    for _ in range(_ROUNDS):
        nearest = np.argmax(sample @ centres.T, axis=1)
        centres = unit(np.eye(len(centres), dtype=np.float32)[nearest].T @ sample)
    chunks = np.array_split(rows, len(rows) // _SAMPLE + 1)
    nearest = np.concatenate([np.argmax(directions[chunk] @ centres.T, axis=1) for chunk in chunks])
    parts = [rows[nearest == n] for n in np.unique(nearest)]
    # Near-identical vectors do not separate, and any split of them is as good as another.
    for part in np.array_split(rows, 2) if max(map(len, parts)) > 0.95 * len(rows) else parts:
        yield from _parts(directions, part, random)


def _agglomerate(
    points: Array, sizes: Ids, capacity: int, least_alike: float
) -> Iterator[list[int]]:
    """The largest subtrees of Ward's dendrogram that fit, and whose halves are alike."""
    groups = {n: ([n], sizes[n], points[n]) for n in range(len(points))}
    if len(points) > 1:
        exact = points.astype(np.float64)
        lengths = (exact**2).sum(axis=1)
        squares = np.maximum(lengths[:, None] + lengths - 2 * exact @ exact.T, 0)
        merges = linkage(np.sqrt(squareform(squares, checks=False)), "ward")[:, :2].astype(int)
        for merged, (a, b) in enumerate(merges.tolist(), start=len(points)):
            if a in groups and b in groups:
                (left, m, u), (right, n, v) = groups[a], groups[b]
                if m + n <= capacity and u @ v >= least_alike * np.sqrt((u @ u) * (v @ v)):
                    del groups[a], groups[b]
                    groups[merged] = (left + right, m + n, u + v)
    return (rows for rows, _, _ in groups.values())
