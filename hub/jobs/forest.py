"""The trees that beam jobs have used lately, with the vectors of the leaves that they reached."""

import json
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from vaults.errors import Unreadable
from vaults.search import beam
from vaults.search.index import VectorIndex
from vaults.search.tree import Placement, Tree
from vaults.search.vectors import Array, Batch

_MOST_TREES = 256
_MOST_BYTES = 200 << 20


class Unpublished(Exception):
    """The hub has to publish the tree, and ask again."""


def keys(collection: str, version: str) -> tuple[str, str]:
    """Where a tree is published: its last build, and the placements since."""
    return f"{collection}:tree:{version}", f"{collection}:placements:{version}"


@dataclass
class _Warm:
    version: str = ""
    tree: Tree = field(default_factory=Tree.empty)
    vectors: dict[int, Array] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)
    size: int = 0
    """The bytes of `vectors`."""


class Forest:
    def __init__(self, index: VectorIndex, published: Callable[[str], bytes | None]) -> None:
        self._index = index
        self._published = published
        self._warm: OrderedDict[str, _Warm] = OrderedDict()
        self._lock = threading.Lock()

    def search(
        self,
        collection: str,
        version: str,
        placed: int,
        vector: Array,
        limit: int,
        among: set[int] | None,
    ) -> tuple[list[int], int, list[int]]:
        """The nearest passages, how many vectors the beam compared, and the leaves it reached."""
        warm = self._of(collection)
        with warm.lock:
            if warm.size > _MOST_BYTES:
                warm.vectors, warm.size = {}, 0
            tree = self._brought_up_to_date(collection, warm, version, placed)
            sizes = tree.sizes if among is None else tree.sizes_among(among)
            leaves, scored = beam.descend(tree, vector, beam.budget_for(sizes[0], limit), sizes)
            reached = [
                id for leaf in leaves for id in tree.passages[leaf] if among is None or id in among
            ]
            self._fetch(collection, warm, reached)
            ids = [id for id in reached if id in warm.vectors]
            if len(ids) < len(reached) / 2:
                raise Unreadable("The vector index lacks most of the vault's vectors.")
            found = Batch(ids, np.array([warm.vectors[id] for id in ids]))
        return found.nearest(vector, limit), scored + len(ids), leaves

    def follow(self, collection: str, version: str, placed: int) -> None:
        """Brings a tree up to date if it is in use, so that its next search need not."""
        if warm := self._warm.get(collection):
            with warm.lock:
                self._brought_up_to_date(collection, warm, version, placed)

    def _of(self, collection: str) -> _Warm:
        with self._lock:
            warm = self._warm.setdefault(collection, _Warm())
            self._warm.move_to_end(collection)
            held = sum(other.size for other in self._warm.values())
            while len(self._warm) > 1 and (len(self._warm) > _MOST_TREES or held > _MOST_BYTES):
                held -= self._warm.popitem(last=False)[1].size
            return warm

    def _brought_up_to_date(self, collection: str, warm: _Warm, version: str, placed: int) -> Tree:
        built, since = keys(collection, version)
        if warm.version != version:
            warm.tree, warm.version = Tree.from_bytes(self._read(built)), version
        tree = warm.tree
        if tree.added < placed:
            placements = [Placement(*row) for row in json.loads(self._read(since))]
            if len(placements) < placed:
                raise Unpublished
            new = placements[tree.added :]
            self._fetch(collection, warm, [placement.passage for placement in new])
            for placement in new:
                tree.insert(placement, warm.vectors.get(placement.passage))
        return tree

    def _fetch(self, collection: str, warm: _Warm, ids: list[int]) -> None:
        if missing := [id for id in ids if id not in warm.vectors]:
            fetched = self._index.fetch(collection, missing)
            warm.vectors.update(zip(*fetched, strict=True))
            warm.size += fetched.vectors.nbytes

    def _read(self, key: str) -> bytes:
        if (data := self._published(key)) is None:
            raise Unpublished
        return data
