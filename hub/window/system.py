"""The system prompt: the host's own, and after it the tag guide."""

from typing import Any

from agent_sdk.models import Message
from hub.formats.content import HUB_FIELDS, without_fields
from hub.formats.format import Format
from hub.formats.messages import weigh
from hub.window.state import State

REPLY_PRIMER = 4  # Tokens that a provider adds to every request.


def with_guide(state: State, format: Format) -> list[Message]:
    prompt = [without_fields(message, HUB_FIELDS) for message in state.system]
    if not state.guide:
        return prompt
    if (n := _last_instruction(prompt)) is None:
        return [{"role": "system", "content": state.guide}, *prompt]
    return [*prompt[:n], format.with_note(prompt[n], state.guide), *prompt[n + 1 :]]


def tokens(state: State, format: Format) -> int:
    return REPLY_PRIMER + sum(map(weigh, with_guide(state, format)))


def without_guide(prompt: list[Message], guide: str | None) -> list[Message]:
    """The host's own prompt, if it sent back the one that it was given."""
    if not guide or (n := _last_instruction(prompt)) is None:
        return prompt
    content = _without_ending(prompt[n].get("content"), guide)
    if content == prompt[n].get("content"):
        return prompt
    return [*prompt[:n], *[{**prompt[n], "content": content}] * bool(content), *prompt[n + 1 :]]


def _last_instruction(prompt: list[Message]) -> int | None:
    """A host may put some of its prompt in the user's role, and tools in a message with no text."""
    own = (n for n, one in enumerate(prompt) if one["role"] != "user" and "content" in one)
    return max(own, default=None)


def _without_ending(content: Any, guide: str) -> Any:
    if isinstance(content, str):
        return "" if content == guide else content.removesuffix(f"\n\n{guide}")
    if not content or not isinstance(content[-1].get("text"), str):
        return content
    text = _without_ending(content[-1]["text"], guide)
    return [*content[:-1], {**content[-1], "text": text}] if text else content[:-1]
