"""Passages that are out of the window and bear on the request, each within its episode."""

from datetime import UTC, datetime

from hub.context import origins, tokens
from hub.context.messages import spoken
from hub.context.turn import Turn
from vaults.search.filters import Filter
from vaults.search.ranking import Match
from vaults.streams import Event
from vaults.text import shorten

_SHARE = 0.12
_MOST_EPISODES = 3
_CONSIDERED = 24
_CLOSE = 0.52
_ROUTINE = 6  # So many matches that are as good as the best say that none of them is the one.
_AS_GOOD = 0.9
_CONTEXT = 300


def recalled(turn: Turn, request: str, shown: str) -> str:
    matches = turn.retrieval.search(request, Filter("event"))
    unseen = [match for match in matches if match.passage.text not in shown][:_CONSIDERED]
    close = [match for match in unseen if match.closeness >= _CLOSE or match.exactness >= 0.5]
    best = max((match.closeness for match in close), default=0)
    if (
        not close
        or sum(m.closeness >= _AS_GOOD * best and not m.exactness for m in close) >= _ROUTINE
    ):
        return ""
    events = turn.vault.streams.numbered(match.passage.owner for match in close)
    dismissed = {
        item.event for item in turn.session.ledger.of_events(list(events)) if item.dismissed
    }
    episodes: dict[str, str] = {}
    for match in close:
        event = events[match.passage.owner]
        wanted = _may_be_recalled(turn, event) and event.number not in dismissed
        if wanted and event.episode not in episodes and len(episodes) < _MOST_EPISODES:
            episodes[event.episode] = _worded(turn, match, event, shown)
    limit = turn.share(_SHARE)
    return "\n\n".join(
        tokens.fitting((tokens.head(t, limit - 1) for t in episodes.values()), limit)
    )


def _may_be_recalled(turn: Turn, event: Event) -> bool:
    """A reply that this very session did not send back was discarded, like an abandoned branch."""
    own = event.stream == turn.session.stream.id
    return event.status == "live" or (event.status == "awaited" and not own)


def _worded(turn: Turn, match: Match, event: Event, shown: str) -> str:
    """The passage, after the request that led to it or before the answer that it got."""
    streams = turn.vault.streams
    day = datetime.fromtimestamp(event.time, UTC).date()
    lines = [f"{event.name or event.origin}: {match.passage.text}"]
    others = [e for e in streams.named(event.episode) if e != event and _may_be_recalled(turn, e)]
    dismissed = {
        i.event for i in turn.session.ledger.of_events([e.number for e in others]) if i.dismissed
    }
    wanted = "assistant" if event.origin == "user" else "user"
    for other in [e for e in others if e.origin == wanted and e.number not in dismissed][-1:]:
        text = origins.own_words(other.body) if wanted == "user" else spoken(other.body)
        if text and text not in shown:
            line = f"{other.name or other.origin}: {shorten(text, _CONTEXT)}"
            lines.insert(other.position > event.position, line)
    source = f"[{event.episode}] session {shorten(streams.name_of(event.stream), 60)}, {day}"
    return "\n".join([source, *lines])
