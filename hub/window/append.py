"""Grows a window at its end."""

from dataclasses import replace

from hub.formats.messages import result_ids, weigh
from hub.window import items
from hub.window.layout import Layout
from hub.window.rendering import (
    Renderer,
    Style,
    alternating,
    carrier_in,
    merged,
    note_frame,
    rounds_of,
    takes_a_note_after,
)
from hub.window.rewrite import with_valid_roles
from hub.window.state import Frame, State
from vaults.sessions.events import Event
from vaults.sessions.windows import Note
from vaults.vault import Session

_NEARLY_FULL, _ROOM_FOR_A_LOOP = 0.8, 0.7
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
    sent = len(frames)
    if events:
        session.window.deliver(head)
        frames = frames + _rendered(session, state, layout, frames, events, follows)
    elif head and _takes_notes(layout, frames) and (waiting := session.window.deliver(head)):
        frames = [*frames, on_their_own(layout, waiting)]
    return with_valid_roles(layout, frames, sent)


def would_lose_thinking(layout: Layout, frames: list[Frame]) -> bool:
    """Whether a turn that begins now may fill the window within a loop of tools that needs it.

    A rewrite has to drop signed thinking, and so is better made before the turn.
    """
    if sum(frame.tokens for frame in frames) < layout.share(_ROOM_FOR_A_LOOP):
        return False
    return any(frame.has_signed_call for frame in frames)


def _takes_notes(layout: Layout, frames: list[Frame]) -> bool:
    return not frames or takes_a_note_after(layout.format, frames[-1].messages[-1])


def has_room(layout: Layout, frames: list[Frame], notes: list[Note]) -> bool:
    extra = on_their_own(layout, notes).tokens if notes else 0
    fits = sum(frame.tokens for frame in frames) + extra <= layout.room
    return fits and sum(frame.media for frame in frames) <= 1


def attach(
    session: Session, layout: Layout, frames: list[Frame], notes: list[Note], sent: list[Frame]
) -> tuple[list[Frame], list[Note]]:
    """Puts as many notes as fit on the newest message, or after it if that was sent before."""
    n = (
        carrier_in(layout.format, frames[-1].messages)
        if frames and frames[-1] not in sent
        else None
    )
    for count in range(len(notes), 0, -1) if n is not None or _takes_notes(layout, frames) else ():
        loose = on_their_own(layout, notes[:count])
        if n is None:
            grown = alternating(layout, [*frames, loose], len(frames))
        else:
            messages = list(frames[-1].messages)
            messages[n] = layout.format.with_note(messages[n], loose.messages[0]["content"])
            tokens = sum(map(weigh, messages))
            grown = [
                *frames[:-1],
                replace(frames[-1], messages=messages, tokens=tokens, verbatim=False),
            ]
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
    if not heaviest or carrier_in(layout.format, frames[-1].messages) is None:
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
