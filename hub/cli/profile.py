"""The command that shows what an agent knows of a user."""

from hub.cli.options import AgentName, Data, Project, Url, User, open_vault
from hub.cli.terminal import Json, show


def profile(
    agent: AgentName,
    user: User = None,
    project: Project = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Show what a new session is told of its user and its project."""
    found = open_vault(agent, url, data, user, project).profile()
    show(found, as_json, found.text)
