"""Builds a vault's tree anew once it has grown, or aged, while searches and writes go on."""

import logging
import time
from contextlib import suppress
from functools import partial

from agent_sdk.errors import Unavailable
from hub import fitted
from hub.index.jobs import Cluster, Follow
from hub.index.tree import placing
from hub.index.tree.cache import TreeName, run_on_tree
from hub.index.tree.labels import labels_of
from hub.index.vector_index import VectorIndex
from hub.jobs.job import JobFailed, NotPublished, retry_failed_job
from hub.jobs.runners import Runner
from vaults.errors import Unreadable
from vaults.index.tree import Tree
from vaults.index.tree_store import Revision
from vaults.scope import EVERYONE, NOBODY
from vaults.vault import Vault

_SUBJECT = "tree"
_FOLLOW_TIMEOUT = 3
_GROWTH, _MIN_GROWTH = 0.2, 16
_BULK_GROWTH, _MIN_BULK_GROWTH = 1.0, 2000  # While an import goes on, a new tree is soon stale.

log = logging.getLogger(__name__)


class TreeBuilder:
    """Decides when a tree is due, and has a job build it."""

    def __init__(self, runner: Runner, index: VectorIndex, rebuild_after: float) -> None:
        self._runner = runner
        self._collection = index.collection
        self._rebuild_after = rebuild_after
        self._followed: dict[str, Revision] = {}

    def step(self, vault: Vault) -> bool:
        """Says whether it did anything, and so should look again."""
        if not self._is_due(vault):
            self._follow(vault)
            return False
        try:
            retry_failed_job(self.rebuild, vault)
        except JobFailed as error:
            log.error("The tree of %s cannot be rebuilt: %s", vault.name, error)
            vault.failures.record(_SUBJECT, Cluster.name, str(error))
        return True

    def rebuild(self, vault: Vault) -> None:
        with vault.db.snapshot():
            collection, episodes = self._collection(vault), vault.passages.episodes()
        job = Cluster(collection=collection, passages=[*episodes], episodes=[*episodes.values()])
        tree = Tree.from_bytes(self._runner.run(job))
        labels = labels_of(tree, partial(vault.passages.texts, scope=NOBODY))
        with vault.tree.changing():
            if self._collection(vault) == collection:  # Or else it was started over.
                placed = (old.passage for old in vault.tree.placements())
                since = [passage for passage in placed if passage not in tree.leaf_of]
                vault.tree.replace(tree, labels)
                placing.insert(vault, vault.vectors.of_passages(since))
                vault.vectors.discard_unused()
                if len(vault.passages.texts(list(episodes), EVERYONE)) < len(episodes):
                    vault.tree.mark_stale()  # Some were removed meanwhile.

    def _follow(self, vault: Vault) -> None:
        """Has a changed tree taken in between turns. If that fails, the next search does it."""
        revision = vault.tree.revision()
        is_walked = revision.size > fitted.EXACT_UP_TO
        if (
            is_walked
            and self._followed.get(vault.name) != revision
            and not vault.vectors.has_pending()
        ):
            self._followed[vault.name] = revision
            name = TreeName(self._collection(vault), revision.version, revision.placed)
            with suppress(JobFailed, Unavailable, NotPublished, Unreadable), vault.db.snapshot():
                run_on_tree(self._runner, Follow(tree=name), name, vault.tree, _FOLLOW_TIMEOUT)

    def _is_due(self, vault: Vault) -> bool:
        revision = vault.tree.revision()
        if vault.failures.has(_SUBJECT) or not (revision.placed or revision.stale):
            return False
        if revision.stale or time.time() - revision.built > self._rebuild_after:
            return True
        if vault.vectors.pending() > _MIN_GROWTH:
            return revision.placed >= max(_MIN_BULK_GROWTH, _BULK_GROWTH * revision.built_from)
        return revision.placed >= max(_MIN_GROWTH, _GROWTH * revision.built_from)
