"""What a new request brings back unasked: the date, rules, crystals and earlier words."""

import sys
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from agent_sdk.models import Message, Recall
from hub.formats.messages import prose
from hub.formats.messages import readable as text_of
from hub.memory import origins
from hub.memory.origins import Heartbeats
from hub.notes import rules
from hub.notes.nudges import nudges
from hub.notes.pleas import Plea
from hub.notes.recall import Recollection
from hub.retrieval.ranker import Match
from hub.retrieval.readable import ReadableVaults
from hub.retrieval.searcher import Searcher
from hub.text import tokens
from hub.text.errors import errors_in
from vaults.crystals import Crystal
from vaults.index.filters import Filter
from vaults.index.terms import content_terms
from vaults.provenance import Sourced
from vaults.scope import Scope
from vaults.sessions.events import Event
from vaults.text import digest
from vaults.vault import Session, Vault

_RECENT, _BRIEF = 8, 200  # Messages, and characters.
_MESSAGES = 3  # A user may send several in a row.


class _Allowance(NamedTuple):
    """How much a request may bring back."""

    share: float
    """Of the window's room."""
    tokens: int


# Later in a session the model has a context already, and more of the past mostly distracts it.
_FIRST, _LATER = _Allowance(0.25, 2600), _Allowance(0.12, 800)

_FOR_AN_ERROR = _Allowance(0.06, 400)
_SAME_ERROR = 0.8  # The share of its words, apart from numbers, that an earlier one has to have.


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
    recent: frozenset[int] = frozenset()
    """The brief messages just before it, which the model can still read."""
    is_error: bool = False
    """Whether it is no request of the user's, but an error in a tool's new result."""

    @property
    def allowance(self) -> _Allowance:
        return _FOR_AN_ERROR if self.is_error else _FIRST if self.is_first else _LATER


@dataclass(frozen=True)
class Found:
    """What was looked up for a request, whether or not the window shows it already."""

    request: UserRequest
    readable: ReadableVaults
    declared: list[Crystal]
    is_small_talk: bool = True
    rules: list[int] = field(default_factory=list)
    """The numbers of the rules that bear on it, the closest first."""
    crystals: list[Match] = field(default_factory=list)
    recollection: Recollection | None = None
    plea: Plea | None = None
    confidence: str = ""
    """The sentence by which the request is given in confidence, if it has one."""


@dataclass(frozen=True)
class MemoryLookup:
    """Finds a turn's request, and looks up what bears on it."""

    vault: Vault
    searcher: Searcher
    readable: ReadableVaults
    heartbeats: Heartbeats

    def expect(self, messages: list[Message], query: str | None) -> bool:
        """Has the likely request embedded while the history is stored. Says if there is one."""
        if messages and not query:
            previous, last = [None, *messages][-2], messages[-1]
            query = (
                origins.typed_text(last) if origins.origin_of(last, previous) == "user" else None
            )
        if query and query not in self.heartbeats:
            self.searcher.expect(query)
        return bool(query)

    def request(
        self, session: Session, query: str | None, admitted: int, answered: str, *, is_first: bool
    ) -> UserRequest | None:
        """Gives the user's request after `admitted`, unless its digest is `answered` already."""
        event, last, said = session.stream.last_from("user"), [], []
        if not query and event and event.position > admitted:
            last = session.stream.events(
                max(event.position - _RECENT, 0), min(event.position, _RECENT)
            )
            replies = (one.position for one in last if one.origin == "assistant")
            since = max(admitted, event.position - _MESSAGES, *replies)
            said = [one for one in last if one.position > since]
            query = "\n".join(origins.typed_text(e.body) for e in said if e.origin == "user")
        asked = digest(f"{event and event.number} {query}")
        if not query or query in self.heartbeats or asked == answered:
            return None
        own, recent = (
            frozenset(e.number for e in some) for some in (said, filter(_is_brief, last))
        )
        return UserRequest(query, admitted, asked, own, is_first, recent)

    def error(self, session: Session, new: list[Message], admitted: int) -> UserRequest | None:
        """One in the results with which the history ends, if another session has met it too."""
        last = new[-1] if new else None
        if not last or origins.origin_of(last, [None, *new][-2]) != "tool":
            return None
        for text in reversed(errors_in(text_of(last))):
            if self.vault.keywords.is_elsewhere(_wording(text), session.stream.id):
                return UserRequest(text, admitted, "", frozenset(), is_first=False, is_error=True)
        return None

    def _look_up_error(self, request: UserRequest, session: Session) -> Found:
        """Only words are compared, so that a loop of tools waits for no model."""
        readable, wanted = self.readable.for_nudges(), _wording(request.text)
        found = self.searcher.search(
            request.text, Filter("event", unasked=True), "keyword", is_brief=True
        )
        same = [
            match
            for match in found
            if match.passage.stream != session.stream.id
            and sum(f" {t} " in match.passage.terms for t in wanted) >= _SAME_ERROR * len(wanted)
        ]
        stream, limit = session.stream.id, request.allowance.tokens
        said = Recollection.of(self.vault, None, "", same, stream, set(), limit, is_asked=False)
        return Found(request, readable, [], recollection=said)

    def look_up(self, request: UserRequest, session: Session, recall: Recall) -> Found:
        """It may wait for a model or a worker, so it runs outside any transaction."""
        if request.is_error:
            return self._look_up_error(request, session)
        readable, text, own = self.readable.for_nudges(), request.text, set(request.events)
        declared = readable.declared_in(text)
        query = self.searcher.read(text)
        if plea := Plea.within(query, self.vault, self.searcher, session.stream, request.events):
            return Found(request, readable, [], plea=plea)
        said = zip(query.parts[::-1], query.labels[::-1], strict=True)
        confidence = next((part for part, label in said if label.act == "confidence"), "")
        if query.is_small_talk:
            return Found(request, readable, declared, confidence=confidence)
        recalls = recall == "always" or (recall == "first" and request.is_first)
        filter = Filter(None if recalls else "crystal", unasked=True)
        matches = readable.search(
            text, filter, but=own | request.recent, is_brief=not request.is_first
        )
        crystals = [match for match in matches if match.crystal] + readable.facts(text)
        crystals.sort(key=lambda match: -match.score)
        in_force = {rule.number: rule.text for rule in session.rules.in_force()}
        related = self.searcher.rank_names(text, "rule", in_force)
        numbers = [match.passage.source for match in related if match.reaches("rule")]
        recollection, stream = None, session.stream.id
        if recalls:
            recollection = Recollection.of(
                self.vault,
                readable,
                text,
                matches,
                stream,
                own,
                request.allowance.tokens,
                is_asked=False,
            )
        found = Found(request, readable, declared, False, numbers, crystals, recollection)
        return replace(found, confidence=confidence)


def reminders(
    vault: Vault,
    session: Session,
    found: Found,
    shown: str,
    through: int,
    room: int,
    most: int = sys.maxsize,
) -> dict[str, Sourced]:
    """Gives the notes by kind. The most important is first, since the last may find no room.

    Recall gives way, so that all together have at `most` so many tokens.
    """
    request = found.request
    if request.is_error and found.recollection:
        note = found.recollection.note(
            shown, min(int(room * _FOR_AN_ERROR.share), _FOR_AN_ERROR.tokens)
        )
        return {"recall": note} if note.text else {}
    since, date = max(request.since, through), today(vault.scope)
    notes = {
        "date": Sourced("" if date in shown else date),
        "rules": rules.bearing_on(vault, session, found.rules, shown, since, room),
        "nudge": nudges(vault, found.readable, found.crystals, found.declared, shown),
    }
    if found.recollection:
        share, cap = request.allowance
        others = Sourced.join(notes.values()).text
        limit, shown = min(int(room * share), cap, most - tokens.count(others)), shown + others
        notes["recall"] = found.recollection.note(shown, limit)
    return {kind: note for kind, note in notes.items() if note.text}


def today(scope: Scope) -> str:
    return f"Today is {datetime.now(scope.zone):%A, %Y-%m-%d}."


def _is_brief(event: Event) -> bool:
    return event.origin in ("user", "assistant") and len(prose(event.body)) < _BRIEF


def _wording(error: str) -> list[str]:
    return [term for term in content_terms(error) if term.isalpha()]
