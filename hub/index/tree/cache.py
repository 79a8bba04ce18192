"""The trees that beam jobs have used lately, with the vectors of the leaves that they reached."""

import json
import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from hub.index.tree import beam
from hub.index.vector_index import VectorIndex
from hub.jobs.job import Job, NotPublished, Result
from hub.jobs.runners import Published, Runner
from vaults.errors import Unreadable
from vaults.index.tree import Placement, Tree
from vaults.index.tree_store import TreeStore
from vaults.index.vectors import Array, Batch
from vaults.text import to_json

_MAX_TREES = 256
_MAX_BYTES = 200 << 20


class TreeName(NamedTuple):
    """Names one state of one vault's tree."""

    collection: str
    version: str
    placed: int

    @property
    def keys(self) -> tuple[str, str]:
        """Where it is published: its last build, and the placements since."""
        collection, version, _ = self
        return f"{collection}:tree:{version}", f"{collection}:placements:{version}"


class BeamResult(NamedTuple):
    """What a beam found."""

    passages: list[int]
    scored: int
    """How many vectors it compared with the query."""


def run_on_tree(
    runner: Runner, job: Job[Any, Result], name: TreeName, store: TreeStore, timeout: float
) -> Result:
    """Runs a job that needs a tree, and publishes the tree if the job's runner lacks it."""
    built, since = name.keys
    # On a miss, first what is small and changes often is published, and then the rest.
    contents = {since: lambda: to_json(store.placements()).encode(), built: store.nodes}
    for key, content in contents.items():
        try:
            return runner.run(job, timeout)
        except NotPublished:
            runner.publish(key, content())
    return runner.run(job, timeout)


@dataclass
class _CachedTree:
    """One tree, and the vectors that were fetched for it."""

    version: str = ""
    tree: Tree = field(default_factory=Tree.empty)
    vectors: dict[int, Array] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)
    size: int = 0
    """The bytes of `vectors`."""


class TreeCache:
    """Keeps a bounded number of trees in memory, where their beam jobs run."""

    def __init__(self, index: VectorIndex, published: Published) -> None:
        self._index = index
        self._published = published
        self._trees: OrderedDict[str, _CachedTree] = OrderedDict()
        self._lock = threading.Lock()

    def search(
        self, name: TreeName, vector: Array, limit: int, among: set[int] | None
    ) -> BeamResult:
        cached = self._of(name.collection)
        with cached.lock:
            if cached.size > _MAX_BYTES:
                cached.vectors, cached.size = {}, 0
            tree = self._brought_up_to_date(name, cached)
            sizes = tree.sizes if among is None else tree.sizes_among(among)
            leaves, scored = beam.descend(tree, vector, beam.budget_for(sizes[0], limit), sizes)
            held = (id for leaf in leaves for id in tree.passages[leaf])
            reached = [id for id in held if among is None or id in among]
            self._fetch(name.collection, cached, reached)
            ids = [id for id in reached if id in cached.vectors]
            if len(ids) < len(reached) / 2:
                raise Unreadable("The vector index lacks most of the vault's vectors.")
            found = Batch(ids, np.array([cached.vectors[id] for id in ids]))
        return BeamResult(found.nearest(vector, limit), scored + len(ids))

    def follow(self, name: TreeName) -> None:
        if cached := self._trees.get(name.collection):
            with cached.lock:
                self._brought_up_to_date(name, cached)

    def _of(self, collection: str) -> _CachedTree:
        with self._lock:
            cached = self._trees.setdefault(collection, _CachedTree())
            self._trees.move_to_end(collection)
            held = sum(other.size for other in self._trees.values())
            while len(self._trees) > 1 and (len(self._trees) > _MAX_TREES or held > _MAX_BYTES):
                held -= self._trees.popitem(last=False)[1].size
            return cached

    def _brought_up_to_date(self, name: TreeName, cached: _CachedTree) -> Tree:
        (built, since), (_, version, placed) = name.keys, name
        if cached.version != version:
            cached.tree, cached.version = Tree.from_bytes(self._read(built)), version
        tree = cached.tree
        if tree.added < placed:
            placements = [Placement(*row) for row in json.loads(self._read(since))]
            if len(placements) < placed:
                raise NotPublished
            new = placements[tree.added :]
            self._fetch(name.collection, cached, [placement.passage for placement in new])
            for placement in new:
                tree.insert(placement, cached.vectors.get(placement.passage))
        return tree

    def _fetch(self, collection: str, cached: _CachedTree, ids: list[int]) -> None:
        if missing := [id for id in ids if id not in cached.vectors]:
            fetched = self._index.fetch(collection, missing)
            cached.vectors.update(zip(*fetched, strict=True))
            cached.size += fetched.vectors.nbytes

    def _read(self, key: str) -> bytes:
        if (data := self._published(key)) is None:
            raise NotPublished
        return data
