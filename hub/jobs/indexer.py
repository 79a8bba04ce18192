"""Brings each vault's pending passages into the index, a batch at a time and by turns."""

import logging
import threading
import time

from agent_sdk.errors import Unavailable
from hub.context.rules.probe import Probe
from hub.jobs.model import Model
from vaults.search.index import Index
from vaults.search.vectors import Batch, stack
from vaults.shelf import Shelf
from vaults.text import digest
from vaults.vault import Vault

_EMBED_BATCH = 32
_INDEX_BATCH = 512
_RETRY = 1.0

log = logging.getLogger(__name__)


class Indexer:
    """SQLite says what is pending, so a crash here costs time and nothing else."""

    def __init__(self, hub_id: str, shelf: Shelf, model: Model, index: Index) -> None:
        self._hub_id = hub_id
        self._shelf = shelf
        self._model = model
        self._index = index
        self._changed = threading.Condition()
        self._queue: dict[str, float] = {}
        """The vaults that may have work, each with the time from which to try."""
        self._current: str | None = None
        self._faults: dict[str, str] = {}
        self._verified: set[str] = set()
        self._closed = False
        self.rule_probe: Probe | None = None
        self._thread = threading.Thread(target=self._work, name="indexer", daemon=True)
        self._thread.start()

    def collection(self, vault: Vault, model: str | None = None) -> str:
        return f"{self._hub_id}-{vault.id}-{digest(model or self._model.name)[:8]}"

    def wake(self, name: str) -> None:
        with self._changed:
            self._queue.setdefault(name, 0)
            self._changed.notify_all()

    def busy(self) -> list[str]:
        with self._changed:
            return sorted({*self._queue, *filter(None, [self._current])})

    def wait(self, name: str) -> str | None:
        """Returns once the vault is indexed, or else says why it cannot be for now."""
        self._model.tried.wait(120)
        with self._changed:
            self._faults.pop(name, None)
            self._queue[name] = 0
            self._changed.notify_all()
            self._changed.wait_for(
                lambda: self._closed or name in self._faults or name not in self.busy()
            )
            return self._faults.get(name)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join()

    def _work(self) -> None:
        while name := self._next():
            try:
                fault, more = None, self._advance(name)
            except Exception as error:
                fault, more = str(error), True
                if not isinstance(error, Unavailable) and self._faults.get(name) != fault:
                    log.exception("Indexing the vault of %s failed.", name)
            with self._changed:
                self._current = None
                self._faults.pop(name, None)
                if fault:
                    self._faults[name] = fault
                if more:
                    self._queue[name] = time.monotonic() + (_RETRY if fault else 0)
                self._changed.notify_all()

    def _next(self) -> str | None:
        with self._changed:
            while not self._closed:
                now = time.monotonic()
                if name := next((name for name, due in self._queue.items() if due <= now), None):
                    del self._queue[name]
                    self._current = name
                    return name
                self._changed.wait(min(self._queue.values()) - now if self._queue else None)
        return None

    def _advance(self, name: str) -> bool:
        """Does one batch, and says whether there may be more."""
        self.rule_probe = self.rule_probe or Probe.fit(self._model.embed)
        with self._shelf.borrow(name) as vault:
            if name not in self._verified:
                self._verify(vault)
            embedded = self._embed(vault)
            batch = vault.vectors.unindexed(_INDEX_BATCH)
            if batch.ids and (not embedded or len(batch.ids) == _INDEX_BATCH):
                self._index.add(self.collection(vault), batch)
                vault.vectors.mark_indexed(batch.ids)
            return embedded or bool(batch.ids)

    def _verify(self, vault: Vault) -> None:
        """Notices a change of model, and an index that was deleted."""
        if (old := vault.vectors.model) != self._model.name:
            if old:
                self._index.drop(self.collection(vault, old))
            with vault.db.transaction():
                vault.vectors.start_over(self._model.name)
        elif (indexed := vault.vectors.indexed()) and self._index.count(
            self.collection(vault)
        ) < indexed:
            vault.vectors.mark_unindexed()
        self._verified.add(vault.name)

    def _embed(self, vault: Vault) -> bool:
        pending = vault.vectors.unembedded(_EMBED_BATCH)
        new = {text: id for id, text in pending.items() if text is not None}
        vectors = self._model.embed(list(new)) if new else stack([])
        if pending:
            with vault.db.transaction():
                vault.vectors.store(pending, Batch(list(new.values()), vectors))
        return bool(pending)
