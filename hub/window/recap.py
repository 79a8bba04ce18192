"""The one note that stands for all that left the window.

It is written afresh from the vault at every rewrite, so a summary is never summarised.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from agent_sdk.models import Message
from hub.formats.content import Part, without_fields
from hub.formats.messages import parts, prose
from hub.memory.subjects import as_written
from hub.notes import overview, rules
from hub.notes.digest import Digest
from hub.notes.team_notes import TeamNotes
from hub.text import tokens
from hub.text.tokens import capped
from hub.window import items
from hub.window.layout import Layout
from hub.window.recap_index import RecapIndex
from hub.window.rendering import NOT_FOR_PROVIDERS
from vaults.provenance import Sourced
from vaults.rules import Rule
from vaults.sessions.events import Event
from vaults.sessions.ledger import Item
from vaults.vault import Session, Vault

_REQUEST_SHARE = 0.1
_ASSIGNMENT_SHARE = 0.25
_NOTES_SHARE = 0.08
_CHANGES_SHARE = 0.1
_MIN_SAID_SHARE, _SAID_SHARE, _RULES_AND_SAID_SHARE = 0.03, 0.15, 0.28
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
    _team: TeamNotes
    _compact_notes: list[str]
    _head: int

    def message(self, scope: Scope) -> tuple[Message | None, frozenset[str]]:
        """Gives the recap's message, and the ids of all that it quotes."""
        room = scope.room
        kept = [
            item for item in self.kept if item.id in scope.kept and item.position <= scope.through
        ]
        kept_parts = [(item, self._part(item)) for item in kept if item.position != self._opening]
        tasks = self._team.in_hand(self._session, scope.later, int(room * _ASSIGNMENT_SHARE))
        listed, chosen = self._rules.section(room, scope.through, scope.opening)
        sections: list[Sourced | str] = [
            _INTRODUCTION if scope.through else "",
            tasks,
            self._team.sent(with_tasks=scope.with_index),
            listed,
            self._said(scope, listed, chosen),
            overview.pinned_crystals(self._vault, room),
            overview.scratchpad(self._vault, room),
            self._agents_notes(scope),
            *(f"Kept, {items.described(item)}:\n{part.text}" for item, part in kept_parts),
            *(self._index_sections(scope) if scope.with_index else []),
            self._request(scope),
        ]
        if not (recap := Sourced.join(sections)).text:
            return None, recap.sources
        text = self._layout.wrap("recap", recap.text)
        attached = [part.value for _, part in kept_parts if part.is_opaque]
        message = self._layout.format.with_note({"role": "user", "content": attached or ""}, text)
        return message, recap.sources

    @cached_property
    def kept(self) -> list[Item]:
        return self._session.ledger.decided("keep")

    def _said(self, scope: Scope, listed: Sourced, chosen: list[Rule]) -> Sourced:
        spare = int(scope.room * _RULES_AND_SAID_SHARE) - tokens.count(listed.text)
        limit = max(min(int(scope.room * _SAID_SHARE), spare), int(scope.room * _MIN_SAID_SHARE))
        stream = self._session.stream
        shown = [event.number for event in (stream.first_from("user"), self._latest) if event]
        as_rules, overrun = {rule.statement for rule in chosen}, int(scope.room * _CHANGES_SHARE)
        return self._digest.section(scope.through, limit, as_rules, shown, overrun)

    def _index_sections(self, scope: Scope) -> list[Sourced | str]:
        crystals = overview.crystal_index(self._vault, scope.room // 2)
        return [crystals, *self._index.sections(scope.through, scope.opening + scope.later)]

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
        event = self._latest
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
    def _latest(self) -> Event | None:
        return self._session.stream.last_from("user")

    @cached_property
    def _rules(self) -> rules.RuleList:
        return rules.in_force(self._vault, self._session)

    @cached_property
    def _digest(self) -> Digest:
        return Digest(self._vault, self._session)

    @cached_property
    def _index(self) -> RecapIndex:
        return RecapIndex(self._vault.keywords, self._session, self._head, self._layout.room)
