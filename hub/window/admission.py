"""Takes in what is new to a session: items, rules, its opening note and its team's news."""

from itertools import pairwise

from hub.formats.messages import weigh
from hub.memory import rules
from hub.memory.handoff import handoff
from hub.memory.overview import overview
from hub.memory.team_notes import TeamNotes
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
_TASKS_SHARE = _REPORTS_SHARE = 0.3


def admit(vault: Vault, session: Session, state: State, layout: Layout, presented: int) -> None:
    """Enters the items and rules of the events that no window has taken in yet."""
    state.presented = min(state.presented, presented) if state.admitted else presented
    if not (events := session.stream.events(after=state.admitted)):
        return
    answered = session.stream.last_from("assistant", before=events[0].position)
    causes = [answered.body] if answered else []
    for previous, event in pairwise([events[0], *events]):
        items.enter(session.ledger, event, causes)
        state.weight += weigh(event.body)
        if event.origin == "assistant":
            causes = [*causes, event.body] if previous.origin == "assistant" else [event.body]
    rules.adopt(vault, session, (event for event in events if event.position >= presented))
    _cut_what_cannot_fit(session, layout, events)
    state.admitted = events[-1].position


def hear_from_the_team(
    vault: Vault, session: Session, state: State, layout: Layout, team: TeamNotes
) -> Sourced:
    """Posts the opening note if it is due, and news of tasks and rules. Gives that first note."""
    tasks = Sourced.join(team.take_tasks(session, layout.share(_TASKS_SHARE)))
    changes = team.take_rules(session)
    opening = Sourced() if state.admitted else _opening_note(vault, session, layout, team)
    if opening.text and session.stream.head():
        session.window.post("rebirth", opening.text, opening.sources, 1)
    room = layout.share(_REPORTS_SHARE)
    reports, state.heard = team.reports(session, state.heard, room, is_new=not state.sent_at)
    news = team.rule_news(session, changes, opening.text + tasks.text, layout.room)
    for kind, note in [("changes", news), ("tasks", tasks), *(("returns", one) for one in reports)]:
        if note.text:
            session.window.post(kind, note.text, note.sources)
    return opening


def _opening_note(vault: Vault, session: Session, layout: Layout, team: TeamNotes) -> Sourced:
    """What a session's first message is told."""
    briefing = team.own_briefing().changed(lambda text: capped(text, layout.share(_BRIEFING_SHARE)))
    stream = session.stream
    due = [rule for rule in session.rules.lasting(rules.OTHERS) if rule.stream != stream.id]
    due += (
        r for r in session.rules.own() if r.workspace and not (r.task or r.is_in(briefing.text))
    )
    listed, _ = rules.RuleList(vault, stream.id, due).section(layout.room)
    last, known = handoff(vault, stream, layout.room), overview(vault, layout.room)
    return Sourced.join([briefing, listed, last, known, team.elsewhere(session), team.sent()])


def _cut_what_cannot_fit(session: Session, layout: Layout, events: list[Event]) -> None:
    """The opening task is left to the rewrite, which gives it up last."""
    ledger, opening = session.ledger, session.stream.first_from("user")
    task = min(weigh(opening.body), layout.share(0.4)) if opening else 0
    for item in ledger.of_events([event.number for event in events if event != opening]):
        shown: Shown = "cut" if item.tokens > layout.share(1 - _RECAP_SHARE) - task else "whole"
        if shown != item.shown:
            ledger.mark(item.id, shown)
