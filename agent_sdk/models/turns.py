"""Replies about a session and its window."""

from datetime import datetime
from typing import Any, Literal

from agent_sdk.models.base import Answer, Listing, Memory, Message, Model, Name
from agent_sdk.models.memory import Quotation


class Window(Model):
    """What to send to the model."""

    messages: list[Message]
    system: str | list[dict[str, Any]] | None = None
    """In the Anthropic format, the system prompt."""
    tokens: int
    rewritten: bool
    """Whether anything that was sent before has changed, so that a prompt cache misses."""
    cursor: str
    degraded: list[str] = []
    """Why nudges and recall had less to go on than usual, if they did."""
    memory: Memory = "own"
    """Whose memory the session has. A `stranger` shares none with other sessions."""


class TagResult(Model):
    """What came of one tag or tool call."""

    tag: str
    ok: bool
    text: str


class Reply(Model):
    """A model's reply, once its tags have run."""

    text: str
    """The model's words without their tags."""
    results: list[TagResult]
    needs_turn: bool
    """Whether the model is waiting to read a result, and should be called again."""


class History(Model):
    """A session's messages."""

    messages: list[Message]
    total: int


class Item(Model):
    """A heavy part of a message."""

    id: str
    kind: str
    label: str
    tokens: int
    hash: str
    decision: Literal["keep", "summary", "evicted"] | None
    remark: str
    shown: Literal["whole", "cut", "stub", "out"]


class Ledger(Model):
    """A session's items."""

    items: list[Item]
    total: int


class Page(Model):
    """Part of an original. `next` is the `lines` argument that gives the rest."""

    id: str
    text: str
    lines: int
    next: str | None


class Rule(Model):
    """One of the user's rules."""

    id: str
    text: str
    pinned: bool
    in_window: bool
    """False in a list that is about no session."""
    lifetime: Literal["task", "lasting"] = "task"
    why: str = ""
    """What made it a rule."""
    session: str | None = None
    time: datetime | None = None
    """When the user said it."""
    later: list[Quotation] = []
    """What the user later said on its subject."""
    user: Name = None
    project: Name = None
    event: str | None = None
    """The message in which the user said it."""
    statement: int | None = None


class Pinned(Answer):
    """A rule that was pinned."""

    id: str


class Rules(Model):
    """A list of rules."""

    rules: list[Rule]


class Stats(Model):
    """How full a window is."""

    tokens: int
    budget: int
    messages: int
    messages_in_window: int
    rewrites: int
    items: int
    rules: int
    rules_in_window: int
    memory: Memory = "own"
    memory_note: str = ""
    """Says in words which memory the session has, and how to change that."""


class SessionInfo(Model):
    """A session's size, and its last use."""

    name: str
    messages: int
    updated: datetime
    tokens: int
    budget: int
    user: Name = None
    project: Name = None
    memory: Memory = "own"


class Sessions(Listing[SessionInfo]):
    """A page of sessions."""

    sessions: list[SessionInfo]
    total: int


class Tools(Model):
    """Tool schemas for a provider."""

    tools: list[dict[str, Any]]


class Turn(Model):
    """One window that a session was given."""

    number: int
    time: datetime
    tokens: int
    full_tokens: int
    """What the whole history would have taken."""
    budget: int
    rewritten: bool


class Turns(Model):
    """A list of turns."""

    turns: list[Turn]
    total: int = 0
    """The session's turns, listed or not. The other figures are sums over them all too."""
    tokens: int = 0
    full_tokens: int = 0
    rewrites: int = 0


class Addition(Model):
    """A note that the hub added to a window."""

    kind: str
    text: str
    why: list[str]


class Departure(Model):
    """Something that left a window, whole or in part."""

    id: str
    """Empty for the system prompt, and for a message of the hub's own."""
    origin: str
    tokens: int
    """Those that it had in the last window, and has no more."""
    shortened: bool = False
    """Whether a stub, a summary or a part of it stays."""
    excerpt: str


class TurnDetail(Turn):
    """One window as it was sent, and why."""

    kept: bool
    """False if expiry or erasure has removed its messages."""
    cause: str | None
    """Why it was rewritten, if it was."""
    messages: list[Message]
    """The system prompt comes first, in either format."""
    kinds: dict[str, int]
    """Estimated tokens, by who wrote them."""
    added: list[Addition]
    left: list[Departure]
    stayed: int = 0
    """Tokens. With those that `left` they make the last window, and with `came` this one."""
    came: int = 0
    recounted: int = 0
    """By how much the last window has grown since, by a correction of the estimate."""
