"""Checks that messages have the shape that the rest of the hub relies on."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from agent_sdk.errors import BadRequest
from agent_sdk.models import Format, Message

_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
_ORIGINS = ("user", "tool", "agent", "system")
_CONTEXT_ID = re.compile(r'[^\x00-\x1f"<>\ud800-\udfff]{1,200}')
_CALL_FIELD = {"tool_use": "id", "tool_result": "tool_use_id"}


def check(messages: Sequence[Message], format: Format | None, name: str = "messages") -> None:
    """Raises for the first fault. Without a `format`, either provider's is accepted."""
    for n, message in enumerate(messages):
        for fault in _faults(message, format):
            raise BadRequest(f"{name}[{n}] {fault}.")


def _faults(message: Message, format: Format | None) -> Iterator[str]:
    role, content = message.get("role"), message.get("content")
    if role not in _ROLES:
        yield f"needs a `role`, one of {', '.join(_ROLES)}"
    if message.get("origin") not in (None, *_ORIGINS):
        yield f"has an `origin` that is none of {', '.join(_ORIGINS)}"
    if not isinstance(content, str | list | None):
        yield "needs text or a list of blocks as its `content`"
    if format == "anthropic" and (
        role not in ("user", "assistant", "system") or message.get("tool_calls")
    ):
        yield 'is in the OpenAI format. Set `format` to "openai", or convert it'
    yield from _id_faults(message)
    for block in content if isinstance(content, list) else []:
        yield from _block_faults(block, role, format)
    calls = message.get("tool_calls") or []
    if not isinstance(calls, list) or not all(map(_is_call, calls)):
        yield "needs a list of `tool_calls`, each with an `id` and a `function`"
    if calls and role != "assistant":
        yield "has `tool_calls`, which only the assistant makes"
    if not isinstance(message.get("tool_call_id"), str | None):
        yield "needs text as its `tool_call_id`"


def _block_faults(block: Any, role: Any, format: Format | None) -> Iterator[str]:
    if not isinstance(block, dict) or not isinstance(kind := block.get("type"), str):
        yield "has a content block without a `type`"
        return
    if kind == "text" and not isinstance(block.get("text"), str):
        yield "has a text block without `text`"
    if field := _CALL_FIELD.get(kind):
        if format == "openai":
            yield f'has a {kind} block. Set `format` to "anthropic", or convert it'
        if not (block.get(field) and isinstance(block[field], str)):
            yield f"has a {kind} block without its `{field}`"
        if role != ("assistant" if kind == "tool_use" else "user"):
            yield f"has a {kind} block, which the role {role} cannot have"
    yield from _id_faults(block)


def _id_faults(holder: dict[str, Any]) -> Iterator[str]:
    id = holder.get("context_id")
    if id is not None and not (isinstance(id, str) and _CONTEXT_ID.fullmatch(id)):
        yield "needs a `context_id` of 1 to 200 characters, without quotes or angle brackets"


def _is_call(call: Any) -> bool:
    return (
        isinstance(call, dict)
        and isinstance(call.get("id"), str)
        and bool(call["id"])
        and isinstance(call.get("function", call.get("custom")), dict)
    )
