"""Speech is embedded sentence by sentence, since one vector for a passage blurs what it says.

The user's sentences are statements already. The model's are stored here.
"""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from hub.formats.messages import acts, spoken
from hub.text.sentences import sentences
from vaults.index.vectors import Array, unit
from vaults.vault import Vault

_BATCH = 256
_PER_PASSAGE = 16
_READ = 8000  # Characters of a message. The rest of a longer one is found by its passages.


def are_most_of(parts: Sequence[str], text: str) -> bool:
    """If a text's sentences are not, it has code or logs, which only the whole can stand for."""
    return sum(map(len, parts)) >= 0.8 * len(text)


def parts_of(passage: str) -> list[str]:
    """The texts from whose vectors that of a spoken passage is made."""
    found = list(islice(sentences(passage), _PER_PASSAGE))
    return found if are_most_of(found, passage) else [passage]


def blended(texts: Sequence[str], vectors: Array) -> Array:
    """The vector of a whole text, from those of its parts. So nothing is embedded twice."""
    return unit(np.array(list(map(len, texts)), np.float32) @ vectors)


def split_a_batch(vault: Vault) -> bool:
    """Old passages and new ones alike. Says whether there may be more."""
    if not vault.passages.unsplit(1):
        return False
    with vault.db.transaction(durable=False):
        if passages := vault.passages.unsplit(_BATCH):
            replies = {event for _, event, origin, _ in passages if origin == "assistant"}
            said = {
                event.number: spoken(event.body)[:_READ]
                for event in vault.streams.numbered(replies).values()
                if not acts(event.body)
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
