"""Looks a data folder over. It changes the databases only while no hub has them."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_sdk.discovery import ADDRESS_FILE
from hub.directory import migrations as hub_migrations
from vaults.errors import VaultError
from vaults.migrations import MIGRATIONS
from vaults.text import read_text
from vaults.vault import Vault

_LITTLE_SPACE = 200 << 20
_RESTORE = "Stop the hub, and put it back from a backup."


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
    if problem := _fault_of(data / "hub.db", len(hub_migrations.MIGRATIONS)):
        yield Finding(f"hub.db {problem}")
    for path in sorted(data.glob("vaults/*/vault.db")):
        yield from _of_vault(path.parent, is_running)


def _of_vault(folder: Path, is_running: bool) -> Iterator[Finding]:
    name = f"The vault of {folder.name}"
    if problem := _fault_of(folder / "vault.db", len(MIGRATIONS)):
        yield Finding(f"{name} {problem}")
    elif not _has_its_keywords(folder / "vault.db"):
        problem = f"{name} lacks part of its keyword index."
        yield (
            Finding(f"{problem} Stop the hub to mend it.")
            if is_running
            else Finding(problem, partial(_index_again, folder))
        )
    try:
        read_text(folder / "scratchpad.md")
    except FileNotFoundError:
        pass
    except VaultError as error:
        yield Finding(f"{name}: {error}")


def _fault_of(path: Path, newest: int) -> str | None:
    if path.exists() and not path.stat().st_size:
        return f"is an empty file. {_RESTORE}"
    try:
        with closing(sqlite3.connect(path)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] > newest:
                return "is from a newer release. Upgrade crystal-hub."
            faults = (fault for (fault,) in db.execute("PRAGMA quick_check") if fault != "ok")
            fault = next((fault for fault in faults if "FTS5" not in fault), None)
    except sqlite3.DatabaseError as error:
        fault = str(error)
    return fault and f"is damaged ({' '.join(fault.split())[:120]}). {_RESTORE}"


def _has_its_keywords(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as db:
            for kind in ("event", "crystal"):
                db.execute(f"SELECT count(*) FROM {kind}_vocabulary").fetchone()
                passages = f"SELECT id FROM passages WHERE kind = '{kind}'"
                if db.execute(f"{passages} EXCEPT SELECT rowid FROM {kind}_terms").fetchone():
                    return False
    except sqlite3.DatabaseError:
        return False
    return True


def _index_again(folder: Path) -> None:
    with closing(Vault(folder)) as vault, vault.db.transaction():
        vault.passages.index_keywords_again()
