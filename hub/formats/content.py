"""What messages are made of in every format: blocks of text and media, and parts."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from agent_sdk.models import Message
from hub.formats import media
from hub.text import tokens
from vaults import text as texts

Block = dict[str, Any]

HUB_FIELDS = ("context_id", "origin", "time")
"""Fields that a host adds for the hub, and that no provider may see."""
THINKING_BLOCKS = ("thinking", "redacted_thinking")
THINKING_FIELDS = ("thinking_blocks", "reasoning_details")

_IMAGES = ("image", "image_url", "input_image", "computer_screenshot")
_MEDIA = (*_IMAGES, "document", "file", "input_file", "input_audio")
_UNREAD = {"type", "role", "signature", "cache_control", *HUB_FIELDS}
_MESSAGE_TOKENS = 5


@dataclass(frozen=True)
class Part:
    """A piece of a message that can be swapped for other text without breaking the message."""

    kind: Literal["text", "result", "arguments", "attachment", "reasoning"]
    path: tuple[str | int, ...]
    value: Any
    call: str | None = None
    """The id of the tool call that it belongs to."""
    tool: str = ""
    context_id: str | None = None

    @property
    def text(self) -> str:
        if self.kind == "arguments":
            return self.value if isinstance(self.value, str) else texts.to_json(self.value)
        return _readable(self.value)

    @property
    def is_opaque(self) -> bool:
        """Whether it is an image, a recording or a binary file, which has no text to show."""
        is_media = self.kind == "attachment" and self.value["type"] in _MEDIA
        return is_media and not _document_text(self.value)

    @property
    def original(self) -> str:
        return texts.to_json(self.value) if self.is_opaque else self.text

    @property
    def arguments(self) -> Any:
        """Those of a call, which some formats give as JSON text."""
        if isinstance(self.value, str):
            with suppress(ValueError, RecursionError):
                return json.loads(self.value)
        return self.value

    @property
    def tokens(self) -> int:
        return tokens.count(self.text) if self.kind == "arguments" else weigh(self.value)


def blocks(message: Message) -> list[Block]:
    content = message.get("content")
    if isinstance(content, str):
        return [text_block(content)] if content else []
    return list(content or [])


def text_block(text: str) -> Block:
    return {"type": "text", "text": text}


def with_text(content: Any, text: str, kind: str = "text") -> Any:
    """Text or a list of blocks, with more text at its end."""
    if isinstance(content, list):
        return [*content, {"type": kind, "text": text}]
    return f"{content}\n\n{text}" if content else text


def without_fields(message: Message, fields: tuple[str, ...]) -> Message:
    """The message without those fields, on itself, on its blocks or within its results."""
    bare = {key: value for key, value in message.items() if key not in fields}
    if isinstance(content := message.get("content"), list):
        bare["content"] = [without_fields(b, fields) if isinstance(b, dict) else b for b in content]
    return bare


def weigh(value: Any) -> int:
    """The tokens of a message, or of any piece of one."""
    if isinstance(value, str):
        return tokens.count(value)
    if isinstance(value, list):
        return sum(weigh(inner) + 1 for inner in value)
    if not isinstance(value, dict):
        return 0 if value is None else tokens.count(str(value))
    if value.get("type") in _IMAGES:
        return media.IMAGE_TOKENS
    if value.get("type") in _MEDIA and not _document_text(value):
        return media.tokens_of(value)
    read = (texts.to_json(v) if k == "input" else v for k, v in value.items() if k not in _UNREAD)
    return sum(map(weigh, read)) + (_MESSAGE_TOKENS if "role" in value else 1)


def _readable(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_readable, value))
    if not isinstance(value, dict):
        return "" if value is None else str(value)
    if value.get("type") in _MEDIA:
        return _document_text(value) or f"[{value['type']}]"
    text = value.get("text")
    return (
        text if isinstance(text, str) else texts.to_json(without_fields(value, ("cache_control",)))
    )


def _document_text(block: Block) -> str:
    source = block.get("source")
    if isinstance(source, dict) and source.get("type") in ("text", "content"):
        return _readable(source.get("data") or source.get("content"))
    return ""


def media_in(value: Any) -> list[Block]:
    found = [b for b in value if isinstance(b, dict)] if isinstance(value, list) else []
    unmarked = ("cache_control", *HUB_FIELDS)
    return [without_fields(block, unmarked) for block in found if block.get("type") in _MEDIA]


def replaced(container: Any, path: tuple[str | int, ...], value: Any) -> Any:
    copy = container.copy()
    copy[path[0]] = replaced(container[path[0]], path[1:], value) if path[1:] else value
    return copy
