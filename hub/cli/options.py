"""The options that many commands share, and the clients that they lead to."""

from contextlib import suppress
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from agent_sdk import Agent, BadRequest, Forbidden, Hub, Workspace
from agent_sdk.discovery import AGENT_TOKEN_PREFIX, locate
from hub.cli.terminal import complain


def _known_encoding(name: str | None) -> str | None:
    try:
        return name and TextIOWrapper(BytesIO(), name).encoding
    except LookupError:
        raise typer.BadParameter(f"There is no text encoding {name}.") from None


Data = Annotated[
    Path | None,
    typer.Option(help="The hub's data folder. By default ~/.crystal-hub.", show_default=False),
]
Database = Annotated[
    str | None,
    typer.Option(help="PostgreSQL's URL. By default the data is in the folder.", metavar="URL"),
]
Url = Annotated[
    str | None,
    typer.Option(
        help="Another hub's address. Its token is read from CRYSTAL_HUB_TOKEN.", show_default=False
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(help="Such as cp1252. By default any of Unicode's.", callback=_known_encoding),
]
AgentName = Annotated[
    str, typer.Argument(metavar="AGENT", help="The agent's name.", show_default=False)
]
User = Annotated[str | None, typer.Option(help="The end user whose memory is meant.")]
Project = Annotated[str | None, typer.Option(help="The project, such as a repository's folder.")]
VaultName = Annotated[str, typer.Argument(help="An agent, or @workspace.", show_default=False)]


def open_hub(url: str | None, data: Path | None) -> Hub:
    return Hub(url, data=data, retries=0)


def open_vault(
    name: str,
    url: str | None,
    data: Path | None,
    user: str | None = None,
    project: str | None = None,
) -> Agent:
    if name.startswith("@"):
        raise BadRequest(f"{name} is a workspace, and this is for an agent's vault.")
    return open_hub(url, data).agent(name, as_admin=True).within(user=user, project=project)


def vault_to_fill(hub: Hub, name: str) -> Agent:
    """With the admin's token, the agent is made if need be."""
    with suppress(Forbidden):
        hub.credentials(name)
    return hub.agent(name, as_admin=True)


def agent_token(name: str, url: str | None, data: Path | None) -> str:
    """The token that was given if it is an agent's. With the admin's, that agent's own."""
    _, token = locate(url, None, data)
    is_an_agents = token.startswith(AGENT_TOKEN_PREFIX)
    return token if is_an_agents else open_hub(url, data).credentials(name).token


def personal_token(name: str, url: str | None, data: Path | None) -> str:
    """As `agent_token`. With the admin's, a new agent is made personal.

    An agent that exists is made so too, unless it has the sessions of strangers, whose
    successors would then share the memory of its owner.
    """
    hub, token = open_hub(url, data), agent_token(name, url, data)
    if token != locate(url, None, data)[1]:
        sessions = hub.agent(name, as_admin=True).sessions(limit=1000)
        if all(session.memory != "stranger" for session in sessions):
            hub.change_agent(name, personal=True)
        else:
            complain(
                f"{name} has served strangers, so it was not made personal. Name another --agent."
            )
    return token


def vault_named(hub: Hub, name: str) -> Agent | Workspace:
    return hub.workspace(name[1:]) if name.startswith("@") else hub.agent(name, as_admin=True)


def every_vault(hub: Hub) -> dict[str, Agent | Workspace]:
    agents, workspaces = hub.agents(), hub.workspaces()
    names = [agent.name for agent in agents] + [f"@{workspace.name}" for workspace in workspaces]
    return {name: vault_named(hub, name) for name in names}
