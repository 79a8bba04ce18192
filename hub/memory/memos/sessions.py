"""The memo of a stored session, for its recap and for the slices of its children."""

from hub.memory.memos.extraction import Entry, extract
from vaults.sessions.streams import Event
from vaults.vault import Session

_HORIZON = 400  # Events that are looked back over. Older ones are found by recall.


def still_standing(session: Session) -> list[tuple[Entry, Event]]:
    """Decisions, open tasks and risks. Nothing that was evicted or curated comes back this way."""
    head = session.stream.head()
    recent = session.stream.events(max(head.position - _HORIZON, 0)) if head else []
    events = {event.number: event for event in recent if event.origin in ("user", "assistant")}
    for item in session.ledger.of_events(list(events)):
        if item.dismissed:
            events.pop(item.event, None)
    entries = extract((event.number, event.body, event.origin) for event in events.values())
    return [(e, events[e.source]) for e in entries if e.kind in ("decision", "task", "risk")]
