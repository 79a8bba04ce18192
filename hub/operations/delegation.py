"""Handing a task to a child, and getting its result back."""

import secrets
import time
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import BadRequest, Conflict, Forbidden, NotFound
from hub.directory import Directory
from hub.directory.access import Access
from hub.directory.delegations import Delegation
from hub.memory import slices
from hub.memory.delegation_notes import DelegationNotes, report
from hub.memory.readable import ReadableVaults
from hub.operations.operation import AGENT, Call, HubCall, Tag, operation, plain
from hub.settings import Settings
from hub.text import tokens
from hub.text.redaction import redact
from hub.text.validation import Id, Ids, Lifetime, Limit, Paging, Request, text
from vaults.scope import EVERYONE
from vaults.text import counted, shorten, to_json


class Preview(Request):
    """A task, and what its slice may hold."""

    task: Annotated[str, *text(50_000)]
    session: Id | None = None
    """Whose rules go along, and whose next window gets the result. By default the current one."""
    budget: Annotated[int, Field(ge=1, le=1_000_000)] = 2000
    """The most tokens for the slice."""
    ids: Ids = Field(default_factory=list)
    """Crystals, episodes or items to include in any case."""


class Delegate(Preview):
    """A task for a new child."""

    expires_in: Lifetime = 86_400
    """Seconds until the child's access ends. Never later than its parent's."""


class Return(Request):
    """A child's result."""

    result: Annotated[str, *text(100_000)]
    crystals: Ids = Field(default_factory=list)
    """Your own crystals to hand back."""


class Newest(Request):
    """How many of the newest to list."""

    limit: Limit = 50


class Named(Request):
    """A child, by its name."""

    child: Id


@operation(f"POST {AGENT}/slice", Access.OWNER, names_session=True)
def slice_preview(
    call: Call, request: Preview, directory: Directory, readable: ReadableVaults
) -> models.SlicePreview:
    """Shows the slice that a child would get, and makes no child."""
    slice = _slice(call, request, directory, readable)
    worded = slices.worded(slice, call.vault.name)
    return models.SlicePreview(slice=slice, text=worded, tokens=tokens.count(worded))


@operation(
    f"POST {AGENT}/delegate",
    Access.OWNER,
    tag=Tag('<hub_delegate ids="">task</hub_delegate>', "task"),
    names_session=True,
)
def hub_delegate(
    call: Call,
    request: Delegate,
    directory: Directory,
    settings: Settings,
    readable: ReadableVaults,
) -> models.Child:
    """Makes a sub-agent for a task, with your rules and what you know that bears on it."""
    parent = call.vault.name
    slice, session = _slice(call, request, directory, readable), _session(call, request)
    with directory.db.transaction():
        if retried := directory.delegations.under_key(parent, call.key):
            if (retried.task, retried.user) != (slice.task, call.scope.user):
                raise BadRequest("That key was used for a different task. Give each its own key.")
            return _child(call, directory, readable, retried)
        depth, ends = _limits(call, directory, settings, request.expires_in)
        name = f"{parent[:48].rstrip('.')}-{secrets.token_hex(4)}"
        child = directory.agents.create(name, "agent", parent).name
        for entry in slice.entries:
            readable.pass_on(entry.id, session, child, ends)
        stored = to_json(plain(slice))
        made = Delegation(child, parent, session, depth, slice.task, stored, call.key, ends)
        made = replace(made, user=call.scope.user or "", project=call.scope.project)
        directory.delegations.add(made)
        directory.audit.within(call.scope).record(
            call.caller.name, "delegate", parent, f"{child}: {shorten(slice.task, 200)}"
        )
        return _child(call, directory, readable, made)


@operation(
    f"POST {AGENT}/return",
    Access.CHILD,
    writes=True,
    tag=Tag('<hub_return crystals="">result</hub_return>', "result"),
)
def hub_return(
    call: Call, request: Return, directory: Directory, readable: ReadableVaults
) -> models.Answer:
    """Gives your result to the agent that delegated to you, and ends your access."""
    child, parent = call.vault.name, call.caller.parent or ""
    crystals = list(map(call.vault.crystals.get, request.crystals))
    handed_back = {f"{child}/{crystal.id}": crystal.text for crystal in crystals}
    result = "\n".join([request.result, *(f"[{id}] {text}" for id, text in handed_back.items())])
    with directory.db.transaction():
        _own_delegation(call, directory)
        for crystal in crystals:
            readable.pass_on(crystal.id, "", parent, None)
        directory.provenance.record("task", child, handed_back)
        directory.delegations.end(child, "returned", redact(result))
        summary = shorten(redact(request.result), 200)
        directory.audit.within(call.scope).record(child, "return", parent, summary)
    return models.Answer(text=f"Returned to {parent}. Your access has ended")


@operation(f"GET {AGENT}/tasks", Access.OWNER, mcp=True)
def hub_tasks(
    call: Call, request: Newest, directory: Directory, notes: DelegationNotes
) -> models.Answer:
    """Shows the task that you were given, if any, and your sub-agents with their results."""
    children = directory.delegations.newest(call.vault.name, call.scope, request.limit)
    parts = filter(None, [notes.briefing().text, *map(report, children)])
    return models.Answer(
        text="\n\n".join(parts) or "You were given no task, and have delegated none."
    )


@operation(f"GET {AGENT}/children", Access.OWNER)
def child_list(
    call: Call, request: Newest, directory: Directory, readable: ReadableVaults
) -> models.Children:
    """Lists an agent's children, with the tokens of those that are still out. For the host.

    Unless a user is named, it has those of all users.
    """
    scope = call.scope if call.scope.user else EVERYONE
    delegations = directory.delegations.newest(call.vault.name, scope, request.limit)
    return models.Children(
        children=[_child(call, directory, readable, delegation) for delegation in delegations]
    )


@operation(f"DELETE {AGENT}/children/{{child}}", Access.OWNER)
def child_revoke(call: Call, request: Named, directory: Directory) -> models.Answer:
    """Ends a child's access at once, and that of its own children. Its vault stays."""
    with directory.db.transaction():
        delegation = directory.delegations.of_child(request.child)
        if not delegation or delegation.parent != call.vault.name:
            raise NotFound(f"{call.vault.name} has no child {shorten(request.child, 80)}.")
        if delegation.state == "out":
            directory.delegations.end(delegation.child, "revoked")
            directory.audit.record(call.caller.name, "revoke", call.vault.name, delegation.child)
    return models.Answer(text=f"{delegation.child} has no access any more.")


@operation("GET /v1/delegations", Access.ADMIN)
def delegation_list(call: HubCall, request: Paging, directory: Directory) -> models.Delegations:
    """Says who delegated what to whom: first the tasks that are out, then the latest to end."""
    found = directory.delegations.page(request.limit, request.offset)
    return models.Delegations.model_validate({"delegations": found})


@hub_delegate.wording
def _say_child(child: models.Child) -> str:
    """Never the token: the host collects that."""
    given = ", ".join(entry.id.partition("/")[2] for entry in child.slice.entries) or "nothing else"
    rules = counted(len(child.slice.rules), "rule")
    return f"Delegated to {child.name}, with {rules} and {given}. You are told when it returns"


def _session(call: Call, request: Preview) -> str:
    return request.session or call.session_name or "main"


def _slice(
    call: Call, request: Preview, directory: Directory, readable: ReadableVaults
) -> models.Slice:
    own, session = _own_delegation(call, directory), _session(call, request)
    inherited = own.slice.rules if own else []
    return slices.choose(
        call.vault, readable, session, request.task, request.budget, request.ids, inherited
    )


def _limits(
    call: Call, directory: Directory, settings: Settings, lifetime: float
) -> tuple[int, float]:
    """A new child's depth, and when it expires."""
    own = _own_delegation(call, directory)
    if own and own.depth >= settings.max_delegation_depth:
        raise Forbidden(
            f"Delegation goes {settings.max_delegation_depth} deep at most. Do this task yourself."
        )
    if len(directory.delegations.out(call.vault.name)) >= settings.max_children:
        raise Conflict(
            f"{settings.max_children} children are out already. Wait for one, or revoke one."
        )
    ends = time.time() + lifetime
    return (own.depth + 1, min(ends, own.ends)) if own else (1, ends)


def _own_delegation(call: Call, directory: Directory) -> Delegation | None:
    """Read again, since an earlier tag of the same reply may have ended it."""
    own = directory.delegations.of_child(call.vault.name)
    if own and own.state != "out":
        raise Forbidden(f"The task of {own.child} has ended: {own.state}.")
    return own


def _child(
    call: Call, directory: Directory, readable: ReadableVaults, delegation: Delegation
) -> models.Child:
    agents, is_out = directory.agents, delegation.state == "out"
    fields = {name: getattr(delegation, name) for name in ("session", "state", "ends", "result")}
    entries = [
        entry
        for entry in delegation.slice.entries
        if entry.id.startswith(f"{call.vault.name}/") or entry.id in readable.grants
    ]
    fields["slice"] = delegation.slice.model_copy(update={"entries": entries})
    token = agents.token_of(agents.get(delegation.child)) if is_out else None
    return models.Child.model_validate({"name": delegation.child, "token": token, **fields})
