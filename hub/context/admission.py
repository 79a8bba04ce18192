"""Takes in what is new to a session: items, rules, its opening note and its children's reports."""

from hub.context import items
from hub.context.messages import weigh
from hub.context.rebirth import rebirth_note
from hub.context.rendering import capped
from hub.context.rules import standing
from hub.context.turn import Turn
from vaults.ledger import Shown
from vaults.streams import Event

_RECAP_SHARE = 0.2
_BRIEFING_SHARE = 0.6
_REPORTS_SHARE = 0.3


def admit(turn: Turn, presented: int) -> None:
    """Enters the items and rules of the events that no window has taken in yet."""
    session, state = turn.session, turn.state
    events = session.stream.events(after=state.admitted)
    if not events:
        return
    if not state.admitted and (note := opening_note(turn)):
        session.window.post("rebirth", note, 1)
    answered = session.stream.last_from("assistant", before=events[0].position)
    cause = answered.body if answered else None
    for event in events:
        items.enter(turn, event, cause)
        state.weight += weigh(event.body)
        if event.origin == "assistant":
            cause = event.body
        elif event.origin == "user" and event.position >= presented:
            standing.enter(session, event)
    _cut_what_cannot_fit(turn, events)
    state.admitted = events[-1].position


def hear_from_children(turn: Turn) -> None:
    state = turn.state
    reports, state.heard = turn.ties.news(
        turn.session.stream.name, state.heard, turn.share(_REPORTS_SHARE), is_new=not state.sent_at
    )
    for report in reports:
        turn.session.window.post("returns", report)


def opening_note(turn: Turn) -> str:
    """What a session's first message is told."""
    turn.ties.inherit_rules(turn.session)
    briefing = capped(turn.ties.briefing(), turn.share(_BRIEFING_SHARE))
    sections = [briefing, rebirth_note(turn.vault, turn.room), turn.ties.children_out()]
    return "\n\n".join(filter(None, sections))


def _cut_what_cannot_fit(turn: Turn, events: list[Event]) -> None:
    """The opening task is left to the rewrite, which gives it up last."""
    ledger, opening = turn.session.ledger, turn.session.stream.first_from("user")
    task = min(weigh(opening.body), turn.share(0.4)) if opening else 0
    for item in ledger.of_events([event.number for event in events if event != opening]):
        shown: Shown = "cut" if item.tokens > turn.share(1 - _RECAP_SHARE) - task else "whole"
        if shown != item.shown:
            ledger.mark(item.id, shown)
