"""Turns rounds of events into frames."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from agent_sdk.models import Message
from hub.formats import format_of, messages
from hub.formats.content import HUB_FIELDS, THINKING_BLOCKS, THINKING_FIELDS, without_fields
from hub.formats.format import Format, Line
from hub.memory.subjects import as_written
from hub.text.tokens import CUT_NOTE, capped
from hub.window import cache_markers, items
from hub.window.layout import Layout
from hub.window.state import Frame
from vaults.sessions.events import Event
from vaults.sessions.ledger import Item, Shown
from vaults.sessions.windows import Note
from vaults.statements import Statement
from vaults.vault import Session

Round = list[Event]
"""A message and, if it calls tools, their results. It stays or goes as one."""

CUT_SHARE = 0.25
_ASIDES = ("system", "developer")
NO_REPLY, ANSWERED = "Left out.", "Answered. The recap says how."
NOT_FOR_PROVIDERS = (*HUB_FIELDS, cache_markers.FIELD)


@dataclass(frozen=True)
class Style:
    """How one round is rendered."""

    shown: Mapping[str, Shown] = field(default_factory=dict)
    """Overrides, by item id, of how the ledger says that an item is shown."""
    cap: int | None = None
    """The most tokens that any one part or note may take."""
    keeps_note: Callable[[Note], bool] = lambda note: True
    thinking: bool = False


def rounds_of(format: Format, events: list[Event]) -> list[Round]:
    """A host's system message stays with what it follows, which carries the notes for both."""
    rounds: list[Round] = []
    for one in format.rounds([event.body for event in events]):
        if rounds and events[one.start].role in _ASIDES and rounds[-1][-1].role != "assistant":
            rounds[-1] += events[one.start : one.stop]
        else:
            rounds.append(events[one.start : one.stop])
    return rounds


def carrier_in(format: Format, sent: list[Message]) -> int | None:
    """Which of a round's messages can take notes: its last, but for system messages."""
    last = (n for n in reversed(range(len(sent))) if messages.role(sent[n]) not in _ASIDES)
    return n if (n := next(last, None)) is not None and format.carries_notes(sent[n]) else None


def takes_a_note_after(format: Format, message: Message) -> bool:
    """A result that can carry no note is not to be followed by one either."""
    is_closed = messages.result_ids(message) and not format.carries_notes(message)
    return not (is_closed or format.is_last_word(message))


def alternating(
    layout: Layout, frames: list[Frame], sent: int = 0, reply: str = NO_REPLY
) -> list[Frame]:
    """Some models' templates refuse a user's message that follows anything but a reply.

    Where the hub has made either, a reply stands between. Joining them would spoil the cache,
    as would a change among the first frames, which were `sent` before.
    """
    start = next((n for n in reversed(range(sent)) if not _is_spacer(frames[n])), 0)
    given = [frame for frame in frames[start:] if not _is_spacer(frame)]
    spaced = frames[:start] + given[:1]
    for before, after in pairwise(given):
        is_own = not (before.events[-1] and after.events[0])
        is_unanswered = messages.role(before.messages[-1]) != "assistant"
        if is_own and is_unanswered and messages.role(after.messages[0]) == "user":
            spacer = {"role": "assistant", "content": layout.notice(reply)}
            spaced.append(note_frame(before.last, spacer))
        spaced.append(after)
    return spaced


def _is_spacer(frame: Frame) -> bool:
    return frame.first > frame.last and messages.role(frame.messages[0]) == "assistant"


def note_frame(position: int, message: Message, through: int | None = None) -> Frame:
    """A message of the hub's own, which follows the event at `position`."""
    return Frame(position + 1, position, [message], [[]], messages.weigh(message), through=through)


class Renderer:
    """Renders rounds. It reads the ledger once, and then does not touch the vault."""

    def __init__(
        self, session: Session, layout: Layout, events: list[Event], notes: Iterable[Note]
    ) -> None:
        self._layout = layout
        self._items: dict[int, dict[int, Item]] = defaultdict(dict)
        for item in session.ledger.of_events([event.number for event in events]):
            self._items[item.event][item.part] = item
        self._followers: dict[int, list[Statement]] = defaultdict(list)
        for statement in session.statements.following_others(self._items):
            self._followers[statement.event].append(statement)
        self._notes: dict[int, list[Note]] = defaultdict(list)
        for note in notes:
            self._notes[note.position].append(note)

    def items(self, round: Round) -> list[Item]:
        return [item for event in round for item in self._items[event.number].values()]

    def notes(self, round: Round, style: Style) -> list[Note]:
        return [n for event in round for n in self._notes[event.position] if style.keeps_note(n)]

    def frames(self, rounds: list[Round], styles: list[Style], owed: list[str]) -> list[Frame]:
        frames = []
        for n, (round, style) in enumerate(zip(rounds, styles, strict=True)):
            carried_on = n + 1 < len(rounds) and rounds[n + 1][0].role in ("user", "tool")
            frames.append(self.frame(round, style, owed, carried_on=carried_on))
            owed = frames[-1].owed
        return frames

    def frame(
        self, round: Round, style: Style, owed: Iterable[str] = (), *, carried_on: bool = False
    ) -> Frame:
        """`carried_on` says that the next round can carry the notes that this one cannot."""
        layout = self._layout
        lines = [Line(self._message(event, style), [event.number]) for event in round]
        last = max(n for n, event in enumerate(round) if not n or event.role not in _ASIDES)
        lines = layout.format.made_valid(lines[: last + 1], layout.notice) + lines[last + 1 :]
        notes = self._worded(self.notes(round, style), style.cap)
        owed = [*owed, *self._labels(round, style), *notes]
        n = carrier_in(layout.format, [line.message for line in lines])
        if owed and n is not None:
            noted = layout.format.with_note(lines[n].message, "\n".join(owed))
            lines[n], owed = Line(noted, lines[n].events), []
        elif notes and not carried_on and takes_a_note_after(layout.format, lines[-1].message):
            lines, owed = [*lines, Line({"role": "user", "content": "\n".join(owed)}, [])], []
        sent = [line.message for line in lines]
        answered = {call for event in round for call in messages.result_ids(event.body)}
        return Frame(
            first=round[0].position,
            last=round[-1].position,
            messages=sent,
            events=[line.events for line in lines],
            tokens=sum(map(messages.weigh, sent)),
            media=sum(map(messages.media_load, sent)),
            owed=owed,
            unanswered=not all(answered.issuperset(messages.call_ids(e.body)) for e in round),
            verbatim=sent == [without_fields(e.body, NOT_FOR_PROVIDERS) for e in round]
            and not any(event.is_altered for event in round),
        )

    def shown(self, item: Item, style: Style) -> Shown:
        if item.dismissed:
            return "stub"
        shown = style.shown.get(item.id, item.shown)
        too_long = style.cap is not None and item.tokens > style.cap + CUT_NOTE
        return "cut" if shown == "whole" and too_long else shown

    def _message(self, event: Event, style: Style) -> Message:
        layout = self._layout
        written = without_fields(as_written(event), NOT_FOR_PROVIDERS)
        message, format = _disarmed(written, layout.disarm), format_of(written)
        limit = layout.share(CUT_SHARE) if style.cap is None else min(style.cap, layout.room)
        for n, part in enumerate(messages.parts(written)):
            item = self._items[event.number].get(n)
            if item:
                shown = self.shown(item, style)
            else:
                shown = "whole" if style.cap is None or part.tokens <= limit + CUT_NOTE else "cut"
            if item and shown in ("stub", "out"):
                text = items.stub(layout, item)
            elif shown == "cut":
                text = items.cut(layout, part.text, item.id if item else event.id, limit)
            else:
                continue
            if style.cap is None:
                text += items.said_in(layout, part, text, self._followers[event.number])
            message = format.with_part(message, part, text)
        return dict(message) if style.thinking else format.without_thinking(message)

    def _labels(self, round: Round, style: Style) -> list[str]:
        whole = [item for item in self.items(round) if self.shown(item, style) == "whole"]
        return (
            [self._layout.wrap("ledger", "\n".join(map(items.described, whole)))] if whole else []
        )

    def _worded(self, notes: list[Note], cap: int | None) -> list[str]:
        return [self._layout.wrap(kind, text) for kind, text in merged(notes, cap).items()]


def merged(notes: list[Note], cap: int | None) -> dict[str, str]:
    """The text of each kind of note, within `cap` tokens."""
    texts: dict[str, list[str]] = defaultdict(list)
    for note in notes:
        texts[note.kind].append(note.text)
    joined = {kind: "\n".join(lines) for kind, lines in texts.items()}
    return {kind: text if cap is None else capped(text, cap) for kind, text in joined.items()}


def _disarmed(value: Any, disarm: Callable[[str], str]) -> Any:
    """No text of anyone else's may pass for a note. Signed thinking is never altered."""
    if isinstance(value, list):
        return [_disarmed(inner, disarm) for inner in value]
    if isinstance(value, dict) and value.get("type") not in THINKING_BLOCKS:
        signed = THINKING_FIELDS
        return {k: v if k in signed else _disarmed(v, disarm) for k, v in value.items()}
    return disarm(value) if isinstance(value, str) else value
