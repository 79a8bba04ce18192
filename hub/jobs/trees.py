"""Runs a job that needs a vault's tree, and publishes the tree if the job's runner lacks it."""

from collections.abc import Callable
from typing import Any

from hub.jobs.forest import Unpublished, keys
from hub.jobs.runners import Runner
from vaults.search.topics import Topics
from vaults.text import to_json


def run_on_tree(
    runner: Runner, topics: Topics, job: str, arguments: dict[str, Any], within: float | None = None
) -> Any:
    """`arguments` name the collection. Its tree's edition is added to them."""
    edition = topics.edition()
    arguments = arguments | {"version": edition.version, "placed": edition.placed}
    built, since = keys(arguments["collection"], edition.version)
    # On a miss, first what is small and changes often is published, and then the rest.
    publications: dict[str, Callable[[], bytes]] = {
        since: lambda: to_json(topics.placements()).encode(),
        built: topics.nodes,
    }
    for key, content in publications.items():
        try:
            return runner.run(job, arguments, within=within)
        except Unpublished:
            runner.publish(key, content())
    return runner.run(job, arguments, within=within)
