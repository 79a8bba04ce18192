"""Copies a hub's data from a folder into PostgreSQL, or back. The original stays as it is."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from agent_sdk.errors import BadRequest, Conflict
from hub.admin.data_folder import claimed
from hub.directory import Directory
from hub.errors import translated
from hub.settings import Settings
from vaults.backends import Backend
from vaults.backends.choice import open_backend
from vaults.copying import copy_tables, copy_vault
from vaults.pool import lost


class Moved(NamedTuple):
    """What was copied, and found equal to its original."""

    vaults: int
    rows: int


def move(source: str, target: str) -> Moved:
    """Each is a folder or a URL. The directory goes last, so a move that fails can be run again."""
    if "://" not in source and not Path(source, "hub.db").expanduser().exists():
        raise BadRequest(f"{source} is no hub's data folder.")
    with translated(), _alone_with(source) as old, _alone_with(target) as new:
        directory, there = Directory(old, ""), Directory(new, "")
        if there.agents.all() or len(there.workspaces.all()) > 1 or there.was_made("@default"):
            raise Conflict("The target has agents or workspaces already. Name an empty one.")
        names, rows = list(filter(directory.was_made, directory.vault_names())), 0
        for name in names:
            if old.lacks_file(name):
                raise BadRequest(lost(name))
            new.delete(name)
            with closing(old.open(name)) as original, closing(new.open(name)) as copy:
                rows += copy_vault(original, copy)
        with new.directory.transaction():
            rows += copy_tables(old.directory, new.directory)
            new.keep_admin_token(old.stored_admin_token())
    return Moved(len(names), rows)


@contextmanager
def _alone_with(place: str) -> Iterator[Backend]:
    is_a_url = "://" in place
    url = Settings.load(database=place).database_url if is_a_url else None
    with ExitStack() as opened:
        if not is_a_url:
            opened.enter_context(claimed(Path(place).expanduser()))
        backend = opened.enter_context(closing(open_backend(Path(place).expanduser(), url)))
        if backend.hubs.count() > 1:
            raise Conflict("A hub is running on the database. Stop all of them first.")
        yield backend
