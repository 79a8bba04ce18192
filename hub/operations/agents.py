"""Agents and their tokens, and what the hub has to say about itself."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import Conflict, Unavailable
from hub.access import Access
from hub.context.state import State
from hub.operations.operation import AGENT, Call, HubCall, operation
from hub.requests import Id, Limit, Offset, Request
from vaults.audit import Entry
from vaults.errors import Unreadable
from vaults.vault import Vault


class NewAgent(Request):
    name: Id
    role: models.Role = "agent"


class Named(Request):
    agent: Id


class Wanted(Named):
    role: models.Role | None = None
    """The role that it has or is to have. By default a new agent is a plain one."""


class Paging(Request):
    limit: Limit = 50
    offset: Offset = 0


class Newest(Request):
    limit: Limit = 100
    offset: Annotated[int, Field(ge=0, le=100_000)] = 0


@operation("GET /v1/status", Access.ANYONE)
def status(call: HubCall, request: Request) -> models.Status:
    """Gives the hub's version and health."""
    runtime = call.runtime

    def visible(names: Iterable[str]) -> list[str]:
        return sorted(name for name in names if Access.READER.allows(call.caller, name))

    faults = runtime.upkeep.faults()
    problems = [runtime.model.degradation, *(faults[name] for name in visible(faults))]
    problems += (
        f"Some indexing of {name} was given up on. `crystal-hub reindex {name}` says what."
        for name in visible(runtime.upkeep.given_up)
    )
    try:
        jobs = runtime.runner.report()
        problems.append(
            "No worker is running." if jobs.runner == "rq" and not jobs.workers else None
        )
    except Unavailable as error:
        jobs = None
        problems.append(str(error))
    return models.Status(
        version=version("crystal-hub"),
        agents=len(runtime.agents.all()),
        embedder=runtime.model.name,
        jobs=jobs,
        indexing=visible(runtime.upkeep.busy()),
        degraded=list(dict.fromkeys(filter(None, problems))),
    )


@operation("GET /v1/agents", Access.COORDINATOR)
def agent_list(call: HubCall, request: Request) -> models.Agents:
    """Lists the agents, the newest first."""
    return models.Agents.model_validate({"agents": call.runtime.agents.all()})


@operation("POST /v1/agents", Access.ADMIN)
def agent_create(call: HubCall, request: NewAgent) -> models.Credentials:
    """Makes an agent, and gives its token."""
    agents = call.runtime.agents
    agent = agents.create(request.name, request.role)
    return models.Credentials(name=agent.name, role=agent.role, token=agents.token_of(agent))


@operation(f"PUT {AGENT}", Access.ADMIN)
def agent_ensure(call: HubCall, request: Wanted) -> models.Credentials:
    """Gives an agent's token, and makes the agent first if there is none."""
    agents = call.runtime.agents
    with agents.db.transaction():
        agent = agents.find(request.agent) or agents.create(request.agent, request.role or "agent")
    if request.role not in (None, agent.role):
        raise Conflict(f"{agent.name} exists with the role {agent.role}. Choose another name.")
    return models.Credentials(name=agent.name, role=agent.role, token=agents.token_of(agent))


@operation(f"POST {AGENT}/token", Access.ADMIN)
def token_rotate(call: HubCall, request: Named) -> models.Credentials:
    """Gives an agent a new token. Its old one stops working at once."""
    agents = call.runtime.agents
    agent = agents.get(request.agent)
    return models.Credentials(name=agent.name, role=agent.role, token=agents.rotate(agent))


@operation(f"GET {AGENT}/sessions", Access.READER)
def session_list(call: Call, request: Paging) -> models.Sessions:
    """Lists an agent's sessions, the last used first."""
    sessions = session_infos(call.vault, request.limit, request.offset)
    return models.Sessions(sessions=sessions, total=call.vault.streams.count())


@operation(f"GET {AGENT}/audit", Access.READER)
def audit(call: Call, request: Newest) -> models.Audit:
    """Says who changed this vault and who inspected it, the newest first."""
    most = request.offset + request.limit
    own, hubs = call.vault.audit, call.runtime.agents.audit
    return _page(own.newest(most) + hubs.newest(most, call.vault.name), request)


@operation("GET /v1/audit", Access.ADMIN)
def hub_audit(call: HubCall, request: Newest) -> models.Audit:
    """Says who wrote, deleted, shared, delegated and inspected what, in all vaults."""
    entries = call.runtime.agents.audit.newest(most := request.offset + request.limit)
    for name in call.runtime.vault_names():
        with suppress(Unreadable), call.runtime.shelf.borrow(name) as vault:
            entries += (replace(e, subject=f"{name}/{e.subject}") for e in vault.audit.newest(most))
    return _page(entries, request)


@operation("GET /v1/delegations", Access.ADMIN)
def delegation_list(call: HubCall, request: Paging) -> models.Delegations:
    """Says who delegated what to whom: first the tasks that are out, then the latest to end."""
    found = call.runtime.agents.delegations.page(request.limit, request.offset)
    return models.Delegations.model_validate({"delegations": found})


@operation("POST /v1/logins", Access.ADMIN)
def login_create(call: HubCall, request: Request) -> models.Login:
    """Gives a code for the link `/#/login/CODE`, which signs one browser in within five minutes."""
    return models.Login(code=call.runtime.agents.logins.new_code())


def _page(entries: list[Entry], request: Newest) -> models.Audit:
    newest = sorted(entries, key=lambda entry: -entry.time)[request.offset :]
    return models.Audit.model_validate({"entries": newest[: request.limit]})


def session_infos(vault: Vault, limit: int, offset: int = 0) -> list[models.SessionInfo]:
    infos = []
    for activity in vault.streams.activity(limit, offset):
        state = State.of(vault.session(activity.name, create=False))
        fields = {"name": activity.name, "messages": activity.events, "updated": activity.updated}
        infos.append(
            models.SessionInfo.model_validate(
                fields | {"tokens": state.tokens, "budget": state.budget}
            )
        )
    return infos
