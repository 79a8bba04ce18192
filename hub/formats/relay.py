"""Relaying a provider's reply to a client, with the hub's tags hidden."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from agent_sdk.models import Message
from agent_sdk.tags import Scanner, scan, visible
from hub.formats.sse import Event

Body = dict[str, Any]
"""A whole reply, as the provider gives it when it does not stream."""

LONGEST_HOLD = 20_000


class ProviderError(Exception):
    """An error that a provider has sent with the status 200."""

    def __init__(self, error: Any) -> None:
        self.error: Body = error if isinstance(error, dict) else {"message": str(error)}


class ReplyRelay(ABC):
    """One answer to a client, which may take several turns of the model."""

    def __init__(self, *, tags: bool) -> None:
        self._tags = tags

    def _shown(self, text: str) -> str:
        return visible(scan(text)) if self._tags else text

    def _blocks_shown(self, blocks: Iterable[Body]) -> list[Body]:
        """A text block that held only tags is left out: an empty one could not be sent back."""
        shown = ((b, self._shown(b["text"]) if b["type"] == "text" else None) for b in blocks)
        return [
            block if text is None else block | {"text": text}
            for block, text in shown
            if text is None or text.strip() or (text and text == block["text"])
        ]

    def repaired(self, body: Body) -> Body:
        """A whole reply as the protocol has it, from a server that is only nearly compatible."""
        if body.get("error"):
            raise ProviderError(body["error"])
        return body

    @abstractmethod
    def messages(self, body: Body) -> list[Message]:
        """What the reply adds to a history."""

    def usage(self, body: Body) -> Any:
        """The provider's count of the window, if the reply has one."""
        return body.get("usage")

    @abstractmethod
    def ended_freely(self, body: Body) -> bool:
        """Whether the model stopped by itself, and neither for a tool nor at a limit."""

    @abstractmethod
    def merged(self, bodies: list[Body]) -> Body:
        """The turns as one reply, without their tags."""

    @abstractmethod
    def saying(self, text: str, model: str) -> list[Event]:
        """The stream of a reply that the hub gives itself."""

    @abstractmethod
    def relay(self, event: Event) -> list[Event]:
        """What to send on at once. Whatever would end the stream is held back."""

    @abstractmethod
    def end_turn(self) -> tuple[list[Event], Body | None]:
        """The rest of the turn's text, and its body unless the stream broke off."""

    @abstractmethod
    def closing(self, merged: Body) -> list[Event]: ...


class TagHider:
    """Hides tags in a stream, but lets go of one that stays open for too long."""

    def __init__(self, hides: bool) -> None:
        self._hides = hides
        self._scanner = Scanner()
        self._held = 0

    def feed(self, text: str) -> str:
        if not self._hides:
            return text
        pieces = self._scanner.feed(text)
        self._held = 0 if pieces else self._held + len(text)
        return visible(pieces) + (self.flush() if self._held > LONGEST_HOLD else "")

    def flush(self) -> str:
        scanner, self._scanner, self._held = self._scanner, Scanner(), 0
        return visible(scanner.flush())


def total_usage(bodies: list[Body]) -> Body:
    """The client pays for the inner turns too."""
    usage: Any = None
    for body in bodies:
        usage = _sum(usage, body.get("usage"))
    return {"usage": usage} if usage else {}


def _sum(a: Any, b: Any) -> Any:
    if isinstance(a, dict) and isinstance(b, dict):
        return {key: _sum(a.get(key), b.get(key)) for key in a | b}
    if type(a) in (int, float) and type(b) in (int, float):
        return a + b
    return a if b is None else b
