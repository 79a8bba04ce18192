"""Events: the messages, records and sections that a vault has stored."""

import json
import sys
import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from vaults.database import Database

Origin = Literal["user", "assistant", "tool", "agent", "system", "record"]
"""A record is no part of a conversation, and so is an episode by itself."""
Status = Literal["live", "abandoned", "awaited"]
"""On the current branch; on one that was left; or a reply that its host has yet to send back."""

_SELECT = """
SELECT id, stream, position, status, episode, digest, origin, role, name, message_id, time,
       metadata, raw, body, utc_offset, confided, original NOT NULL FROM events"""


@dataclass(frozen=True)
class Draft:
    """An event that is about to be stored."""

    body: dict[str, Any]
    digest: str
    origin: Origin
    text: str
    """What search finds it by. Empty text is not indexed."""
    name: str | None = None
    message_id: str | None = None
    time: float = field(default_factory=time.time)
    metadata: dict[str, Any] | None = None
    """Every imported event has some, if only an empty one."""
    role: str = "user"
    utc_offset: int | None = None
    """In seconds, where it was said. By default that of its session's time zone."""
    embedded: int = sys.maxsize
    """How many characters of `text` are worth vectors. Keywords find all of it."""


@dataclass(frozen=True)
class Event:
    """One stored message, record or section."""

    number: int
    stream: int
    position: int
    status: Status
    episode_number: int
    digest: str
    origin: Origin
    role: str
    name: str | None
    message_id: str | None
    time: float
    _metadata: str | None
    raw: str | None
    """A reply as the model wrote it, tags included."""
    _body: str
    utc_offset: int | None
    is_confided: bool = False
    """Whether it is of a turn that the user gave in confidence."""
    is_altered: bool = False
    """Whether some of its words are withheld, so that it is not as its host has it."""

    @property
    def id(self) -> str:
        return f"evt-{self.number}"

    @property
    def episode(self) -> str:
        return f"ep-{self.episode_number}"

    @cached_property
    def body(self) -> dict[str, Any]:
        return dict(json.loads(self._body))

    @cached_property
    def metadata(self) -> dict[str, Any]:
        return dict(json.loads(self._metadata or "{}"))

    @property
    def speaker(self) -> str:
        """Its origin or, for a record, its type. That of a published message is its origin."""
        return self.metadata.get("type", "record") if self.origin == "record" else self.origin

    @property
    def imported(self) -> bool:
        return self._metadata is not None


def events_where(db: Database, condition: str, *values: object) -> list[Event]:
    return [Event(*row) for row in db.rows(f"{_SELECT} WHERE {condition}", *values)]
