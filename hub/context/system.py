"""The system prompt: the host's own, and after it the tag guide."""

from itertools import takewhile
from typing import Any

from agent_sdk.errors import BadRequest
from agent_sdk.models import Format, Message
from hub.context import shapes
from hub.context.formats import extended
from hub.context.messages import HUB_FIELDS, without_fields
from hub.context.state import State


def split_off(
    messages: list[Message], system: str | list[Any] | None, format: Format, *, continues: bool
) -> tuple[list[Message] | None, list[Message]]:
    """The system prompt, or None if the request leaves it as it was, and the other messages."""
    leading = list(takewhile(lambda message: message["role"] in ("system", "developer"), messages))
    if format == "openai":
        if system:
            raise BadRequest("In the OpenAI format, the system prompt is the first of `messages`.")
        return (None, messages) if continues else (leading, messages[len(leading) :])
    if leading and not continues:
        raise BadRequest("In the Anthropic format, the system prompt goes in `system`.")
    prompt = [{"role": "system", "content": system}] if system else []
    shapes.check(prompt, format, "system")
    return None if continues and system is None else prompt, messages


def with_guide(state: State) -> list[Message]:
    prompt = [without_fields(message, HUB_FIELDS) for message in state.system]
    if not state.guide:
        return prompt
    *earlier, last = prompt or [{"role": "system", "content": ""}]
    return [*earlier, extended(last, state.guide)]


def without_guide(prompt: list[Message], guide: str | None) -> list[Message]:
    """The host's own prompt, if it sent back the one that it was given."""
    if not (prompt and guide):
        return prompt
    *earlier, last = prompt
    content = _without_ending(last.get("content"), guide)
    if content == last.get("content"):
        return prompt
    return [*earlier, {**last, "content": content}] if content else earlier


def _without_ending(content: Any, guide: str) -> Any:
    if isinstance(content, str):
        return "" if content == guide else content.removesuffix(f"\n\n{guide}")
    if not content or content[-1]["type"] != "text":
        return content
    text = _without_ending(content[-1]["text"], guide)
    return [*content[:-1], {**content[-1], "text": text}] if text else content[:-1]
