"""The command that plugs the hub into an agent host. There is a module for each host."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import typer

from agent_sdk import BadRequest
from agent_sdk.discovery import ADDRESS_FILE, TOKEN_FILE, data_folder
from agent_sdk.hosts.connection import offered
from hub.cli.options import Data, Url, open_hub, personal_token
from hub.cli.terminal import show
from vaults.text import read_text

Host = Literal["hermes", "openclaw", "claude-code", "codex"]


def connect(
    host: Annotated[Host, typer.Argument(help="hermes, openclaw, claude-code or codex.")],
    agent: Annotated[str | None, typer.Option(help="By default the host's name.")] = None,
    budget: Annotated[
        int | None, typer.Option(min=1000, help="The most tokens. By default the model's limit.")
    ] = None,
    project: Annotated[
        str | None, typer.Option(help="The project of its new sessions. By default none.")
    ] = None,
    owner: Annotated[
        list[str] | None,
        typer.Option(
            help="A sender who is you, such as telegram:123, and shares the terminal's memory."
        ),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take it out. The vault stays.")] = False,
    data: Data = None,
    url: Url = None,
) -> None:
    """Make an agent for a host, and install, enable and select the hub's plugin there."""
    if budget and host == "claude-code":
        raise BadRequest("Claude Code manages its own window, so it takes no --budget.")
    if project and host == "claude-code":
        raise BadRequest("Claude Code's working folder is its project, so it takes no --project.")
    if owner and host in ("claude-code", "codex"):
        raise BadRequest(f"{host} serves one person, so it takes no --owner.")
    connection: dict[str, Any] | None = None
    if not undo:
        hub, name = open_hub(url, data), agent or host
        token = personal_token(name, url, data)
        tools = offered(hub.agent(name, token=token).session("tools").tools())
        connection = {"url": hub.url, "agent": name, "token": token}
        connection |= {"budget": budget, "tools": tools, "project": project or None}
        connection |= {"start": _start_command(hub.url, data), "owners": owner}
    try:
        changes = import_module(f"{__name__}.{host.replace('-', '_')}").apply(connection)
    except (AttributeError, TypeError):
        raise BadRequest(f"The settings of {host} are not shaped as its docs say.") from None
    ending = f"Restart {host} for this to take effect." if changes else "Nothing had to change."
    show(None, False, "\n".join([*changes, ending]))


def _start_command(url: str, data: Path | None) -> list[str] | None:
    """Only for the local hub, and not for one whose admin's token is someone else's to give."""
    folder = (data or data_folder()).expanduser().absolute()
    files = [folder / ADDRESS_FILE, folder / TOKEN_FILE]
    if not (all(file.exists() for file in files) and read_text(files[0]) == url):
        return None
    flags = [f"--data={folder}", f"--port={urlsplit(url).port}"]
    return [sys.executable, "-P", "-m", "hub", "start", *flags]
