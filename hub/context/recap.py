"""The one note that stands for all that left the window.

It is written afresh from the vault at every rewrite, so a summary is never summarised.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from agent_sdk.models import Message
from hub.context import items, rebirth, tokens
from hub.context.index import Index
from hub.context.messages import Part, parts, prose, text_block, without_fields
from hub.context.rendering import NOT_FOR_PROVIDERS, capped
from hub.context.rules import standing
from hub.context.turn import Turn, as_written
from hub.memos.extraction import Entry
from hub.memos.sessions import still_standing
from vaults.ledger import Item
from vaults.rules import Rule
from vaults.streams import Event

_REQUEST_SHARE = 0.1
_ASSIGNMENT_SHARE = 0.25
_NOTES_SHARE = 0.08
_MEMO_SHARE = 0.03
_INTRODUCTION = "Earlier messages left this window. recall and context_expand bring any of it back."


@dataclass(frozen=True)
class Scope:
    through: int
    opening: str
    later: str
    """What the window shows before the recap and after it, which the recap need not repeat."""
    kept: Collection[str]
    with_index: bool
    room: int


class Recap:
    def __init__(self, turn: Turn, head: int) -> None:
        self._turn = turn
        self._head = head

    def message(self, scope: Scope) -> Message | None:
        turn, room = self._turn, scope.room
        kept = [
            item for item in self.kept if item.id in scope.kept and item.position <= scope.through
        ]
        kept_parts = [(item, self._part(item)) for item in kept if item.position != self._opening]
        sections = [
            _INTRODUCTION if scope.through else "",
            capped(turn.ties.assignment(), int(room * _ASSIGNMENT_SHARE)),
            turn.ties.children_out(with_tasks=scope.with_index),
            standing.section(self._rules_after_the_opening(scope), scope.later, room),
            rebirth.pinned_crystals(turn.vault, room),
            rebirth.scratchpad(turn.vault, room),
            self._agents_notes(scope),
            *(f"Kept, {items.described(item)}:\n{part.text}" for item, part in kept_parts),
            self._settled(scope) if scope.with_index else "",
            *(self._index_sections(scope) if scope.with_index else []),
            self._request(scope),
        ]
        if not any(sections):
            return None
        text = turn.wrap("recap", "\n\n".join(filter(None, sections)))
        attached = [part.value for _, part in kept_parts if part.is_opaque]
        return {"role": "user", "content": [text_block(text), *attached] if attached else text}

    @cached_property
    def kept(self) -> list[Item]:
        return self._turn.session.ledger.decided("keep")

    def _rules_after_the_opening(self, scope: Scope) -> list[Rule]:
        """A rule of the opening task that the user has gone back to is listed again, to win."""
        return [r for r in self._rules if r.position != self._opening or not r.is_in(scope.opening)]

    def _index_sections(self, scope: Scope) -> list[str]:
        crystals = rebirth.crystal_index(self._turn.vault, scope.room // 2)
        shown = scope.opening + scope.later
        possible = standing.doubtful_section(self._rules, shown, scope.room)
        return [
            possible,
            crystals,
            *self._index.sections(scope.through, shown),
        ]

    def _settled(self, scope: Scope) -> str:
        shown = scope.opening + scope.later
        lines = (
            f"{entry.kind}, {event.id}: {entry.text}"
            for entry, event in reversed(self._memo)
            if event.position <= scope.through and entry.text not in shown
        )
        fitting = tokens.fitting(lines, int(scope.room * _MEMO_SHARE))
        return "\n".join(["Said in what left:", *reversed(fitting)]) if fitting else ""

    @cached_property
    def _memo(self) -> list[tuple[Entry, Event]]:
        return still_standing(self._turn.session)

    def _agents_notes(self, scope: Scope) -> str:
        """What the agent wrote when it compacted or curated."""
        summaries = self._turn.session.ledger.decided("summary")
        limit = int(scope.room * _NOTES_SHARE)
        notes = [
            f"{item.id}: {item.remark}" for item in summaries if item.position <= scope.through
        ]
        newest_first = reversed([*notes, *self._turn.state.compact_notes])
        lines = tokens.fitting((capped(note, limit, "") for note in newest_first), 2 * limit + 60)
        return "\n".join(["Your own notes on what left:", *reversed(lines)]) if lines else ""

    def _request(self, scope: Scope) -> str:
        """A long tool loop can outlast the request that it serves."""
        event = self._turn.session.stream.last_from("user")
        if not event or event.position > scope.through or event.position == self._opening:
            return ""
        if any(item.dismissed for item in self._turn.session.ledger.of_events([event.number])):
            return ""
        advice = f"context_expand {event.id} has all."
        text = capped(prose(event.body), int(scope.room * _REQUEST_SHARE), advice)
        return f"The user's latest request:\n{text}"

    def _part(self, item: Item) -> Part:
        event = self._turn.vault.streams.numbered([item.event])[item.event]
        return parts(without_fields(as_written(event), NOT_FOR_PROVIDERS))[item.part]

    @cached_property
    def _opening(self) -> int:
        opening = self._turn.session.stream.first_from("user")
        return opening.position if opening else 0

    @cached_property
    def _rules(self) -> list[Rule]:
        return standing.rules(self._turn, standing.POSSIBLE)

    @cached_property
    def _index(self) -> Index:
        return Index(self._turn, self._head)
