"""How commands read files, and how they print."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import BaseModel
from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from agent_sdk import BadRequest
from hub.errors import translated
from vaults.errors import NotText
from vaults.text import decoded

Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

errors = Console(stderr=True)


@contextmanager
def explaining() -> Iterator[None]:
    """A file that fails here is the user's own, and no part of the hub's storage."""
    with translated():
        try:
            yield
        except OSError as error:
            about = f"{error.filename}: " if error.filename else ""
            raise BadRequest(f"{about}{error.strerror or error}.") from None


def content_of(path: Path) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == Path("-") else path.read_bytes()
    except OSError as error:
        raise BadRequest(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def suggesting_an_encoding() -> Iterator[None]:
    try:
        yield
    except NotText as error:
        raise BadRequest(f"{error} Or name its code page with --encoding.") from None


def text_of(path: Path, encoding: str | None) -> str:
    with suggesting_an_encoding():
        return decoded(content_of(path), "The input" if path == Path("-") else path.name, encoding)


def show(result: Any, as_json: bool, for_people: RenderableType) -> None:
    if as_json:
        print(json.dumps(result, indent=2, default=_plain), flush=True)
    elif isinstance(for_people, str):
        print(harmless(for_people), flush=True)
    else:
        Console().print(for_people)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], empty: str) -> str | Table:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        grid.add_column(column, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(harmless(_cell(value))) for value in row))
    return grid if grid.rows else empty


def complain(message: str, label: str = "Error") -> None:
    errors.print(Text.assemble((f"{label}: ", "bold red"), harmless(message)), soft_wrap=True)


def fail_on(problems: Sequence[str]) -> None:
    """Ends a command that went on past them."""
    for problem in problems:
        complain(problem)
    if problems:
        raise typer.Exit(1)


def harmless(text: str) -> str:
    """Stored text must not be able to drive the terminal."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone():%Y-%m-%d %H:%M}"
    if isinstance(value, list):
        return ", ".join(value)
    return "" if value is None else str(value)


def _plain(value: BaseModel | datetime) -> Any:
    return value.isoformat() if isinstance(value, datetime) else vars(value)
