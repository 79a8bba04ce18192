"""The one note that stands for all that left the window.

It is written afresh from the vault at every rewrite, so a summary is never summarised.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from agent_sdk.models import Message
from hub.formats.content import Part, text_block, without_fields
from hub.formats.messages import parts, prose
from hub.memory import overview
from hub.memory.delegation_notes import DelegationNotes
from hub.memory.memos.extraction import Entry
from hub.memory.memos.sessions import still_standing
from hub.memory.rules import standing
from hub.memory.subjects import as_written
from hub.text import tokens
from hub.text.tokens import capped
from hub.window import items
from hub.window.layout import Layout
from hub.window.recap_index import RecapIndex
from hub.window.rendering import NOT_FOR_PROVIDERS
from vaults.provenance import Sourced
from vaults.rules import Rule
from vaults.sessions.ledger import Item
from vaults.sessions.streams import Event
from vaults.vault import Session, Vault

_REQUEST_SHARE = 0.1
_ASSIGNMENT_SHARE = 0.25
_NOTES_SHARE = 0.08
_MEMO_SHARE = 0.03
_INTRODUCTION = "Earlier messages left this window. recall and context_expand bring any of it back."


@dataclass(frozen=True)
class Scope:
    """What one version of the recap has to stand for, and in how much room."""

    through: int
    opening: str
    later: str
    """What the window shows before the recap and after it, which the recap need not repeat."""
    kept: Collection[str]
    with_index: bool
    room: int


@dataclass(frozen=True)
class Recap:
    """Writes the recap for each plan that a rewrite tries, and reads the vault only once."""

    _vault: Vault
    _session: Session
    _layout: Layout
    _delegation: DelegationNotes
    _compact_notes: list[str]
    _head: int

    def message(self, scope: Scope) -> tuple[Message | None, frozenset[str]]:
        """With its sources."""
        room = scope.room
        kept = [
            item for item in self.kept if item.id in scope.kept and item.position <= scope.through
        ]
        kept_parts = [(item, self._part(item)) for item in kept if item.position != self._opening]
        assignment = self._delegation.assignment()
        sections: list[Sourced | str] = [
            _INTRODUCTION if scope.through else "",
            assignment.changed(lambda text: capped(text, int(room * _ASSIGNMENT_SHARE))),
            self._delegation.children_out(with_tasks=scope.with_index),
            standing.section(self._rules_after_the_opening(scope), scope.later, room),
            overview.pinned_crystals(self._vault, room),
            overview.scratchpad(self._vault, room),
            self._agents_notes(scope),
            *(f"Kept, {items.described(item)}:\n{part.text}" for item, part in kept_parts),
            self._settled(scope) if scope.with_index else "",
            *(self._index_sections(scope) if scope.with_index else []),
            self._request(scope),
        ]
        if not (recap := Sourced.join(sections)).text:
            return None, recap.sources
        text = self._layout.wrap("recap", recap.text)
        attached = [part.value for _, part in kept_parts if part.is_opaque]
        content = [text_block(text), *attached] if attached else text
        return {"role": "user", "content": content}, recap.sources

    @cached_property
    def kept(self) -> list[Item]:
        return self._session.ledger.decided("keep")

    def _rules_after_the_opening(self, scope: Scope) -> list[Rule]:
        """A rule of the opening task that the user has gone back to is listed again, to win."""
        return [r for r in self._rules if r.position != self._opening or not r.is_in(scope.opening)]

    def _index_sections(self, scope: Scope) -> list[Sourced | str]:
        crystals = overview.crystal_index(self._vault, scope.room // 2)
        shown = scope.opening + scope.later
        possible = standing.doubtful_section(self._rules, shown, scope.room)
        return [possible, crystals, *self._index.sections(scope.through, shown)]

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
        return still_standing(self._session)

    def _agents_notes(self, scope: Scope) -> str:
        """What the agent wrote when it compacted or curated."""
        summaries = self._session.ledger.decided("summary")
        limit = int(scope.room * _NOTES_SHARE)
        notes = [
            f"{item.id}: {item.remark}" for item in summaries if item.position <= scope.through
        ]
        newest_first = reversed([*notes, *self._compact_notes])
        lines = tokens.fitting((capped(note, limit, "") for note in newest_first), 2 * limit + 60)
        return "\n".join(["Your own notes on what left:", *reversed(lines)]) if lines else ""

    def _request(self, scope: Scope) -> str:
        """A long tool loop can outlast the request that it serves."""
        event = self._session.stream.last_from("user")
        if not event or event.position > scope.through or event.position == self._opening:
            return ""
        if any(item.dismissed for item in self._session.ledger.of_events([event.number])):
            return ""
        advice = f"context_expand {event.id} has all."
        text = capped(prose(event.body), int(scope.room * _REQUEST_SHARE), advice)
        return f"The user's latest request:\n{text}"

    def _part(self, item: Item) -> Part:
        event = self._vault.streams.numbered([item.event])[item.event]
        return parts(without_fields(as_written(event), NOT_FOR_PROVIDERS))[item.part]

    @cached_property
    def _opening(self) -> int:
        opening = self._session.stream.first_from("user")
        return opening.position if opening else 0

    @cached_property
    def _rules(self) -> list[Rule]:
        return standing.rules(self._session, standing.POSSIBLE)

    @cached_property
    def _index(self) -> RecapIndex:
        return RecapIndex(self._vault.keywords, self._session, self._head, self._layout.room)
