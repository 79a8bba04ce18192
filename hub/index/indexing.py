"""The background threads that keep every vault's vectors and tree up to date."""

import logging
import threading
import time
from collections.abc import Callable

from hub.index.embedding_model import EmbeddingModel
from hub.index.indexer import Indexer
from hub.index.splitting import split_a_batch
from hub.index.tree.builder import TreeBuilder
from hub.jobs.scheduler import HEAD_START, Scheduler
from vaults.errors import Unreadable
from vaults.pool import VaultPool
from vaults.vault import Vault

MAX_WAITING = 128
"""Requests that may wait for the index at once. Each holds a thread."""

_MODEL_TIMEOUT = 300
_A_MOMENT = 2  # Seconds.
_PAUSE = (
    0.3  # Seconds between steps for a busy vault, since a step costs as much for one as for ten.
)
_TREE_PAUSE = 2  # Seconds. New passages are in the tree already, so tidying it can wait for more.

log = logging.getLogger(__name__)


class BackgroundIndexing:
    """Runs the indexer and the tree builder for each vault that is woken."""

    def __init__(
        self,
        pool: VaultPool,
        model: EmbeddingModel,
        indexer: Indexer,
        builder: TreeBuilder,
        read: Callable[[Vault], bool],
    ) -> None:
        """`read` does a step of the work that waits for vectors, and says if there may be more."""
        self._read = read
        self._pool, self._model, self._indexer, self._builder = pool, model, indexer, builder
        self._waiting = threading.Semaphore(MAX_WAITING)
        self._last_step: dict[str, float] = {}
        self.given_up: frozenset[str] = frozenset()
        """The vaults in which some job failed for good."""
        self._indexing = Scheduler("indexer", self._index_a_batch, pool.hubs)
        self._building = Scheduler("tree builder", self._build_the_tree, pool.hubs)

    def close(self) -> None:
        self._indexing.close()
        self._building.close()

    def wake(self, name: str) -> None:
        if self._model.is_configured:
            since = time.monotonic() - self._last_step.get(name, 0)
            self._indexing.wake(name, max(_PAUSE - since, HEAD_START))
        else:
            self._pool.rebuilding.discard(name)

    def verify(self, name: str) -> None:
        """Has a vault's index checked against the vault, and refilled if it has lost anything."""
        self._indexer.verify(name)
        self.wake(name)

    def rebuild_if_aged(self, name: str) -> None:
        if self._model.calibration:
            self._building.wake(name)

    def reindex(self, vault: Vault) -> None:
        vault.db.check()
        if vault.db.is_damaged:  # The gateway mends it, and calls again.
            raise Unreadable(f"The vault of {vault.name} is damaged. Run `crystal-hub doctor`.")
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

    def catch_up(self, vault: Vault) -> None:
        """Waits a moment for what was just written to get its vectors."""
        if self._model.calibration and vault.vectors.has_pending():
            self._indexing.wait(vault.name, _A_MOMENT)

    def busy(self) -> set[str]:
        return self._indexing.busy() | self._building.busy()

    def faults(self) -> dict[str, str]:
        return self._building.faults() | self._indexing.faults()

    def _index_a_batch(self, name: str) -> bool:
        self._model.await_first_try(_MODEL_TIMEOUT)
        with self._pool.borrow(name) as vault:
            self._model.ready()
            more = split_a_batch(vault) | self._indexer.step(vault) | self._read(vault)
        if not more:
            self._pool.rebuilding.discard(name)
        self._last_step[name] = time.monotonic()
        self._building.wake(name, _TREE_PAUSE)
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
