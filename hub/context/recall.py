"""Passages that are out of the window and bear on the request, each within its episode."""

import re
from datetime import UTC, datetime
from itertools import islice

from hub.context import origins, tokens
from hub.context.messages import spoken
from hub.context.turn import Turn
from vaults.documents import place_in
from vaults.search.filters import Filter
from vaults.search.ranking import Match, beyond_chance
from vaults.streams import DOCUMENT, Event
from vaults.text import shorten

_SHARE = 0.12
_MOST_EPISODES = 3
_CONSIDERED = 24
_COMPANION = 0.1  # Once one passage is surely close, others may fall this far short.
_ROUTINE = 6  # So many matches that are as good as the best say that none of them is the one.
_AS_GOOD = 0.9
_CONTEXT = 300
_FOLLOWING = 4
_CORRECTION = re.compile(
    r"\b(actually|scratch that|correction|no,? wait|i meant|my mistake|instead|changed my mind"
    r"|switched|точнее|вернее|на самом деле|поправка)\b",
    re.IGNORECASE,
)


def recalled(turn: Turn, request: str, shown: str) -> str:
    matches = turn.retrieval.search(request, Filter("event"))
    out_of_view = (match for match in matches if match.passage.text not in shown)
    close = _close(turn, list(islice(out_of_view, _CONSIDERED)))
    found = turn.vault.streams.numbered(match.passage.source for match in close)
    events = {event.number: event for event in _recallable(turn, list(found.values()))}
    episodes: dict[str, str] = {}
    for match in close:
        event = events.get(match.passage.source)
        if not event or event.episode in episodes or len(episodes) == _MOST_EPISODES:
            continue
        if text := _worded(turn, match, event, shown):
            episodes[event.episode] = text
            turn.reasons[event.id if "file" in event.metadata else event.episode] = match.reason
    limit = turn.share(_SHARE)
    return "\n\n".join(
        tokens.fitting((tokens.head(t, limit - 1) for t in episodes.values()), limit)
    )


def _close(turn: Turn, matches: list[Match]) -> list[Match]:
    """None, unless some are too close for chance and yet not a matter of routine."""
    bar = beyond_chance(turn.vault.keywords.size(["event"]))
    named = [match for match in matches if match.is_named]
    best = max((match.closeness for match in matches), default=0)
    routine = sum(match.closeness >= _AS_GOOD * best for match in matches) >= _ROUTINE
    if routine or not any(match.is_surely_related(bar) for match in matches):
        return named
    return [m for m in matches if m.closeness >= min(bar, best) - _COMPANION or m in named]


def _recallable(turn: Turn, events: list[Event]) -> list[Event]:
    """Not what was abandoned, evicted or curated. Another session's last reply is still awaited."""
    items = turn.session.ledger.of_events([event.number for event in events])
    dismissed = {item.event for item in items if item.dismissed}
    return [
        event
        for event in events
        if event.number not in dismissed
        and (
            event.status == "live"
            or (event.status == "awaited" and event.stream != turn.session.stream.id)
        )
    ]


def _worded(turn: Turn, match: Match, event: Event, shown: str) -> str:
    """The passage, with its request or its answer, and with any correction that followed."""
    streams = turn.vault.streams
    session = streams.name_of(event.stream)
    if session.startswith(DOCUMENT):
        return f"[{event.id}] {place_in(event.metadata)}\n{match.passage.text}"
    partner = "assistant" if event.origin == "user" else "user"
    episode = [other for other in streams.named(event.episode) if other.origin == partner]
    beside = _recallable(turn, episode)[-1:]
    if event.origin == "user" and not beside and match.passage.text.endswith(("?", "？")):
        return ""
    following = streams.find(session).events(event.position, _FOLLOWING)
    asked = [other for other in following if other.origin == "user"][:1]
    beside += (
        other for other in _recallable(turn, asked) if _CORRECTION.search(_words(other)[:_CONTEXT])
    )
    said = [
        (other, shorten(text, _CONTEXT)) for other in beside if (text := _words(other)) not in shown
    ]
    said = sorted([(event, match.passage.text), *said], key=lambda pair: pair[0].position)
    day = datetime.fromtimestamp(event.time, UTC).date()
    source = f"[{event.episode}] session {shorten(session, 60)}, {day}"
    return "\n".join([source, *(f"{other.name or other.origin}: {text}" for other, text in said)])


def _words(event: Event) -> str:
    return origins.own_words(event.body) if event.origin == "user" else spoken(event.body)
