"""How one window is laid out: its format, its room, and the mark around the hub's own notes."""

from dataclasses import dataclass

from hub.formats.format import Format

_DISARMED = "hub-quoted"


@dataclass(frozen=True)
class Layout:
    """What is fixed for one window."""

    format: Format
    mark: str
    room: int
    """Estimated tokens for all that follows the system prompt."""

    def share(self, fraction: float) -> int:
        return int(self.room * fraction)

    def wrap(self, kind: str, text: str) -> str:
        """A note of the hub's own, which no text within it can close."""
        return f"<{self.mark} {kind}>\n{self.disarm(text)}\n</{self.mark}>"

    def notice(self, text: str) -> str:
        return self.wrap("notice", text)

    def disarm(self, text: str) -> str:
        return text.replace(self.mark, _DISARMED)
