"""Takes in what is new to a session: items, rules, its opening note and its children's reports."""

from hub.formats.messages import weigh
from hub.memory import rules
from hub.memory.delegation_notes import DelegationNotes
from hub.memory.handoff import handoff
from hub.memory.overview import overview
from hub.text.tokens import capped
from hub.window import items
from hub.window.layout import Layout
from hub.window.state import State
from vaults.provenance import Sourced
from vaults.sessions.events import Event
from vaults.sessions.ledger import Shown
from vaults.vault import Session, Vault

_RECAP_SHARE = 0.2
_BRIEFING_SHARE = 0.6
_REPORTS_SHARE = 0.3


def admit(vault: Vault, session: Session, state: State, layout: Layout, presented: int) -> None:
    """Enters the items and rules of the events that no window has taken in yet."""
    if not (events := session.stream.events(after=state.admitted)):
        return
    answered = session.stream.last_from("assistant", before=events[0].position)
    cause = answered.body if answered else None
    for event in events:
        items.enter(session.ledger, event, cause)
        state.weight += weigh(event.body)
        if event.origin == "assistant":
            cause = event.body
    rules.adopt(vault, session, (event for event in events if event.position >= presented))
    _cut_what_cannot_fit(session, layout, events)
    state.admitted = events[-1].position


def hear_from_children(
    session: Session, state: State, layout: Layout, delegation: DelegationNotes
) -> None:
    name, room = session.stream.name, layout.share(_REPORTS_SHARE)
    reports, state.heard = delegation.news(name, state.heard, room, is_new=not state.sent_at)
    for report in reports:
        session.window.post("returns", report.text, report.sources)


def opening_note(
    vault: Vault, session: Session, layout: Layout, delegation: DelegationNotes
) -> Sourced:
    """What a session's first message is told."""
    delegation.inherit_rules(session)
    limit = layout.share(_BRIEFING_SHARE)
    briefing = delegation.briefing().changed(lambda text: capped(text, limit))
    earlier = [
        rule for rule in session.rules.lasting(rules.OTHERS) if rule.stream != session.stream.id
    ]
    lasting, _ = rules.RuleList(vault, session.stream.id, earlier).section(layout.room)
    last = handoff(vault, session.stream, layout.room)
    known = overview(vault, layout.room)
    return Sourced.join([briefing, lasting, last, known, delegation.children_out()])


def _cut_what_cannot_fit(session: Session, layout: Layout, events: list[Event]) -> None:
    """The opening task is left to the rewrite, which gives it up last."""
    ledger, opening = session.ledger, session.stream.first_from("user")
    task = min(weigh(opening.body), layout.share(0.4)) if opening else 0
    for item in ledger.of_events([event.number for event in events if event != opening]):
        shown: Shown = "cut" if item.tokens > layout.share(1 - _RECAP_SHARE) - task else "whole"
        if shown != item.shown:
            ledger.mark(item.id, shown)
