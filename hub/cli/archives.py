"""Commands that take data out of a hub, and put it back."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
import typer

from agent_sdk import BadRequest, Unavailable
from agent_sdk.calls import segment
from agent_sdk.discovery import data_folder, locate
from agent_sdk.transport import client_options, reply_of
from hub.admin import MANIFEST
from hub.cli.options import Data, Url, User, VaultName
from hub.cli.terminal import fail_on, show
from vaults.backends.sqlite import backups
from vaults.text import counted, read_text

NewFolder = Annotated[Path, typer.Argument(help="A new or empty folder.", show_default=False)]


def export(
    vault: VaultName, folder: NewFolder, user: User = None, data: Data = None, url: Url = None
) -> None:
    """Write a vault, or one user's part of it, as Markdown and JSON Lines. `import` restores it."""
    with (
        backups.filling(folder) as unfinished,
        TemporaryFile() as file,
        _exchange("GET", vault, None, url, data, user) as response,
    ):
        file.writelines(response.iter_bytes())
        with ZipFile(file) as bundle:
            bundle.extractall(unfinished)
    show(None, False, f"Exported {vault} to {folder}. It holds any secrets that the vault holds.")


def upload(folder: Path, name: str | None, url: str | None, data: Path | None) -> str:
    """Restores an export, and gives the vault's name."""
    try:
        name = name or str(json.loads(read_text(folder / MANIFEST))["vault"])
    except (ValueError, LookupError, TypeError):
        raise BadRequest("Its manifest.json is not that of an export.") from None
    with TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as bundle:
            for pattern in (MANIFEST, "scratchpad*.md", "tables/*.jsonl"):
                for path in folder.glob(pattern):
                    bundle.write(path, path.relative_to(folder))
        file.seek(0)
        with _exchange("PUT", name, file, url, data):
            return name


def backup(folder: NewFolder, data: Data = None) -> None:
    """Copy the data folder. The hub may go on running."""
    vaults, problems = backups.back_up(data or data_folder(), folder)
    show(None, False, f"Backed up {counted(vaults, 'vault')} to {folder}.")
    fail_on(problems)


def restore(
    folder: Annotated[Path, typer.Argument(help="What `backup` wrote.", show_default=False)],
    data: Data = None,
) -> None:
    """Check a backup, and make a new data folder of it."""
    vaults = backups.restore(folder, data := data or data_folder())
    show(
        None, False, f"Restored {counted(vaults, 'vault')}. Run `crystal-hub serve --data {data}`."
    )


def move(
    source: Annotated[str, typer.Argument(help="A data folder, or PostgreSQL's URL.")],
    target: Annotated[str, typer.Argument(help="The same, without any agents yet.")],
) -> None:
    """Copy a hub's data into PostgreSQL, or back, and check the copy. Stop the hubs first."""
    from hub.admin import moving

    vaults, rows = moving.move(source, target)
    show(
        None,
        False,
        f"Copied {counted(vaults, 'vault')}, and found all {rows:,} rows equal to their originals. "
        "Erasure does not reach the source any more, so delete it once the new hub runs.",
    )


@contextmanager
def _exchange(
    method: str,
    vault: str,
    body: IO[bytes] | None,
    url: str | None,
    data: Path | None,
    user: str | None = None,
) -> Iterator[httpx.Response]:
    address, token = locate(url, None, data)
    try:
        with httpx.stream(
            method,
            f"{address}/v1/vaults/{segment(vault)}/archive",
            params={} if user is None else {"user": user},
            content=body,
            headers={"Authorization": f"Bearer {token}"},
            timeout=httpx.Timeout(60, read=None),
            **client_options(address),
        ) as response:
            if not response.is_success:
                response.read()
                reply_of(response)
            yield response
    except httpx.TransportError as error:
        raise Unavailable(f"The hub at {address} did not answer ({error}).") from None
