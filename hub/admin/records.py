"""Reads the rows of an import, and stores those that a workspace's rules admit."""

import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic import ConfigDict

from agent_sdk.errors import BadRequest
from agent_sdk.models import BadRow, Imported
from hub.memory.origins import FIRST_PASSAGE
from hub.memory.statements import recording
from hub.text.strict_json import loads
from hub.text.validation import Id, Moment, Request, checked_session_name
from vaults.directory.workspaces import Workspace
from vaults.errors import VaultError
from vaults.index.terms import words
from vaults.pacing import paced
from vaults.sessions.events import Draft
from vaults.text import digest, shorten
from vaults.vault import Vault

_BATCH = 500
_REPORTED = 100


class Record(Request):
    """All of a row's other fields are its content."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    stream: Id
    type: Id = "event"
    id: Id | None = None
    time: Moment | None = None


def rows_of(text: str) -> Iterator[tuple[int, Any]]:
    """Each row with its line, or its place in the array. A line that is no JSON is an error."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
    try:
        whole = loads(text)
    except BadRequest:
        if text.lstrip().startswith("["):
            raise
    else:
        yield from enumerate(whole, start=1) if isinstance(whole, list) else [(lines[0][0], whole)]
        return
    for n, line in lines:
        try:
            yield n, loads(line, "The line")
        except BadRequest as error:
            yield n, error


def store(
    vault: Vault, workspace: Workspace, rows: Iterable[tuple[int, Any]], prefixes: tuple[str, ...]
) -> Imported:
    """A row without an id is known by its content, so importing a file again adds nothing."""
    counts, seen, bad = Counter[str](), Counter[str](), list[BadRow]()
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        with vault.db.transaction():
            for number, row in paced(batch):
                try:
                    counts[_store(vault, workspace, row, prefixes, seen)] += 1
                except (BadRequest, VaultError) as error:
                    bad.append(BadRow(row=number, error=str(error)))
    return Imported(
        added=counts["added"],
        skipped=counts["skipped"],
        filtered=counts["filtered"],
        bad=len(bad),
        errors=bad[:_REPORTED],
    )


def _store(
    vault: Vault, workspace: Workspace, row: Any, prefixes: tuple[str, ...], seen: Counter[str]
) -> str:
    if not isinstance(row, dict):
        raise row if isinstance(row, BadRequest) else BadRequest("The row is no JSON object.")
    row = {
        key.lower() if key.lower() in Record.model_fields else key: value
        for key, value in row.items()
        if value is not None
    }
    record = Record.parse(row)
    if not checked_session_name(record.stream).startswith(prefixes):
        raise BadRequest(f"Your streams in this workspace start with {' or '.join(prefixes)}.")
    if not workspace.admits(row | {"stream": record.stream, "type": record.type}):
        return "filtered"
    content = digest(json.dumps(row, sort_keys=True))
    seen[content] += 1
    id, stream = record.id or f"{content}-{seen[content]}", vault.streams.open(record.stream)
    if known := stream.message(id):
        if known.digest != content:
            raise BadRequest(f"{record.stream} has another event with the id {shorten(id, 80)}.")
        return "skipped"
    if not stream.head():
        vault.passages.add_name(
            "stream", stream.id, " ".join(words(record.stream.replace("_", " ")))
        )
    text = "\n".join(_lines(record.model_extra or {})) or record.type
    when = record.time.timestamp() if record.time else time.time()
    body = {"role": "user", "content": text, "record": row}
    draft = Draft(body, content, "record", text, None, id, when, {"type": record.type})
    draft = replace(draft, embedded=FIRST_PASSAGE) if record.type == "tool" else draft
    recording.record(vault, stream, [stream.append(draft)])
    return "added"


def _lines(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            is_wrapper = not path and key in ("text", "data", "content", "message")
            yield from _lines(inner, path if is_wrapper else f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        for inner in value:
            yield from _lines(inner, path)
    elif value is not None:
        shown = value if isinstance(value, str) else json.dumps(value)
        yield f"{path}: {shown}" if path else shown
