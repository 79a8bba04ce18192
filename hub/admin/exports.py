"""A vault as a zip file: Markdown to read, and JSON Lines from which it is restored."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from agent_sdk.errors import BadRequest, Conflict, NotFound
from agent_sdk.models import Role
from hub.admin import MANIFEST
from hub.directory import Directory
from hub.directory.access import ADMIN
from hub.formats.messages import readable
from vaults import archive
from vaults.backends.sqlite import restoring
from vaults.directory.agents import check_name
from vaults.directory.workspaces import Workspace
from vaults.erasure import belongings
from vaults.migrations import MIGRATIONS
from vaults.pool import VaultPool
from vaults.scope import Scope
from vaults.scratchpad import is_scratchpad
from vaults.sessions.streams import plain_name
from vaults.text import shorten, well_formed
from vaults.vault import Vault

_PAGE = 1000


def write(
    directory: Directory, pool: VaultPool, name: str, user: str | None, file: IO[bytes]
) -> None:
    """All of a vault, or all that it has of one user."""
    name = directory.vault_named(name)
    agent = directory.agents.find(name)
    with (
        pool.borrow(name) as whole,
        whole.db.snapshot(),
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as bundle,
    ):
        vault = whole.within(Scope(user))
        if user and not (any(belongings(vault)) or vault.scratchpad.modified):
            raise NotFound(f"{name} has nothing of the user {shorten(user, 200)}.")
        rows = {
            table: _add(bundle, f"tables/{table}.jsonl", archive.lines_of(vault, table))
            for table in archive.TABLES
        }
        _add(bundle, "crystals.md", _crystals(vault))
        for stream in vault.streams.activity(-1, documents=True):
            safe = re.sub(r"[^\w.-]+", "-", plain_name(stream.name))[-60:]
            _add(bundle, f"streams/{stream.id}-{safe}.md", _events(vault, stream.name))
        for pad in vault.db.pads.names():
            if not user or pad == vault.scratchpad.name:
                bundle.writestr(pad, vault.db.pads.read(pad))
        manifest: dict[str, Any] = {
            "vault": name,
            "role": agent and agent.role,
            "format": len(MIGRATIONS),
        }
        manifest |= {"personal": bool(agent and agent.personal), "rows": rows}
        bundle.writestr(MANIFEST, json.dumps(manifest, indent=2))
    directory.audit.record(ADMIN.name, "export", name)


def restore(directory: Directory, pool: VaultPool, data: Path, name: str, file: IO[bytes]) -> str:
    """Into a new agent or workspace, or one that holds nothing yet. Gives the vault's name."""
    check_name(name.removeprefix("@"))
    with TemporaryDirectory(dir=data, prefix=".restoring-") as scratch:
        (folder := Path(scratch) / "vault").mkdir(mode=0o700)
        try:
            role, is_personal = _unpack(file, folder)
        except (BadZipFile, EOFError, zlib.error, LookupError, TypeError, ValueError) as error:
            raise BadRequest(f"This is no whole export: {error}.") from None
        with directory.db.transaction():
            if name.startswith("@") and not directory.workspaces.find(name):
                directory.workspaces.save(Workspace(name=name[1:]))
            elif not (name.startswith("@") or directory.agents.find(name)):
                directory.agents.set_personal(directory.agents.create(name, role), is_personal)
        pool.install(name := directory.vault_named(name), folder, _check_blank)
    directory.audit.record(ADMIN.name, "restore", name)
    return name


def _check_blank(vault: Vault) -> None:
    if not archive.is_blank(vault):
        raise Conflict(f"{vault.name} has a vault already. Import under another name.")


def _unpack(file: IO[bytes], folder: Path) -> tuple[Role, bool]:
    """Gives the agent's role, and whether it is personal."""
    with ZipFile(file) as bundle:
        manifest = json.loads(bundle.read(MANIFEST))

        def rows_of(table: str) -> Iterator[Any]:
            name, expected = f"tables/{table}.jsonl", manifest["rows"].get(table, 0)
            found = 0
            for line in _lines(bundle, name) if expected else ():
                found += 1
                yield json.loads(line)
            if found != expected:
                raise ValueError(f"{name} has {found} of its {expected} rows")

        restoring.restore(folder, manifest["format"], rows_of)
        for name in filter(is_scratchpad, bundle.namelist()):
            (folder / name).write_bytes(bundle.read(name))
    is_personal = manifest.get("personal") is True
    return "coordinator" if manifest["role"] == "coordinator" else "agent", is_personal


def _lines(bundle: ZipFile, name: str) -> Iterator[str]:
    """An editor may have saved the file again, with other line ends or a byte order mark."""
    with bundle.open(name) as member:
        encoding = json.detect_encoding(member.read(4))
    with TextIOWrapper(bundle.open(name), encoding) as text:
        yield from filter(str.strip, text)


def _add(bundle: ZipFile, name: str, pieces: Iterable[str]) -> int:
    count = 0
    with bundle.open(name, "w", force_zip64=True) as member:
        for piece in pieces:
            member.write(well_formed(piece).encode())
            count += 1
    return count


def _crystals(vault: Vault) -> Iterator[str]:
    yield f"# The crystals of {vault.name}\n"
    for crystal in reversed(vault.crystals.newest(-1)):
        if vault.scope.user and not crystal.user:
            continue
        facts = [f"Version {crystal.version}", _when(crystal.updated), f"by {crystal.author}"]
        facts += filter(None, ["pinned" * crystal.pinned, crystal.topic, *crystal.keywords])
        facts += _whose(crystal.user, crystal.project)
        yield f"\n## {crystal.id}\n\n{', '.join(facts)}\n\n{_fenced(crystal.text)}"


def _events(vault: Vault, name: str) -> Iterator[str]:
    stream, after = vault.streams.find(name), 0
    yield f"# {', '.join([plain_name(name), *_whose(stream.scope.user, stream.scope.project)])}\n"
    while True:
        page = stream.events(after, _PAGE)
        for event in page or stream.awaited():
            speaker = " ".join((event.name or event.origin).split())
            yield f"\n## {event.id}: {speaker}, {_when(event.time)}\n\n"
            yield _fenced(readable(event.body))
        if not page:
            return
        after = page[-1].position


def _whose(user: str | None, project: str) -> list[str]:
    named = {"user": user, "project": project}
    return [f"{kind} {' '.join(name.split())}" for kind, name in named.items() if name]


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}\n"


def _when(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M} UTC"
