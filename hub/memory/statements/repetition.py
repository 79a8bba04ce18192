"""Knows a host's template by its form: text that comes again and again, but for a few slots.

People repeat themselves too, but briefly, or when they try one prompt several times over. So a
template is long, and has come three times in one session, or on three different days.
"""

import re
from collections import defaultdict
from datetime import date

from vaults.sessions.events import Event
from vaults.text import digest
from vaults.vault import Vault

_SENTENCES, _CHARACTERS, _TIMES = 3, 200, 3
_COMPARED = 50  # The first sentences of a message.
_SLOT = re.compile(r"`[^`]*`|\"[^\"]*\"|(?<!\S)\S*?(?:\d|\w[/_@]\w)\S*")


def without_repeated(vault: Vault, event: Event, sentences: list[str]) -> list[str]:
    """The sentences that are no template's. Its earlier copies stop being statements too."""
    shapes = {_shape(vault, text): len(text) for text in sentences[:_COMPARED]}
    if not _is_long(shapes):
        return sentences
    shared: dict[int, dict[str, int]] = defaultdict(dict)
    for shape, number in vault.statements.with_shapes(shapes):
        shared[number][shape] = shapes[shape]
    vault.statements.add_shapes(event.number, shapes)
    alike = (number for number, some in shared.items() if _is_long(some))
    copies = [one for one in vault.streams.numbered(alike).values() if one.status == "live"]
    if not _is_routine(vault, {event, *copies}):
        return sentences
    template = {shape for copy in copies for shape in shared[copy.number]}
    earlier = vault.statements.of_events(copy.number for copy in copies)
    numbers = [one.number for one in earlier if _shape(vault, one.text) in template]
    vault.rules.annul_those_of(numbers)
    vault.statements.remove(numbers)
    return [text for text in sentences if _shape(vault, text) not in template]


def _is_long(lengths: dict[str, int]) -> bool:
    return len(lengths) >= _SENTENCES and sum(lengths.values()) >= _CHARACTERS


def _is_routine(vault: Vault, copies: set[Event]) -> bool:
    days: set[date] = {vault.scope.day(one.time) for one in copies}
    streams = [one.stream for one in copies]
    return len(days) >= _TIMES or max(map(streams.count, streams)) >= _TIMES


def _shape(vault: Vault, sentence: str) -> str:
    """Each user has shapes of their own."""
    return digest(vault.scope.key + _SLOT.sub("_", sentence[:1000].casefold()))[:16]
