"""What a request asks of the hub itself: to forget something, or to keep it to itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from hub.memory.statements.reading import confide
from hub.memory.withholding import drop_quotes
from hub.notes.reminders import Found
from vaults.provenance import Sourced
from vaults.vault import Session, Vault


@contextmanager
def heeding(vault: Vault, session: Session, found: Found | None) -> Iterator[Sourced]:
    """Stands around the making of the request's window. Gives the note on what was withheld."""
    if found and not found.request.is_error:
        drop_quotes(vault, session.stream)
    if found and found.confidence and found.request.events:
        last = vault.streams.numbered(found.request.events)[max(found.request.events)]
        confide(session.stream, last.position, found.confidence)
    if not (found and found.plea):
        yield Sourced()
        return
    withholding, note = found.plea.grant(vault)
    yield note
    found.plea.close(vault, withholding)
