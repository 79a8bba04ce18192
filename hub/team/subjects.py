"""What an id names within one vault, and its original text."""

from hub.context import items
from hub.context.messages import parts, readable
from hub.context.turn import as_written
from hub.team.grants import Subject
from vaults.errors import Missing
from vaults.vault import Vault


def subject_of(vault: Vault, session: str, id: str) -> Subject:
    """An episode is fixed to the events that it has now, so a grant of it does not grow."""
    if item := vault.session(session, create=False).ledger.find_anywhere(id):
        return Subject(item.id, (item.event,), item.part)
    if id.lower().startswith("crys-"):
        return Subject(vault.crystals.get(id).id)
    events = vault.streams.named(id)
    kept = [event for event in events if event.status != "abandoned"] or events
    return Subject(id, tuple(event.number for event in kept))


def original(vault: Vault, subject: Subject) -> str:
    if not subject.events:
        return vault.crystals.get(subject.id).text
    found = vault.streams.numbered(subject.events)
    if not (events := [found[number] for number in subject.events if number in found]):
        raise Missing(f"{subject.id} was erased, or its document has changed.")
    if subject.part is None:
        return "\n\n".join(
            f"{event.name or event.origin}: {readable(event.body)}" for event in events
        )
    pieces = parts(as_written(events[0]))
    return items.original(pieces[min(subject.part, len(pieces) - 1)])  # An expired event has one.
