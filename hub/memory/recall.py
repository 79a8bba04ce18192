"""Passages that are out of the window and bear on the request, each within its episode."""

from datetime import UTC, datetime
from itertools import islice

from hub import fitted
from hub.formats.messages import spoken
from hub.memory import origins
from hub.memory.statements.followers import later_lines, later_than
from hub.search.ranking import Match, beyond_chance
from hub.text import tokens
from vaults.documents import place_in
from vaults.provenance import Sourced
from vaults.sessions.streams import DOCUMENT, Event
from vaults.text import shorten
from vaults.vault import Session, Vault

_SHARE = 0.12
_MAX_EPISODES = 3
_CONSIDERED = 24
_CONTEXT = 300


def recalled(
    vault: Vault, session: Session, matches: list[Match], shown: str, room: int
) -> Sourced:
    out_of_view = (match for match in matches if match.passage.text not in shown)
    close = _close(vault, list(islice(out_of_view, _CONSIDERED)))
    found = vault.streams.numbered(match.passage.source for match in close)
    events = {event.number: event for event in _recallable(session, list(found.values()))}
    episodes: dict[str, Sourced] = {}
    reasons, limit = {}, int(room * _SHARE)
    for match in close:
        event = events.get(match.passage.source)
        if not event or event.episode in episodes or len(episodes) == _MAX_EPISODES:
            continue
        if (quotation := _worded(vault, session, match, event, shown, limit)).text:
            episodes[event.episode] = quotation
            reasons[event.id if "file" in event.metadata else event.episode] = match.reason
    texts = tokens.fitting((one.text for one in episodes.values()), limit)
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


def _worded(
    vault: Vault, session: Session, match: Match, event: Event, shown: str, limit: int
) -> Sourced:
    """The passage, with its request or its answer, and with what the user later said on it."""
    streams = vault.streams
    name = streams.name_of(event.stream)
    if name.startswith(DOCUMENT):
        text = f"[{event.id}] {place_in(event.metadata)}\n{match.passage.text}"
        return Sourced.of(tokens.head(text, limit - 1), [event.id])
    partner = "assistant" if event.origin == "user" else "user"
    episode = [other for other in streams.named(event.episode) if other.origin == partner]
    beside = _recallable(session, episode)[-1:]
    if event.origin == "user" and not beside and match.passage.text.endswith(("?", "？")):
        return Sourced()
    said = [
        (other, shorten(text, _CONTEXT)) for other in beside if (text := _words(other)) not in shown
    ]
    said = sorted([(event, match.passage.text), *said], key=lambda pair: pair[0].position)
    day = datetime.fromtimestamp(event.time, UTC).date()
    source = f"[{event.episode}] session {shorten(name, 60)}, {day}"
    text = "\n".join([source, *(f"{other.name or other.origin}: {text}" for other, text in said)])
    later = later_lines(later_than(vault.statements, (other.number for other, _ in said), text))
    if (room := limit - 1 - tokens.count(later.text)) < min(tokens.count(text), limit // 2):
        return Sourced()
    quoted = tokens.head(text, room)
    is_empty = len(quoted.strip()) <= len(source)
    return Sourced() if is_empty else Sourced.of(quoted + later.text, [event.id, *later.sources])


def _words(event: Event) -> str:
    return origins.typed_text(event.body) if event.origin == "user" else spoken(event.body)
