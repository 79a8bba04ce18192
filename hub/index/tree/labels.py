"""Names a text, or a branch of the tree, by the words that set it apart."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import NamedTuple

from vaults.index.filters import Filter
from vaults.index.keywords import Keywords, rarity
from vaults.index.terms import STOP_WORDS, terms, words
from vaults.index.tree import ROOT, Tree
from vaults.vault import Vault

_CONSIDERED = 40
_SAMPLED, _READ = 8, 400  # For a label: passages of a leaf, and characters of each.
_LABEL_WORDS = 2
# Common in any conversation, yet too meaningful for search to ignore.
_CHATTER = """
like really thing things something anything get got going know think want need make made great good
nice cool awesome amazing wow thanks thank yeah yes okay hey hello sure well much many lot way one
see let take keep sounds glad love feel new use used using
"""
BLAND = STOP_WORDS | set(_CHATTER.split())


def telling_words(keywords: Keywords, text: str, limit: int) -> list[str]:
    spellings: dict[str, str] = {}
    counts = Counter(_label_terms(text, spellings))
    frequent = [term for term, _ in counts.most_common(_CONSIDERED)]
    having, total = keywords.frequencies(["event"], frequent), keywords.size(["event"])
    frequent.sort(key=lambda term: -math.log1p(counts[term]) * rarity(having[term], total))
    return [spellings[term] for term in frequent[:limit]]


def label(words: list[str]) -> str:
    return ", ".join(words[:_LABEL_WORDS]) or "other"


class VisibleTree(NamedTuple):
    """A tree, with its nodes' labels and sizes as one scope sees them."""

    tree: Tree
    labels: list[str]
    sizes: list[int]


@contextmanager
def visible_tree(vault: Vault) -> Iterator[VisibleTree]:
    """The stored labels are drawn from what is no user's. A user's are made when asked for."""
    with vault.tree.current() as (tree, labels):
        own = vault.passages.within(vault.passages.narrowed(Filter(), vault.scope), "event")
        sizes = tree.sizes if own is None else tree.sizes_among(set(own))
        if vault.scope.user != "":
            labels = labels_of(tree, partial(vault.passages.texts, scope=vault.scope))
        yield VisibleTree(tree, labels, sizes)


def labels_of(tree: Tree, texts: Callable[[list[int]], dict[int, str]]) -> list[str]:
    """For each node, words that many of its passages have, few others do, and no ancestor used."""
    spellings: dict[str, str] = {}
    everywhere: Counter[str] = Counter()
    counts = [Counter[str]() for _ in tree.parents]
    sampled = [0] * len(tree.parents)
    for node in reversed(range(len(tree.parents))):
        held = list(texts(tree.passages[node]).values()) if tree.passages[node] else []
        for text in held[:: len(held) // _SAMPLED + 1]:
            found = dict.fromkeys(_label_terms(text[:_READ], spellings), 1)
            counts[node].update(found)
            everywhere.update(found)
            sampled[node] += 1
        counts[node] = Counter(dict(counts[node].most_common(_CONSIDERED * (1 if held else 4))))
        if node != ROOT:
            counts[tree.parents[node]].update(counts[node])
            sampled[tree.parents[node]] += sampled[node]

    chosen: list[list[str]] = [[]]
    for node in range(1, len(tree.parents)):
        used = {term for above in tree.lineage(tree.parents[node]) for term in chosen[above]}
        scores = {
            term: count * (count / everywhere[term]) ** 0.5
            for term, count in counts[node].items()
            if term not in used
        }
        chosen.append(sorted(scores, key=scores.__getitem__, reverse=True)[:_LABEL_WORDS])
    return [label([spellings[term] for term in found]) for found in chosen]


def _label_terms(text: str, spellings: dict[str, str]) -> Iterator[str]:
    """Notes in `spellings` how each term is written, in lower case if it ever is."""
    for word in words(text):
        if (term := _label_term(word)) is not None:
            if spellings.setdefault(term, word).lower() == word:
                spellings[term] = word
            yield term


@lru_cache(maxsize=1 << 16)
def _label_term(word: str) -> str | None:
    shortest = 3 if word.isascii() else 2
    fit = shortest <= len(word) <= 30 and word[0].isalpha() and word.casefold() not in BLAND
    return next(iter(terms(word)), None) if fit else None
