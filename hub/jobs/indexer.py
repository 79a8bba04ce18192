"""Embeds a vault's pending passages, adds them to the index, and places them in its tree.

SQLite says what is pending, so a lost job or a crash costs time and nothing else.
"""

import logging
import threading
from collections import ChainMap
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np

from hub.embedders import LOCAL
from hub.jobs.model import EmbeddingModel
from hub.jobs.runners import JobFailed, Runner
from hub.settings import Settings
from vaults.search.index import VectorIndex
from vaults.search.vectors import Array, Batch
from vaults.vault import Vault

ATTEMPTS = 3

_LOCAL_BATCH, _REMOTE_BATCH = 32, 256
_INDEX_BATCH = 256

log = logging.getLogger(__name__)


class Indexer:
    def __init__(
        self,
        hub_id: str,
        settings: Settings,
        runner: Runner,
        model: EmbeddingModel,
        index: VectorIndex,
    ) -> None:
        self._hub_id = hub_id
        self._runner = runner
        self._model = model
        self._index = index
        self._batch = settings.embedding_batch or (
            _LOCAL_BATCH if settings.embedder in LOCAL else _REMOTE_BATCH
        )
        self._trusted: set[str] = set()
        self._stepping = threading.Lock()

    def collection(self, vault: Vault) -> str:
        return f"{self._hub_id}-{vault.vectors.collection}"

    def doubt(self, name: str) -> None:
        """Has the vault's index counted against SQLite at its next step."""
        self._trusted.discard(name)

    def start_over(self, vault: Vault) -> None:
        """Builds the index and the tree anew, and tries again all that was given up on."""
        with self._stepping:
            self._reset(vault, None)

    def step(self, vault: Vault) -> bool:
        """Does one batch, and says whether there may be more."""
        identity = self._model.ready().identity
        with self._stepping:
            if vault.vectors.model != identity:
                self._reset(vault, identity)
            if not vault.vectors.unembedded(1):
                return self._update_index(vault, only_if_full=False)
            with self._embedding(vault):
                self._update_index(vault, only_if_full=True)
            return True

    def _reset(self, vault: Vault, model: str | None) -> None:
        old = self.collection(vault) if vault.vectors.model else None
        with vault.db.transaction():
            if model:
                vault.vectors.start_over(model)
            else:
                vault.vectors.start_a_new_index()
            vault.topics.clear()
            vault.failures.clear()
        if old:
            self._index.drop(old)

    @contextmanager
    def _embedding(self, vault: Vault) -> Iterator[None]:
        """Embeds a batch while the block runs, and keeps its vectors even if the block fails."""
        lanes = self._runner.capacity()
        pending = vault.vectors.unembedded(self._batch * lanes)
        texts = sorted({text for text in pending.values() if text is not None}, key=len)
        shares = filter(None, (texts[n::lanes] for n in range(lanes)))
        with ThreadPoolExecutor(lanes, "embed") as pool:
            parts = pool.map(self._vectors_of, shares)
            try:
                yield
            finally:
                self._store(vault, pending, dict(ChainMap(*parts)))

    def _store(
        self, vault: Vault, pending: dict[int, str | None], made: dict[str, Array | JobFailed]
    ) -> None:
        with vault.db.transaction():
            new: dict[str, int] = {}
            for id, text in pending.items():
                if text is not None and isinstance(failure := made[text], JobFailed):
                    log.error("A passage of %s cannot be embedded: %s", vault.name, failure)
                    vault.failures.record(f"passage {id}", "embed", str(failure))
                    vault.vectors.set_aside(id)
                elif text is not None:
                    new[text] = id
            vault.vectors.store(
                pending, Batch(list(new.values()), np.array([made[text] for text in new]))
            )

    def _vectors_of(self, texts: list[str]) -> dict[str, Array | JobFailed]:
        """Halves a batch that fails, until the text that it fails on stands alone."""
        for _ in range(ATTEMPTS if len(texts) == 1 else 1):
            try:
                return dict(zip(texts, self._model.embed_passages(texts), strict=True))
            except JobFailed as error:
                failure = error
        if len(texts) == 1:
            return {texts[0]: failure}
        middle = len(texts) // 2
        return self._vectors_of(texts[:middle]) | self._vectors_of(texts[middle:])

    def _update_index(self, vault: Vault, *, only_if_full: bool) -> bool:
        """Adding in batches is twenty times cheaper, so a bulk import is left to fill them."""
        trusted = vault.name in self._trusted
        self._trusted.discard(vault.name)  # Until Chroma has answered.
        indexed = 0 if trusted else vault.vectors.indexed()
        if indexed and self._index.count(self.collection(vault)) < indexed:
            log.warning("The index of %s has lost vectors. Building it again.", vault.name)
            self._reset(vault, None)
        if removed := vault.vectors.removed(_INDEX_BATCH):
            self._index.remove(self.collection(vault), removed)
            vault.vectors.mark_removed(removed)
        batch = vault.vectors.unindexed(_INDEX_BATCH)
        if batch.ids and (len(batch.ids) == _INDEX_BATCH or not only_if_full):
            self._index.add(self.collection(vault), batch)
            vault.topics.insert(batch)
            vault.vectors.mark_indexed(batch.ids)
        self._trusted.add(vault.name)
        return bool(removed or batch.ids)
