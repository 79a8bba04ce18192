"""Looks a data folder over. It changes the databases only while no hub has them."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_sdk.discovery import ADDRESS_FILE
from vaults.backends.sqlite.examining import fault_of, has_its_keywords, lost_vaults
from vaults.backends.sqlite.mending import can_be_mended, mend
from vaults.directory import migrations as hub_migrations
from vaults.errors import VaultError
from vaults.migrations import MIGRATIONS
from vaults.pool import lost
from vaults.text import read_text

_LITTLE_SPACE = 200 << 20


class Finding(NamedTuple):
    """A problem, and how to repair it if that can be done."""

    problem: str
    repair: Callable[[], object] | None = None


def findings(data: Path, *, is_running: bool) -> Iterator[Finding]:
    if (free := shutil.disk_usage(data).free) < _LITTLE_SPACE:
        yield Finding(f"The disk has only {free >> 20} MB left.")
    if data.stat().st_mode & 0o077:
        yield Finding(f"Other users can read {data}.", partial(data.chmod, 0o700))
    if not is_running:
        if (data / ADDRESS_FILE).exists():
            yield Finding("The last hub did not stop cleanly.", (data / ADDRESS_FILE).unlink)
        for folder in data.glob(".restoring-*"):
            yield Finding(f"An unfinished import left {folder}.", partial(shutil.rmtree, folder))
    if problem := fault_of(data / "hub.db", len(hub_migrations.MIGRATIONS)):
        yield Finding(f"hub.db {problem}")
    else:
        yield from (Finding(lost(name)) for name in lost_vaults(data))
    for path in sorted(data.glob("vaults/*/vault.db")):
        yield from _of_vault(path.parent, is_running)


def of_database(url: str) -> Iterator[Finding]:
    from vaults.backends.postgres.examining import problems

    return map(Finding, problems(url))


def _of_vault(folder: Path, is_running: bool) -> Iterator[Finding]:
    name, path = f"The vault of {folder.name}", folder / "vault.db"
    problem = fault_of(path, len(MIGRATIONS))
    if problem and not can_be_mended(folder):
        yield Finding(f"{name} {problem}")
    elif problem or not has_its_keywords(path):
        problem = f"{name} {'has a damaged' if problem else 'lacks part of its keyword'} index."
        yield (
            Finding(f"{problem} Stop the hub to mend it.")
            if is_running
            else Finding(problem, partial(mend, folder))
        )
    try:
        read_text(folder / "scratchpad.md")
    except FileNotFoundError:
        pass
    except VaultError as error:
        yield Finding(f"{name}: {error}")
