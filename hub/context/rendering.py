"""Turns rounds of events into frames."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from agent_sdk.models import Message
from hub.context import cache_markers, items, messages, tokens
from hub.context.formats import Line, extended, made_valid
from hub.context.state import Frame
from hub.context.turn import Turn, as_written
from vaults.ledger import Item, Shown
from vaults.streams import Event
from vaults.windows import Note

Round = list[Event]
"""A message and, if it calls tools, their results. It stays or goes as one."""

CUT_SHARE = 0.25
CARRIERS = ("user", "tool")
NOT_FOR_PROVIDERS = (*messages.HUB_FIELDS, cache_markers.FIELD)
_CUT_NOTE = 40  # Tokens that saying so costs, below which cutting saves nothing.


@dataclass(frozen=True)
class Style:
    shown: Mapping[str, Shown] = field(default_factory=dict)
    """Overrides, by item id, of how the ledger says that an item is shown."""
    cap: int | None = None
    """The most tokens that any one part or note may take."""
    keeps_note: Callable[[Note], bool] = lambda note: True
    thinking: bool = False


def rounds_of(events: Iterable[Event]) -> list[Round]:
    rounds: list[Round] = []
    waiting: list[str] = []
    for event in events:
        if waiting and (results := messages.result_ids(event.body)):
            rounds[-1].append(event)
            for call in results:
                if call in waiting:
                    waiting.remove(call)
        elif event.role == "function" and rounds:
            rounds[-1].append(event)
        else:
            rounds.append([event])
            waiting = messages.call_ids(event.body)
    return rounds


def note_frame(position: int, message: Message, through: int | None = None) -> Frame:
    """A message of the hub's own, which follows the event at `position`."""
    return Frame(position + 1, position, [message], [[]], messages.weigh(message), through=through)


class Renderer:
    """Reads the ledger and the notes once, and then renders without touching the vault."""

    def __init__(self, turn: Turn, events: list[Event], notes: Iterable[Note]) -> None:
        self._turn = turn
        self._items: dict[int, dict[int, Item]] = defaultdict(dict)
        for item in turn.session.ledger.of_events([event.number for event in events]):
            self._items[item.event][item.part] = item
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
            carried_on = n + 1 < len(rounds) and rounds[n + 1][0].role in CARRIERS
            frames.append(self.frame(round, style, owed, carried_on=carried_on))
            owed = frames[-1].owed
        return frames

    def frame(
        self, round: Round, style: Style, owed: Iterable[str] = (), *, carried_on: bool = False
    ) -> Frame:
        """`carried_on` says that the next round can carry the notes that this one cannot."""
        turn = self._turn
        lines = [Line(self._message(event, style), [event.number]) for event in round]
        lines = made_valid(turn.state.format or "openai", lines, turn.wrap)
        notes = self._worded(self.notes(round, style), style.cap)
        owed = [*owed, *self._labels(round, style), *notes]
        last = lines[-1]
        if owed and last.message["role"] in CARRIERS:
            lines[-1], owed = Line(extended(last.message, "\n".join(owed)), last.events), []
        elif notes and not carried_on:
            lines, owed = [*lines, Line({"role": "user", "content": "\n".join(owed)}, [])], []
        sent = [line.message for line in lines]
        answered = {call for event in round for call in messages.result_ids(event.body)}
        return Frame(
            first=round[0].position,
            last=round[-1].position,
            messages=sent,
            events=[line.events for line in lines],
            tokens=sum(map(messages.weigh, sent)),
            owed=owed,
            unanswered=not answered.issuperset(messages.call_ids(round[0].body)),
            verbatim=sent == [messages.without_fields(e.body, NOT_FOR_PROVIDERS) for e in round],
        )

    def shown(self, item: Item, style: Style) -> Shown:
        if item.dismissed:
            return "stub"
        shown = style.shown.get(item.id, item.shown)
        too_long = style.cap is not None and item.tokens > style.cap + _CUT_NOTE
        return "cut" if shown == "whole" and too_long else shown

    def _message(self, event: Event, style: Style) -> Message:
        turn = self._turn
        written = messages.without_fields(as_written(event), NOT_FOR_PROVIDERS)
        message = _disarmed(written, turn.disarm)
        limit = turn.share(CUT_SHARE) if style.cap is None else min(style.cap, turn.room)
        for n, part in enumerate(messages.parts(written)):
            item = self._items[event.number].get(n)
            if item:
                shown = self.shown(item, style)
            else:
                shown = "whole" if style.cap is None or part.tokens <= limit + _CUT_NOTE else "cut"
            if item and shown in ("stub", "out"):
                message = messages.with_part(message, part, items.stub(turn, item))
            elif shown == "cut":
                text = items.cut(turn, part.text, item.id if item else event.id, limit)
                message = messages.with_part(message, part, text)
        return dict(message) if style.thinking else messages.without_thinking(message)

    def _labels(self, round: Round, style: Style) -> list[str]:
        whole = [item for item in self.items(round) if self.shown(item, style) == "whole"]
        return [self._turn.wrap("ledger", "\n".join(map(items.described, whole)))] if whole else []

    def _worded(self, notes: list[Note], cap: int | None) -> list[str]:
        return [self._turn.wrap(kind, text) for kind, text in merged(notes, cap).items()]


def merged(notes: list[Note], cap: int | None) -> dict[str, str]:
    """The text of each kind of note, within `cap` tokens."""
    texts: dict[str, list[str]] = defaultdict(list)
    for note in notes:
        texts[note.kind].append(note.text)
    joined = {kind: "\n".join(lines) for kind, lines in texts.items()}
    return {kind: text if cap is None else capped(text, cap) for kind, text in joined.items()}


def capped(text: str, limit: int, advice: str = "context_expand reads any id in pages.") -> str:
    if tokens.count(text) <= limit + _CUT_NOTE:
        return text
    head = tokens.head(text, limit * 2 // 3)
    tail = tokens.tail(text[len(head) :], limit // 3)
    return f"{head}\n[{len(text) - len(head) - len(tail)} characters do not fit. {advice}]\n{tail}"


def _disarmed(value: Any, disarm: Callable[[str], str]) -> Any:
    """No text of anyone else's may pass for a note. Signed thinking is never altered."""
    if isinstance(value, list):
        return [_disarmed(inner, disarm) for inner in value]
    if isinstance(value, dict) and value.get("type") not in messages.THINKING_BLOCKS:
        signed = messages.THINKING_FIELDS
        return {k: v if k in signed else _disarmed(v, disarm) for k, v in value.items()}
    return disarm(value) if isinstance(value, str) else value
