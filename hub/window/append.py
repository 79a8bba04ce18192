"""Grows a window at its end."""

from dataclasses import replace

from hub.formats.messages import result_ids, weigh
from hub.window import items
from hub.window.layout import Layout
from hub.window.rendering import Renderer, Style, can_carry_notes, merged, note_frame, rounds_of
from hub.window.rewrite import with_valid_start
from hub.window.state import Frame, State
from vaults.sessions.events import Event
from vaults.sessions.windows import Note
from vaults.vault import Session

_NEARLY_FULL = 0.8
_SUGGESTED = 3


def append(
    session: Session, state: State, layout: Layout, frames: list[Frame], *, follows: bool
) -> list[Frame]:
    """`follows` says that the model last saw exactly `frames`, after the same system prompt."""
    stream, head = session.stream, state.admitted
    events = stream.events(after=frames[-1].last if frames else state.through)
    last = next((frame for frame in reversed(frames) if frame.first <= frame.last), None)
    if events and last and last.unanswered and result_ids(events[0].body):
        # The results came after all, and take the place of their placeholders.
        frames, follows = frames[: frames.index(last)], False
        events = stream.events(after=last.first - 1)
    waiting = session.window.deliver(head) if head else []
    if events:
        return with_valid_start(
            layout, frames + _rendered(session, state, layout, frames, events, follows)
        )
    return [*frames, on_their_own(layout, waiting)] if waiting else frames


def has_room(layout: Layout, frames: list[Frame], notes: list[Note]) -> bool:
    extra = on_their_own(layout, notes).tokens if notes else 0
    return sum(frame.tokens for frame in frames) + extra <= layout.room


def attach(
    session: Session, layout: Layout, frames: list[Frame], notes: list[Note], sent: list[Frame]
) -> tuple[list[Frame], list[Note]]:
    """Puts as many notes as fit on the newest message, or after it if that was sent before."""
    for count in range(len(notes), 0, -1):
        grown = [*frames, loose := on_their_own(layout, notes[:count])]
        if frames and frames[-1] not in sent and can_carry_notes(frames[-1].messages[-1]):
            *earlier, last = frames[-1].messages
            messages = [*earlier, layout.format.with_note(last, loose.messages[0]["content"])]
            tokens = sum(map(weigh, messages))
            grown[-2:] = [replace(frames[-1], messages=messages, tokens=tokens, verbatim=False)]
        if has_room(layout, grown, []):
            for note in notes[:count]:
                session.window.post(note.kind, note.text, note.sources, note.position)
            return grown, notes[:count]
    return frames, []


def budget_warning(
    session: Session, state: State, layout: Layout, frames: list[Frame]
) -> list[Note]:
    """Tells the agent, once between two sheddings, which items it could curate."""
    if state.warned or sum(frame.tokens for frame in frames) < layout.share(_NEARLY_FULL):
        return []
    shown = [number for frame in frames for events in frame.events for number in events]
    undecided = (item for item in session.ledger.of_events(shown) if not item.decision)
    heaviest = sorted((i for i in undecided if i.shown != "stub"), key=lambda item: -item.tokens)
    if not heaviest or not can_carry_notes(frames[-1].messages[-1]):
        return []
    advice = "The window is nearly full. Before old items leave, you could curate or evict:"
    text = "\n".join([advice, *map(items.described, heaviest[:_SUGGESTED])])
    return [Note(state.admitted, "budget", text)]


def _rendered(
    session: Session,
    state: State,
    layout: Layout,
    before: list[Frame],
    events: list[Event],
    follows: bool,
) -> list[Frame]:
    """Thinking stays only where it has seen exactly what precedes it in the window."""
    rounds, owed = rounds_of(layout.format, events), before[-1].owed if before else []
    notes = session.window.notes(after=events[0].position - 1)
    renderer = Renderer(session, layout, events, notes)
    trusted = int(follows and bool(before))
    if not state.guide and (follows or not before) and all(f.verbatim for f in before):
        frames = renderer.frames(rounds, [Style(thinking=True)] * len(rounds), owed)
        trusted = next((n + 1 for n, frame in enumerate(frames) if not frame.verbatim), len(rounds))
    return renderer.frames(rounds, [Style(thinking=n < trusted) for n in range(len(rounds))], owed)


def on_their_own(layout: Layout, notes: list[Note]) -> Frame:
    text = "\n".join(layout.wrap(kind, text) for kind, text in merged(notes, None).items())
    return note_frame(notes[0].position, {"role": "user", "content": text})
