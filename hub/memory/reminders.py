"""What a new request brings back unasked: the date, rules, crystals and earlier words."""

import sys
from dataclasses import dataclass, field
from datetime import datetime

from agent_sdk.models import Message, Recall
from hub.memory import origins, rules
from hub.memory.nudges import nudges
from hub.memory.origins import Heartbeats
from hub.memory.readable import ReadableVaults
from hub.memory.recall import Recollection
from hub.search.ranking import Match
from hub.search.searcher import Searcher
from hub.text import tokens
from vaults.crystals import Crystal
from vaults.index.filters import Filter
from vaults.index.vectors import Array
from vaults.provenance import Sourced
from vaults.scope import Scope
from vaults.text import digest
from vaults.vault import Session, Vault

_MESSAGES = 3  # A user may send several in a row.
_HEAD, _TAIL = 800, 400  # A long message says what it wants at its start or its end.
_FIRST_RECALL, _LATER_RECALL = (0.2, 1600), (0.12, 1000)  # The share of the room, and most tokens.


@dataclass(frozen=True)
class UserRequest:
    """What the user asks in one turn."""

    text: str
    since: int
    """The last position before this turn's messages."""
    digest: str
    events: frozenset[int]
    """Those of its messages."""
    is_first: bool
    """Whether the session has had none before, but for small talk."""

    @property
    def gist(self) -> str | None:
        return _gist(self.text)


@dataclass(frozen=True)
class Found:
    """What was looked up for a request, whether or not the window shows it already."""

    request: UserRequest
    readable: ReadableVaults
    declared: list[Crystal]
    vector: Array | None = None
    crystals: list[Match] = field(default_factory=list)
    recollection: Recollection | None = None


@dataclass(frozen=True)
class MemoryLookup:
    """Finds a turn's request, and looks up what bears on it."""

    vault: Vault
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
        self, session: Session, query: str | None, admitted: int, answered: str, *, is_first: bool
    ) -> UserRequest | None:
        """None if there is none after `admitted`, or if its digest is `answered`."""
        event, said = session.stream.last_from("user"), []
        if not query and event and event.position > admitted:
            reply = session.stream.last_from("assistant", before=event.position)
            since = max(admitted, reply.position if reply else 0, event.position - _MESSAGES)
            said = session.stream.events(since, event.position - since)
            query = "\n".join(origins.typed_text(e.body) for e in said if e.origin == "user")
        asked = digest(f"{event and event.number} {query}")
        if not query or query in self.heartbeats or asked == answered:
            return None
        return UserRequest(query, admitted, asked, frozenset(e.number for e in said), is_first)

    def look_up(self, request: UserRequest, recall: Recall) -> Found:
        """It may wait for a model or a worker, so it runs outside any transaction."""
        readable = self.readable.for_nudges()
        declared = readable.declared_in(request.text)
        if not (gist := request.gist):
            return Found(request, readable, declared)
        crystals = readable.search(gist, Filter("crystal", unasked=True)) + readable.facts(gist)
        crystals.sort(key=lambda match: -match.score)
        recollection = None
        if recall == "always" or (recall == "first" and request.is_first):
            events = self.searcher.search(gist, filter := Filter("event", unasked=True))
            query = self.searcher.read(gist, filter)
            recollection = Recollection.of(self.vault, readable, query, events)
        return Found(request, readable, declared, self.searcher.embed(gist), crystals, recollection)


def reminders(
    vault: Vault,
    session: Session,
    found: Found,
    shown: str,
    through: int,
    room: int,
    most: int = sys.maxsize,
) -> dict[str, Sourced]:
    """By kind of note. The most important is first, since the last go if there is no room.

    Recall gives way, so that all together have at `most` so many tokens.
    """
    request, vector = found.request, found.vector
    since, date = max(request.since, through), today(vault.scope)
    notes = {
        "date": Sourced("" if date in shown else date),
        "rules": rules.bearing_on(vault, session, request.gist, vector, shown, since, room),
        "nudge": nudges(vault, found.readable, found.crystals, found.declared, shown),
    }
    if found.recollection:
        share, cap = _FIRST_RECALL if request.is_first else _LATER_RECALL
        others = Sourced.join(notes.values()).text
        limit, shown = min(int(room * share), cap, most - tokens.count(others)), shown + others
        stream, own = session.stream.id, set(request.events)
        possible = rules.possible_of_other_sessions(vault, session, request.gist, vector, shown)
        notes["recall"] = found.recollection.unasked(vault, stream, own, possible, shown, limit)
    return {kind: note for kind, note in notes.items() if note.text}


def today(scope: Scope) -> str:
    return f"Today is {datetime.now(scope.zone):%A, %Y-%m-%d}."


def _gist(request: str) -> str | None:
    """What to search for, and None for small talk."""
    if len(request) > _HEAD + _TAIL:
        request = f"{request[:_HEAD]}\n{request[-_TAIL:]}"
    return None if origins.is_small_talk(request) else request
