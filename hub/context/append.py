"""Grows a window at its end."""

from dataclasses import replace

from hub.context import items
from hub.context.admission import opening_note
from hub.context.formats import extended
from hub.context.messages import result_ids, weigh
from hub.context.rendering import CARRIERS, Renderer, Style, merged, note_frame, rounds_of
from hub.context.rewrite import with_valid_start
from hub.context.state import Frame
from hub.context.turn import Turn
from vaults.streams import Event
from vaults.windows import Note

_NEARLY_FULL = 0.8
_SUGGESTED = 3


def append(turn: Turn, frames: list[Frame], *, follows: bool) -> list[Frame]:
    """`follows` says that the model last saw exactly `frames`, after the same system prompt."""
    stream, head = turn.session.stream, turn.state.admitted
    events = stream.events(after=frames[-1].last if frames else turn.state.through)
    last = next((frame for frame in reversed(frames) if frame.first <= frame.last), None)
    if events and last and last.unanswered and result_ids(events[0].body):
        # The results came after all, and take the place of their placeholders.
        frames, follows = frames[: frames.index(last)], False
        events = stream.events(after=last.first - 1)
    waiting = turn.session.window.deliver(head) if head else []
    if events:
        return with_valid_start(turn, frames + _rendered(turn, frames, events, follows))
    return [*frames, _on_their_own(turn, waiting)] if waiting else frames


def welcome(turn: Turn, frames: list[Frame], query: str | None) -> list[Frame]:
    """A host that withholds the current turn has no first message yet to carry the opening note."""
    if turn.state.admitted:
        return frames
    if turn.session.stream.head() or not query:
        return []
    note = Note(0, "rebirth", opening_note(turn))
    return frames or ([_on_their_own(turn, [note])] if note.text else [])


def has_room(turn: Turn, frames: list[Frame], notes: list[Note]) -> bool:
    extra = _on_their_own(turn, notes).tokens if notes else 0
    return sum(frame.tokens for frame in frames) + extra <= turn.room


def attach(turn: Turn, frames: list[Frame], notes: list[Note], sent: list[Frame]) -> list[Frame]:
    """Puts as many notes as fit on the newest message, or after it if that was sent before."""
    for count in range(len(notes), 0, -1):
        loose = _on_their_own(turn, notes[:count])
        if frames and frames[-1] not in sent and frames[-1].messages[-1]["role"] in CARRIERS:
            *earlier, last = frames[-1].messages
            messages = [*earlier, extended(last, loose.messages[0]["content"])]
            tokens = sum(map(weigh, messages))
            grown = [
                *frames[:-1],
                replace(frames[-1], messages=messages, tokens=tokens, verbatim=False),
            ]
        else:
            grown = [*frames, loose]
        if has_room(turn, grown, []):
            for note in notes[:count]:
                turn.session.window.post(note.kind, note.text, note.position)
                turn.state.warned |= note.kind == "budget"
            return grown
    return frames


def budget_warning(turn: Turn, frames: list[Frame]) -> list[Note]:
    """Tells the agent, once between two sheddings, which items it could curate."""
    if turn.state.warned or sum(frame.tokens for frame in frames) < turn.share(_NEARLY_FULL):
        return []
    shown = [number for frame in frames for events in frame.events for number in events]
    undecided = (item for item in turn.session.ledger.of_events(shown) if not item.decision)
    heaviest = sorted((i for i in undecided if i.shown != "stub"), key=lambda item: -item.tokens)
    if not heaviest or frames[-1].messages[-1]["role"] not in CARRIERS:
        return []
    advice = "The window is nearly full. Before old items leave, you could curate or evict:"
    text = "\n".join([advice, *map(items.described, heaviest[:_SUGGESTED])])
    return [Note(turn.state.admitted, "budget", text)]


def _rendered(turn: Turn, before: list[Frame], events: list[Event], follows: bool) -> list[Frame]:
    """Thinking stays only where it has seen exactly what precedes it in the window."""
    rounds, owed = rounds_of(events), before[-1].owed if before else []
    renderer = Renderer(turn, events, turn.session.window.notes(after=events[0].position - 1))
    trusted = int(follows and bool(before))
    if not turn.state.guide and (follows or not before) and all(f.verbatim for f in before):
        frames = renderer.frames(rounds, [Style(thinking=True)] * len(rounds), owed)
        trusted = next((n + 1 for n, frame in enumerate(frames) if not frame.verbatim), len(rounds))
    return renderer.frames(rounds, [Style(thinking=n < trusted) for n in range(len(rounds))], owed)


def _on_their_own(turn: Turn, notes: list[Note]) -> Frame:
    text = "\n".join(turn.wrap(kind, text) for kind, text in merged(notes, None).items())
    return note_frame(turn.state.admitted, {"role": "user", "content": text})
