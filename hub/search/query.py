"""What a query asks for, read once against one vault."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hub.text.periods import Period, period_in
from vaults.index.filters import Filter
from vaults.index.keywords import rarity
from vaults.index.terms import content_terms, literals, terms
from vaults.index.vectors import Array
from vaults.vault import Vault

_MAX_TERMS = 32
_MAX_LITERALS = 8


@dataclass(frozen=True)
class Query:
    """A query's terms, identifiers, speakers, period and vector."""

    text: str
    filter: Filter
    terms: list[str]
    rarities: NDArray[np.float64]
    """How much each term tells. One that the vault lacks tells most, and counts as missed."""
    literals: list[str]
    speakers: frozenset[str]
    period: Period | None
    vector: Array | None = None
    voiced: Array | None = None
    """The vector of `as_spoken`."""
    counted: dict[int, list[int]] = field(default_factory=dict)
    """How often each passage that was looked at has each term."""

    @classmethod
    def read(cls, vault: Vault, text: str, filter: Filter) -> "Query":
        filter = vault.passages.narrowed(filter, vault.scope)
        wanted = content_terms(text) or list(dict.fromkeys(terms(text)))
        speakers = _speakers_named(vault, wanted) if "event" in filter.kinds else {}
        # In a conversation a name is mostly written by the others, who address its bearer.
        names = {term for name in speakers.values() for term in name}
        wanted = [term for term in wanted if term not in names] or wanted
        having = vault.keywords.frequencies(filter.kinds, wanted)
        if len(wanted) > _MAX_TERMS:
            wanted = sorted(wanted, key=lambda term: having[term] or np.inf)[:_MAX_TERMS]
        total = vault.keywords.size(filter.kinds)
        return cls(
            text=text,
            filter=filter,
            terms=wanted,
            rarities=np.array([rarity(having[term], total) for term in wanted]),
            literals=literals(text)[:_MAX_LITERALS],
            speakers=frozenset(speakers),
            period=period_in(text, datetime.now(vault.scope.zone)),
        )

    @property
    def as_spoken(self) -> str:
        """With the speakers that it names in the first person, as their own sentences have them."""
        text = self.text
        for name in map(re.escape, sorted(self.speakers)):
            text = re.sub(rf"\b{name}(['’]s)?\b", lambda found: "my" if found[1] else "I", text)
        return text

    def coverage(self, text: str) -> float:
        """The share of its words that `text` has, weighted by their rarity."""
        own = _terms_of(text)
        found = sum(r for term, r in zip(self.terms, self.rarities, strict=True) if term in own)
        return float(found and found / self.rarities.sum())


@lru_cache(maxsize=8192)
def _terms_of(sentence: str) -> frozenset[str]:
    return frozenset(terms(sentence))


def _speakers_named(vault: Vault, wanted: list[str]) -> dict[str, list[str]]:
    names = {speaker: terms(speaker) for speaker in vault.passages.speakers()}
    return {speaker: name for speaker, name in names.items() if name and name[0] in wanted}
