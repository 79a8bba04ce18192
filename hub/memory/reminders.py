"""What a new request brings back unasked: rules, crystals and episodes."""

from dataclasses import dataclass, field

from agent_sdk.models import Message
from hub.memory import origins, rules
from hub.memory.nudges import nudges
from hub.memory.origins import Heartbeats
from hub.memory.readable import ReadableVaults
from hub.memory.recall import recalled
from hub.search.ranking import Match
from hub.search.searcher import Searcher
from vaults.crystals import Crystal
from vaults.index.filters import Filter
from vaults.index.vectors import Array
from vaults.provenance import Sourced
from vaults.text import digest
from vaults.vault import Session, Vault

_MESSAGES = 3  # A user may send several in a row.
_HEAD, _TAIL = 800, 400  # A long message says what it wants at its start or its end.


@dataclass(frozen=True)
class UserRequest:
    """What the user asks in one turn."""

    text: str
    since: int
    """The last position before this turn's messages."""
    digest: str


@dataclass(frozen=True)
class Found:
    """What was looked up for a request, whether or not the window shows it already."""

    request: UserRequest
    declared: list[Crystal]
    vector: Array | None = None
    crystals: list[Match] = field(default_factory=list)
    events: list[Match] = field(default_factory=list)


@dataclass(frozen=True)
class MemoryLookup:
    """Finds a turn's request, and looks up what bears on it."""

    searcher: Searcher
    readable: ReadableVaults
    heartbeats: Heartbeats

    def expect(self, messages: list[Message], query: str | None) -> None:
        """Has the likely request embedded while the history is stored."""
        if messages and not query:
            previous, last = [None, *messages][-2], messages[-1]
            query = (
                origins.typed_text(last) if origins.origin_of(last, previous) == "user" else None
            )
        if query and query not in self.heartbeats and (gist := _gist(query)):
            self.searcher.expect(gist)

    def request(
        self, session: Session, query: str | None, admitted: int, answered: str
    ) -> UserRequest | None:
        """None if there is none after `admitted`, or if its digest is `answered`."""
        event = session.stream.last_from("user")
        if not query and event and event.position > admitted:
            reply = session.stream.last_from("assistant", before=event.position)
            since = max(admitted, reply.position if reply else 0, event.position - _MESSAGES)
            said = session.stream.events(since, event.position - since)
            query = "\n".join(origins.typed_text(e.body) for e in said if e.origin == "user")
        asked = digest(f"{event and event.number} {query}")
        if not query or query in self.heartbeats or asked == answered:
            return None
        return UserRequest(query, admitted, asked)

    def look_up(self, request: UserRequest) -> Found:
        """It may wait for a model or a worker, so it runs outside any transaction."""
        readable = self.readable.for_nudges()
        declared = readable.declared_in(request.text)
        if not (gist := _gist(request.text)):
            return Found(request, declared)
        crystals = readable.search(gist, Filter("crystal"))
        events = self.searcher.search(gist, Filter("event"))
        return Found(request, declared, self.searcher.embed(gist), crystals, events)


def reminders(
    vault: Vault, session: Session, found: Found, shown: str, through: int, room: int
) -> dict[str, Sourced]:
    """By kind of note. The most important is first, since the last go if there is no room."""
    gist, since = _gist(found.request.text), max(found.request.since, through)
    notes = {
        "rules": rules.bearing_on(vault, session, gist, found.vector, shown, since, room),
        "nudge": nudges(vault, found.crystals, found.declared, shown),
        "recall": recalled(vault, session, found.events, shown, room),
    }
    return {kind: note for kind, note in notes.items() if note.text}


def _gist(request: str) -> str | None:
    """What to search for, and None for small talk."""
    if len(request) > _HEAD + _TAIL:
        request = f"{request[:_HEAD]}\n{request[-_TAIL:]}"
    return None if origins.is_small_talk(request) else request
