"""Commands that remove things from a vault."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from agent_sdk import BadRequest, Unavailable
from hub.cli.options import Data, Url, every_vault, open_hub
from hub.cli.terminal import Json, fail_on, show, table
from vaults.text import counted

Kind = Literal["session", "document", "crystal", "user", "agent"]


def cleanup(
    vault: Annotated[
        str | None,
        typer.Argument(help="An agent or @workspace. By default all.", show_default=False),
    ] = None,
    days: Annotated[
        float | None, typer.Option(help="Expire events of this age. By default as configured.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count.")] = False,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Apply expiry, and remove duplicate entries from the index."""
    hub = open_hub(url, data)
    done, problems = {}, []
    for name in [vault] if vault else every_vault(hub):
        try:
            done[name] = hub.cleanup(name, days=days, dry_run=dry_run)
        except Unavailable as error:
            problems.append(f"{name}: {error}")
    rows = (
        [name, d.expired, d.duplicates] for name, d in done.items() if d.expired or d.duplicates
    )
    columns = ["Would expire", "Duplicates"] if dry_run else ["Expired", "Duplicates removed"]
    show(done, as_json, table(["Vault", *columns], rows, "Nothing to clean up."))
    fail_on(problems)


def forget(
    vault: Annotated[
        str | None,
        typer.Argument(
            help="An agent or @workspace. With --user, by default all.", show_default=False
        ),
    ] = None,
    session: Annotated[str | None, typer.Option(help="A session, or a workspace's stream.")] = None,
    document: Annotated[Path | None, typer.Option(help="An indexed file.")] = None,
    crystal: Annotated[str | None, typer.Option(help="A crystal, with all its versions.")] = None,
    user: Annotated[
        str | None, typer.Option(help="An end user, with all of theirs. With --document, its user.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="The agent itself.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Erase a session, document, crystal, user or agent for good, from every index and file."""
    given: dict[Kind, str | None] = {
        "session": session,
        "document": document.resolve().as_posix() if document else None,
        "crystal": crystal,
        "user": None if document else user,
        "agent": "" if everything else None,
    }
    chosen = [(kind, id) for kind, id in given.items() if id is not None]
    if len(chosen) != 1:
        raise BadRequest("Give one of --session, --document, --crystal, --user and --all.")
    ((kind, id),) = chosen
    if not (vault or kind == "user"):
        raise BadRequest("Name the agent or workspace. Only a user can be erased from all at once.")
    what = f"the agent {vault}" if everything else f"the {kind} {id} of {vault or 'all agents'}"
    if not yes:
        typer.confirm(f"Erase {what}? This cannot be undone.", abort=True, err=True)
    hub, owner = open_hub(url, data), user if document else None
    done = hub.forget(vault, kind, id, user=owner) if vault else hub.forget_user(id)
    amounts = f"{counted(done.events, 'event')}, {counted(done.crystals, 'crystal')}"
    missed = (f"\n{name} is damaged, and may still hold a copy." for name in done.damaged)
    show(done, as_json, f"Erased {what}: {amounts}.{''.join(missed)}")
