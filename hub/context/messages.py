"""Reads chat messages of either provider. Their block types never collide."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from agent_sdk.models import Message
from agent_sdk.tags import scan, visible
from hub.context import tokens
from vaults import text as texts

Block = dict[str, Any]

HUB_FIELDS = ("context_id", "origin")
"""Fields that a host adds for the hub, and that no provider may see."""
THINKING_BLOCKS = ("thinking", "redacted_thinking")
THINKING_FIELDS = ("thinking_blocks", "reasoning_details")

_MEDIA = ("image", "image_url", "document", "file", "input_audio")
_UNREAD = {"type", "role", "signature", "cache_control", *HUB_FIELDS}
_IMAGE_TOKENS = 1600
_BASE64_PER_TOKEN = 30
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
        media = self.kind == "attachment" and self.value["type"] in _MEDIA
        return media and not _document_text(self.value)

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


def prose(message: Message) -> str:
    """What the message's own author wrote: no tool calls, tool results or thinking."""
    if message["role"] == "tool":
        return ""
    return "\n".join(block["text"] for block in blocks(message) if block["type"] == "text")


def parts(message: Message) -> list[Part]:
    found = [*_content_parts(message), *_call_parts(message)]
    if isinstance(reasoning := message.get("reasoning_content"), str):
        found.append(Part("reasoning", ("reasoning_content",), reasoning))
    return found


def call_ids(message: Message) -> list[str]:
    return [part.call for part in parts(message) if part.kind == "arguments" and part.call]


def result_ids(message: Message) -> list[str]:
    return [part.call or "" for part in parts(message) if part.kind == "result"]


def spoken(message: Message) -> str:
    """The prose, less the hub's tags if it is the model's."""
    return visible(scan(prose(message))) if message["role"] == "assistant" else prose(message)


def readable(message: Message) -> str:
    """All that search should find a message by. Tags are left out: they have run."""
    pieces = [spoken(message)]
    for part in parts(message):
        if part.kind == "arguments":
            pieces.append(" ".join([part.tool, *_leaves(arguments_of(part))]))
        elif part.kind not in ("text", "reasoning"):
            pieces.append(part.text)
    return "\n".join(filter(None, pieces))


def arguments_of(part: Part) -> Any:
    if isinstance(part.value, str):
        try:
            return json.loads(part.value)
        except (ValueError, RecursionError):
            pass
    return part.value


def identity(message: Message) -> str:
    """A digest of role, text and calls, which no change of mere form alters."""
    essence: list[Any] = [message["role"], spoken(message).strip()]
    for part in parts(message):
        if part.kind == "arguments":
            essence.append([part.path[0], part.tool, arguments_of(part)])
        elif part.kind == "result":
            essence.append([part.text.strip(), _media_in(part.value)])
        elif part.kind == "attachment":
            essence.append(_media_in([part.value]) or part.text)
    return texts.digest(json.dumps(essence, sort_keys=True))


def reply_identity(message: Message) -> str:
    """What `output` knew of this message: its words, however they are split, but no calls."""
    return texts.digest("".join(spoken(message).split()))


def with_prose(message: Message, text: str) -> Message:
    """The message with `text` for all its prose, ahead of any tool call."""
    if not isinstance(message.get("content"), list):
        return {**message, "content": text}
    others = [block for block in blocks(message) if block["type"] != "text"]
    ahead = (n for n, block in enumerate(blocks(message)) if block["type"] not in THINKING_BLOCKS)
    position = next(ahead, len(others))
    return {**message, "content": [*others[:position], text_block(text), *others[position:]]}


def with_part(message: Message, part: Part, text: str) -> Message:
    """The message with `text` in place of one part."""
    value: Any = text
    if part.kind == "attachment":
        value = text_block(text)
        # A provider's own tool call stands in the same message, and cannot stay without its result.
        for n, block in enumerate(blocks(message) if part.call else []):
            if block.get("id") == part.call:
                message = _replaced(message, ("content", n), text_block(f"[{block['type']}]"))
    elif part.kind == "arguments" and part.path[-2] != "custom":
        arguments = arguments_of(part)
        fields = list(arguments.items())[:4] if isinstance(arguments, dict) else []
        value = {key: field for key, field in fields if len(str(field)) <= 80} | {"_hub": text}
        value = texts.to_json(value) if isinstance(part.value, str) else value
    return dict(_replaced(message, part.path, value))


def has_thinking(message: Message) -> bool:
    return any(message.get(field) for field in THINKING_FIELDS) or any(
        block["type"] in THINKING_BLOCKS for block in blocks(message)
    )


def without_thinking(message: Message) -> Message:
    bare = {key: value for key, value in message.items() if key not in THINKING_FIELDS}
    if isinstance(message.get("content"), list):
        bare["content"] = [b for b in message["content"] if b["type"] not in THINKING_BLOCKS]
    return bare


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
    if value.get("type") in ("image", "image_url"):
        return _IMAGE_TOKENS
    if value.get("type") in _MEDIA and not _document_text(value):
        return max(_IMAGE_TOKENS, len(str(value)) // _BASE64_PER_TOKEN)
    read = (texts.to_json(v) if k == "input" else v for k, v in value.items() if k not in _UNREAD)
    return sum(map(weigh, read)) + (_MESSAGE_TOKENS if "role" in value else 1)


def _content_parts(message: Message) -> Iterator[Part]:
    content = message.get("content")
    if message["role"] == "tool":
        yield Part("result", ("content",), content, message.get("tool_call_id"))
    elif isinstance(content, str):
        yield Part("text", ("content",), content)
    else:
        for n, block in enumerate(content or []):
            kind, here, id = block["type"], ("content", n), block.get("context_id")
            if kind == "text":
                yield Part("text", (*here, "text"), block["text"], context_id=id)
            elif kind == "tool_result":
                call = block.get("tool_use_id")
                yield Part("result", (*here, "content"), block.get("content"), call, context_id=id)
            elif kind == "tool_use":
                tool = str(block.get("name", ""))
                yield Part(
                    "arguments", (*here, "input"), block.get("input"), block.get("id"), tool, id
                )
            elif kind not in THINKING_BLOCKS and not kind.endswith("tool_use"):
                yield Part("attachment", here, block, block.get("tool_use_id"), context_id=id)


def _call_parts(message: Message) -> Iterator[Part]:
    for n, call in enumerate(message.get("tool_calls") or []):
        kind, field = ("function", "arguments") if "function" in call else ("custom", "input")
        path, tool = ("tool_calls", n, kind, field), str(call[kind].get("name", ""))
        yield Part("arguments", path, call[kind].get(field), call.get("id"), tool)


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


def _media_in(value: Any) -> list[Block]:
    found = [b for b in value if isinstance(b, dict)] if isinstance(value, list) else []
    unmarked = ("cache_control", *HUB_FIELDS)
    return [without_fields(block, unmarked) for block in found if block.get("type") in _MEDIA]


def _leaves(value: Any) -> Iterator[str]:
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list):
            pending += reversed(list(value.values() if isinstance(value, dict) else value))
        elif value is not None:
            yield str(value)


def _replaced(container: Any, path: tuple[str | int, ...], value: Any) -> Any:
    copy = container.copy()
    copy[path[0]] = _replaced(container[path[0]], path[1:], value) if path[1:] else value
    return copy
