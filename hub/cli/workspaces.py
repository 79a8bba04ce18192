"""Commands for workspaces."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import RenderableType

from agent_sdk.models import Workspace
from hub.cli.options import AgentName, Data, Encoding, Url, open_hub
from hub.cli.terminal import Json, complain, show, table, text_of

app = typer.Typer(help="Manage workspaces, and import events into them.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The workspace's name.", show_default=False)]
_FLAGS = ("disable_memory", "disable_imports", "disable_inquiries", "read_only")


@app.command("list")
def list_workspaces(data: Data = None, url: Url = None, as_json: Json = False) -> None:
    """List the workspaces."""
    found = open_hub(url, data).workspaces()
    show(found, as_json, _table(found))


@app.command("set")
def configure(
    name: Name,
    running: Annotated[
        bool | None, typer.Option("--start/--stop", help="A new one is started.")
    ] = None,
    filter: Annotated[
        list[str] | None,
        typer.Option(
            help="A stream prefix or *, and perhaps a JMESPath condition. Replaces all rules."
        ),
    ] = None,
    disable_memory: Annotated[
        bool | None, typer.Option(help="Refuse facts and shared crystals.")
    ] = None,
    disable_imports: Annotated[bool | None, typer.Option(help="Refuse imports.")] = None,
    disable_inquiries: Annotated[bool | None, typer.Option(help="Refuse inquiries.")] = None,
    read_only: Annotated[bool | None, typer.Option(help="Refuse new facts and events.")] = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Make a workspace, or change one."""
    parts = (text.strip().partition(" ") for text in filter or [])
    rules = [
        {"prefix": prefix.removesuffix("*"), "condition": condition or None}
        for prefix, _, condition in parts
    ]
    workspace = open_hub(url, data).workspace(name)
    changed = workspace.configure(
        running=running,
        rules=rules or None,
        disable_memory=disable_memory,
        disable_imports=disable_imports,
        disable_inquiries=disable_inquiries,
        read_only=read_only,
    )
    show(changed, as_json, _table([changed]))


@app.command()
def add(
    name: Name,
    agent: AgentName,
    prefix: Annotated[
        list[str] | None, typer.Option(help="Limit it to streams that start so.")
    ] = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Make an agent a member."""
    changed = open_hub(url, data).workspace(name).add_member(agent, prefixes=prefix or [])
    show(changed, as_json, _table([changed]))


@app.command()
def remove(
    name: Name, agent: AgentName, data: Data = None, url: Url = None, as_json: Json = False
) -> None:
    """End a membership."""
    changed = open_hub(url, data).workspace(name).remove_member(agent)
    show(changed, as_json, _table([changed]))


@app.command()
def rules(
    name: Name,
    add: Annotated[str | None, typer.Option(help="Set this rule for all members.")] = None,
    retire: Annotated[str | None, typer.Option(metavar="ID", help="End this rule.")] = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """List the standing rules, which hold in every member's sessions, or change them."""
    workspace = open_hub(url, data).workspace(name)
    if retire is not None:
        workspace.retire_standing_rule(retire)
    if add is not None:
        workspace.add_standing_rule(add)
    found = workspace.standing_rules()
    rows = ([rule.id, rule.text, rule.time] for rule in found)
    show(found, as_json, table(["Rule", "Text", "Set"], rows, "No standing rules."))


@app.command("import")
def import_events(
    name: Name,
    file: Annotated[
        Path,
        typer.Argument(
            help="JSON Lines or a JSON array; - for standard input.", show_default=False
        ),
    ],
    encoding: Encoding = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Import events. Bad rows are reported, and the rest is stored."""
    done = open_hub(url, data).workspace(name).import_events(text_of(file, encoding).encode())
    stored = f"{done.added} added, {done.skipped} known already"
    show(done, as_json, f"{stored}, {done.filtered} filtered out, {done.bad} bad")
    for bad in done.errors:
        complain(bad.error, f"Row {bad.row}")
    if done.bad:
        raise typer.Exit(1)


def _table(workspaces: list[Workspace]) -> RenderableType:
    rows = []
    for one in workspaces:
        state = ["running" if one.running else "stopped", *(f for f in _FLAGS if getattr(one, f))]
        members = [f"{n} ({' '.join(only)})" if only else n for n, only in one.members.items()]
        takes = "\n".join(f"{rule.prefix}* {rule.condition or ''}" for rule in one.rules)
        rows.append([one.name, state, members, takes or "everything"])
    return table(["Workspace", "State", "Members", "Takes"], rows, "No workspaces.")
