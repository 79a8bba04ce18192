"""What a new request brings back unasked: rules, crystals and episodes."""

from dataclasses import dataclass
from typing import Self

from agent_sdk.models import Message
from hub.context import origins
from hub.context.nudges import nudges
from hub.context.recall import recalled
from hub.context.rules import standing
from hub.context.turn import Turn
from vaults.text import digest
from vaults.windows import Note

_MESSAGES = 3  # A user may send several in a row.
_HEAD, _TAIL = 800, 400  # A long message says what it wants at its start or its end.


@dataclass(frozen=True)
class UserRequest:
    text: str
    since: int
    """The last position before this turn's messages."""

    @classmethod
    def find(cls, turn: Turn, query: str | None) -> Self | None:
        """What the user asks in this turn, unless a window has answered it already."""
        state = turn.state
        event = turn.session.stream.last_from("user")
        if not query and event and event.position > state.admitted:
            answered = turn.session.stream.last_from("assistant", before=event.position)
            since = max(
                state.admitted, answered.position if answered else 0, event.position - _MESSAGES
            )
            said = turn.session.stream.events(since, event.position - since)
            query = "\n".join(origins.own_words(e.body) for e in said if e.origin == "user")
        if not query or query in turn.heartbeats:
            return None
        asked = digest(f"{event and event.number} {query}")
        is_new, state.asked = asked != state.asked, asked
        return cls(query, state.admitted) if is_new else None


def expect_request(turn: Turn, messages: list[Message], query: str | None) -> None:
    """Has the likely request embedded while the history is stored."""
    if messages and not query:
        previous, last = [None, *messages][-2], messages[-1]
        query = origins.own_words(last) if origins.origin_of(last, previous) == "user" else None
    if query and query not in turn.heartbeats and (gist := _gist(query)):
        turn.retrieval.expect(gist)


def memories(turn: Turn, request: UserRequest | None, shown: str) -> list[Note]:
    """The most important first, since the last are given up if there is no room."""
    if request is None:
        return []
    gist = _gist(request.text)
    found = {
        "rules": standing.bearing_on(turn, gist, shown, request.since),
        "nudge": nudges(turn, request.text, gist, shown),
        "recall": recalled(turn, gist, shown) if gist else "",
    }
    return [Note(turn.state.admitted, kind, text) for kind, text in found.items() if text]


def _gist(request: str) -> str | None:
    """What to search for, and None for small talk."""
    if len(request) > _HEAD + _TAIL:
        request = f"{request[:_HEAD]}\n{request[-_TAIL:]}"
    return None if origins.is_small_talk(request) else request
