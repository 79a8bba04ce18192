"""Commands for a vault's topic tree and its index."""

import time
from typing import Annotated

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.text import Text
from rich.tree import Tree

from agent_sdk import Agent, Unavailable
from agent_sdk.models import IndexStatus, Topic
from hub.cli.terminal import (
    AgentName,
    Data,
    Json,
    Url,
    complain,
    connect,
    errors,
    harmless,
    open_vault,
    show,
    table,
)

_POLL = 0.2
_PATIENCE = 100  # Polls for which a fault may last before the command stops waiting.


def tree(
    agent: AgentName,
    depth: Annotated[int, typer.Option(help="How many levels to draw.")] = 2,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Draw an agent's topic tree, with the passages under each topic."""
    found = open_vault(agent, url, data).tree(depth=depth)
    empty = "No topics yet. They come once the agent's sessions have been embedded."
    show(found, as_json, _drawn(found.root) if found.root.passages else empty)


def reindex(
    agent: Annotated[
        str | None, typer.Argument(help="By default, every agent.", show_default=False)
    ] = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Build the vector index and the topic tree anew. The hub serves meanwhile."""
    hub = connect(url, data)
    names = [agent] if agent else [known.name for known in hub.agents()]
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=errors) as progress:
        results = {name: _reindexed(hub.agent(name, as_admin=True), progress) for name in names}
    rows = ([name, status.passages, status.failed] for name, status in results.items())
    show(results, as_json, table(["Agent", "Passages", "Failed"], rows, "No agents."))
    for name, status in results.items():
        for failure in status.failures:
            complain(f"{name}, {failure.subject}: {failure.error}")
    if any(status.failed for status in results.values()):
        raise typer.Exit(1)


def _reindexed(vault: Agent, progress: Progress) -> IndexStatus:
    status, task, stuck = vault.reindex(), progress.add_task(vault.name), 0
    while True:
        progress.update(task, total=status.passages, completed=status.passages - status.pending)
        stuck = stuck + 1 if status.problem else 0
        if stuck > _PATIENCE or (status.problem and not status.busy):
            raise Unavailable(f"{status.problem} The hub goes on by itself once that is mended.")
        if not status.busy:
            return status
        time.sleep(_POLL)
        status = vault.index_status()


def _drawn(topic: Topic) -> Tree:
    hidden = f", {topic.branches} branches" if topic.branches and not topic.children else ""
    drawing = Tree(Text.assemble(harmless(topic.label), (f"  {topic.passages}{hidden}", "dim")))
    drawing.children = list(map(_drawn, topic.children))
    return drawing
