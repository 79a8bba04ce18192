"""What a session remembers from one window to the next."""

import json
import secrets
import string
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Any, Literal, Self

from agent_sdk.models import Message
from hub.formats import format_of, is_plain
from hub.formats.messages import call_ids, parts
from hub.notes.reminders import Found
from vaults.vault import Session

_SMALL = 1000  # Characters.


def _new_mark() -> str:
    return "hub-" + "".join(secrets.choice(string.ascii_lowercase) for _ in range(6))


@dataclass
class State:
    """What a session keeps between windows, besides its frames and notes."""

    mark: str = field(default_factory=_new_mark)
    """The name of the tag around the hub's own notes."""
    format: str | None = None
    guide: str | None = None
    system: list[Message] = field(default_factory=list)
    cache_markers: list[list[Any]] = field(default_factory=list)
    """Position, block and marker, for each that the host's last request had."""
    last_request: str = ""
    resent: list[Any] = field(default_factory=list)
    """The start, stop and hash of the messages that need not be read again: see `Resent`."""
    resumed: int = 0
    """The position after which the host's last history went on, if it had dropped some."""
    fork: int | None = None
    """If the history has branched since the last window, the last position whose frame holds."""
    asked: str = ""
    """The request that nudges and recall last answered."""
    has_begun: bool = False
    """Whether it has had a request that is more than small talk."""

    admitted: int = 0
    """The last position that a window has taken in."""
    presented: int = 0
    """The first position that the host has ever shown. Earlier ones were only imported."""
    through: int = 0
    """The last position that has left the window."""
    rewritten_at: int = 0
    due: Literal["render", "compact"] | None = None
    compact_notes: list[str] = field(default_factory=list)
    heard: float = 0
    """When the last child ended that this session has been told of."""
    warned: bool = False
    rewrites: int = 0
    turns: int = 0
    weight: int = 0
    """The estimated tokens of all messages up to `admitted`."""

    sent_at: float = 0
    budget: int = 0
    estimate: int = 0
    scale: float = 1.0
    """The provider's tokens for each estimated one."""
    reported: int = 0
    first_report: list[int] = field(default_factory=list)
    """The estimate and the provider's count, of the first window that it reported on."""

    @classmethod
    def of(cls, session: Session) -> Self:
        return cls(**session.window.state())

    def save(self, session: Session) -> None:
        session.window.save_state(vars(self))

    def answer(self, found: Found) -> None:
        if found.request.is_error:
            return
        self.asked, self.has_begun = found.request.digest, self.has_begun or not found.is_small_talk

    def ask_to_render(self) -> None:
        self.due = self.due or "render"

    @property
    def heard_positions(self) -> range:
        """Gives the positions of the messages that a model has seen. Only they give rules."""
        return range(self.presented, self.admitted + 1)

    @property
    def tokens(self) -> int:
        return int(self.estimate * self.scale)


@dataclass(frozen=True)
class Frame:
    """Messages exactly as they were sent: one round of the history, or a note on its own."""

    first: int
    last: int
    """The positions of its events. A note on its own has none, and so `first > last`."""
    messages: list[Message]
    events: list[list[int]]
    """For each message, the events that it shows."""
    tokens: int
    owed: list[str] = field(default_factory=list)
    """Notes that wait for the next message that can carry them."""
    unanswered: bool = False
    verbatim: bool = False
    through: int | None = None
    """In the recap, the last event that it stands for."""
    media: float = 0
    """Its share of the images and files that one request may have."""

    @cached_property
    def text(self) -> str:
        each = (
            [m["content"]] if is_plain(m) else [p.text for p in parts(m)] for m in self.messages
        )
        return "\n".join(text for texts in each for text in texts)

    @cached_property
    def has_signed_call(self) -> bool:
        """Whether it has a call with thinking that is bound to all before it."""
        return any(format_of(m).without_thinking(m) != m and call_ids(m) for m in self.messages)

    def stored(self) -> dict[str, Any]:
        return {one.name: getattr(self, one.name) for one in fields(self)}


def frames_of(session: Session, turn: int | None = None) -> list[Frame]:
    """Gives the frames of the present window, or those of an earlier turn."""
    stored = session.window.frames(turn)
    return [(_remembered if len(text) < _SMALL else _frame)(text) for text in stored]


def _frame(stored: str) -> Frame:
    return Frame(**json.loads(stored))


# A window may have thousands of small frames, and each turn reads them all again.
_remembered = lru_cache(maxsize=8192)(_frame)


def shown_text(frames: list[Frame]) -> str:
    """All that the model can read in these frames."""
    return "\n".join(frame.text for frame in frames)
