"""A vault's tree as it is stored: the last full build, and the passages placed in it since."""

import json
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from vaults.database import Database
from vaults.search import beam
from vaults.search.keywords import Keywords
from vaults.search.labels import label, telling_words
from vaults.search.passages import Passages
from vaults.search.tree import ROOT, Placement, Tree, runs
from vaults.search.vectors import Batch, Vectors, unit
from vaults.text import to_json


@dataclass(frozen=True)
class Edition:
    """Names one state of the tree."""

    version: str
    placed: int
    built: float
    built_from: int
    stale: bool
    """Whether passages have been removed since it was built."""


@dataclass
class _Loaded:
    version: str
    tree: Tree
    labels: list[str]


class Topics:
    def __init__(
        self, db: Database, passages: Passages, vectors: Vectors, keywords: Keywords
    ) -> None:
        self._db = db
        self._passages = passages
        self._vectors = vectors
        self._keywords = keywords
        self._lock = threading.RLock()
        self._loaded: _Loaded | None = None

    def edition(self) -> Edition:
        placed = "(SELECT coalesce(max(id), 0) FROM placements)"
        sql = f"SELECT version, {placed}, built, built_from, stale FROM tree"
        return Edition(*self._db.rows(sql)[0])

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

    def insert(self, batch: Batch) -> None:
        """Puts new passages into the tree as it is, each episode's together."""
        rows = {id: n for n, id in enumerate(batch.ids)}
        with self._changing(), self.current() as (tree, labels):
            episodes = self._passages.episodes([id for id in batch.ids if id not in tree.leaf_of])
            order = list(episodes)
            for ids in (order[run.start : run.stop] for run in runs(list(episodes.values()))):
                vectors = batch.vectors[[rows[id] for id in ids]]
                leaf, parent = beam.place(tree, unit(vectors.sum(axis=0)))
                if leaf == len(labels):
                    text = " ".join(self._passages.texts(ids).values())
                    labels.append(label(telling_words(self._keywords, text, 2)))
                for id, vector in zip(ids, vectors, strict=True):
                    tree.insert(Placement(id, leaf, parent), vector)
                    sql = (
                        "INSERT INTO placements (passage, leaf, parent, label) VALUES (?, ?, ?, ?)"
                    )
                    self._db.run(sql, id, leaf, parent, labels[leaf])

    def replace(self, tree: Tree, labels: list[str]) -> None:
        """Swaps in a new build at one stroke, and adds what has come since it was started."""
        nodes = tree.to_bytes()
        with self._changing():
            since = [old.passage for old in self.placements() if old.passage not in tree.leaf_of]
            version = self._store(nodes, labels, tree.built_from)
            self._loaded = _Loaded(version, tree, labels)
            self.insert(self._vectors.of_passages(since))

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

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """The tree in memory must not keep a change that the database has rolled back."""
        try:
            with self._db.transaction(), self._lock:
                yield
        except BaseException:
            self._loaded = None
            raise

    def _load(self) -> _Loaded:
        edition, loaded = self.edition(), self._loaded
        version = edition.version
        if loaded and loaded.version == version and loaded.tree.added >= edition.placed:
            return loaded
        if not loaded or loaded.version != version:
            labels = list(json.loads(self._db.value("SELECT labels FROM tree")))
            loaded = self._loaded = _Loaded(version, Tree.from_bytes(self.nodes()), labels)
        tree, labels = loaded.tree, loaded.labels
        sql = "SELECT passage, leaf, parent, label FROM placements WHERE id > ? ORDER BY id"
        rows = self._db.rows(sql, tree.added)
        vectors = dict(zip(*self._vectors.of_passages([row[0] for row in rows]), strict=True))
        for passage, leaf, parent, name in rows:
            if leaf == len(labels):
                labels.append(name)
            tree.insert(Placement(passage, leaf, parent), vectors.get(passage))
        return loaded
