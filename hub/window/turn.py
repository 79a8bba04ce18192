"""One turn, in three steps: store the history, look things up, and store the window."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from agent_sdk.errors import BudgetTooSmall, Conflict
from agent_sdk.models import Message, Recall, Window
from hub import formats
from hub.formats.blobs import check_whole
from hub.formats.format import Format, Prompt
from hub.formats.messages import identity
from hub.memory import rules
from hub.memory.statements.recording import read_ahead
from hub.notes.heeding import heeding
from hub.notes.reminders import Found, MemoryLookup, UserRequest, reminders
from hub.notes.team_notes import TeamNotes
from hub.window import system, usage
from hub.window.admission import admit, hear_from_the_team
from hub.window.append import (
    append,
    attach,
    budget_warning,
    has_room,
    on_their_own,
    would_lose_thinking,
)
from hub.window.delivery import Outgoing, deliver
from hub.window.layout import Layout
from hub.window.recap import Recap
from hub.window.reconcile import reconcile
from hub.window.resent import Resent
from hub.window.rewrite import DoesNotFit, rewrite
from hub.window.state import Frame, State, frames_of, shown_text
from vaults.provenance import Sourced
from vaults.sessions.windows import Note
from vaults.text import to_json
from vaults.vault import Session, Vault

_CAUSES: dict[str | None, str] = {
    "full": "The window was over its budget.",
    "compact": "Compaction was asked for.",
    "render": "An item, a rule, the prompt or the history changed.",
    "fork": "The host changed its history.",
    None: "The system prompt changed.",
}


@dataclass(frozen=True)
class WindowParams:
    """What a host asks of a window."""

    format: Format
    budget: int
    reserve: int
    base: str | None
    query: str | None
    recall: Recall
    reported: int
    """The provider's count of the last window, or 0."""
    guide: Callable[[str], str]
    """Gives the tag guide for a session's mark."""
    names_user: bool = True
    """If not, only the history shows that the person is still the session's own."""


def make_window(
    vault: Vault,
    name: str,
    messages: list[Message],
    system: Prompt,
    params: WindowParams,
    memory: MemoryLookup,
    team: TeamNotes,
) -> Window:
    last = State.of(session := vault.session(name, create=False))
    resent = Resent(messages, params.format, session.stream, [] if params.base else last.resent)
    formats.check(messages, params.format, but=resent.places)
    before = last.system if params.base else None
    prompt, history = params.format.split_prompt(messages, system, before)
    formats.check(prompt if prompt != before else [], params.format, "system")
    check_whole(to_json([prompt, params.query]))
    is_asked = memory.expect(history, params.query)
    memory.searcher.degraded += read_ahead(history[len(resent.places) :], session.stream)

    def store_window(found: Found | None) -> Window:
        if vault.streams.find(name).id != session.stream.id:
            raise Conflict("The session was erased meanwhile.")
        with heeding(vault, session, found) as withheld:
            if withheld.text:
                session.window.post("withheld", withheld.text, withheld.sources)
            state = State.of(session)  # A tag or a command may have changed it meanwhile.
            outgoing = _compose(vault, session, state, params, prompt, presented, found, team)
            return deliver(vault, session, state, params.format, outgoing, memory.searcher.degraded)

    with vault.lock("turn", name):
        # Where a request follows, the second commit makes the first durable too.
        with vault.db.transaction(durable=not is_asked):
            state = State.of(session := vault.session(name))
            _lay_out(replace(state), params, prompt, [])  # Refuses a budget that holds nothing.
            before_it, known = (
                state.last_request,
                resent.digests(start=len(messages) - len(history)),
            )
            presented, plain = reconcile(
                vault,
                session,
                state,
                history,
                known,
                params.base,
                memory.heartbeats,
                names_user=params.names_user,
            )
            vault.people.settle(session.stream.id)
            state.resent = state.resent if params.base else resent.extended(plain)
            state.save(session)
            request = memory.request(
                session, params.query, state.admitted, state.asked, is_first=not state.has_begun
            )
            if not request and params.recall == "always" and state.last_request != before_it:
                request = memory.error(session, history, state.admitted)
            if not (request or is_asked):
                return store_window(None)  # With nothing to look up, one commit will do.
        found = memory.look_up(request, session, params.recall) if request else None
        with vault.db.transaction():
            return store_window(found)


def preview_window(
    vault: Vault, text: str, params: WindowParams, memory: MemoryLookup, team: TeamNotes
) -> list[Message]:
    """The first window of a new session that asks `text`. It leaves no trace."""
    request = UserRequest(text, 0, "", frozenset(), is_first=True)
    name, asked = secrets.token_hex(16), [{"role": "user", "content": text}]
    found = memory.look_up(request, vault.session(name, create=False), params.recall)
    with vault.db.rehearsal():
        state = State.of(session := vault.session(name))
        reconcile(vault, session, state, asked, [], None, memory.heartbeats)
        frames = _compose(vault, session, state, params, [], 1, found, team).frames
        return [message for frame in frames for message in frame.messages]


def _compose(
    vault: Vault,
    session: Session,
    state: State,
    params: WindowParams,
    prompt: list[Message],
    presented: int,
    found: Found | None,
    team: TeamNotes,
) -> Outgoing:
    """Appends what is new, and rewrites only if need be."""
    sent, cause = frames_of(session), None if state.fork is None else "fork"
    layout, same_prompt = _lay_out(state, params, prompt, sent)
    frames = sent if state.fork is None else _before_the_fork(session, state.fork, sent)
    plea = found.plea.events if found and found.plea else frozenset()
    opening = hear_from_the_team(vault, session, state, layout, team, plea)
    if not state.admitted:
        frames = _opened(session, layout, frames, opening, params.query)
    admit(vault, session, state, layout, presented)
    frames = append(session, state, layout, frames, follows=same_prompt and frames is sent)

    notes, reasons = _reminders(vault, session, state, layout, found, frames)
    over_budget = not has_room(layout, frames, notes) or (
        found and not found.request.is_error and would_lose_thinking(layout, frames)
    )
    if over_budget or state.due:
        cause = "full" if over_budget else state.due
        recap = Recap(vault, session, layout, team, state.compact_notes, state.admitted)
        try:
            frames = rewrite(session, state, layout, recap, over_budget=bool(over_budget))
        except DoesNotFit as least:
            raise _too_small(state, params, least.tokens) from None
        notes, reasons = _reminders(vault, session, state, layout, found, frames)
    elif len(frames) > len(sent):
        notes += budget_warning(session, state, layout, frames)

    frames, attached = attach(session, layout, frames, notes, sent)
    state.warned |= any(note.kind == "budget" for note in attached)
    state.fork = None
    if found:
        state.answer(found)
    return Outgoing(sent, frames, same_prompt, _CAUSES[cause], reasons)


def _lay_out(
    state: State, params: WindowParams, prompt: list[Message], sent: list[Frame]
) -> tuple[Layout, bool]:
    """Takes in the prompt and the budget. Also says whether the prompt is as it was."""
    format, before = params.format, state.system
    if state.guide is None:
        state.guide = params.guide(state.mark)
    state.system = system.without_guide(prompt, state.guide)
    same_prompt = list(map(identity, before)) == list(map(identity, state.system))
    shown = (message for frame in sent for message in frame.messages)
    is_signed = not same_prompt and any(format.without_thinking(m) != m for m in shown)
    if is_signed or state.format not in (None, format.name):
        state.ask_to_render()
    state.format, state.budget = format.name, params.budget
    usage.correct(state, params.reported, params.budget, params.reserve)
    room = int((params.budget - params.reserve) / state.scale) - system.tokens(state, format)
    if room <= 0:
        raise _too_small(state, params, 0)
    return Layout(format, state.mark, room), same_prompt


def _before_the_fork(session: Session, fork: int, sent: list[Frame]) -> list[Frame]:
    """A pin that only the abandoned frames showed is announced again."""
    frames = [frame for frame in sent if frame.last <= fork]
    shown = shown_text(frames)
    for rule in session.rules.own():
        if rule.pinned_by and not rule.source and not rule.is_in(shown):
            rules.announce_pin(session, rule)
    return frames


def _opened(
    session: Session,
    layout: Layout,
    frames: list[Frame],
    opening: dict[str, Sourced],
    query: str | None,
) -> list[Frame]:
    """A host that withholds the current turn has no first message yet to carry the notes."""
    if session.stream.head() or not query:
        return []
    texts = [(kind, note.text) for kind, note in opening.items()]
    notes = [Note(0, *note) for note in [*texts, *session.window.waiting()]]
    if frames or not (notes := [note for note in notes if note.text]):
        return frames
    session.window.quote(Sourced.join(opening.values()).sources)
    return [on_their_own(layout, notes)]


def _reminders(
    vault: Vault,
    session: Session,
    state: State,
    layout: Layout,
    found: Found | None,
    frames: list[Frame],
) -> tuple[list[Note], dict[str, str]]:
    """The notes on what the frames lack of all that was found, and why each id is in them."""
    if not found:
        return [], {}
    due = reminders(vault, session, found, shown_text(frames), state.through, layout.room)
    notes = [Note(state.admitted, kind, one.text, one.sources) for kind, one in due.items()]
    return notes, {id: why for one in due.values() for id, why in one.reasons.items()}


def _too_small(state: State, params: WindowParams, rest: int) -> BudgetTooSmall:
    prompt, rest = (round(n * state.scale) for n in (system.tokens(state, params.format), rest))
    needs = f"The system prompt and tag guide take {prompt}"
    needs += f", and the conversation at least {rest}" if rest else ""
    return BudgetTooSmall(
        f"A budget of {params.budget} tokens, less {params.reserve} reserved, is too small. "
        f"{needs}. Raise the budget, reserve less, or shorten the prompt."
    )
