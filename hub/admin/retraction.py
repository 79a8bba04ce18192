"""Carries a withholding, or its end, to the copies that have left the vault.

`withhold` and `restore` change one vault, and note the ids that they changed in the same
transaction. Every call that writes then looks for such notes before it answers, so work that a
killed hub has left is finished by the vault's next write.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

from hub.directory import Directory
from hub.memory import withholding
from hub.notes import slices
from hub.text.redaction import redact
from vaults import erasure
from vaults.errors import Missing, Unreadable
from vaults.pool import VaultPool
from vaults.provenance import WHOLE_VAULT
from vaults.scope import EVERYONE
from vaults.vault import Vault
from vaults.withholdings import Part


@dataclass(frozen=True)
class Retraction:
    """Brings published sessions, slices and other agents' windows in line with what is withheld."""

    _directory: Directory
    _pool: VaultPool
    _wake_indexer: Callable[[str], None]

    def follow(self, vault: Vault) -> None:
        """Updates the copies of all that this vault has newly withheld or restored."""
        if not (due := vault.provenance.sources_by_copy("elsewhere")):
            return
        ids = set[str]().union(*due.values())
        sources = {f"{vault.name}/{id}" for id in (*ids, WHOLE_VAULT)}
        # The publisher may be about to store what it read before the words were withheld.
        with self._directory.hubs.lock("publisher", vault.name):
            if not vault.name.startswith("@"):  # A workspace publishes nothing itself.
                self._in_workspaces(vault, ids)
            self._in_slices(vault, sources)
            for name in self._readers(vault.name):
                with suppress(Missing, Unreadable), self._pool.borrow(name) as reader:
                    _drop_quotations(reader, sources)
            with vault.db.transaction():
                for copy in due:
                    vault.provenance.remove("elsewhere", copy)

    def _in_workspaces(self, vault: Vault, ids: Collection[str]) -> None:
        parts = [part for one in vault.withholdings.all() for part in vault.withholdings.parts(one)]
        for workspace in self._directory.workspaces.all():
            with suppress(Missing, Unreadable), self._pool.borrow(workspace.vault) as shared:
                if copies := shared.streams.published(vault.name, ids):
                    with shared.db.transaction():
                        for number, id in copies.items():
                            _withhold_in_copy(shared, number, [p.text for p in parts if p.id == id])
                    self._wake_indexer(shared.name)
                self.follow(shared)

    def _in_slices(self, vault: Vault, sources: Collection[str]) -> None:
        directory = self._directory
        with directory.db.transaction():
            copies = directory.provenance.copies_of(sources.__contains__)
            tasks = directory.delegations.with_ids(id for kind, id in copies if kind == "slice")
            for task in tasks:
                remade = slices.remade(task.slice, vault.within(task.scope.from_outside), sources)
                directory.delegations.set_slice(task.id, remade)

    def _readers(self, owner: str) -> list[str]:
        """Names all who can have been shown its words, directly or through another agent."""
        directory = self._directory
        givers, finished = [owner], directory.delegations.finished_children()
        for name in givers:
            holders = {grant.holder for grant in directory.grants.on(name)}
            assignees = {task.assignee for task in directory.delegations.involving(name, EVERYONE)}
            givers += sorted((holders | assignees) - finished - set(givers))
        coordinators = (a.name for a in directory.agents.all() if a.role == "coordinator")
        return sorted({*givers, *coordinators} - {owner})


def _withhold_in_copy(workspace: Vault, event: int, texts: list[str]) -> None:
    """Each published copy has one withholding of its own, which has the copy's id as subject."""
    store, subject = workspace.withholdings, f"evt-{event}"
    for old in (one for one in store.all() if one.subject == subject):
        withholding.restore(workspace, old, "hub")
    if parts := [Part("event", event, redact(text)) for text in texts]:
        withholding.withhold(workspace, store.add(subject, "", None), parts, "hub")


def _drop_quotations(reader: Vault, sources: Collection[str]) -> None:
    """Drops the notes that quote these sources, and the rules that were inherited from them.

    If such a rule stayed, the next window would quote it in order to say that it has ended.
    """
    if copies := reader.provenance.copies_of(sources.__contains__):
        quoted = set(sources)
        with reader.db.transaction():
            for rule in (copy for kind, copy in copies if kind == "rule"):
                quoted |= erasure.ids_of_copy(reader, "rule", rule)
                erasure.erase_copy(reader, "rule", rule)
            withholding.drop_copies(reader, quoted)
