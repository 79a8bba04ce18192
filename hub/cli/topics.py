"""Commands for a vault's topic tree and its index."""

import time
from typing import Annotated

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.text import Text
from rich.tree import Tree

from agent_sdk import Agent, Unavailable, Workspace
from agent_sdk.models import IndexStatus, Topic
from hub.cli.options import (
    AgentName,
    Data,
    Url,
    User,
    every_vault,
    open_hub,
    open_vault,
    vault_named,
)
from hub.cli.terminal import Json, errors, fail_on, harmless, show, table

_POLL = 0.2
_MAX_STUCK_POLLS = 100  # Polls for which a fault may last before the command stops waiting.


def tree(
    agent: AgentName,
    depth: Annotated[int, typer.Option(help="How many levels to draw.")] = 2,
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Draw an agent's topic tree, with the passages under each topic."""
    found = open_vault(agent, url, data, user).tree(depth=depth)
    empty = "No topics yet. They come once the agent's sessions have been embedded."
    show(found, as_json, _drawn(found.root) if found.root.passages else empty)


def reindex(
    vault: Annotated[
        str | None,
        typer.Argument(help="An agent or @workspace. By default all.", show_default=False),
    ] = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Build the vector index and the topic tree anew. The hub serves meanwhile."""
    hub = open_hub(url, data)
    vaults = {vault: vault_named(hub, vault)} if vault else every_vault(hub)
    results, problems = {}, list[str]()
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=errors) as progress:
        for name, each in vaults.items():
            try:
                results[name] = status = _reindexed(each, progress)
                problems += (f"{name}, {one.subject}: {one.error}" for one in status.failures)
            except Unavailable as error:
                problems.append(f"{name}: {error}")
    rows = ([name, status.passages, status.failed] for name, status in results.items())
    show(results, as_json, table(["Vault", "Passages", "Failed"], rows, "No vaults."))
    fail_on(problems)


def _reindexed(vault: Agent | Workspace, progress: Progress) -> IndexStatus:
    status, task, stuck = vault.reindex(), progress.add_task(vault.name), 0
    while True:
        progress.update(task, total=status.passages, completed=status.passages - status.pending)
        stuck = stuck + 1 if status.problem else 0
        if stuck > _MAX_STUCK_POLLS or (status.problem and not status.busy):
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
