"""Passages that are out of the window and bear on the request, each within its episode."""

from datetime import UTC, datetime
from itertools import islice

from hub import fitted
from hub.formats.messages import spoken
from hub.memory import origins
from hub.search.ranking import Match, beyond_chance
from hub.text import tokens
from hub.text.corrections import CORRECTION
from vaults.documents import place_in
from vaults.provenance import Sourced
from vaults.sessions.streams import DOCUMENT, Event
from vaults.text import shorten
from vaults.vault import Session, Vault

_SHARE = 0.12
_MAX_EPISODES = 3
_CONSIDERED = 24
_CONTEXT = 300
_FOLLOWING = 4


def recalled(
    vault: Vault, session: Session, matches: list[Match], shown: str, room: int
) -> Sourced:
    out_of_view = (match for match in matches if match.passage.text not in shown)
    close = _close(vault, list(islice(out_of_view, _CONSIDERED)))
    found = vault.streams.numbered(match.passage.source for match in close)
    events = {event.number: event for event in _recallable(session, list(found.values()))}
    episodes: dict[str, Sourced] = {}
    reasons = {}
    for match in close:
        event = events.get(match.passage.source)
        if not event or event.episode in episodes or len(episodes) == _MAX_EPISODES:
            continue
        if text := _worded(vault, session, match, event, shown):
            episodes[event.episode] = Sourced.of(text, [event.id])
            reasons[event.id if "file" in event.metadata else event.episode] = match.reason
    limit = int(room * _SHARE)
    texts = tokens.fitting((tokens.head(one.text, limit - 1) for one in episodes.values()), limit)
    return Sourced("\n\n".join(texts), Sourced.join(episodes.values()).sources, reasons)


def _close(vault: Vault, matches: list[Match]) -> list[Match]:
    """None, unless some are too close for chance and yet not a matter of routine."""
    bar = beyond_chance(vault.keywords.size(["event"]))
    named = [match for match in matches if match.is_named]
    best = max((match.closeness for match in matches), default=0)
    routine = (
        sum(match.closeness >= fitted.AS_GOOD * best for match in matches) >= fitted.ROUTINE_MATCHES
    )
    if routine or not any(match.is_surely_related(bar) for match in matches):
        return named
    return [
        m for m in matches if m.closeness >= min(bar, best) - fitted.RECALL_COMPANION or m in named
    ]


def _recallable(session: Session, events: list[Event]) -> list[Event]:
    """Not what was abandoned, evicted or curated. Another session's last reply is still awaited."""
    items = session.ledger.of_events([event.number for event in events])
    dismissed = {item.event for item in items if item.dismissed}
    return [
        event
        for event in events
        if event.number not in dismissed
        and (
            event.status == "live"
            or (event.status == "awaited" and event.stream != session.stream.id)
        )
    ]


def _worded(vault: Vault, session: Session, match: Match, event: Event, shown: str) -> str:
    """The passage, with its request or its answer, and with any correction that followed."""
    streams = vault.streams
    name = streams.name_of(event.stream)
    if name.startswith(DOCUMENT):
        return f"[{event.id}] {place_in(event.metadata)}\n{match.passage.text}"
    partner = "assistant" if event.origin == "user" else "user"
    episode = [other for other in streams.named(event.episode) if other.origin == partner]
    beside = _recallable(session, episode)[-1:]
    if event.origin == "user" and not beside and match.passage.text.endswith(("?", "？")):
        return ""
    following = streams.find(name).events(event.position, _FOLLOWING)
    asked = [other for other in following if other.origin == "user"][:1]
    beside += (
        other
        for other in _recallable(session, asked)
        if CORRECTION.search(_words(other)[:_CONTEXT])
    )
    said = [
        (other, shorten(text, _CONTEXT)) for other in beside if (text := _words(other)) not in shown
    ]
    said = sorted([(event, match.passage.text), *said], key=lambda pair: pair[0].position)
    day = datetime.fromtimestamp(event.time, UTC).date()
    source = f"[{event.episode}] session {shorten(name, 60)}, {day}"
    return "\n".join([source, *(f"{other.name or other.origin}: {text}" for other, text in said)])


def _words(event: Event) -> str:
    return origins.own_words(event.body) if event.origin == "user" else spoken(event.body)
