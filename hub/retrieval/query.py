"""A request as it is read once, and then as its words weigh in one vault."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hub.index.splitting import are_most_of, blended
from hub.memory.labels import Label, is_small_talk
from hub.text.periods import Period
from hub.text.sentences import is_question, sentences
from vaults.index.filters import Kind
from vaults.index.keywords import rarity
from vaults.index.passages import LONGEST_PASSAGE
from vaults.index.pieces import Overview
from vaults.index.terms import content_terms, literals, terms
from vaults.index.vectors import Array
from vaults.vault import Vault

_READ = 2000  # Characters at each end of a request, which is where a long one says what it wants.
_PARTS, _LONGEST_PART = 8, 400
_MAX_TERMS, _MAX_LITERALS = 32, 8


@lru_cache(maxsize=64)
def parts_of(text: str) -> list[str]:
    """Splits a request into queries: the whole, its sentences, and any rest, such as an error."""
    found = list(dict.fromkeys(sentences(text)))
    rest = "\n".join(line for line in text.splitlines() if not any(s in line for s in found))
    # Of a long message: its questions, and then its last and its first sentences.
    places = {one: min(n + 0.5, len(found) - 1 - n) for n, one in enumerate(found)}
    kept = set(sorted(found, key=lambda one: (not is_question(one), places[one]))[:_PARTS])
    others = [] if are_most_of(found, text) else [rest.strip()]
    parts = (part[:_LONGEST_PART] for part in (*(s for s in found if s in kept), *others))
    return [part for part in dict.fromkeys([text.strip()[:LONGEST_PASSAGE], *parts]) if part]


def ends_of(text: str) -> str:
    return text if len(text) <= 2 * _READ else f"{text[:_READ]}\n\n{text[-_READ:]}"


@dataclass(frozen=True)
class Query:
    """What a request asks for, whichever vault is searched."""

    text: str
    parts: list[str]
    labels: list[Label]
    vectors: Array | None
    """One for each part. The first stands for the whole."""
    period: Period | None

    @cached_property
    def is_small_talk(self) -> bool:
        return all(self._are_small_talk[1:] or self._are_small_talk)

    def without_small_talk(self) -> Self:
        """Unless that is all that it has."""
        if self.is_small_talk:
            return self
        return self._only([n for n, idle in enumerate(self._are_small_talk) if not (n and idle)])

    def without(self, habitual: Collection[str]) -> Self:
        """Leaves out sentences that close many requests, unless they are most of this one."""
        kept = [n for n, part in enumerate(self.parts) if is_question(part) or part not in habitual]
        rest = [self.parts[n] for n in kept[1:]]
        if (
            len(kept) == len(self.parts)
            or kept[:1] != [0]
            or 2 * sum(map(len, rest)) < len(self.parts[0])
        ):
            return self
        query, whole = self._only(kept), " ".join(rest)
        if query.vectors is not None:
            query.vectors[0] = blended(rest, query.vectors[1:])
        return replace(query, text=whole, parts=[whole, *rest])

    def _only(self, kept: list[int]) -> Self:
        parts, labels = [self.parts[n] for n in kept], [self.labels[n] for n in kept]
        vectors = None if self.vectors is None else self.vectors[kept]
        return replace(self, parts=parts, labels=labels, vectors=vectors)

    @cached_property
    def _are_small_talk(self) -> list[bool]:
        return [is_small_talk(p, one.tells) for p, one in zip(self.parts, self.labels, strict=True)]


@dataclass(frozen=True)
class Words:
    """A query's terms, and how much each tells in one vault."""

    terms: list[str]
    having: list[int]
    """How many passages have each."""
    rarities: NDArray[np.float64]
    """A term that the vault lacks tells most, and counts as missed."""
    of_parts: NDArray[np.float64]
    """A row for each part of the query, with the share of it that each term is."""
    literals: list[str]
    speakers: list[str]
    """Those of the vault whom it names."""

    @classmethod
    def of(cls, query: Query, vault: Vault, state: Overview, kinds: tuple[Kind, ...]) -> Self:
        said = "\n".join(query.parts)
        wanted = content_terms(said) or list(dict.fromkeys(terms(said)))
        names = {speaker: terms(speaker) for speaker in state.speakers if "event" in kinds}
        speakers = [speaker for speaker, name in names.items() if name and name[0] in wanted]
        # In a conversation a name is mostly written by the others, who address its bearer.
        named = {term for speaker in speakers for term in names[speaker]}
        wanted = [term for term in wanted if term not in named] or wanted
        having = vault.keywords.frequencies(kinds, wanted)
        if len(wanted) > _MAX_TERMS:
            wanted = sorted(wanted, key=lambda term: having[term] or np.inf)[:_MAX_TERMS]
        total = sum(state.sizes[kind] for kind in kinds)
        rarities = np.array([rarity(having[term], total) for term in wanted])
        rows = np.array([[t in terms_in(part) for t in wanted] for part in query.parts]) * rarities
        # The added unit keeps a part with a single common word from being matched in full.
        shares = rows / (rows.sum(axis=1, keepdims=True) + 1)
        exact = literals(query.text)[:_MAX_LITERALS]
        return cls(wanted, [having[term] for term in wanted], rarities, shares, exact, speakers)


@lru_cache(maxsize=8192)
def terms_in(sentence: str) -> frozenset[str]:
    return frozenset(terms(sentence))
