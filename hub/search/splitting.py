"""Gives the sentences of a conversation vectors of their own, since a passage's blurs them."""

from itertools import islice

from hub.formats.messages import acts, spoken
from hub.text.sentences import sentences
from vaults.vault import Vault

_BATCH = 256
_PER_PASSAGE = 16
_READ = 8000  # Characters of a message. The rest of a longer one is found by its passages.


def split_a_batch(vault: Vault) -> bool:
    """Old passages and new ones alike. Says whether there may be more."""
    if not vault.passages.unsplit(1):
        return False
    with vault.db.transaction(durable=False):
        if passages := vault.passages.unsplit(_BATCH):
            talk = {event for _, event, origin, _ in passages if origin in ("user", "assistant")}
            said = {
                event.number: spoken(event.body)[:_READ]
                for event in vault.streams.numbered(talk).values()
                if event.origin == "user" or not acts(event.body)
            }
            vault.passages.add_sentences(
                {id: _spoken_in(text, said.get(event, "")) for id, event, _, text in passages}
            )
    return len(passages) == _BATCH


def _spoken_in(passage: str, said: str) -> list[str]:
    """A passage may have a tool's arguments too."""
    if not said:
        return []
    found = (text for text in sentences(passage) if text.rpartition("\n")[2] in said)
    return list(islice(found, _PER_PASSAGE))
