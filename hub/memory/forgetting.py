"""Ties a crystal to its turn, so that whichever is taken back, the other is not shown unasked."""

import re

from hub.formats.messages import spoken
from hub.memory import origins
from hub.memory.statements.subjects import subject_of
from vaults.crystals import Crystal
from vaults.index.filters import Filter
from vaults.index.terms import content_terms, terms
from vaults.sessions.events import Event
from vaults.sessions.stream import Stream
from vaults.vault import Vault

_SAYS_THE_SAME = 0.75  # The share of a crystal's terms.
_READ, _ALIKE = 400, 64
_FORGET = re.compile(r"\b(?:forget|erase|delete|remove|забуд\w+|удали\w*|сотри\w*)\b", re.I)
_ITS_SUBJECT = frozenset(terms("user пользователь"))  # A crystal says "the user" for their "I".


def cite_the_turn(vault: Vault, crystal: Crystal, stream: Stream) -> None:
    if request := stream.last_from("user"):
        vault.crystals.cite(crystal, [request.number])


def mark_edited(vault: Vault, cited: list[int], new: list[Event]) -> None:
    """`cited` have just left their branch, which goes on with `new`. Not every fork is an edit.

    A host may only have changed what it wraps around a message, or have begun another
    conversation under the session's old name.
    """
    typed = [origins.typed_text(event.body) for event in new if event.origin == "user"]
    is_restart = bool(new) and new[0].position == 1
    for event in vault.streams.numbered(cited).values():
        old = origins.typed_text(event.body)
        own, first = subject_of(old), subject_of(typed[0] if typed else "")
        is_reworded = event.position == 1 and len(own & first) >= len(own) / 4 > 0
        is_answered = any(e.raw and e.position == event.position + 1 for e in new)
        if (is_reworded or not is_restart) and old not in typed and not is_answered:
            vault.crystals.mark_edited(event.number)


def mark_regenerated(vault: Vault, stream: Stream, reply: str, last_window: float) -> None:
    """A host that had a reply, and asked for a window without it, has had it written again."""
    earlier = (one for one in stream.awaited() if one.raw and one.time < last_window)
    replaced = [one.raw or "" for one in earlier if spoken(one.body).strip()]
    if replaced and (request := stream.last_from("user")):
        for crystal in vault.crystals.citing([request.number]):
            if any(crystal.text in raw for raw in replaced) and crystal.text not in reply:
                vault.crystals.mark_regenerated(crystal, request.number)


def mute_sources(vault: Vault, crystal: Crystal, by: int = 1) -> None:
    """The turns in which it was written, and those that say the same. A search still finds them."""
    for version in vault.crystals.versions(crystal.id):
        cited = vault.streams.numbered(vault.crystals.sources(version)).values()
        for event in (*(e for e in cited if e.origin == "user"), *_saying(vault, version)):
            vault.streams.mute(event, by)


def confine_rules(vault: Vault, crystal: Crystal, request: Event | None, actor: str) -> None:
    """A rule that says the same opens no later session, unless the model was only tidying up."""
    asked = origins.typed_text(request.body) if request else ""
    for rule in vault.rules.lasting():
        is_meant = not request or _FORGET.search(asked) or subject_of(asked) & subject_of(rule.text)
        if is_meant and not rule.pinned_by and _says(rule.text, crystal):
            vault.rules.set_lifetime(rule.number, "task")
            vault.audit.record(actor, "confine rule", rule.id, f"with {crystal.id}")


def remember_again(vault: Vault, crystal: Crystal) -> None:
    """Takes back what its deletion did to its turns and to rules."""
    mute_sources(vault, crystal, by=-1)
    for id in vault.audit.subjects("confine rule", f"with {crystal.id}"):
        vault.rules.set_lifetime(int(id.removeprefix("rule-")), "lasting")


def _saying(vault: Vault, crystal: Crystal) -> list[Event]:
    """What the user said after it may be news, such as "I no longer live in Berlin"."""
    filter = vault.passages.narrowed(Filter("event"), vault.scope)
    ids = vault.keywords.matching("event", content_terms(crystal.text[:_READ]), filter, _ALIKE)
    alike = (one for one in vault.pieces.passages(ids, filter) if _says(one.text, crystal))
    return [
        event
        for event in vault.streams.numbered(passage.source for passage in alike).values()
        if event.origin == "assistant"
        or (
            event.origin == "user"
            and (event.time <= crystal.updated or _FORGET.search(origins.typed_text(event.body)))
        )
    ]


def _says(text: str, crystal: Crystal) -> bool:
    wanted = set(content_terms(crystal.text[:_READ])) - _ITS_SUBJECT
    return len(wanted) > 1 and len(wanted.intersection(terms(text))) >= _SAYS_THE_SAME * len(wanted)
