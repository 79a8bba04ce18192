"""What one agent can read of other vaults. Every such read goes through here."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from agent_sdk.errors import Conflict, Forbidden, NotFound
from agent_sdk.models import Mode
from hub.directory import Directory
from hub.directory.access import Caller
from hub.memory.subjects import subject_of
from hub.retrieval.ranker import Match
from hub.retrieval.searcher import Searcher
from hub.retrieval.workspace_view import WorkspaceView
from hub.text.redaction import redact
from vaults.crystals import Crystal
from vaults.directory.grants import Grant, Subject
from vaults.errors import Missing, Unreadable
from vaults.index.filters import Filter
from vaults.pool import VaultPool
from vaults.text import shorten
from vaults.vault import Vault

_NUDGING_CHILDREN = 3


def as_shared(crystal: Crystal, owner: Vault) -> Crystal:
    """A crystal as it is seen from another vault."""
    summary = crystal.given_summary and redact(crystal.given_summary)
    return replace(crystal, owner=owner.name, text=redact(crystal.text), given_summary=summary)


@dataclass(frozen=True)
class ReadableVaults:
    """An agent's own vault, what it was granted of others, and its workspaces.

    It lives for one request, so a revocation holds from the next one on.
    """

    _directory: Directory
    _pool: VaultPool
    _caller: Caller
    _vault: Vault
    _searcher: Searcher
    _passed_over: Collection[str] = ()

    def for_nudges(self) -> Self:
        """Leaves out the vaults of children that returned long ago, since each would slow a turn.

        What they handed back is in their reports, which recall finds.
        """
        old = self._directory.delegations.returned(self._vault.name)[_NUDGING_CHILDREN:]
        return replace(self, _passed_over=set(old))

    def for_others(self) -> Self:
        """Gives the view for choosing what goes to another agent. It leaves out confided turns."""
        vault = self._vault.within(self._vault.scope.from_outside)
        return replace(self, _vault=vault, _searcher=self._searcher.of(vault))

    @cached_property
    def grants(self) -> dict[str, Grant]:
        """Gives, by id, the vault's grants and those of the running workspaces that it is in."""
        name, grants = self._vault.name, self._directory.grants
        if not (self._caller.owns(name) or name.startswith("@")):
            return {}
        held = grants.held_by(name)
        for workspace in self._memberships:
            if self._directory.workspaces.get(workspace).shares_memory:
                held += (replace(grant, through=workspace) for grant in grants.held_by(workspace))
        return {g.id: g for g in reversed(held) if g.stream_prefix is None and g.owner != name}

    def can_read(self, id: str) -> bool:
        """Says whether an id such as `scout/crys-001` is the vault's own, or was granted to it."""
        return id in self.grants or id.startswith(f"{self._vault.name}/")

    def workspaces(self) -> Iterator[WorkspaceView]:
        """The running ones that the agent is in. Each is open until the next is asked for."""
        for name in self._memberships:
            with suppress(Unreadable, Conflict), self.workspace(name) as view:
                yield view

    @contextmanager
    def workspace(self, name: str) -> Iterator[WorkspaceView]:
        (workspace := self._directory.workspaces.get(name)).allow()
        prefixes = self._memberships.get(workspace.vault) or self._caller.prefixes_in(name)
        with self._borrow(workspace.vault) as vault:
            yield WorkspaceView(workspace, vault, prefixes, self._searcher.of(vault))

    def foreign(self, id: str) -> Grant | None:
        """The grant for an id such as `owner/crys-001`, or None for an id of the vault's own."""
        if id in self.grants:
            return self.grants[id]
        owner, slash, _ = id.partition("/")
        if not slash or owner == self._vault.name or self._vault.items.find_anywhere(id):
            return None
        # The same words whether or not there is such a thing.
        raise NotFound(f"{shorten(id, 80)} is not shared with you, or no longer is.")

    @contextmanager
    def open(self, id: str, session: str) -> Iterator[tuple[Vault, Subject]]:
        """The vault that has `id`, and what it names there. A coordinator needs no grant."""
        owner, slash, local = id.partition("/")
        needs_no_grant = slash and id not in self.grants and self._caller.role != "agent"
        if needs_no_grant and (agent := self._directory.agents.find(owner)):
            if not self._caller.owns(agent.name):
                audit = self._directory.audit.within(self._vault.scope)
                audit.record(self._caller.name, "inspect", agent.name, local)
            with self._borrow(agent.name) as vault:
                yield vault, subject_of(vault, "", local)
        elif slash and id not in self.grants and self._may_look_into(owner):
            with self.workspace(owner) as view:
                yield view.vault, _subject_in(view, local)
        elif grant := self.foreign(id):
            # Its owner has named this very message or crystal, which an episode does not.
            is_given = grant.granter == grant.owner and not grant.subject.id.startswith("ep-")
            with self._borrow(grant.owner, is_given=is_given) as vault:
                yield vault, grant.subject
        else:
            own = id.removeprefix(f"{self._vault.name}/")
            yield self._vault, subject_of(self._vault, session, own)

    def pass_on(
        self, id: str, session: str, holder: str, expires: float | None, task: str = ""
    ) -> Grant:
        """Grants what the vault owns or holds. What it holds goes no further than it came."""
        name, grants = self._vault.name, self._directory.grants
        if self.may_forward(id):
            with self.open(id, session) as (vault, subject):
                audit = self._directory.audit.within(self._vault.scope)
                audit.record(self._caller.name, "forward", vault.name, f"{subject.id} to {holder}")
                return grants.give(name, holder, vault.name, subject, expires, task=task)
        if (source := self.foreign(id)) is None:
            subject = subject_of(self._vault, session, id.removeprefix(f"{name}/"))
            return grants.give(name, holder, name, subject, expires, task=task)
        if source.through:
            raise Forbidden(
                f"{id} is for the members of {source.through}, and cannot be passed on."
            )
        return grants.give(name, holder, source.owner, source.subject, expires, source, task)

    def may_forward(self, id: str) -> bool:
        """Whether this is a coordinator's vault, and the id another vault's crystal."""
        owner, _, local = id.partition("/")
        is_foreign = local.startswith("crys-") and owner != self._vault.name
        return is_foreign and self._directory.agents.get(self._vault.name).role == "coordinator"

    def id_covering(self, owner: str, event: int) -> str:
        whole = (g for g in self.grants.values() if g.owner == owner and g.subject.part is None)
        return next(grant.id for grant in whole if event in grant.subject.events)

    def search(
        self,
        text: str,
        filter: Filter,
        mode: Mode = "hybrid",
        limit: int = 0,
        but: Collection[int] = (),
        *,
        is_brief: bool = False,
    ) -> list[Match]:
        """The vault's own matches but for those events, and those among what it was granted."""
        matches = self._searcher.search(text, filter, mode, limit, but, is_brief=is_brief)
        for vault, crystals, events in self._granted() if filter.session is None else ():
            narrowed = replace(filter, crystals=crystals, events=events)
            for match in self._searcher.of(vault).search(text, narrowed, mode, limit):
                crystal = match.crystal and as_shared(match.crystal, vault)
                passage = match.passage._replace(text=redact(match.passage.text))
                matches.append(
                    replace(match, owner=vault.name, crystal=crystal, passage=passage, pieces=[])
                )
        return sorted(matches, key=lambda match: -match.score)

    def facts(self, text: str) -> list[Match]:
        """The matches among the facts of its workspaces."""
        matches = []
        for view in self._with_facts():
            for match in self._searcher.of(view.vault).search(text, view.facts_filter()):
                if match.crystal and (fact := self._as_fact(view, match.crystal)):
                    matches.append(replace(match, owner=view.vault.name, crystal=fact))
        return matches

    def facts_on(self, topics: Collection[str]) -> list[Crystal]:
        found = (
            self._as_fact(view, fact)
            for view in self._with_facts()
            for fact in filter(None, map(view.vault.crystals.on_topic, topics))
        )
        return list(filter(None, found))

    def declared_in(self, text: str) -> list[Crystal]:
        """The crystals and facts that have one of their keywords in `text`."""
        own = self._vault.crystals
        found = list(own.numbered(own.declared_in(text)).values())
        for vault, crystals, _ in self._granted():
            shared = vault.crystals.numbered(vault.crystals.declared_in(text) & crystals)
            found += (as_shared(crystal, vault) for crystal in shared.values())
        for view in self._with_facts():
            facts = view.vault.crystals.numbered(view.vault.crystals.declared_in(text))
            found += filter(None, (self._as_fact(view, fact) for fact in facts.values()))
        return found

    @cached_property
    def _memberships(self) -> dict[str, tuple[str, ...]]:
        name = self._vault.name
        return self._directory.grants.workspaces_of(name) if self._caller.owns(name) else {}

    def _may_look_into(self, name: str) -> bool:
        is_viewer = name.startswith("@") and self._caller.role != "agent"
        return is_viewer or name in self._memberships

    def _with_facts(self) -> Iterator[WorkspaceView]:
        return (view for view in self.workspaces() if view.workspace.shares_memory)

    def _as_fact(self, view: WorkspaceView, crystal: Crystal) -> Crystal | None:
        """Gives a workspace's fact, unless it is hidden or is found through a grant already."""
        fact = as_shared(crystal, view.vault)
        return fact if view.shows(crystal) and fact.id not in self.grants else None

    @contextmanager
    def _borrow(self, name: str, *, is_given: bool = False) -> Iterator[Vault]:
        """No grant and no role reaches another user's memory, or a confidence that is not given."""
        with self._pool.borrow(name) as vault:
            yield vault.within(replace(self._vault.scope, is_outside=not is_given))

    def _granted(self) -> Iterator[tuple[Vault, frozenset[int], frozenset[int]]]:
        """Gives each other vault with its granted crystals and events. Items are not searched."""
        subjects: dict[str, list[Subject]] = defaultdict(list)
        for grant in self.grants.values():
            if grant.subject.part is None and grant.owner not in self._passed_over:
                subjects[grant.owner].append(grant.subject)
        for owner, granted in subjects.items():
            crystals = frozenset(int(s.id.removeprefix("crys-")) for s in granted if not s.events)
            with suppress(Unreadable), self._borrow(owner) as vault:
                yield vault, crystals, frozenset(number for s in granted for number in s.events)


def _subject_in(view: WorkspaceView, id: str) -> Subject:
    """A fact or an event. One that is hidden is refused as one that does not exist."""
    if not id.startswith("crys-"):
        return Subject(id, tuple(event.number for event in view.events([id])))
    view.workspace.allow("memory")
    with suppress(Missing):
        if view.shows(fact := view.vault.crystals.get(id)):
            return Subject(fact.id)
    raise NotFound(f"{view.vault.name} has no fact {shorten(id, 80)} for you.")
