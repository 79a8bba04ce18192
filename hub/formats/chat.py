"""What the formats with roles and content blocks have in common."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from agent_sdk.models import Message
from hub.formats import content
from hub.formats.content import (
    THINKING_BLOCKS,
    THINKING_FIELDS,
    Block,
    Part,
    blocks,
    replaced,
    text_block,
    with_text,
)
from hub.formats.format import Format, Prompt
from hub.formats.relay import Body
from vaults.text import to_json

PROMPT_ROLES = ("system", "developer")

_ROLES = (*PROMPT_ROLES, "user", "assistant", "tool", "function")
_FOREIGN_BLOCKS = ("tool-call", "tool-result")
_BOUND = "anthropic"  # Starts the format of a gateway's reasoning that holds only for its prefix.
_ORIGINS = ("user", "tool", "agent", "system")
_CONTEXT_ID = re.compile(r'[^\x00-\x1f"<>\ud800-\udfff]{1,200}')


class ChatFormat(Format):
    """A format less its tool calls and its provider. Gateways mix the blocks of several."""

    text_blocks: tuple[str, ...] = ("text",)

    def faults(self, message: Message) -> Iterator[str]:
        if foreign := _foreign_shape(message):
            yield f"is in the shape of {foreign}. Convert it to the provider's own format"
        if message.get("role") not in _ROLES:
            yield f"needs a `role`, one of {', '.join(_ROLES)}"
        if message.get("origin") not in (None, *_ORIGINS):
            yield f"has an `origin` that is none of {', '.join(_ORIGINS)}"
        if not isinstance(given := message.get("content"), str | list | None):
            yield "needs text or a list of blocks as its `content`"
        yield from _id_faults(message)
        for block in given if isinstance(given, list) else []:
            if not isinstance(block, dict) or not isinstance(block.get("type"), str):
                yield "has a content block without a `type`"
            if block["type"] in self.text_blocks and not isinstance(block.get("text"), str):
                yield "has a text block without `text`"
            yield from _id_faults(block)
        yield from self._call_faults(message)

    def role(self, message: Message) -> str:
        return str(message["role"])

    def parts(self, message: Message) -> list[Part]:
        found = list(self._parts(message))
        if isinstance(reasoning := message.get("reasoning_content"), str):
            found.append(Part("reasoning", ("reasoning_content",), reasoning))
        if (refusal := message.get("refusal")) and isinstance(refusal, str):
            found.append(Part("text", ("refusal",), refusal))
        return found

    def weigh(self, message: Message) -> int:
        return content.weigh(message)

    def payload(self, message: Message) -> Any:
        return None

    def with_part(self, message: Message, part: Part, text: str) -> Message:
        value: Any = text
        if part.kind == "attachment":
            value = {"type": self.text_blocks[0], "text": text}
            # A provider's own tool call is in the same message, and cannot stay without its result.
            for n, block in enumerate(blocks(message) if part.call else []):
                if block.get("id") == part.call:
                    message = replaced(message, ("content", n), text_block(f"[{block['type']}]"))
        elif part.kind == "arguments" and part.path[-2] != "custom":
            value = self._in_place_of(part, text)
        return dict(replaced(message, part.path, value))

    def with_prose(self, message: Message, text: str) -> Message:
        if not isinstance(given := message.get("content"), list):
            return {**message, "content": text}
        others = [block for block in given if block["type"] != "text"]
        after_thinking = (n for n, b in enumerate(given) if b["type"] not in THINKING_BLOCKS)
        others.insert(next(after_thinking, len(others)), text_block(text))
        return {**message, "content": others}

    def carries_notes(self, message: Message) -> bool:
        return self.role(message) in ("user", "tool")

    def with_note(self, message: Message, text: str) -> Message:
        return {**message, "content": with_text(message.get("content"), text, self.text_blocks[0])}

    def is_last_word(self, message: Message) -> bool:
        return self.role(message) in PROMPT_ROLES

    def without_thinking(self, message: Message) -> Message:
        bare = {key: value for key, value in message.items() if key not in THINKING_FIELDS}
        details = message.get("reasoning_details")
        if isinstance(details, list) and all(map(_is_unbound, details)):
            bare["reasoning_details"] = details
        if isinstance(message.get("content"), list):
            bare["content"] = [b for b in message["content"] if b["type"] not in THINKING_BLOCKS]
        return bare

    def rounds(self, messages: list[Message]) -> list[range]:
        starts: list[int] = []
        waiting: list[str] = []
        for n, message in enumerate(messages):
            if waiting and (results := self._ids(message, "result")):
                for call in filter(waiting.__contains__, results):
                    waiting.remove(call)
            elif not (message["role"] == "function" and starts):
                starts.append(n)
                waiting = self._ids(message, "arguments")
        return [range(*pair) for pair in pairwise([*starts, len(messages)])]

    def continued_reply(self, request: Body) -> str | None:
        return None

    def with_caching(self, request: Body) -> Body:
        return request

    def with_window(self, request: Body, system: Prompt, messages: list[Message]) -> Body:
        return request | {"messages": messages} | ({"system": system} if system else {})

    def _in_place_of(self, arguments: Part, text: str) -> Any:
        """An object still, with the first of its short fields."""
        given = arguments.arguments
        fields = list(given.items())[:4] if isinstance(given, dict) else []
        value = {key: field for key, field in fields if len(str(field)) <= 80} | {"_hub": text}
        return to_json(value) if isinstance(arguments.value, str) else value

    @abstractmethod
    def _call_faults(self, message: Message) -> Iterator[str]: ...

    def _ids(self, message: Message, kind: str) -> list[str]:
        return [part.call or "" for part in self.parts(message) if part.kind == kind]

    def _parts(self, message: Message) -> Iterator[Part]:
        if isinstance(given := message.get("content"), str):
            yield Part("text", ("content",), given)
        else:
            yield from filter(None, (self._part(block, n) for n, block in enumerate(given or [])))

    def _part(self, block: Block, n: int) -> Part | None:
        kind, id = block["type"], block.get("context_id")
        if kind in self.text_blocks:
            return Part("text", ("content", n, "text"), block["text"], context_id=id)
        if kind == "refusal" and isinstance(block.get("refusal"), str):
            return Part("text", ("content", n, "refusal"), block["refusal"], context_id=id)
        if kind in (*THINKING_BLOCKS, "compaction") or kind.endswith("tool_use"):
            return None
        return Part("attachment", ("content", n), block, block.get("tool_use_id"), context_id=id)


def _foreign_shape(message: Message) -> str:
    given = message.get("content")
    kinds = (b.get("type") for b in given if isinstance(b, dict)) if isinstance(given, list) else ()
    if any(kind in _FOREIGN_BLOCKS for kind in kinds):
        return "the Vercel AI SDK's model messages"
    if isinstance(message.get("parts"), list) and not given:
        return "the Vercel AI SDK's UI messages, or of Gemini's, with `parts`"
    return ""


def _is_unbound(detail: Any) -> bool:
    """One that does not say its format may be bound."""
    format = detail.get("format") if isinstance(detail, dict) else None
    return format not in (None, "unknown") and not str(format).startswith(_BOUND)


def _id_faults(holder: dict[str, Any]) -> Iterator[str]:
    id = holder.get("context_id")
    if id is not None and not (isinstance(id, str) and _CONTEXT_ID.fullmatch(id)):
        yield "needs a `context_id` of 1 to 200 characters, without quotes or angle brackets"
