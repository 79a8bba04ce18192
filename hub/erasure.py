"""Erases something from its vault, and from every place that the hub has copied it to.

The copies go first. If the hub stops half way, the same request finds the original again.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from agent_sdk.errors import NotFound
from agent_sdk.models import Erased
from hub.access import ADMIN
from hub.runtime import Runtime
from hub.team.delegations import Delegation
from hub.workspaces.publishing import stream_name
from vaults import erasure, expiry
from vaults.errors import Unreadable
from vaults.streams import RETURNS
from vaults.text import shorten
from vaults.vault import Vault

_ID = re.compile(r"(?:(?<![@\w.-])([@\w.-]++)/)?\b((?:crys|evt|ep|ctx|rule)-\d{1,15})")


class Erasure:
    def __init__(self, runtime: Runtime, name: str) -> None:
        self._runtime = runtime
        self._agents = runtime.agents
        self._name = name
        self._changed = {name}
        self._lost_events: set[str] = set()
        # Better to refuse now than to leave vectors behind where nobody looks for them again.
        runtime.runner.report()
        if runtime.settings.spec:
            runtime.index.check()

    def of_crystal(self, id: str) -> Erased:
        with self._runtime.shelf.borrow(self._name) as vault:
            id = vault.crystals.versions(id)[0].id
        self._erase_copies(lambda named: named == id)
        with self._writing(self._name) as vault:
            erasure.erase_crystal(vault, id)
        self._finish(id)
        return Erased(events=0, crystals=1)

    def of_stream(self, name: str) -> Erased:
        with self._runtime.shelf.borrow(self._name) as vault:
            if not ((stream := vault.streams.find(name).id) or vault.audit.newest(1, name)):
                raise NotFound(f"{self._name} has no session or document {shorten(name, 200)}.")
            ids, events = erasure.ids_in(vault, stream), erasure.event_numbers(vault)

        def is_erased(id: str) -> bool:
            """A document's earlier versions have left no events, but may still be quoted."""
            kind, _, number = id.partition("-")
            return id in ids or (kind in ("evt", "ep") and int(number) not in events)

        self._erase_copies(is_erased)
        self._erase_what_came_of([name])
        with self._writing(self._name) as vault:
            count = erasure.erase_stream(vault, name)
        self._lost_events.add(self._name)
        self._finish(name)
        return Erased(events=count, crystals=0)

    def of_agent(self) -> Erased:
        with self._runtime.shelf.borrow(self._name) as vault:
            events = len(erasure.event_numbers(vault))
            erased = Erased(events=events, crystals=vault.crystals.count())
            sessions = [session.name for session in vault.streams.activity(-1)]
        self._erase_copies(lambda _: True)
        self._erase_what_came_of(sessions, everything=True)
        if own := self._agents.delegations.of_child(self._name):
            self._erase_delegation(own)
        with self._runtime.shelf.borrow(self._name) as vault:
            collection = self._runtime.upkeep.indexer.collection(vault)
        self._agents.delete(self._name)
        self._runtime.shelf.delete(self._name)
        self._changed.discard(self._name)
        self._lost_events.discard(self._name)
        self._drop(collection)
        self._finish("the agent")
        return erased

    def _erase_copies(self, is_erased: Callable[[str], bool]) -> None:
        """Whatever the hub quotes it gives an id, and a coordinator's view names the agent."""
        viewed = re.compile(rf"(?<![\w.-]){re.escape(self._name)} \((?:agent|coordinator)\)")

        def quotes(text: str, reader: str) -> bool:
            cited = (id for owner, id in _ID.findall(text) if (owner or reader) == self._name)
            return any(map(is_erased, cited)) or bool(viewed.search(text))

        for reader in self._runtime.vault_names():
            # A vault that cannot be opened must not keep all the others from forgetting.
            with (
                suppress(Unreadable),
                self._runtime.shelf.borrow(reader) as vault,
                vault.db.transaction(),
            ):
                if erasure.erase_quotations(vault, lambda text: quotes(text, vault.name)):
                    self._changed.add(reader)
        with self._agents.db.transaction():
            for grant in self._agents.grants.on(self._name):
                if grant.stream_prefix is None and is_erased(grant.subject.id):
                    self._agents.grants.revoke(grant)
            self._agents.delegations.withdraw(lambda id: quotes(id, ""))
        own = self._agents.delegations.of_child(self._name)
        if own and quotes(own.result or "", ""):
            self._erase_delegation(own)

    def _erase_what_came_of(self, sessions: list[str], *, everything: bool = False) -> None:
        """The tasks that these sessions delegated, and their copies in workspaces."""
        for delegation in self._agents.delegations.newest(self._name, -1):
            if everything or delegation.session in sessions:
                self._erase_delegation(delegation)
        for workspace in self._runtime.workspaces.all():
            for session in sessions:
                self._runtime.publisher.stop(self._name, session, workspace.name)
                with self._runtime.shelf.borrow(workspace.vault) as vault:
                    is_there = vault.streams.find(name := stream_name(self._name, session)).id
                if is_there:
                    with self._writing(workspace.vault) as vault:
                        erasure.erase_stream(vault, name)
                    self._lost_events.add(workspace.vault)

    def _erase_delegation(self, delegation: Delegation) -> None:
        """Its task, rules and result, as the parent and the child were shown them."""
        child, parent = delegation.child, delegation.parent
        if self._agents.find(parent):
            with self._writing(parent) as vault:
                erasure.erase_quotations(vault, lambda text: child in text)
                if report := vault.streams.find(RETURNS).message(child):
                    expiry.expire(vault, [report.number])
                    self._lost_events.add(parent)
        with self._writing(child) as vault:
            erasure.erase_quotations(vault, lambda text: f"from {parent}." in text)
            erasure.erase_inherited_rules(vault)
        self._agents.delegations.erase(child)

    @contextmanager
    def _writing(self, name: str) -> Iterator[Vault]:
        self._changed.add(name)
        with self._runtime.shelf.borrow(name) as vault, vault.db.transaction():
            yield vault

    def _finish(self, what: str) -> None:
        runtime = self._runtime
        for name in self._changed:
            with runtime.shelf.borrow(name) as vault:
                if name in self._lost_events and vault.vectors.model:
                    collection = runtime.upkeep.indexer.collection(vault)
                    runtime.upkeep.indexer.start_over(vault)  # The tree's labels are words of it.
                    self._drop(collection)
                erasure.scrub(vault)
            runtime.upkeep.wake(name)
        self._agents.audit.record(ADMIN.name, "erase", self._name, what)
        self._agents.db.scrub()

    def _drop(self, collection: str) -> None:
        self._runtime.runner.withdraw(collection)
        if self._runtime.settings.spec:
            self._runtime.index.drop(collection)
            self._runtime.index.scrub()
