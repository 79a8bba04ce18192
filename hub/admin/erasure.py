"""Erases something from its vault, and from every place that provenance says it was copied to.

The intent is recorded first, so one that a killed hub leaves is finished by the next hub.
Then the copies go, so that the original can be found again.
Once the original is gone too, the copies that running calls have made meanwhile follow.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Literal

from agent_sdk.errors import NotFound
from agent_sdk.models import Erased
from hub.admin.calls_in_progress import CallsInProgress
from hub.admin.publishing import Publisher
from hub.directory import Directory
from hub.directory.access import ADMIN
from hub.index.indexing import BackgroundIndexing
from hub.index.vector_index import VectorIndex
from hub.jobs.runners import Runner
from hub.memory import withholding
from hub.memory.forgetting import mute_sources
from vaults import erasure
from vaults.errors import Missing, Unreadable
from vaults.pool import VaultPool
from vaults.provenance import TASK, WHOLE_VAULT, CopyKind
from vaults.scope import Scope
from vaults.sessions.streams import plain_name
from vaults.text import shorten
from vaults.vault import Vault

Kind = Literal["crystal", "stream", "withheld", "user", "agent"]
IsErased = Callable[[str, str], bool]
"""Whether an id of the vault of that name is being erased."""


@dataclass
class Erasure:
    """One erasure."""

    _directory: Directory
    _pool: VaultPool
    _runner: Runner
    _index: VectorIndex
    _indexing: BackgroundIndexing
    _publisher: Publisher
    _calls: CallsInProgress
    _followed: set[tuple[str, str]] = field(default_factory=set)
    _damaged: set[str] = field(default_factory=set)

    def run(self, kind: Kind, name: str, target: str = "") -> Erased:
        """One that fails has told its caller so, and is not taken up again."""
        with self._directory.hubs.lock("erasure"):  # Each scrubs all the vaults that are due.
            return self._run(kind, name, target)

    def resume(self) -> None:
        """Finishes what a hub that is gone had begun."""
        erasures = self._directory.erasures
        with self._directory.hubs.lock("erasure"):
            if not (begun := erasures.begun()):
                return
            for kind, name, target in begun:
                if name and self._directory.has_vault(name):
                    with suppress(NotFound, Missing):  # Its rows were gone already.
                        self._run(kind, name, target)
                elif name:
                    self._pool.delete(name)
            erasures.blank()
            self._scrub()
            erasures.drop_blanked()

    def _run(self, kind: Kind, name: str, target: str) -> Erased:
        erasures = self._directory.erasures
        ways = {"crystal": self._of_crystal, "stream": self._of_stream, "user": self._of_user}
        ways["withheld"] = self._of_withheld
        number = erasures.begin(kind, name, target)
        try:
            erased = ways[kind](name, target) if kind in ways else self._of_agent(name)
        finally:
            erasures.blank(number)
        self._scrub()
        erasures.drop_blanked()
        damaged = sorted(filter(self._directory.has_vault, self._damaged))
        return erased.model_copy(update={"damaged": damaged})

    def _of_crystal(self, name: str, id: str) -> Erased:
        with self._opened(name) as vault:
            id = vault.crystals.versions(id)[0].id
        self._erase_copies(is_erased := _among({(name, id)}))
        with self._writing(name) as vault:
            newest = vault.crystals.versions(id)[0]
            mute_sources(vault.within(Scope(newest.user)), newest)
            erasure.erase_crystal(vault, id)
        self._finish(name, id, is_erased)
        return Erased(events=0, crystals=1)

    def _of_withheld(self, name: str, id: str) -> Erased:
        with self._opened(name) as vault:
            parts = vault.withholdings.parts(one := vault.withholdings.get(id))
            ids = withholding.ids_of(vault, one, parts) | {one.id}
        self._erase_copies(is_erased := _among({(name, id) for id in ids}))
        for workspace in self._directory.workspaces.all():
            with self._writing(workspace.vault, loses_events=True) as shared:
                erasure.erase_published(shared, name, ids)
        with self._writing(name, loses_events=True) as vault:
            withholding.erase(vault.within(Scope(one.user)), one)
        self._finish(name, id, is_erased)
        counts = Counter(kind for kind, _ in {part[:2] for part in parts})
        return Erased(events=counts["event"], crystals=counts["crystal"])

    def _of_stream(self, name: str, stream: str) -> Erased:
        with self._opened(name) as vault:
            if not (vault.streams.find(stream).id or vault.audit.newest(1, stream)):
                raise NotFound(f"{name} has no session or document {shorten(stream, 200)}.")
            is_erased = _in_streams(vault, erasure.ids_in(vault, stream))
            owner = vault.streams.find(stream).scope
        if owner.kind == "stranger":  # Nobody could reach the rest of theirs any more.
            return self._of_user(name, owner.user or "")
        self._publisher.stop_all(name, stream)
        self._erase_copies(is_erased)
        with self._writing(name, loses_events=True) as vault:
            count = erasure.erase_stream(vault, stream)
        self._finish(name, plain_name(stream), is_erased)
        return Erased(events=count, crystals=0)

    def _of_user(self, name: str, user: str) -> Erased:
        """Also in the vaults of the children that worked for them."""
        scope, delegations = Scope(user), self._directory.delegations
        names, tests, erased = [name], [], Counter[str]()
        for owner in names:
            tasks = delegations.involving(owner, scope)
            children = [task.id for task in tasks if task.parent == owner and not task.is_assigned]
            names += filter(self._directory.has_vault, children)
            with self._opened(owner) as whole:
                streams, crystals = erasure.belongings(vault := whole.within(scope))
                ids = {id for stream in streams for id in erasure.ids_in(vault, stream)}
                tests += [_in_streams(vault, {*ids, *crystals, *[TASK] * (owner != name)})]
                tests += [_among({(task.id, TASK) for task in tasks if task.is_assigned})]
                erased.update(
                    events=sum(id.startswith("evt-") for id in ids), crystals=len(crystals)
                )
                if not (streams or crystals or tasks or vault.audit.newest(1) or owner != name):
                    raise NotFound(f"{name} has nothing of the user {shorten(user, 200)}.")

        def is_erased(owner: str, id: str) -> bool:
            return any(test(owner, id) for test in tests)

        self._erase_copies(is_erased)
        for owner in reversed(names):
            with self._writing(owner, loses_events=True) as vault:
                erasure.erase_user(vault.within(scope))
            for task in delegations.involving(owner, scope):
                delegations.erase(task.id)
                delegations.forget_user(task.id)
            self._directory.audit.within(scope).forget_user(owner)
        self._finish(name, "a user", is_erased)
        return Erased.model_validate(erased)

    def _of_agent(self, name: str) -> Erased:
        """Even if its vault is too damaged to say what it has."""
        erased, collection = Erased(events=0, crystals=0), None
        with suppress(Unreadable), self._opened(name) as vault:
            events, collection = erasure.event_numbers(vault), self._index.collection(vault)
            erased = Erased(events=len(events), crystals=vault.crystals.count())
        self._publisher.stop_all(name)
        self._erase_copies(lambda owner, _: owner == name)
        self._directory.delegations.erase(name)
        self._directory.agents.delete(name)
        self._pool.delete(name)
        if collection:
            self._runner.withdraw(f"{collection}:")
            self._index.drop(collection)
        self._finish(name, "the agent", lambda owner, _: owner == name)
        return erased

    def _erase_copies(self, is_erased: IsErased) -> None:
        """A copy may have been copied in turn, and then those go before it."""
        directory = self._directory
        delegated = directory.provenance.copies_of(_as_named_in("", is_erased))
        further = {(id, TASK) for kind, id in delegated if kind == "task"}
        copies: dict[str, set[tuple[CopyKind, str]]] = {}
        for name in directory.vault_names():
            with self._unless_damaged(name), self._pool.borrow(name) as vault:
                copies[name] = vault.provenance.copies_of(_as_named_in(name, is_erased))
                further |= {
                    (name, id) for c in copies[name] for id in erasure.ids_of_copy(vault, *c)
                }
        if further := further - self._followed:
            self._followed |= further
            self._erase_copies(_among(further))
        for name in filter(copies.get, copies):
            loses_events = any(kind in ("event", "stream") for kind, _ in copies[name])
            with (
                self._unless_damaged(name),
                self._writing(name, loses_events=loses_events) as vault,
            ):
                for kind, copy in sorted(copies[name]):  # Windows come last.
                    erasure.erase_copy(vault, kind, copy)
        self._erase_in_the_directory(is_erased, delegated)

    def _erase_in_the_directory(
        self, is_erased: IsErased, copies: set[tuple[CopyKind, str]]
    ) -> None:
        directory = self._directory
        with directory.db.transaction():
            for grant in directory.grants.all():
                if grant.stream_prefix is None and is_erased(grant.owner, grant.subject.id):
                    directory.grants.revoke(grant)
            for kind, id in copies:
                if kind == "task":
                    directory.delegations.erase(id)
                else:
                    directory.delegations.erase_from_slice(id, _as_named_in("", is_erased))

    @contextmanager
    def _unless_damaged(self, name: str) -> Iterator[None]:
        """One such vault must not keep all the others from forgetting. The caller is told of it."""
        try:
            yield
        except Unreadable:
            self._damaged.add(name)

    @contextmanager
    def _opened(self, name: str) -> Iterator[Vault]:
        # Better to refuse now than to leave vectors behind where nobody looks for them again.
        self._runner.report()
        self._index.check()
        with self._pool.borrow(name) as vault:
            yield vault

    @contextmanager
    def _writing(self, name: str, *, loses_events: bool = False) -> Iterator[Vault]:
        self._directory.erasures.mark_unscrubbed(name, lost_events=loses_events)
        with self._pool.borrow(name) as vault, vault.db.transaction():
            yield vault

    def _finish(self, owner: str, what: str, is_erased: IsErased) -> None:
        self._calls.wait()
        self._erase_copies(is_erased)
        self._erase_copies(_among(self._followed))
        self._directory.audit.record(ADMIN.name, "erase", owner, what)

    def _scrub(self) -> None:
        """Every vault that has lost rows, to this erasure or to one that did not end."""
        for name, lost_events in self._directory.erasures.unscrubbed():
            with suppress(Missing), self._unless_damaged(name), self._pool.borrow(name) as vault:
                if lost_events and vault.vectors.model:
                    collection = self._index.collection(vault)
                    self._indexing.reindex(vault)  # The tree's labels are words of what is gone.
                    self._runner.withdraw(f"{collection}:")
                erasure.scrub(vault)
            self._directory.erasures.mark_scrubbed(name)
        self._directory.db.scrub()


def _in_streams(vault: Vault, ids: set[str]) -> IsErased:
    """A document's earlier versions have left no events, but may still be quoted."""
    name, events = vault.name, erasure.event_numbers(vault)

    def is_erased(owner: str, id: str) -> bool:
        kind, _, number = id.partition("-")
        is_gone = kind in ("evt", "ep") and number.isdecimal() and int(number) not in events
        return owner == name and (id in ids or id == WHOLE_VAULT or is_gone)

    return is_erased


def _among(ids: set[tuple[str, str]]) -> IsErased:
    """A view of a whole vault may have shown any of them."""
    ids = ids | {(owner, WHOLE_VAULT) for owner, _ in ids}
    return lambda owner, id: (owner, id) in ids


def _as_named_in(reader: str, is_erased: IsErased) -> Callable[[str], bool]:
    def test(source: str) -> bool:
        owner, slash, id = source.partition("/")
        return is_erased(owner, id) if slash else is_erased(reader, source)

    return test
