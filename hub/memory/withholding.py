"""Takes the words on a subject out of a vault's memory, and puts them back or erases them."""

import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from hub.formats.messages import prose, readable
from hub.memory.statements.subjects import subject_of
from hub.text.sentences import split
from vaults import erasure
from vaults.errors import Missing
from vaults.index.terms import terms
from vaults.sessions.events import Event
from vaults.sessions.stream import Stream
from vaults.text import digest
from vaults.vault import Vault
from vaults.withholdings import PLACEHOLDER, Part, Withholding

QUOTES = "withheld-"
"""Starts the source of a note that says what was withheld. It lasts only for that turn."""


def withhold(vault: Vault, one: Withholding, parts: Collection[Part], actor: str) -> None:
    """Withholds the parts, within a transaction. All that has quoted them is made anew."""
    vault.withholdings.add_parts(one, parts)
    for part in parts:
        if part.kind == "crystal" and vault.crystals.numbered([part.source]):
            vault.crystals.delete(part.id, one.id, actor)
        elif part.kind == "rule" and (pin := vault.rules.numbered(part.source)):
            vault.rules.unpin(pin)
    if lines := {part.text for part in parts if part.kind == "scratchpad"}:
        kept = (line for line in vault.scratchpad.read().splitlines() if line not in lines)
        vault.scratchpad.write("\n".join(kept), actor, keeps_old=False)
    _rewrite(vault, {part.source for part in parts if part.kind == "event"})
    drop_copies(vault, ids := ids_of(vault, one, parts))
    _leave_for_retraction(vault, ids)


def restore(vault: Vault, one: Withholding, actor: str) -> None:
    parts = vault.withholdings.parts(one)
    _leave_for_retraction(vault, ids_of(vault, one, parts))
    vault.withholdings.remove(one)
    _rewrite(vault, {part.source for part in parts if part.kind == "event"})
    for part in parts:
        if part.kind == "crystal" and not vault.crystals.numbered([part.source]):
            vault.crystals.restore(part.id, actor)
        elif part.kind == "rule" and not vault.rules.numbered(part.source):
            vault.rules.restore(part.id)
        elif part.kind == "scratchpad":
            vault.scratchpad.append(part.text, actor)


def erase(vault: Vault, one: Withholding) -> None:
    """Erases what was withheld for good. The rest of each message stays."""
    store, parts = vault.withholdings, vault.withholdings.parts(one)
    for number in (*store.rules(one), *(part.source for part in parts if part.kind == "rule")):
        erasure.erase_rule(vault, number)
    erasure.forget_remarks(vault, ids_of(vault, one, parts) | {"scratchpad"})
    vault.statements.remove(store.statements(one))
    store.remove(one)
    for event in {part.source for part in parts if part.kind == "event"}:
        store.rewrite(
            event, erased=[p.text for p in parts if (p.kind, p.source) == ("event", event)]
        )
    for part in (part for part in parts if part.kind == "crystal"):
        with suppress(Missing):
            erasure.erase_crystal(vault, part.id)


def ids_of(vault: Vault, one: Withholding, parts: Iterable[Part]) -> set[str]:
    """Every id by which something withheld may be the source of a copy."""
    parts = list(parts)
    events = vault.streams.numbered(part.source for part in parts if part.kind == "event")
    return {
        *(part.id for part in parts),
        *(event.episode for event in events.values()),
        *(item.id for item in vault.items.of_events([*events])),
        *(f"rule-{number}" for number in vault.withholdings.rules(one)),
    }


def drop_copies(vault: Vault, sources: Collection[str]) -> None:
    """Drops the copies that the hub can make again: notes, stored replies and windows."""
    for kind, copy in sorted(vault.provenance.copies_of(sources.__contains__)):
        if kind in ("note", "receipt", "window"):
            erasure.erase_copy(vault, kind, copy)


def drop_quotes(vault: Vault, stream: Stream) -> None:
    """The turn is over in which the model was told what had been withheld."""
    if vault.provenance.notes_quoting(stream.id, QUOTES):
        drop_copies(vault, {one.id for one in vault.withholdings.all()})


def keep_out(vault: Vault, stream: Stream, events: Iterable[Event], *, is_fresh: bool) -> None:
    """Withholds, of events that have just been stored, pleas and what replies say to them.

    Those that are `is_fresh` have their host's words again, even if some were withheld before.
    """
    if not (known := vault.withholdings.all()):
        return
    for event in events:
        if event.is_altered and is_fresh:
            _rewrite(vault, [event.number], is_fresh=True)
        request = event if event.origin == "user" else stream.last_from("user", event.position)
        for one in known if request else ():
            pleas = [text for text in pieces_of(event) if digest(text) == one.plea]
            if pleas and one.turn is None:
                vault.withholdings.set_turn(one, event.number)
                withhold(vault, one, [Part("event", event.number, text) for text in pleas], "hub")
            elif request and request is not event and request.number == one.turn:
                said = (
                    part.text for part in vault.withholdings.parts(one) if part.source != one.turn
                )
                wanted = subject_of(one.subject).union(*map(subject_of, said))
                if parts := list(mentioning(event, wanted)):
                    withhold(vault, one, parts, "hub")


def mentioning(event: Event, wanted: Collection[str], *, needs_all: bool = False) -> Iterator[Part]:
    """The sentences and lines of an event that have any of those terms."""
    for text in pieces_of(event):
        own = set(terms(text))
        if own.issuperset(wanted) if needs_all else not own.isdisjoint(wanted):
            yield Part("event", event.number, text)


def pieces_of(event: Event) -> list[str]:
    """All its sentences and lines, with those of the tags that a reply had."""
    lines = "\n".join([readable(event.body), event.raw or prose(event.body)]).splitlines()
    pieces = (piece for line in lines for some in line.split(PLACEHOLDER) for piece in split(some))
    return [piece for piece in dict.fromkeys(pieces) if terms(piece)]


def _leave_for_retraction(vault: Vault, ids: Iterable[str]) -> None:
    """Other vaults cannot be written in this transaction, so `Retraction` does that after it."""
    vault.provenance.record("elsewhere", secrets.token_hex(8), ids)


def _rewrite(vault: Vault, numbers: Iterable[int], *, is_fresh: bool = False) -> None:
    for number in (numbers := list(numbers)):
        vault.withholdings.rewrite(number, is_fresh=is_fresh)
    for event in vault.streams.numbered(numbers).values():
        vault.passages.replace_event(event.number, readable(event.body))
        vault.items.clear_labels(event.number)
        if event.status == "live" and not is_fresh:
            erasure.render_afresh(vault, event.stream)
    if numbers:
        vault.tree.mark_stale()  # Its labels may be words of what is withheld.
