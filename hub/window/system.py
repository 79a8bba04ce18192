"""The system prompt: the host's own, and after it the tag guide."""

from typing import Any

from agent_sdk.models import Message
from hub.formats.content import HUB_FIELDS, without_fields
from hub.formats.format import Format
from hub.formats.messages import weigh
from hub.window.state import State

_REPLY_PRIMER = 4  # Tokens that a provider adds to every request.


def with_guide(state: State, format: Format) -> list[Message]:
    prompt = [without_fields(message, HUB_FIELDS) for message in state.system]
    if not state.guide:
        return prompt
    *earlier, last = prompt or [{"role": "system", "content": ""}]
    return [*earlier, format.with_note(last, state.guide)]


def tokens(state: State, format: Format) -> int:
    return _REPLY_PRIMER + sum(map(weigh, with_guide(state, format)))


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
