"""Sending a task: to a new child, or to an agent that exists."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import BadRequest, Conflict, Forbidden, NotFound
from hub.directory import Directory
from hub.directory.access import Access
from hub.index.indexing import BackgroundIndexing
from hub.notes import slices
from hub.notes.inheritance import Inheritance
from hub.operations.operation import AGENT, Call, Tag, operation, plain
from hub.retrieval.readable import ReadableVaults
from hub.settings import Settings
from hub.text import tokens
from hub.text.validation import Id, Ids, Lifetime, Limit, Request, text
from vaults.directory.delegations import Delegation
from vaults.errors import Unreadable
from vaults.pool import VaultPool
from vaults.scope import EVERYONE
from vaults.text import counted, shorten, to_json

_NAMED = 20  # The most agents that a refusal suggests.


class Preview(Request):
    """A task, and what its slice may hold."""

    task: Annotated[str, *text(50_000)]
    to: Id | None = None
    """The agent that is to do it. Without one, a new sub-agent is made."""
    session: Id | None = None
    """Whose rules go along, and whose next window gets the result. By default the current one."""
    budget: Annotated[int, Field(ge=1, le=1_000_000)] = 2000
    """The most tokens for the slice."""
    ids: Ids = Field(default_factory=list)
    """Crystals, episodes or items to include in any case."""


class Delegate(Preview):
    """A task to send."""

    expires_in: Lifetime = 86_400
    """Seconds until the task expires. A sub-agent's tasks never outlast its own."""


class Newest(Request):
    """How many of the newest to list."""

    limit: Limit = 50


@operation(f"POST {AGENT}/slice", Access.OWNER, names_session=True)
def slice_preview(
    call: Call,
    request: Preview,
    directory: Directory,
    readable: ReadableVaults,
    inheritance: Inheritance,
    indexing: BackgroundIndexing,
) -> models.SlicePreview:
    """Shows the slice that would go along with a task, and sends nothing."""
    slice = _Sending(call, request, directory, readable, inheritance, indexing).slice()
    worded = slices.worded(slice, call.vault.name, slices.SOME_TASK if request.to else "")
    return models.SlicePreview(slice=slice, text=worded, tokens=tokens.count(worded))


@operation(
    f"POST {AGENT}/delegate",
    Access.OWNER,
    tag=Tag('<hub_delegate to="" ids="">task</hub_delegate>', "task"),
    names_session=True,
)
def hub_delegate(
    call: Call,
    request: Delegate,
    directory: Directory,
    settings: Settings,
    readable: ReadableVaults,
    inheritance: Inheritance,
    indexing: BackgroundIndexing,
    pool: VaultPool,
) -> models.Child:
    """Hands a task to an agent or a new sub-agent, with your rules and what bears on it."""
    sending, parent = (
        _Sending(call, request, directory, readable, inheritance, indexing),
        call.vault.name,
    )
    to, slice = sending.assignee(), sending.slice()
    caution = {
        "caution": _caution(call, directory, pool, to) if to else "",
        "held_back": sending.held_back(slice),
    }
    with directory.db.transaction():
        if retried := directory.delegations.under_key(parent, call.key):
            asked = retried.task, retried.user, retried.assignee * retried.is_assigned
            if asked != (slice.task, call.scope.user, to):
                raise BadRequest("That key was used for a different task. Give each its own key.")
            return _child(directory, readable, retried).model_copy(update=caution)
        depth, ends = sending.limits(settings, to, request.expires_in)
        id = f"{'task' if to else parent[:48].rstrip('.')}-{secrets.token_hex(4)}"
        assignee = to or directory.agents.create(id, "agent", parent).name
        for entry in slice.entries:
            readable.pass_on(entry.id, sending.session, assignee, ends, id)
        stored, scope = to_json(plain(slice)), call.scope
        task = Delegation(id, parent, sending.session, depth, slice.task, stored, call.key, ends)
        task = replace(task, user=scope.user or "", project=scope.project, assignee=assignee)
        directory.delegations.add(task)
        detail = f"{id}: {f'for {to}: ' if to else ''}{shorten(slice.task, 200)}"
        directory.audit.within(scope).record(call.caller.name, "delegate", parent, detail)
        return _child(directory, readable, task).model_copy(update=caution)


@operation(f"GET {AGENT}/children", Access.OWNER)
def child_list(
    call: Call, request: Newest, directory: Directory, readable: ReadableVaults
) -> models.Children:
    """Lists an agent's children, with the tokens of those that are still out. For the host.

    Unless a user is named, it has those of all users.
    """
    scope = call.scope if call.scope.user else EVERYONE
    tasks = directory.delegations.newest(call.vault.name, scope, request.limit, assigned=False)
    return models.Children(children=[_child(directory, readable, task) for task in tasks])


@hub_delegate.wording
def _say_child(child: models.Child) -> str:
    """Never the token: the host collects that."""
    given = ", ".join(entry.id.partition("/")[2] for entry in child.slice.entries) or "nothing else"
    along = f"with {counted(len(child.slice.rules), 'rule')} and {given}"
    if child.held_back:
        along += (
            f". Held back as a confidence: {', '.join(child.held_back)}. Only ids can pass one on"
        )
    if child.id == child.name:
        return f"Delegated to {child.name}, {along}. You are told when it returns"
    return (
        f"Assigned to {child.name}, {along}. You are told when it returns. "
        f'<hub_withdraw task="{child.id}"/> takes it back'
        f"{child.caution and '. ' + child.caution}"
    )


@dataclass(frozen=True)
class _Sending:
    """One task on its way out: whom it may go to, with what, and for how long."""

    call: Call
    request: Preview
    directory: Directory
    readable: ReadableVaults
    inheritance: Inheritance
    indexing: BackgroundIndexing

    @property
    def session(self) -> str:
        return self.request.session or self.call.session_name or "main"

    def assignee(self) -> str:
        """Empty if a child is to be made."""
        wanted, sender = self.request.to, self.call.vault.name
        if not wanted and self.call.starts_children:
            return ""
        colleagues = self.directory.colleagues(sender)
        agent = self.directory.agents.find(wanted or "")
        if agent and agent.name in colleagues:
            return agent.name
        names = ", ".join(colleagues[:_NAMED]) + " and others" * (len(colleagues) > _NAMED)
        advice = f"You can assign to {names}." if names else "You share a workspace with nobody."
        if not wanted:
            raise BadRequest(f"Nothing here would start a sub-agent, so give `to`. {advice}")
        if not agent:
            raise NotFound(f"There is no agent {shorten(wanted, 80)}. {advice}")
        if agent.name == sender:
            raise BadRequest(f"You are {sender}, and a task for yourself would be a loop. {advice}")
        is_child = self.directory.delegations.of_child(agent.name)
        why = "is a sub-agent, made for one task" if is_child else "is in no workspace with you"
        raise Forbidden(f"{agent.name} {why}. {advice}")

    def slice(self) -> models.Slice:
        vault, request = self.call.vault, self.request
        self._own()
        # A slice is chosen once, and often needs the very thing that was said last.
        self.indexing.catch_up(vault)
        for id in request.ids:
            grant = self.readable.grants.get(id)
            is_a_workspaces = grant.through if grant else id.startswith("@")
            if is_a_workspaces and not self.readable.may_forward(id):
                raise Forbidden(f"{shorten(id, 80)} is for a workspace's members, and stays there.")
            if not self._may_give(id):
                raise Forbidden(f"{id} was shared with you, and goes only to your own sub-agents.")
        passed = self.inheritance.handed_on(vault, vault.session(self.session, create=False))
        asked = self.session, request.task, request.budget, request.ids
        return slices.choose(
            vault, self.readable, *asked, passed, self._may_give, is_assigned=bool(request.to)
        )

    def held_back(self, slice: models.Slice) -> list[str]:
        given = {entry.id.partition("/")[2] for entry in slice.entries}
        confided = self.call.vault.streams.find(self.session).confidences()
        return [id for number in confided if (id := f"evt-{number}") not in given]

    def limits(self, settings: Settings, to: str, lifetime: float) -> tuple[int, float]:
        """The new task's depth, and when it expires."""
        vault, delegations = self.call.vault, self.directory.delegations
        held = self.inheritance.held(vault, vault.session(self.session, create=False))
        if to and (chain := delegations.chain(to, vault.name, vault.scope.user or "")):
            raise Conflict(
                f"That would be a loop of tasks: {' → '.join([*chain, to])}. "
                "First return or decline the task that you were given."
            )
        if (
            depth := max((task.depth for task in held), default=0)
        ) >= settings.max_delegation_depth:
            raise Forbidden(
                f"Delegation goes {settings.max_delegation_depth} deep at most. "
                "Do this task yourself."
            )
        if len(delegations.out(vault.name)) >= settings.max_children:
            raise Conflict(
                f"{settings.max_children} tasks are out already. Wait for one, or take one back."
            )
        ends, own = time.time() + lifetime, self._own()
        return depth + 1, min(ends, own.ends) if own else ends

    def _may_give(self, id: str) -> bool:
        grant = self.readable.grants.get(id)
        return not grant or self.readable.may_forward(id) or not (grant.through or self.request.to)

    def _own(self) -> Delegation | None:
        """A child's task. It is read again, since an earlier tag of the reply may have ended it."""
        own = self.directory.delegations.of_child(self.call.vault.name)
        if own and own.state != "out":
            raise Forbidden(f"The task of {own.id} has ended: {own.state}.")
        return own


def _caution(call: Call, directory: Directory, pool: VaultPool, assignee: str) -> str:
    if call.scope.kind == "stranger":
        return (
            f"This session is a stranger's, so the task reaches {assignee} only if its host opens "
            f"a session for the user {call.scope.user}."
        )
    if call.scope.user or directory.agents.get(assignee).personal:
        return ""
    with suppress(Unreadable), pool.borrow(assignee) as vault:
        if vault.people.has_named_users():
            return f"{assignee} serves named users, so none of its new sessions is given the task."
    return ""


def _child(directory: Directory, readable: ReadableVaults, task: Delegation) -> models.Child:
    agents, has_token = directory.agents, task.state == "out" and not task.is_assigned
    fields = {name: getattr(task, name) for name in ("id", "session", "state", "ends", "result")}
    entries = [
        entry
        for entry in task.slice.entries
        if readable.can_read(entry.id) or readable.may_forward(entry.id)
    ]
    fields["slice"] = task.slice.model_copy(update={"entries": entries})
    token = agents.token_of(agents.get(task.id)) if has_token else None
    return models.Child.model_validate({"name": task.assignee, "token": token, **fields})
