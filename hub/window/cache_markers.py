"""Follows the host's `cache_control` markers.

Hosts move them every turn, and providers allow only four. So frames are stored without any,
and those of the latest request are put on just before the window is returned.
"""

from collections.abc import Iterator
from typing import Any

from agent_sdk.models import Message
from hub.formats.content import THINKING_BLOCKS, Block, blocks
from hub.window.state import Frame

FIELD = "cache_control"


def of(message: Message) -> Iterator[tuple[int | None, Any]]:
    """Gives each marker with the place of its block, or None if it is the message's own."""
    if message.get(FIELD):
        yield None, message[FIELD]
    for n, block in enumerate(_markable(blocks(message))):
        inner = block.get("content")
        holders = [block, *(inner if isinstance(inner, list) else [])]
        yield from ((n, h[FIELD]) for h in holders if isinstance(h, dict) and h.get(FIELD))


def applied(frames: list[Frame], markers: list[list[Any]]) -> list[Message]:
    if not markers:
        return [message for frame in frames for message in frame.messages]
    window = []
    for frame in frames:
        messages = list(frame.messages)
        showing = [n for n, events in enumerate(frame.events) for _ in events]
        for position, place, marker in markers:
            if frame.first <= position <= frame.last:
                n = showing[position - frame.first]
                messages[n] = marked(messages[n], place, marker)
        window += messages
    return window


def marked(message: Message, place: int | None, marker: Any) -> Message:
    content = [dict(block) for block in blocks(message)]
    markable = _markable(content)
    if place is None or not markable:
        return {**message, FIELD: marker} if place is None else message
    markable[min(place, len(markable) - 1)][FIELD] = marker
    return {**message, "content": content}


def _markable(content: list[Block]) -> list[Block]:
    return [block for block in content if block["type"] not in THINKING_BLOCKS]
