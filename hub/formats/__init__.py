"""The wire formats. Each is one module, named in `agent_sdk.models.Format`, with a `FORMAT`.

`format.py` says what a format has to do, and `messages.py` reads a message of any of them.
"""

from collections.abc import Sequence
from importlib import import_module
from itertools import chain
from typing import get_args

from agent_sdk import models
from agent_sdk.errors import BadRequest
from agent_sdk.models import Message
from hub.formats.format import Format

FORMATS: dict[str, Format] = {
    name: import_module(f"{__name__}.{name}").FORMAT for name in get_args(models.Format)
}
DEFAULT = FORMATS["openai"]


def is_plain(message: Message) -> bool:
    """Whether it is only a speaker's words, as most messages are."""
    has_text = len(message) == 2 and isinstance(message.get("content"), str)
    return has_text and message.get("role") in ("user", "assistant")


def format_of(message: Message) -> Format:
    """Stored messages name no format. One that is no format's own reads the same in all."""
    if is_plain(message):
        return DEFAULT
    return next((format for format in FORMATS.values() if format.owns(message)), DEFAULT)


def check(
    messages: Sequence[Message],
    format: Format | None,
    name: str = "messages",
    but: range = range(0),
) -> None:
    """Raises for the first fault. Without a `format`, any is accepted."""
    for n in chain(range(but.start), range(but.stop, len(messages))):
        message = messages[n]
        for fault in (format or format_of(message)).faults(message):
            raise BadRequest(f"{name}[{n}] {fault}.")
        for other in FORMATS.values() if format else ():
            if other is not format and other.owns(message):
                advice = f'Set `format` to "{other.name}", or convert it.'
                raise BadRequest(f"{name}[{n}] is in the {other.title} format. {advice}")
