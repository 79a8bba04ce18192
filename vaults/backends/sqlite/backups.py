"""Copies a data folder while its hub runs, and puts such a copy back."""

import hashlib
import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from agent_sdk.errors import BadRequest, Conflict
from vaults.text import read_text, write_text

_MANIFEST = "backup.json"
# What refers to something is copied before it: grants before vaults, copies before originals.
_KEPT = (
    *("hub.db", "admin.token", "hub.toml"),
    *("vaults/@*/vault.db", "vaults/[!@]*/vault.db", "vaults/*/scratchpad*.md"),
)


def back_up(data: Path, target: Path) -> tuple[int, list[str]]:
    """Gives the number of vaults, and what is damaged. The index is left out: it is rebuilt."""
    if not (data / "hub.db").is_file():
        raise BadRequest(
            f"{data} has no hub's data. Name a data folder with --data. "
            "For a hub on PostgreSQL, use `pg_dump`."
        )
    sums, problems = {}, []
    with filling(target) as folder:
        for source in _files_in(data):
            copy = folder / (name := source.relative_to(data))
            copy.parent.mkdir(parents=True, exist_ok=True)
            try:
                (_copy_database if source.suffix == ".db" else shutil.copy2)(source, copy)
            except sqlite3.OperationalError as error:
                raise BadRequest(
                    f"{source} cannot be copied: {error}. No backup was made."
                ) from None
            except sqlite3.DatabaseError as error:
                problems.append(f"{source} is damaged ({error}). It was copied as it is.")
                shutil.copy2(source, copy)
            sums[name.as_posix()] = _sum(copy)
        write_text(folder / _MANIFEST, json.dumps(sums, indent=2))
    return _vaults(sums), problems


def restore(backup: Path, data: Path) -> int:
    try:
        sums = dict(json.loads(read_text(backup / _MANIFEST)))
    except (OSError, TypeError, ValueError):
        raise BadRequest(f"{backup} is no backup: it has no readable {_MANIFEST}.") from None
    present = {path.relative_to(backup).as_posix() for path in _files_in(backup)}
    with filling(data) as folder:
        for name, expected in sums.items():
            if name not in present or _sum(backup / name) != expected:
                raise BadRequest(f"{backup / name} is missing or damaged. Nothing was restored.")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(backup / name, folder / name)
        # A Chroma server may still hold later vectors under the old id.
        _renew_id(folder / "hub.db")
    return _vaults(sums)


@contextmanager
def filling(target: Path) -> Iterator[Path]:
    """A private folder, which becomes `target` once it is complete."""
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise Conflict(f"{target} is not empty. Name a new folder, or move that one away.")
    target.mkdir(parents=True, exist_ok=True)
    target.chmod(0o700)
    with TemporaryDirectory(dir=target, prefix=".unfinished-") as scratch:
        yield Path(scratch)
        # The manifests go last, so that a folder which has one is whole.
        for path in sorted(Path(scratch).iterdir(), key=lambda path: path.suffix == ".json"):
            path.rename(target / path.name)


def _files_in(folder: Path) -> Iterator[Path]:
    return (path for pattern in _KEPT for path in folder.glob(pattern))


def _copy_database(source: Path, copy: Path) -> None:
    """In one step, and so from one state, whatever is written meanwhile."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(copy)) as new:
        old.backup(new)


def _sum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _vaults(sums: dict[str, str]) -> int:
    return sum(name.endswith("/vault.db") for name in sums)


def _renew_id(path: Path) -> None:
    """Makes the `hub.db` at that path another hub's, without migrating it."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE meta SET value = lower(hex(randomblob(6))) WHERE key = 'id'")
