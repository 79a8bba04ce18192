"""Handing a task to a child, and getting its result back."""

import secrets
import time
from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import BadRequest, Conflict, Forbidden, NotFound
from hub.access import Access
from hub.context import tokens
from hub.operations.operation import AGENT, Call, HubCall, Tag, operation, plain
from hub.redaction import redact
from hub.requests import Id, Ids, Lifetime, Limit, Offset, Request, text
from hub.team import slices
from hub.team.delegations import Delegation
from hub.team.ties import report
from vaults.text import counted, shorten, to_json


class Preview(Request):
    task: Annotated[str, *text(50_000)]
    session: Id | None = None
    """Whose rules go along, and whose next window gets the result. By default the current one."""
    budget: Annotated[int, Field(ge=1, le=1_000_000)] = 2000
    """The most tokens for the slice."""
    ids: Ids = Field(default_factory=list)
    """Crystals, episodes or items to include in any case."""


class Delegate(Preview):
    expires_in: Lifetime = 86_400
    """Seconds until the child's access ends. Never later than its parent's."""


class Return(Request):
    result: Annotated[str, *text(100_000)]
    crystals: Ids = Field(default_factory=list)
    """Your own crystals to hand back."""


class Newest(Request):
    limit: Limit = 50


class Paging(Newest):
    offset: Offset = 0


class Named(Request):
    child: Id


@operation(f"POST {AGENT}/slice", Access.OWNER)
def slice_preview(call: Call, request: Preview) -> models.SlicePreview:
    """Shows the slice that a child would get, and makes no child."""
    slice = _slice(call, request)
    worded = slices.worded(slice, call.vault.name)
    return models.SlicePreview(slice=slice, text=worded, tokens=tokens.count(worded))


@operation(
    f"POST {AGENT}/delegate",
    Access.OWNER,
    tag=Tag('<hub_delegate ids="">task</hub_delegate>', "task"),
)
def hub_delegate(call: Call, request: Delegate) -> models.Child:
    """Makes a sub-agent for a task, with your rules and what you know that bears on it."""
    agents, parent = call.runtime.agents, call.vault.name
    slice, session = _slice(call, request), _session(call, request)
    with agents.db.transaction():
        if retried := agents.delegations.under_key(parent, call.key):
            if retried.task != slice.task:
                raise BadRequest("That key was used for a different task. Give each its own key.")
            return _child(call, retried)
        depth, ends = _limits(call, request.expires_in)
        child = agents.create(
            f"{parent[:48].rstrip('.')}-{secrets.token_hex(4)}", "agent", parent
        ).name
        for entry in slice.entries:
            call.reach.pass_on(entry.id, session, child, ends)
        made = Delegation(
            child,
            parent,
            session,
            depth,
            slice.task,
            to_json(plain(slice)),
            call.key,
            ends,
            None,
            None,
        )
        agents.delegations.add(made)
        agents.audit.record(
            call.caller.name, "delegate", parent, f"{child}: {shorten(slice.task, 200)}"
        )
        return _child(call, made)


@operation(
    f"POST {AGENT}/return",
    Access.CHILD,
    writes=True,
    tag=Tag('<hub_return crystals="">result</hub_return>', "result"),
)
def hub_return(call: Call, request: Return) -> models.Answer:
    """Gives your result to the agent that delegated to you, and ends your access."""
    agents, child, parent = call.runtime.agents, call.vault.name, call.caller.parent or ""
    crystals = list(map(call.vault.crystals.get, request.crystals))
    result = "\n".join(
        [request.result, *(f"[{child}/{crystal.id}] {crystal.text}" for crystal in crystals)]
    )
    with agents.db.transaction():
        _own_delegation(call)
        for crystal in crystals:
            call.reach.pass_on(crystal.id, "", parent, None)
        agents.delegations.end(child, "returned", redact(result))
        agents.audit.record(child, "return", parent, shorten(redact(request.result), 200))
    return models.Answer(text=f"Returned to {parent}. Your access has ended")


@operation(f"GET {AGENT}/tasks", Access.OWNER, mcp=True)
def hub_tasks(call: Call, request: Newest) -> models.Answer:
    """Shows the task that you were given, if any, and your sub-agents with their results."""
    children = call.runtime.agents.delegations.newest(call.vault.name, request.limit)
    parts = filter(None, [call.ties.briefing(), *map(report, children)])
    return models.Answer(
        text="\n\n".join(parts) or "You were given no task, and have delegated none."
    )


@operation(f"GET {AGENT}/children", Access.OWNER)
def child_list(call: Call, request: Newest) -> models.Children:
    """Lists an agent's children, with the tokens of those that are still out. For the host."""
    delegations = call.runtime.agents.delegations.newest(call.vault.name, request.limit)
    return models.Children(children=[_child(call, delegation) for delegation in delegations])


@operation(f"DELETE {AGENT}/children/{{child}}", Access.OWNER)
def child_revoke(call: Call, request: Named) -> models.Answer:
    """Ends a child's access at once, and that of its own children. Its vault stays."""
    agents = call.runtime.agents
    with agents.db.transaction():
        delegation = agents.delegations.of_child(request.child)
        if not delegation or delegation.parent != call.vault.name:
            raise NotFound(f"{call.vault.name} has no child {shorten(request.child, 80)}.")
        if delegation.state == "out":
            agents.delegations.end(delegation.child, "revoked")
            agents.audit.record(call.caller.name, "revoke", call.vault.name, delegation.child)
    return models.Answer(text=f"{delegation.child} has no access any more.")


@operation("GET /v1/delegations", Access.ADMIN)
def delegation_list(call: HubCall, request: Paging) -> models.Delegations:
    """Says who delegated what to whom: first the tasks that are out, then the latest to end."""
    found = call.runtime.agents.delegations.page(request.limit, request.offset)
    return models.Delegations.model_validate({"delegations": found})


@hub_delegate.wording
def _say_child(child: models.Child) -> str:
    """Never the token: the host collects that."""
    given = ", ".join(entry.id.partition("/")[2] for entry in child.slice.entries) or "nothing else"
    rules = counted(len(child.slice.rules), "rule")
    return f"Delegated to {child.name}, with {rules} and {given}. You are told when it returns"


def _session(call: Call, request: Preview) -> str:
    return request.session or call.session_name or "main"


def _slice(call: Call, request: Preview) -> models.Slice:
    own, session = _own_delegation(call), _session(call, request)
    inherited = own.slice.rules if own else []
    return slices.choose(
        call.vault, call.reach, session, request.task, request.budget, request.ids, inherited
    )


def _limits(call: Call, lifetime: float) -> tuple[int, float]:
    """A new child's depth, and when it expires."""
    settings, own = call.runtime.settings, _own_delegation(call)
    if own and own.depth >= settings.max_delegation_depth:
        raise Forbidden(
            f"Delegation goes {settings.max_delegation_depth} deep at most. Do this task yourself."
        )
    if len(call.runtime.agents.delegations.out(call.vault.name)) >= settings.max_children:
        raise Conflict(
            f"{settings.max_children} children are out already. Wait for one, or revoke one."
        )
    ends = time.time() + lifetime
    return (own.depth + 1, min(ends, own.ends)) if own else (1, ends)


def _own_delegation(call: Call) -> Delegation | None:
    """Read again, since an earlier tag of the same reply may have ended it."""
    own = call.runtime.agents.delegations.of_child(call.vault.name)
    if own and own.state != "out":
        raise Forbidden(f"The task of {own.child} has ended: {own.state}.")
    return own


def _child(call: Call, delegation: Delegation) -> models.Child:
    agents, is_out = call.runtime.agents, delegation.state == "out"
    fields = {name: getattr(delegation, name) for name in ("session", "state", "ends", "result")}
    entries = [
        entry
        for entry in delegation.slice.entries
        if entry.id.startswith(f"{call.vault.name}/") or entry.id in call.reach.grants
    ]
    fields["slice"] = delegation.slice.model_copy(update={"entries": entries})
    token = agents.token_of(agents.get(delegation.child)) if is_out else None
    return models.Child.model_validate({"name": delegation.child, "token": token, **fields})
