"""What the hub needs to know of one wire format."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from agent_sdk.models import Message
from hub.formats.content import Part
from hub.formats.relay import Body, ReplyRelay
from hub.formats.sse import Event

Prompt = str | list[Any] | None
"""A system prompt that is given apart from the messages."""
Notice = Callable[[str], str]
"""Marks a text as the hub's own."""

UNANSWERED = "This call got no result."
ORPHAN = "A tool result whose call is not in this window follows."
EMPTY = "This message had no text."


@dataclass(frozen=True)
class Line:
    """A message of the window, and the events that it shows."""

    message: Message
    events: list[int]


class Format(Protocol):
    """One wire format. `ChatFormat` has what those with roles and content blocks share."""

    name: str
    title: str
    """As people write it."""
    starts_with_user: bool
    """Whether the provider refuses a window whose first message is not the user's."""

    # Reading a message

    def owns(self, message: Message) -> bool:
        """Whether it has something that only this format has. It may be malformed."""

    def faults(self, message: Message) -> Iterator[str]:
        """What is wrong with its shape. The methods below may rely on there being nothing."""

    def role(self, message: Message) -> str: ...

    def parts(self, message: Message) -> list[Part]:
        """The ledger knows a part by its index, so their order never changes."""

    def weigh(self, message: Message) -> int: ...

    def payload(self, message: Message) -> Any:
        """What tells it from others, if its role and its parts do not."""

    # Changing a message

    def with_part(self, message: Message, part: Part, text: str) -> Message:
        """With `text`, such as a stub, in place of one part."""

    def with_prose(self, message: Message, text: str) -> Message:
        """With `text` for all that its author wrote."""

    def carries_notes(self, message: Message) -> bool: ...

    def with_note(self, message: Message, text: str) -> Message: ...

    def is_last_word(self, message: Message) -> bool:
        """Whether the model has to go on from it directly, so that no note may follow."""

    def without_thinking(self, message: Message) -> Message:
        """Without that which is bound to all that stood before it."""

    # Making a window

    def split_prompt(
        self, messages: list[Message], system: Prompt, before: list[Message] | None
    ) -> tuple[list[Message], list[Message]]:
        """The system prompt, and the other messages. With a prompt from `before`, they go on."""

    def join_prompt(
        self, prompt: list[Message], messages: list[Message]
    ) -> tuple[Prompt, list[Message]]:
        """A window's `system` and its `messages`."""

    def rounds(self, messages: list[Message]) -> list[range]:
        """The messages that stay or go together."""

    def made_valid(self, round: list[Line], notice: Notice) -> list[Line]:
        """As the provider demands: each call answered, no result without a call, none empty."""

    def tool(self, name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]: ...

    def token_counts(self, usage: Mapping[str, Any]) -> list[Any]:
        """Those that add up to the tokens of the input. None if `usage` is another format's."""

    # Talking to a provider

    can_continue: bool = False
    """Whether a request can name an earlier reply in place of the history."""
    path: str
    """Where requests go, below /v1."""
    client_headers: Mapping[str, str]
    """Those that the provider demands, and by which its clients are known."""
    stream_options: Mapping[str, Any]
    """The fields that make a stream report its usage."""

    def base_url(self, url: str) -> str:
        """`url` is written as the provider's own client takes it, or without its /v1."""

    def key_header(self, key: str) -> dict[str, str]: ...

    def read_request(self, request: Body) -> tuple[Prompt, Any]:
        """Its `system` and its `messages`, unchecked."""

    def continued_reply(self, request: Body) -> str | None:
        """The id of the reply after which its messages go on, if they are not the whole history."""

    def with_caching(self, request: Body) -> Body:
        """With what the provider needs in order to cache it, unless the client has seen to that."""

    def with_window(self, request: Body, system: Prompt, messages: list[Message]) -> Body: ...

    def relay(self, *, tags: bool) -> ReplyRelay: ...

    def streamed_text(self, data: Body) -> str:
        """What one event of a stream adds to the reply's text."""

    def error_event(self, error: Body) -> Event:
        """Reports what went wrong after a stream had begun."""
