"""Stores each scene in a vault as the hub would, and measures the candidates of its requests."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, cast

import numpy as np

from hub.index.embedders import LocalOptions
from hub.index.embedding_model import EmbeddingModel
from hub.index.indexer import Indexer
from hub.index.jobs import JobResources
from hub.index.splitting import split_a_batch
from hub.index.vector_index import EmbeddedIndex
from hub.jobs.runners import InlineRunner
from hub.memory.labels import Labeller
from hub.memory.origins import Heartbeats
from hub.memory.statements.labelling import Labelling
from hub.operations.ingest import append
from hub.retrieval.features import Features, Meaning
from hub.retrieval.ranker import Match
from hub.retrieval.searcher import Lookups, SearchBackend, Searcher
from hub.settings import Settings
from training.scene import Ask, Scene
from training.vectors import CachedEmbedder
from vaults.backends.sqlite.database import open_vault
from vaults.backends.sqlite.folder import Folder
from vaults.crystals import Change
from vaults.index.filters import Filter
from vaults.index.pieces import Piece
from vaults.pool import Register, VaultPool
from vaults.scope import Scope
from vaults.vault import Vault


@dataclass(frozen=True)
class Ranking:
    """The candidates of one request."""

    ask: Ask
    fold: int
    features: dict[str, np.ndarray]
    wanted: np.ndarray
    """For each candidate, which of the wanted texts it is or is part of, or -1."""
    is_ignored: np.ndarray
    sources: np.ndarray
    """For each candidate, the number of its event, or less that of its crystal."""


class Stage:
    """A hub's own parts, on the cached model, with vaults that have no topic tree."""

    def __init__(self, embedder: CachedEmbedder, folder: Path) -> None:
        class Resources(JobResources):
            def model(self, key: object, name: str, load: Callable[[], Any]) -> Any:
                return embedder

        class WithoutTree(Indexer):
            def _update_index(self, vault: Vault, *, only_if_full: bool) -> bool:
                return False

        # Scenes open their vaults themselves, so the pool and its register are never used.
        pool = VaultPool(Folder(Path(mkdtemp(dir=folder))), 1, cast(Register, None), lambda _: None)
        index = EmbeddedIndex(pool)
        runner = InlineRunner(partial(Resources, LocalOptions(threads=1, api_key=None), index))
        self._model = EmbeddingModel(Settings.model_construct(embedding_batch=256), runner, runner)
        self._model.await_first_try(300)
        self._indexer, self._folder = WithoutTree(runner, self._model, index), folder
        self._backend = SearchBackend(runner, self._model, index, lambda _: None, pool, 50, "")

    def rankings(
        self, name: str, scene: Scene, labeller: Labeller
    ) -> Iterator[tuple[str, Ranking]]:
        """For each request, one by `meaning` and one by `words`."""
        with closing(Vault(name, open_vault(self._folder / name))) as whole:
            vault = whole.within(Scope(timezone="UTC"))
            if not whole.vectors.model:
                self._store(whole, vault, scene, labeller)
            rules = {rule.number: rule.text for rule in vault.rules.lasting()}
            for ask in scene.asks:
                for kind in ("meaning", "words"):
                    searcher = _Measuring(self._backend, Lookups(), vault)
                    searcher.read(ask.text, embeds=kind == "meaning")
                    if ask.among == "rules":
                        searcher.rank_names(ask.text, "rule", rules)
                    else:
                        searcher.search(ask.text, Filter())
                    yield kind, _ranking(ask, scene.fold, searcher.pieces, searcher.features)

    def _store(self, whole: Vault, vault: Vault, scene: Scene, labeller: Labeller) -> None:
        with vault.db.transaction(durable=False):
            for n, messages in enumerate(scene.sessions):
                append(vault, Heartbeats([]), f"s{n}", messages)
            for text in scene.crystals:
                vault.crystals.write(Change(text), "training")
            for text in scene.rules:
                vault.session("pins").rules.pin(text, "training", "lasting")
        labelling = Labelling(labeller, self._model, lambda: self._model)
        while split_a_batch(whole) | self._indexer.step(whole) | labelling.step(whole):
            pass


class _Measuring(Searcher):
    """Keeps the candidates and their features, in place of ranking them."""

    pieces: tuple[Piece, ...] = ()
    features: tuple[tuple[str, Any], ...] = ()

    def _ranked(
        self, pieces: list[Piece], features: Features, meaning: Meaning | None
    ) -> list[Match]:
        named = features.by_meaning(meaning) if meaning else features.by_words()
        kept = [n for n, piece in enumerate(pieces) if piece.vector or not meaning]
        self.pieces = tuple(pieces[n] for n in kept)
        columns = (np.broadcast_to(column, len(pieces))[kept] for column in named.values())
        self.features = tuple(zip(named, (one.astype("f4") for one in columns), strict=True))
        return []


def _ranking(ask: Ask, fold: int, pieces: tuple[Piece, ...], features: Any) -> Ranking:
    def place(piece: Piece, texts: tuple[str, ...]) -> int:
        """A common sentence, such as a greeting, counts only within its own message."""
        found = (
            n
            for n, text in enumerate(texts)
            if text in piece.text or (piece.text in text and piece.passage.text[:60] in text)
        )
        return next(found, -1)

    wanted, ignored = (
        np.array([place(p, texts) for p in pieces], int) for texts in (ask.wanted, ask.ignored)
    )
    sources = np.array([p.passage.source * (-1 if p.passage.version else 1) for p in pieces], int)
    return Ranking(ask, fold, dict(features), wanted, ignored >= 0, sources)


def measure(
    vectors: Path, folder: Path, number: int, scene: Scene, labeller: Labeller
) -> list[tuple[str, Ranking]]:
    """Runs in a worker process, which builds one stage and keeps it for all of its scenes."""
    return list(_stage(vectors, folder).rankings(f"scene-{number}", scene, labeller))


@cache
def _stage(vectors: Path, folder: Path) -> Stage:
    return Stage(CachedEmbedder(vectors), folder)
