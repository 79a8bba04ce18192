"""All the background work of a hub: what wakes it, and what it does on a schedule."""

import logging
import threading
from collections.abc import Callable
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler

from hub.jobs.expiry import expire
from hub.jobs.gardener import Gardener
from hub.jobs.indexer import Indexer
from hub.jobs.model import EmbeddingModel
from hub.jobs.rota import Rota
from hub.jobs.runners import Runner
from hub.settings import Settings
from vaults.errors import Unreadable, VaultError
from vaults.search.index import VectorIndex
from vaults.shelf import Shelf
from vaults.vault import Vault

MOST_WAITING = 128
"""Requests that may wait for the index at once. Each holds a thread."""

_HOUR = 3600
_MODEL_PATIENCE = 300

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(
        self,
        settings: Settings,
        hub_id: str,
        names: Callable[[], list[str]],
        shelf: Shelf,
        runner: Runner,
        model: EmbeddingModel,
        index: VectorIndex,
    ) -> None:
        self._names, self._shelf, self._model, self._index = names, shelf, model, index
        self._enabled = settings.spec is not None
        self._waiting = threading.Semaphore(MOST_WAITING)
        self.given_up: frozenset[str] = frozenset()
        """The vaults in which some job failed for good."""
        self.indexer = Indexer(hub_id, settings, runner, model, index)
        self._gardener = Gardener(runner, self.indexer.collection, settings.rebuild_hours * _HOUR)
        self._indexing = Rota("indexer", self._index_a_batch)
        self._gardening = Rota("gardener", self._tend_the_tree)

        self._scheduler = BackgroundScheduler(timezone=UTC)
        self._every(settings.catch_up_minutes * 60, self._catch_up)
        self._every(min(settings.rebuild_hours * _HOUR, _HOUR), self._rebuild_what_has_aged)
        if days := settings.expire_after_days:
            self._every(min(days * 24 * _HOUR, _HOUR), lambda: self._expire(days))
        self._scheduler.start()

    def close(self) -> None:
        if self._scheduler.running:
            self._scheduler.shutdown()
        self._indexing.close()
        self._gardening.close()

    def wake(self, name: str) -> None:
        if self._enabled:
            self._indexing.wake(name)

    def doubt(self, name: str) -> None:
        """Has a vault's index checked against SQLite, and refilled if it has lost anything."""
        self.indexer.doubt(name)
        self.wake(name)

    def reindex(self, vault: Vault) -> None:
        if self._index.mend():
            self._catch_up()
        self.indexer.start_over(vault)
        self.wake(vault.name)

    def wait(self, name: str) -> str | None:
        """Returns once the vault is indexed and its tree is in order, or else says why not."""
        if not self._enabled:
            return self._model.degradation
        if not self._waiting.acquire(blocking=False):
            return f"{MOST_WAITING} requests are waiting for the index already, so this did not."
        try:
            return self._indexing.wait(name) or self._gardening.wait(name)
        finally:
            self._waiting.release()

    def busy(self) -> set[str]:
        return self._indexing.busy() | self._gardening.busy()

    def faults(self) -> dict[str, str]:
        return self._gardening.faults() | self._indexing.faults()

    def _index_a_batch(self, name: str) -> bool:
        self._model.await_first_try(_MODEL_PATIENCE)
        with self._shelf.borrow(name) as vault:
            more = self.indexer.step(vault)
        self._gardening.wake(name)
        return more

    def _tend_the_tree(self, name: str) -> bool:
        try:
            with self._shelf.borrow(name) as vault:
                more = self._gardener.step(vault)
                self.given_up = (
                    self.given_up | {name} if vault.failures.count() else self.given_up - {name}
                )
                return more
        except Unreadable:
            self.doubt(name)
            raise

    def _every(self, seconds: float, task: Callable[[], None]) -> None:
        """From now on."""
        self._scheduler.add_job(
            task,
            "interval",
            seconds=seconds,
            next_run_time=datetime.now(UTC),
            coalesce=True,
            misfire_grace_time=None,
        )

    def _catch_up(self) -> None:
        for name in self._names():
            self.doubt(name)

    def _rebuild_what_has_aged(self) -> None:
        for name in self._names() if self._model.calibration else []:
            self._gardening.wake(name)

    def _expire(self, days: float) -> None:
        for name in self._names():
            try:
                with self._shelf.borrow(name) as vault:
                    if expire(vault, days):
                        self.wake(name)
            except VaultError as error:
                log.warning("Nothing of %s can expire: %s", name, error)
