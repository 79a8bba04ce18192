"""The sentences of replies that reflection has tied to statements."""

from collections.abc import Iterator
from typing import NamedTuple

from hub.formats.messages import spoken
from hub.memory.statements.outcomes import closing_sentences
from vaults.expiry import PLACEHOLDER
from vaults.reflections import Mark
from vaults.sessions.events import Event
from vaults.vault import Vault


class Tie(NamedTuple):
    """A proposal that a statement accepted, or the words in which its task was done."""

    mark: Mark
    reply: Event
    text: str


def ties(vault: Vault, marks: list[Mark]) -> Iterator[Tie]:
    """Read from the replies as they are now, so that nothing outlasts an edit or an expiry."""
    if marks := [mark for mark in marks if mark.kind in ("accepts", "done")]:
        replies = vault.streams.numbered(mark.other for mark in marks)
        withheld = vault.streams.withheld(replies)
        for mark in marks:
            reply = replies.get(mark.other)
            if reply and reply.status != "abandoned" and mark.other not in withheld:
                said = closing_sentences(spoken(reply.body))[mark.sentence :]
                yield from (Tie(mark, reply, text) for text in said[:1] if text != PLACEHOLDER)
