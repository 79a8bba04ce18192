"""Takes in what is new to a session: items, rules, its opening note and its team's news."""

from collections.abc import Collection
from itertools import pairwise

from hub.formats.messages import weigh
from hub.memory import rules
from hub.notes.handoff import handoff
from hub.notes.overview import crystal_news, overview
from hub.notes.profile import profile
from hub.notes.rules import RuleList
from hub.notes.team_notes import TeamNotes
from hub.text.tokens import capped
from hub.window import items
from hub.window.layout import Layout
from hub.window.state import State
from vaults.provenance import Sourced
from vaults.sessions.events import Event
from vaults.sessions.ledger import Shown
from vaults.vault import Session, Vault

_OPENING = {"rebirth", "profile"}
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
    vault: Vault,
    session: Session,
    state: State,
    layout: Layout,
    team: TeamNotes,
    plea: Collection[int],
) -> dict[str, Sourced]:
    """Posts the opening notes if they are due, and news of tasks and rules. Gives those first.

    The events of a `plea` to forget are about to be withheld, so they are no news for the team.
    Forgetting drops whole notes, so what else those had of rules and tasks is told again.
    """
    due = set() if state.admitted else _OPENING
    if state.admitted and state.due and not session.window.frames():
        surviving = session.window.notes(state.through)
        team = team.retelling("\n".join(note.text for note in surviving))
        due = set() if state.through else _OPENING - {note.kind for note in surviving}
    tasks = Sourced.join(team.take_tasks(session, layout.share(_TASKS_SHARE)))
    changes = team.take_rules(session)
    made = _opening_notes(vault, session, layout, team) if due else {}
    opening = {kind: note for kind, note in made.items() if kind in due}
    for kind, note in opening.items() if opening and session.stream.head() else ():
        session.window.post(kind, note.text, note.sources, 1)
    room = layout.share(_REPORTS_SHARE)
    reports, state.heard = team.reports(session, state.heard, room, is_new=not state.sent_at)
    news = team.rule_news(
        session, changes, Sourced.join([*opening.values(), tasks]).text, layout.room
    )
    others = crystal_news(vault, session, state.sent_at), team.corrections(session, but=plea)
    for kind, note in [
        ("changes", Sourced.join([news, *others])),
        ("tasks", tasks),
        *(("returns", one) for one in reports),
    ]:
        if note.text:
            session.window.post(kind, note.text, note.sources)
    return opening


def _opening_notes(
    vault: Vault, session: Session, layout: Layout, team: TeamNotes
) -> dict[str, Sourced]:
    """What a session's first message is told, by kind of note."""
    briefing = team.own_briefing().changed(lambda text: capped(text, layout.share(_BRIEFING_SHARE)))
    stream = session.stream
    due = [rule for rule in session.rules.lasting() if rule.stream != stream.id]
    due += (
        r for r in session.rules.own() if r.workspace and not (r.task or r.is_in(briefing.text))
    )
    listed, _ = RuleList(vault, stream.id, due).section(layout.room)
    last, known = handoff(vault, stream, layout.room), overview(vault, layout.room)
    rebirth = Sourced.join([briefing, listed, last, known, team.elsewhere(session), team.sent()])
    notes = {"rebirth": rebirth, "profile": profile(vault, stream.id, layout.room, rebirth.text)}
    return {kind: note for kind, note in notes.items() if note.text}


def _cut_what_cannot_fit(session: Session, layout: Layout, events: list[Event]) -> None:
    """The opening task is left to the rewrite, which gives it up last."""
    ledger, opening = session.ledger, session.stream.first_from("user")
    task = min(weigh(opening.body), layout.share(0.4)) if opening else 0
    for item in ledger.of_events([event.number for event in events if event != opening]):
        shown: Shown = "cut" if item.tokens > layout.share(1 - _RECAP_SHARE) - task else "whole"
        if shown != item.shown:
            ledger.mark(item.id, shown)
