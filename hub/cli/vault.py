"""Commands for one agent's crystals and scratchpad."""

from pathlib import Path
from typing import Annotated

import typer

from agent_sdk.models import Written
from hub.cli.options import AgentName, Data, Encoding, Project, Url, User, open_vault
from hub.cli.terminal import Json, show, table, text_of

app = typer.Typer(help="Read and change an agent's vault.", no_args_is_help=True)

CrystalId = Annotated[
    str, typer.Argument(metavar="ID", help="Such as crys-001.", show_default=False)
]
Keywords = Annotated[str | None, typer.Option(help="Words that bring it up, separated by commas.")]
Topic = Annotated[str | None, typer.Option(help="The same topic again makes a new version.")]
Summary = Annotated[str | None, typer.Option(help="What lists show. By default the first line.")]
Pin = Annotated[bool | None, typer.Option("--pin/--unpin", help="Open every session with it.")]
Limit = Annotated[int, typer.Option(help="The most to show.")]


@app.command("list")
def list_crystals(
    agent: AgentName,
    limit: Limit = 50,
    offset: Annotated[int, typer.Option(help="How many to skip.")] = 0,
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """List the crystals, the newest first."""
    page = open_vault(agent, url, data, user).crystals(limit=limit, offset=offset)
    rows = (
        [f"{c.id} (pinned)" if c.pinned else c.id, c.summary, c.keywords, c.updated]
        for c in page.crystals
    )
    show(page, as_json, table(["Id", "Summary", "Keywords", "Updated"], rows, "No crystals."))
    if not as_json and (end := offset + len(page.crystals)) < page.total:
        print(f"{page.total - end} more from --offset {end}.")


@app.command()
def read(
    agent: AgentName,
    id: CrystalId,
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Print one crystal's text."""
    crystal = open_vault(agent, url, data, user).read(id)
    show(crystal, as_json, crystal.text)


@app.command()
def write(
    agent: AgentName,
    text: Annotated[
        str, typer.Argument(help="What to remember; - for standard input.", show_default=False)
    ],
    keywords: Keywords = None,
    topic: Topic = None,
    summary: Summary = None,
    pin: Pin = None,
    project: Project = None,
    encoding: Encoding = None,
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Save a crystal."""
    vault, text = open_vault(agent, url, data, user, project), _given(text, encoding)
    _show(vault.write(text, keywords=keywords, topic=topic, summary=summary, pin=pin), as_json)


@app.command()
def edit(
    agent: AgentName,
    id: CrystalId,
    text: Annotated[
        str | None, typer.Argument(help="The new text; - for standard input.", show_default=False)
    ] = None,
    keywords: Keywords = None,
    topic: Topic = None,
    summary: Summary = None,
    pin: Pin = None,
    encoding: Encoding = None,
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Make a new version of a crystal."""
    vault, text = open_vault(agent, url, data, user), text and _given(text, encoding)
    _show(vault.edit(id, text, keywords=keywords, topic=topic, summary=summary, pin=pin), as_json)


@app.command()
def delete(
    agent: AgentName,
    id: CrystalId,
    reason: Annotated[str, typer.Option(help="For the audit log.")] = "",
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Take a crystal out of lists, search and nudges."""
    _show(open_vault(agent, url, data, user).delete(id, reason=reason), as_json)


@app.command()
def versions(
    agent: AgentName,
    id: CrystalId,
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """List every version of a crystal."""
    found = open_vault(agent, url, data, user).versions(id)
    rows = (
        [c.version, c.updated, c.author, c.text, c.keywords, c.topic, "yes" if c.pinned else ""]
        for c in found
    )
    columns = ["Version", "Written", "By", "Text", "Keywords", "Topic", "Pinned"]
    show(found, as_json, table(columns, rows, ""))


@app.command()
def scratchpad(
    agent: AgentName, user: User = None, data: Data = None, url: Url = None, as_json: Json = False
) -> None:
    """Print the scratchpad."""
    pad = open_vault(agent, url, data, user).scratchpad()
    show(pad, as_json, pad.text or "The scratchpad is empty.")


def _given(text: str, encoding: str | None) -> str:
    return text_of(Path(text), encoding).removesuffix("\n") if text == "-" else text


def _show(written: Written, as_json: bool) -> None:
    crystal, near = written.crystal, written.neighbour
    similar = f"\nSimilar, and kept apart: {near.id} {near.summary}" if near else ""
    show(written, as_json, f"{crystal.id} {written.outcome} (version {crystal.version}){similar}")
