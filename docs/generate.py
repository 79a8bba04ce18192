"""Writes the reference pages from the definitions that the hub runs on."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import typer

from hub.cli import app
from hub.operations import OPERATIONS
from hub.operations.commands import COMMANDS, usage
from hub.operations.operation import AGENT, SESSION, WORKSPACE
from hub.settings import Settings
from hub.text.validation import Scoped

FOLDER = Path(__file__).parent / "reference"


def pages() -> dict[str, str]:
    notice = "<!-- Written by `make docs`. Change the source, not this page. -->"
    made = {"tags.md": _tags(), "http.md": _http(), "cli.md": _cli(), "settings.md": _settings()}
    return {name: "\n\n".join([notice, *parts]) + "\n" for name, parts in made.items()}


def _tags() -> Iterator[str]:
    yield "# Tags and slash commands"
    yield "Each tag is also a native tool of the same name. See also [the syntax](rules.md#tags)."
    for name, operation in OPERATIONS.items():
        if tag := operation.tag:
            yield f"## {name}\n\n`{tag.usage}`"
            body = f" The body fills `{tag.body}`." if tag.body else ""
            yield f"{operation.description}{body}{' It sets `needs_turn`.' * tag.reads}"
            yield from _fields(operation.request.model_json_schema())
    yield "## Slash commands"
    does = (" ".join(OPERATIONS[op].description for op in c.operations) for c in COMMANDS.values())
    yield _table(
        ["Command", "Does"], zip((f"`{usage(name)}`" for name in COMMANDS), does, strict=True)
    )


def _http() -> Iterator[str]:
    yield "# HTTP routes"
    yield (
        f"`A` is `{AGENT}`, `S` is `A/sessions/{{session}}`, and `W` is `{WORKSPACE}`. Replies "
        "are the classes of `agent_sdk.models`, whose schemas are at `/openapi.json`. "
        "[The SDK page](../sdk.md#from-any-other-language) has authentication, errors and retries."
    )
    yield (
        "Every route that reads or writes an agent's memory also takes [its scope](../scopes.md), "
        "in the body or the query:"
    )
    yield from _fields(Scoped.model_json_schema())
    for operation in OPERATIONS.values():
        path = operation.path.replace(SESSION, "S").replace(AGENT, "A").replace(WORKSPACE, "W")
        yield f"## {operation.method} {path}"
        reply = f"Replies with `{operation.result.__name__}`."
        reply += f" It is the MCP tool `{operation.name}`." * operation.mcp
        reply += f" The body is `{operation.raw_body}`." * bool(operation.raw_body)
        yield f"{operation.description} For {operation.access.value}. {reply}"
        yield from _fields(
            operation.request.model_json_schema(), re.findall(r"{(\w+)}", operation.path)
        )


def _cli(command: Any = None, path: str = "crystal-hub") -> Iterator[str]:
    if command is None:
        yield "# Command line"
        yield "A failure prints one line to standard error and exits with 1; wrong usage, with 2."
        command = typer.main.get_command(app)
    for name, inner in getattr(command, "commands", {}).items():
        if hasattr(inner, "commands"):
            yield from _cli(inner, f"{path} {name}")
            continue
        arguments = [p.name.upper() for p in inner.params if p.param_type_name == "argument"]
        yield f"## {' '.join([path, name, *arguments])}\n\n{inner.help}"
        rows = [(f"`{'`, `'.join(p.opts + p.secondary_opts)}`", p.help or "") for p in inner.params]
        yield from [_table(["Parameter", "Meaning"], rows)] if rows else []


def _settings() -> Iterator[str]:
    yield "# Settings"
    yield (
        "Each is a key of `hub.toml` in the data folder (or of the file that `--config` names), "
        "and an environment variable: `port` is `CRYSTAL_HUB_PORT`. A flag beats the environment, "
        "which beats the file. In the environment, a list is written as JSON."
    )
    yield from _fields(Settings.model_json_schema())


def _fields(schema: dict[str, Any], skipped: Sequence[str] = ()) -> list[str]:
    rows = [
        (f"`{name}`", _type(field), _default(name, field, schema), field.get("description", ""))
        for name, field in schema["properties"].items()
        if name not in skipped
    ]
    return [_table(["Field", "Type", "Default", "Meaning"], rows)] if rows else []


def _type(field: dict[str, Any]) -> str:
    kinds = [kind for kind in field.get("anyOf", [field]) if kind.get("type") != "null"]
    names = (
        [f"`{value}`" for value in kind["enum"]] if "enum" in kind else [kind["type"]]
        for kind in kinds
    )
    most = next(
        (
            kind[key]
            for kind in kinds
            for key in ("maxLength", "maxItems", "maximum")
            if key in kind
        ),
        0,
    )
    return " or ".join(name for group in names for name in group) + (
        f", up to {most:,}" if most else ""
    )


def _default(name: str, field: dict[str, Any], schema: dict[str, Any]) -> str:
    if name in schema.get("required", []):
        return "required"
    return "" if field.get("default") in (None, "") else f"`{json.dumps(field['default'])}`"


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = ([" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [columns, ["---"] * len(columns), *cells])


if __name__ == "__main__":
    for name, page in pages().items():
        (FOLDER / name).write_text(page, encoding="utf-8")
