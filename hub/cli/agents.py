"""Commands for agents and their tokens."""

import sys
from typing import Annotated

import typer

from agent_sdk.models import Credentials, Role, VaultView
from hub.cli.options import AgentName, Data, Url, open_hub, open_vault
from hub.cli.terminal import Json, show, table
from vaults.text import shorten

app = typer.Typer(help="List, add, change and rotate agents.")

_PERSONAL = "Whether one person uses it, so that all its unnamed sessions share their memory."


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context, data: Data = None, url: Url = None, as_json: Json = False
) -> None:
    if context.invoked_subcommand is None:
        list_agents(data=data, url=url, as_json=as_json)
    elif data or url or as_json:
        raise typer.BadParameter(f"Put the options after `{context.invoked_subcommand}`.")


@app.command("list")
def list_agents(
    knows: Annotated[
        str | None, typer.Option(help="Rank them by what they know about this.")
    ] = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """List the agents, with what each knows."""
    hub = open_hub(url, data)
    views: list[VaultView] = []
    while page := hub.vaults(knows, limit=1000, offset=len(views)):
        views += page
    rows = []
    for view in views:
        best = view.evidence[0].summary or view.evidence[0].text if view.evidence else None
        active = view.sessions[0].updated if view.sessions else None
        rows.append(
            [view.name, view.role, view.crystals, active, view.problem or best or view.subjects]
        )
    columns = ["Agent", "Role", "Crystals", "Last active", "Evidence" if knows else "Subjects"]
    nobody = "No agents yet. Try `crystal-hub agents add NAME`."
    empty = "No agent knows about that." if knows else nobody
    show(views, as_json, table(columns, rows, empty))
    if not as_json and (names := [view.name for view in views if view.has_other_users]):
        print(f"This leaves out the named users of {', '.join(names)}. The dashboard has them.")


@app.command()
def add(
    agent: AgentName,
    coordinator: Annotated[
        bool, typer.Option("--coordinator", help="Let it read every vault.")
    ] = False,
    personal: Annotated[bool, typer.Option("--personal", help=_PERSONAL)] = False,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Make an agent, and print its token."""
    role: Role = "coordinator" if coordinator else "agent"
    made = open_hub(url, data).create_agent(agent, role=role, personal=personal)
    if not as_json:
        print(_memory_of(made.name, personal), file=sys.stderr)
    _show(made, as_json)


@app.command("set")
def change(
    agent: AgentName,
    personal: Annotated[bool, typer.Option("--personal/--shared", help=_PERSONAL)],
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Say whether an agent serves one person or several. It holds for new sessions."""
    changed = open_hub(url, data).change_agent(agent, personal=personal)
    show(changed, as_json, _memory_of(changed.name, personal))


@app.command()
def token(agent: AgentName, data: Data = None, url: Url = None, as_json: Json = False) -> None:
    """Print an agent's token."""
    _show(open_hub(url, data).credentials(agent), as_json)


@app.command()
def rotate(agent: AgentName, data: Data = None, url: Url = None, as_json: Json = False) -> None:
    """Give an agent a new token. Its old one stops working."""
    _show(open_hub(url, data).rotate_token(agent), as_json)


def audit(
    agent: Annotated[
        str | None, typer.Argument(help="By default, all vaults.", show_default=False)
    ] = None,
    limit: Annotated[int, typer.Option(help="The most to show.")] = 50,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Show who wrote, deleted, shared, delegated and inspected what."""
    entries = (open_vault(agent, url, data) if agent else open_hub(url, data)).audit(limit=limit)
    rows = ([e.time, e.actor, e.action, e.subject, shorten(e.detail, 80)] for e in entries)
    show(entries, as_json, table(["When", "Who", "Did", "To", "Detail"], rows, "Nothing yet."))


def _memory_of(agent: str, personal: bool) -> str:
    if personal:
        return f"{agent} is personal: all its sessions that name no user share their memory."
    return (
        f"{agent} may serve several people: through the proxy, a conversation that names no user "
        f"remembers no other. If only you use it, run: crystal-hub agents set {agent} --personal"
    )


def _show(made: Credentials, as_json: bool) -> None:
    """Standard output has the token alone, for `TOKEN=$(…)`."""
    if not as_json:
        print(f"The token of {made.name} ({made.role}):", file=sys.stderr)
    show(made, as_json, made.token)
