"""Reads and changes a message, whichever format it is in."""

import json
import re
from collections.abc import Iterator
from typing import Any

from agent_sdk.models import Message
from agent_sdk.tags import scan, visible
from hub.formats import blobs, format_of, is_plain
from hub.formats.content import Part, media_in
from hub.formats.media import load_of
from vaults import text as texts

_SHELL = re.compile(r"(?:ba|z)?sh(?:ell)?\n")


def role(message: Message) -> str:
    return format_of(message).role(message)


def parts(message: Message) -> list[Part]:
    return format_of(message).parts(message)


def prose(message: Message) -> str:
    """What the message's own author wrote: no tool calls, tool results or thinking."""
    if is_plain(message):
        return str(message["content"])
    return "\n".join(part.value for part in parts(message) if part.kind == "text")


def weigh(message: Message) -> int:
    return format_of(message).weigh(message)


def media_load(message: Message) -> float:
    values = (p.value if p.kind == "result" else [p.value] for p in parts(message))
    return load_of([block for value in values for block in media_in(value)])


def is_reply(message: Message) -> bool:
    """Whether it is the model's, and can have its words. An item such as a call has no role."""
    return message.get("role") == "assistant"


def call_ids(message: Message) -> list[str]:
    return [part.call for part in parts(message) if part.kind == "arguments" and part.call]


def result_ids(message: Message) -> list[str]:
    return [part.call or "" for part in parts(message) if part.kind == "result"]


def spoken(message: Message) -> str:
    """The prose, less the hub's tags if it is the model's."""
    return visible(scan(prose(message))) if role(message) == "assistant" else prose(message)


def acts(message: Message) -> bool:
    """Whether a reply is a step of work: it calls a tool, or ends in commands for a shell."""
    *_, last_block, after = "", "", *spoken(message).split("\n```")
    return bool(call_ids(message) or (_SHELL.match(last_block) and not after.strip()))


def readable(message: Message) -> str:
    """All that search should find a message by. Tags are left out: they have run."""
    pieces = [spoken(message)]
    for part in parts(message):
        if part.kind == "arguments":
            pieces.append(" ".join([part.tool, *_leaves(part.arguments)]))
        elif part.kind not in ("text", "reasoning"):
            pieces.append(part.text)
    return "\n".join(filter(None, pieces))


def identity(message: Message) -> str:
    """A digest of role, text and calls, which no change of mere form alters."""
    essence: list[Any] = [role(message), spoken(message).strip()]
    for part in parts(message):
        if part.kind == "arguments":
            essence.append([part.path[0], part.tool, part.arguments])
        elif part.kind == "result":
            essence.append([part.text.strip(), media_in(part.value)])
        elif part.kind == "attachment":
            essence.append(media_in([part.value]) or part.text)
    if payload := format_of(message).payload(message):
        essence.append(payload)
    return texts.digest(blobs.hashed(json.dumps(essence, sort_keys=True)))


def reply_identity(message: Message) -> str:
    """What `output` knew of this message: its words, however they are split, but no calls."""
    return texts.digest("".join(spoken(message).split()))


def _leaves(value: Any) -> Iterator[str]:
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list):
            pending += reversed(list(value.values() if isinstance(value, dict) else value))
        elif value is not None:
            yield str(value)
