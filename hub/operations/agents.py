"""Agents, their tokens, and signing in to the dashboard."""

from agent_sdk import models
from agent_sdk.errors import Conflict
from hub.directory import Directory
from hub.directory.access import Access
from hub.operations.operation import AGENT, HubCall, operation
from hub.text.validation import Id, Request
from vaults.directory.agents import Agent, Agents


class NewAgent(Request):
    """An agent to make."""

    name: Id
    role: models.Role = "agent"
    personal: bool = False
    """Whether all its unnamed sessions are one person's, and so share their memory."""


class Named(Request):
    """An agent, by its name."""

    agent: Id


class Wanted(Named):
    """An agent that should exist."""

    role: models.Role | None = None
    """The role that it has or is to have. By default a new agent is a plain one."""


class Changed(Named):
    """What to change about an agent."""

    personal: bool
    """Whether its unnamed sessions share their memory. Those that have begun stay as they are."""


@operation("GET /v1/agents", Access.COORDINATOR)
def agent_list(call: HubCall, request: Request, directory: Directory) -> models.Agents:
    """Lists the agents, the newest first."""
    return models.Agents.model_validate({"agents": directory.agents.all()})


@operation("POST /v1/agents", Access.ADMIN)
def agent_create(call: HubCall, request: NewAgent, directory: Directory) -> models.Credentials:
    """Makes an agent, and gives its token."""
    with directory.db.transaction():
        agent = directory.agents.create(request.name, request.role)
        return _credentials(
            directory.agents, directory.agents.set_personal(agent, request.personal)
        )


@operation(f"PATCH {AGENT}", Access.ADMIN)
def agent_change(call: HubCall, request: Changed, directory: Directory) -> models.AgentInfo:
    """Makes an agent personal, or no longer so."""
    agent = directory.agents.set_personal(directory.agents.get(request.agent), request.personal)
    return models.AgentInfo.model_validate(agent)


@operation(f"PUT {AGENT}", Access.ADMIN)
def agent_ensure(call: HubCall, request: Wanted, directory: Directory) -> models.Credentials:
    """Gives an agent's token, and makes the agent first if there is none."""
    agents = directory.agents
    with directory.db.transaction():
        agent = agents.find(request.agent) or agents.create(request.agent, request.role or "agent")
    if request.role not in (None, agent.role):
        raise Conflict(f"{agent.name} exists with the role {agent.role}. Choose another name.")
    return _credentials(agents, agent)


@operation(f"GET {AGENT}/token", Access.ADMIN)
def token_read(call: HubCall, request: Named, directory: Directory) -> models.Credentials:
    """Gives an agent's token."""
    return _credentials(directory.agents, directory.agents.get(request.agent))


@operation(f"POST {AGENT}/token", Access.ADMIN)
def token_rotate(call: HubCall, request: Named, directory: Directory) -> models.Credentials:
    """Gives an agent a new token. Its old one stops working at once."""
    directory.agents.rotate(agent := directory.agents.get(request.agent))
    return _credentials(directory.agents, agent)


@operation("POST /v1/logins", Access.ADMIN)
def login_create(call: HubCall, request: Request, directory: Directory) -> models.Login:
    """Gives a code for the link `/#/login/CODE`, which signs one browser in within five minutes."""
    return models.Login(code=directory.logins.new_code())


def _credentials(agents: Agents, agent: Agent) -> models.Credentials:
    return models.Credentials(
        name=agent.name, role=agent.role, token=agents.token_of(agent), personal=agent.personal
    )
