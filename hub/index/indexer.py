"""Embeds a vault's pending passages, adds them to the index, and places them in its tree.

The vault says what is pending, so a lost job or a crash costs time and nothing else.
"""

import logging
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np

from hub.index.embedding_model import EmbeddingModel
from hub.index.splitting import blended, parts_of
from hub.index.tree import placing
from hub.index.vector_index import VectorIndex
from hub.jobs.job import JobFailed, retry_failed_job
from hub.jobs.runners import Runner
from vaults.index.passages import embedding_input
from vaults.index.vectors import Array, Batch, Waiting
from vaults.vault import Vault

_INDEX_BATCH = 256

log = logging.getLogger(__name__)


class Indexer:
    """Takes vaults through those stages, a batch at a time."""

    def __init__(self, runner: Runner, model: EmbeddingModel, index: VectorIndex) -> None:
        self._runner = runner
        self._model = model
        self._index = index
        self._verified: set[str] = set()

    def verify(self, name: str) -> None:
        """Has the vault's index counted against the vault at its next step."""
        self._verified.discard(name)

    def start_over(self, vault: Vault) -> None:
        """Builds the index and the tree anew, and tries again all that was given up on."""
        with vault.lock("vectors"):
            self._reset(vault, None)

    def step(self, vault: Vault) -> bool:
        """Does one batch, and says whether there may be more."""
        identity = self._model.ready().identity
        with vault.lock("vectors"):
            if vault.vectors.model != identity:
                self._reset(vault, identity)
            most = self._model.batch * (lanes := self._runner.capacity())
            if pending := vault.vectors.unembedded(most):
                with self._embedding(vault, pending, lanes):
                    if len(pending) == most:
                        self._update_index(vault, only_if_full=True)
                        return True
            return self._update_index(vault, only_if_full=False)

    def _reset(self, vault: Vault, model: str | None) -> None:
        old = self._index.collection(vault) if vault.vectors.model else None
        with vault.db.transaction():
            if model:
                vault.vectors.start_over(model)
            else:
                vault.vectors.start_a_new_index()
            vault.tree.clear()
            vault.failures.clear()
        if old:
            self._index.drop(old)

    @contextmanager
    def _embedding(self, vault: Vault, pending: dict[int, Waiting], lanes: int) -> Iterator[None]:
        """Embeds a batch while the block runs, and keeps its vectors even if the block fails."""
        parts = {
            id: parts_of(one.text) if one.is_spoken else [embedding_input(one.heading, one.text)]
            for id, one in pending.items()
            if not one.is_known
        }
        known = vault.vectors.of_texts(wanted := {t for texts in parts.values() for t in texts})
        texts = sorted(wanted - known.keys(), key=len)
        shares = filter(None, (texts[n::lanes] for n in range(lanes)))
        with ThreadPoolExecutor(lanes, "embed") as pool:
            made = (pool.map if lanes > 1 else map)(self._vectors_of, shares)
            try:
                yield
            finally:
                self._store(vault, pending, parts, dict(ChainMap(*made)) | known)

    def _store(
        self,
        vault: Vault,
        pending: Iterable[int],
        parts: dict[int, list[str]],
        made: Mapping[str, Array | JobFailed],
    ) -> None:
        with vault.db.transaction(durable=False):
            new: dict[int, Array] = {}
            for id, texts in parts.items():
                if failed := [made[text] for text in texts if isinstance(made[text], JobFailed)]:
                    log.error("A passage of %s cannot be embedded: %s", vault.name, failed[0])
                    vault.failures.record(f"passage {id}", "embed", str(failed[0]))
                    vault.vectors.set_aside(id)
                else:
                    new[id] = blended(texts, np.array([made[text] for text in texts]))
            vault.vectors.store(pending, Batch(list(new), np.array(list(new.values()))))

    def _vectors_of(self, texts: list[str]) -> dict[str, Array | JobFailed]:
        """Halves a batch that fails, until the text that it fails on stands alone."""
        embed = self._model.embed_passages
        try:
            vectors = embed(texts) if len(texts) > 1 else retry_failed_job(embed, texts)
            return dict(zip(texts, vectors, strict=True))
        except JobFailed as error:
            if len(texts) == 1:
                return {texts[0]: error}
        middle = len(texts) // 2
        return self._vectors_of(texts[:middle]) | self._vectors_of(texts[middle:])

    def _update_index(self, vault: Vault, *, only_if_full: bool) -> bool:
        """Adding in batches is twenty times cheaper, so a bulk import is left to fill them."""
        verified = vault.name in self._verified
        self._verified.discard(vault.name)  # Until the index has answered.
        indexed = 0 if verified else vault.vectors.indexed()
        if indexed and self._index.count(self._index.collection(vault)) < indexed:
            log.warning("The index of %s has lost vectors. Building it again.", vault.name)
            self._reset(vault, None)
        if removed := vault.vectors.removed(_INDEX_BATCH):
            self._index.remove(self._index.collection(vault), removed)
            vault.vectors.mark_removed(removed)
        batch = vault.vectors.unindexed(_INDEX_BATCH)
        if batch.ids and (len(batch.ids) == _INDEX_BATCH or not only_if_full):
            self._index.add(self._index.collection(vault), batch)
            with vault.tree.changing():
                placing.insert(vault, batch)
                vault.vectors.mark_indexed(batch.ids)
        self._verified.add(vault.name)
        return _INDEX_BATCH in (len(removed), len(batch.ids))
