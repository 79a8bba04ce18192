"""Agents, their tokens, and signing in to the dashboard."""

from agent_sdk import models
from agent_sdk.errors import Conflict
from hub.access import Access
from hub.operations.operation import AGENT, HubCall, operation
from hub.requests import Id, Request


class NewAgent(Request):
    name: Id
    role: models.Role = "agent"


class Named(Request):
    agent: Id


class Wanted(Named):
    role: models.Role | None = None
    """The role that it has or is to have. By default a new agent is a plain one."""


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


@operation(f"GET {AGENT}/token", Access.ADMIN)
def token_read(call: HubCall, request: Named) -> models.Credentials:
    """Gives an agent's token."""
    agents = call.runtime.agents
    agent = agents.get(request.agent)
    return models.Credentials(name=agent.name, role=agent.role, token=agents.token_of(agent))


@operation(f"POST {AGENT}/token", Access.ADMIN)
def token_rotate(call: HubCall, request: Named) -> models.Credentials:
    """Gives an agent a new token. Its old one stops working at once."""
    agents = call.runtime.agents
    agent = agents.get(request.agent)
    return models.Credentials(name=agent.name, role=agent.role, token=agents.rotate(agent))


@operation("POST /v1/logins", Access.ADMIN)
def login_create(call: HubCall, request: Request) -> models.Login:
    """Gives a code for the link `/#/login/CODE`, which signs one browser in within five minutes."""
    return models.Login(code=call.runtime.agents.logins.new_code())
