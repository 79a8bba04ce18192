"""The command that finds, and repairs, what is wrong with a hub."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated

import typer
from filelock import FileLock, Timeout

from agent_sdk import Agent, BadRequest, Hub, HubError, Workspace
from agent_sdk.discovery import LOCK_FILE
from hub.cli.options import Data, Database, every_vault, open_hub
from hub.cli.terminal import Json, show

if TYPE_CHECKING:
    from hub.admin.doctor import Finding


def doctor(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Mend nothing.")] = False,
    data: Data = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Check the data, and the hub if it runs, and mend what can be mended."""
    from hub.admin.doctor import findings, of_database
    from hub.settings import Settings
    from vaults.backends.sqlite.folder import lost_directory

    settings, outcomes = Settings.load(data=data, database=database), []
    folder, url = settings.data, settings.database_url
    if not (url or (folder / "hub.db").exists()):
        raise BadRequest(
            lost_directory(folder)
            or f"{folder} is no hub's data folder. Name one with --data, or give --database."
        )
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(folder / LOCK_FILE, blocking=False))
            is_running = False
        except Timeout:
            is_running = True
        found = list(of_database(url) if url else findings(folder, is_running=is_running))
        if is_running and not (url and found):
            found += _of(open_hub(None, folder))
        for problem, repair in found:
            if repair and not dry_run:
                repair()
            outcomes.append({"problem": problem, "mended": bool(repair) and not dry_run})
    lines = (f"{'Mended' if one['mended'] else 'Found'}: {one['problem']}" for one in outcomes)
    show(outcomes, as_json, "\n".join(lines) or "Nothing is wrong.")
    raise typer.Exit(not all(one["mended"] for one in outcomes))


def _of(hub: Hub) -> "Iterator[Finding]":
    from hub.admin.doctor import Finding

    status = hub.status()
    yield from map(Finding, status.reflection)
    if status.embedder == "none":
        return
    jobs = status.jobs
    can_be_repaired = status.embedder_ready and jobs and (jobs.runner == "inline" or jobs.workers)
    incomplete = [
        Finding(f"The vector index of {name} is incomplete.", vault.reindex)
        for name, vault in every_vault(hub).items()
        if can_be_repaired and _is_incomplete(vault)
    ]
    yield from incomplete or map(Finding, status.degraded)


def _is_incomplete(vault: Agent | Workspace) -> bool:
    with suppress(HubError):  # A vault that does not open has been reported already.
        if (index := vault.index_status()).failed or index.problem:
            return True
        return isinstance(vault, Agent) and bool(vault.search("a test", mode="vector").degraded)
    return False
