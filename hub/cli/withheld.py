"""Commands for the subjects that a user has asked to have forgotten."""

from typing import Annotated

import typer

from agent_sdk.models import Withheld
from hub.cli.options import AgentName, Data, Url, User, open_hub, open_vault
from hub.cli.terminal import Json, show, table

app = typer.Typer(help="Withhold a subject; list, restore or erase those.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(metavar="ID", help="Such as withheld-1.", show_default=False)]


@app.command()
def add(
    agent: AgentName,
    subject: Annotated[str, typer.Argument(help="A few words that name it.", show_default=False)],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it takes.")] = False,
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Withhold a subject from all later windows and searches."""
    done = open_vault(agent, url, data, user).forget(subject, dry_run=dry_run)
    _show([done] if done.parts else [], done, as_json, f"Nothing was found on that{_whose(user)}")
    if dry_run and done.parts and not as_json:
        print("That would be withheld. Nothing has been changed.")


@app.command("list")
def list_withheld(
    agent: AgentName, user: User = None, data: Data = None, url: Url = None, as_json: Json = False
) -> None:
    """List what is withheld."""
    listed = open_vault(agent, url, data, user).withheld()
    _show(listed, listed, as_json, f"Nothing is withheld{_whose(user)}")


@app.command()
def restore(
    agent: AgentName,
    id: Id,
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Put a withheld subject back into memory."""
    open_vault(agent, url, data, user).restore_withheld(id)
    show({"id": id}, as_json, f"Restored {id}.")


@app.command()
def erase(
    agent: AgentName,
    id: Id,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Erase a withheld subject for good. The rest of its sessions stays."""
    if not yes:
        typer.confirm(f"Erase {id} of {agent}? This cannot be undone.", abort=True, err=True)
    done = open_hub(url, data).forget(agent, "withheld", id)
    missed = (f"\n{name} is damaged, and may still hold a copy." for name in done.damaged)
    show(done, as_json, f"Erased {id}.{''.join(missed)}")


def _whose(user: str | None) -> str:
    return "." if user else " in the agent's own memory. To look into a user's, add --user NAME."


def _show(listed: list[Withheld], value: object, as_json: bool, otherwise: str) -> None:
    rows = ([one.id or "", one.subject, p.id, p.text] for one in listed for p in one.parts)
    show(value, as_json, table(["Id", "Subject", "From", "Words"], rows, otherwise))
