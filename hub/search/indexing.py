"""The background threads that keep every vault's vectors and tree up to date."""

import logging
import threading
from collections.abc import Callable

from hub.jobs.scheduler import Scheduler
from hub.search.embedding_model import EmbeddingModel
from hub.search.indexer import Indexer
from hub.search.splitting import split_a_batch
from hub.search.tree.builder import TreeBuilder
from vaults.errors import Unreadable
from vaults.pool import VaultPool
from vaults.vault import Vault

MAX_WAITING = 128
"""Requests that may wait for the index at once. Each holds a thread."""

_MODEL_TIMEOUT = 300

log = logging.getLogger(__name__)


class BackgroundIndexing:
    """Runs the indexer and the tree builder for each vault that is woken."""

    def __init__(
        self,
        pool: VaultPool,
        model: EmbeddingModel,
        indexer: Indexer,
        builder: TreeBuilder,
        link: Callable[[Vault, Callable[[str], bool]], bool],
    ) -> None:
        """`link` does a step of the work that waits for vectors, on texts that the model reads."""
        self._link = link
        self._pool, self._model, self._indexer, self._builder = pool, model, indexer, builder
        self._waiting = threading.Semaphore(MAX_WAITING)
        self.given_up: frozenset[str] = frozenset()
        """The vaults in which some job failed for good."""
        self._indexing = Scheduler("indexer", self._index_a_batch)
        self._building = Scheduler("tree builder", self._build_the_tree)

    def close(self) -> None:
        self._indexing.close()
        self._building.close()

    def wake(self, name: str) -> None:
        if self._model.is_configured:
            self._indexing.wake(name)

    def verify(self, name: str) -> None:
        """Has a vault's index checked against SQLite, and refilled if it has lost anything."""
        self._indexer.verify(name)
        self.wake(name)

    def rebuild_if_aged(self, name: str) -> None:
        if self._model.calibration:
            self._building.wake(name)

    def reindex(self, vault: Vault) -> None:
        self._indexer.start_over(vault)
        self.wake(vault.name)

    def wait(self, name: str) -> str | None:
        """Returns once the vault is indexed and its tree is in order, or else says why not."""
        if not self._model.is_configured:
            return self._model.degradation
        if not self._waiting.acquire(blocking=False):
            return f"{MAX_WAITING} requests are waiting for the index already, so this did not."
        try:
            return self._indexing.wait(name) or self._building.wait(name)
        finally:
            self._waiting.release()

    def busy(self) -> set[str]:
        return self._indexing.busy() | self._building.busy()

    def faults(self) -> dict[str, str]:
        return self._building.faults() | self._indexing.faults()

    def _index_a_batch(self, name: str) -> bool:
        self._model.await_first_try(_MODEL_TIMEOUT)
        with self._pool.borrow(name) as vault:
            understands = self._model.ready().understands
            more = split_a_batch(vault) | self._indexer.step(vault)
            more = more or self._link(vault, understands)
        self._building.wake(name)
        return more

    def _build_the_tree(self, name: str) -> bool:
        try:
            with self._pool.borrow(name) as vault:
                more = self._builder.step(vault)
                others = self.given_up - {name}
                self.given_up = others | {name} if vault.failures.count() else others
                return more
        except Unreadable:
            self.verify(name)
            raise
