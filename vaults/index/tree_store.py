"""A vault's tree as it is stored: the last full build, and the passages placed in it since."""

import json
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from zipfile import BadZipFile

from vaults.database import Database
from vaults.errors import Unreadable
from vaults.index.tree import ROOT, Placement, Tree
from vaults.index.vectors import Array, Vectors
from vaults.text import to_json


@dataclass(frozen=True)
class Revision:
    """Names one state of the tree."""

    version: str
    placed: int
    built: float
    built_from: int
    stale: bool
    """Whether passages have been removed since it was built."""

    @property
    def size(self) -> int:
        return self.built_from + self.placed


@dataclass
class _Loaded:
    """The tree in memory."""

    version: str
    tree: Tree
    labels: list[str]

    def insert(self, placement: Placement, label: str, vector: Array | None) -> None:
        if placement.leaf == len(self.labels):
            self.labels.append(label)
        self.tree.insert(placement, vector)


class TreeStore:
    """Stores the tree, and keeps it in memory once it has been read."""

    def __init__(self, db: Database, vectors: Vectors) -> None:
        self._db = db
        self._vectors = vectors
        self._lock = threading.RLock()
        self._loaded: _Loaded | None = None

    def revision(self) -> Revision:
        placed = "(SELECT coalesce(max(id), 0) FROM placements)"
        sql = f"SELECT version, {placed}, built, built_from, stale FROM tree"
        return Revision(*self._db.rows(sql)[0])

    def nodes(self) -> bytes:
        """The last full build, for `Tree.from_bytes`."""
        return bytes(self._db.value("SELECT nodes FROM tree") or Tree.empty().to_bytes())

    def placements(self) -> list[Placement]:
        rows = self._db.rows("SELECT passage, leaf, parent FROM placements ORDER BY id")
        return [Placement(*row) for row in rows]

    @contextmanager
    def current(self) -> Iterator[tuple[Tree, list[str]]]:
        """The tree and its nodes' labels, which nothing changes meanwhile."""
        with self._db.snapshot(), self._lock:
            loaded = self._load()
            yield loaded.tree, loaded.labels

    def paths(self, passages: list[int]) -> list[list[str]]:
        """The labels from the root down to each passage. One that awaits its vector has none."""
        with self.current() as (tree, labels):
            leaves = (tree.leaf_of.get(passage, ROOT) for passage in passages)
            return [[labels[node] for node in tree.lineage(leaf)][::-1] for leaf in leaves]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """A transaction. The tree in memory must not keep a change that was rolled back."""
        try:
            with self._db.transaction(durable=False), self._lock:
                yield
        except BaseException:
            self._loaded = None
            raise

    def insert(self, placement: Placement, label: str, vector: Array) -> None:
        """Within `changing`. `label` is the leaf's."""
        assert self._loaded
        self._loaded.insert(placement, label, vector)
        sql = "INSERT INTO placements (passage, leaf, parent, label) VALUES (?, ?, ?, ?)"
        self._db.run(sql, *placement, label)

    def replace(self, tree: Tree, labels: list[str]) -> None:
        """Within `changing`."""
        self._loaded = _Loaded(self._store(tree.to_bytes(), labels, tree.built_from), tree, labels)

    def clear(self) -> None:
        self._store(None, [""], 0)

    def mark_stale(self) -> None:
        self._db.run("UPDATE tree SET stale = 1")

    def _store(self, nodes: bytes | None, labels: list[str], size: int) -> str:
        version = secrets.token_hex(6)
        sql = "UPDATE tree SET (version, built, built_from, stale, labels, nodes) = (?,?,?,0,?,?)"
        self._db.run(sql, version, time.time(), size, to_json(labels), nodes)
        self._db.run("DELETE FROM placements")
        return version

    def _load(self) -> _Loaded:
        revision, loaded = self.revision(), self._loaded
        version = revision.version
        if loaded and loaded.version == version and loaded.tree.added >= revision.placed:
            return loaded
        if not loaded or loaded.version != version:
            try:
                labels = list(json.loads(self._db.value("SELECT labels FROM tree")))
                loaded = self._loaded = _Loaded(version, Tree.from_bytes(self.nodes()), labels)
            except (BadZipFile, ValueError) as error:
                self._db.is_damaged = True
                raise Unreadable("The topic tree is damaged.") from error
        sql = "SELECT passage, leaf, parent, label FROM placements WHERE id > ? ORDER BY id"
        rows = self._db.rows(sql, loaded.tree.added)
        vectors = dict(zip(*self._vectors.of_passages([row[0] for row in rows]), strict=True))
        for passage, leaf, parent, name in rows:
            loaded.insert(Placement(passage, leaf, parent), name, vectors.get(passage))
        return loaded
