"""What an id names within one vault, and its original text."""

from agent_sdk.models import Message
from hub.formats import format_of
from hub.formats.messages import parts, prose, readable, spoken
from vaults.directory.grants import Subject
from vaults.errors import Missing
from vaults.sessions.events import Event
from vaults.vault import Vault

_INGEST_FIELDS = ("id", "time", "metadata")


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
    return pieces[min(subject.part, len(pieces) - 1)].original  # An expired event has one.


def as_written(event: Event) -> Message:
    """An event's message. A reply has its tags again, even if its host sent it back without."""
    message = event.body
    if event.imported:
        message = {key: value for key, value in message.items() if key not in _INGEST_FIELDS}
    text = prose(message)
    if event.raw is None or event.raw.strip() == text.strip() or spoken(message) != text:
        return message
    return format_of(message).with_prose(message, event.raw)
