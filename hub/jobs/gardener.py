"""Builds a vault's tree anew once it has grown, or aged, while searches and writes go on."""

import base64
import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from agent_sdk.errors import Unavailable
from hub.jobs.forest import Unpublished
from hub.jobs.indexer import ATTEMPTS
from hub.jobs.runners import JobFailed, Runner
from hub.jobs.trees import run_on_tree
from vaults.errors import Unreadable
from vaults.search.labels import labels_of
from vaults.search.topics import Edition
from vaults.search.tree import Tree
from vaults.vault import Vault

_SUBJECT = "tree"
_PATIENCE = 3
_GROWTH, _LEAST_GROWTH = 0.2, 16
_BULK_GROWTH, _LEAST_BULK_GROWTH = 1.0, 2000  # While an import goes on, a new tree is soon stale.

log = logging.getLogger(__name__)


class Gardener:
    def __init__(
        self, runner: Runner, collection: Callable[[Vault], str], rebuild_after: float
    ) -> None:
        self._runner = runner
        self._collection = collection
        self._rebuild_after = rebuild_after
        self._failed: Counter[str] = Counter()
        self._passed_on: dict[str, Edition] = {}

    def step(self, vault: Vault) -> bool:
        """Says whether it did anything, and so should look again."""
        if not self._is_due(vault):
            self._pass_on(vault)
            return False
        try:
            self.rebuild(vault)
        except JobFailed as error:
            self._failed[vault.name] += 1
            if self._failed[vault.name] < ATTEMPTS:
                return True
            log.error("The tree of %s cannot be rebuilt: %s", vault.name, error)
            vault.failures.record(_SUBJECT, "cluster", str(error))
        del self._failed[vault.name]
        return True

    def rebuild(self, vault: Vault) -> None:
        with vault.db.snapshot():
            collection, episodes = self._collection(vault), vault.passages.episodes()
        arguments = {
            "collection": collection,
            "passages": list(episodes),
            "episodes": list(episodes.values()),
        }
        tree = Tree.from_bytes(base64.b64decode(self._runner.run("cluster", arguments)))
        labels = labels_of(tree, vault.passages.texts)
        with vault.db.transaction():
            if self._collection(vault) == collection:  # Or else it was started over.
                vault.topics.replace(tree, labels)
                vault.vectors.discard_unused()
                if len(vault.passages.texts(list(episodes))) < len(episodes):
                    vault.topics.mark_stale()  # Some were removed meanwhile.

    def _pass_on(self, vault: Vault) -> None:
        """Has a changed tree taken in between turns. If that fails, the next search does it."""
        edition = vault.topics.edition()
        if self._passed_on.get(vault.name) != edition and not vault.vectors.has_pending():
            self._passed_on[vault.name] = edition
            arguments = {"collection": self._collection(vault)}
            with suppress(JobFailed, Unavailable, Unpublished, Unreadable), vault.db.snapshot():
                run_on_tree(self._runner, vault.topics, "follow", arguments, _PATIENCE)

    def _is_due(self, vault: Vault) -> bool:
        edition = vault.topics.edition()
        if vault.failures.has(_SUBJECT) or not (edition.placed or edition.stale):
            return False
        if edition.stale or time.time() - edition.built > self._rebuild_after:
            return True
        if vault.vectors.pending() > _LEAST_GROWTH:
            return edition.placed >= max(_LEAST_BULK_GROWTH, _BULK_GROWTH * edition.built_from)
        return edition.placed >= max(_LEAST_GROWTH, _GROWTH * edition.built_from)
