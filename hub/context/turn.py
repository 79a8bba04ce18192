"""What the steps of making one window share."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from agent_sdk.models import Message
from hub.context.messages import parts, prose, spoken, with_prose
from hub.context.origins import Heartbeats
from hub.context.state import Frame, State
from hub.retrieval import Retrieval
from vaults.streams import Event
from vaults.vault import Session, Vault

if TYPE_CHECKING:
    from hub.team.reach import Reach
    from hub.team.ties import Ties

_DISARMED = "hub-quoted"
_INGEST_FIELDS = ("id", "time", "metadata")


@dataclass
class Turn:
    vault: Vault
    session: Session
    state: State
    retrieval: Retrieval
    heartbeats: Heartbeats
    reach: Reach
    ties: Ties
    room: int = 0
    """Estimated tokens for all that follows the system prompt."""
    reasons: dict[str, str] = field(default_factory=dict)
    """Why each crystal or episode was brought back, by its id."""
    cause: str | None = None
    """Why the window was rewritten, if it was."""

    def share(self, fraction: float) -> int:
        return int(self.room * fraction)

    def wrap(self, kind: str, text: str) -> str:
        """A note of the hub's own, which no text within it can close."""
        return f"<{self.state.mark} {kind}>\n{self.disarm(text)}\n</{self.state.mark}>"

    def disarm(self, text: str) -> str:
        return text.replace(self.state.mark, _DISARMED)


def as_written(event: Event) -> Message:
    """An event's message. A reply has its tags again, even if its host sent it back without."""
    message = event.body
    if event.imported:
        message = {key: value for key, value in message.items() if key not in _INGEST_FIELDS}
    text = prose(message)
    if event.raw is None or event.raw.strip() == text.strip() or spoken(message) != text:
        return message
    return with_prose(message, event.raw)


def shown_text(frames: list[Frame]) -> str:
    """All that the model can read in these frames."""
    shown = (part for frame in frames for message in frame.messages for part in parts(message))
    return "\n".join(part.text for part in shown)
