"""The slash commands that a person types into a chat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from agent_sdk import models
from agent_sdk.errors import BadRequest
from hub.directory.access import Access
from hub.operations import tools
from hub.operations.operation import OPERATIONS, SESSION, Call, operation, plain
from hub.text.validation import Request, text


@dataclass(frozen=True)
class Command:
    """The operations behind a slash command, and its arguments."""

    operations: tuple[str, ...]
    arguments: tuple[str, ...] = ()
    """The last takes the rest of the line. One in brackets may be left out."""
    options: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)
    """For an operation, the fields that the command always gives it."""


COMMANDS = {
    "show": Command(("ledger_show", "rules", "marks"), options={"rules": {"carried": True}}),
    "stats": Command(("stats",)),
    "evict": Command(("evict",), ("<id>", "[reason]")),
    "clear": Command(("ledger_clear",)),
    "pin": Command(("pin",), ("<text>",)),
    "rules": Command(("lasting_rules",)),
    "profile": Command(("profile",)),
    "always": Command(("lasting_pin",), ("<text>",)),
    "unpin": Command(("unpin",), ("<id>",)),
    "forget": Command(("forget",), ("<subject>",)),
    "compact": Command(("compact",), ("[note]",)),
}


class Line(Request):
    """A line that a person typed."""

    line: Annotated[str, *text(30_000)]
    """Such as `/context show`."""


@operation(f"POST {SESSION}/command", Access.OWNER)
def command(call: Call, request: Line) -> models.Answer:
    """Answers a slash command."""

    def perform() -> models.Answer:
        return models.Answer(text=answer(call, request.line))

    # Forgetting searches first, and so cannot hold the vault. It is safe to retry by itself.
    is_search = request.line.lower().split()[1:2] == ["forget"]
    return (
        perform() if is_search else call.once(["command", plain(request)], models.Answer, perform)
    )


def usage(name: str) -> str:
    return " ".join(["/context", name, *COMMANDS[name].arguments])


def answer(call: Call, line: str) -> str:
    slash, name, rest = [*line.strip().split(maxsplit=2), "", "", ""][:3]
    name = name.lower() or "show"
    everything = "\n".join(["The commands are:", *map(usage, COMMANDS)])
    if slash.lower() != "/context" or name not in (*COMMANDS, "help"):
        raise BadRequest(f"There is no such command. {everything}")
    if name == "help":
        return everything
    command = COMMANDS[name]
    values = rest.split(maxsplit=max(len(command.arguments) - 1, 0))
    required = sum(argument.startswith("<") for argument in command.arguments)
    if not required <= len(values) <= len(command.arguments):
        raise BadRequest(f"Write it as `{usage(name)}`.")
    fields = {one[1:-1]: value for one, value in zip(command.arguments, values, strict=False)}
    said = (
        tools.said(call, OPERATIONS[name], {**fields, **command.options.get(name, {})})
        for name in command.operations
    )
    return "\n\n".join(filter(None, said))
