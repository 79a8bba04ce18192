"""Names a text, or a branch of the tree, by the words that set it apart."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from vaults.index.keywords import Keywords, rarity
from vaults.index.terms import STOP_WORDS, terms, words
from vaults.index.tree import ROOT, Tree

_CONSIDERED = 40
_SAMPLED, _READ = (
    8,
    400,
)  # Passages of a leaf, and characters of each, that its label is drawn from.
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


def labels_of(tree: Tree, texts: Callable[[list[int]], dict[int, str]]) -> list[str]:
    """For each node, words that many of its passages have, few others do, and no ancestor used."""
    spellings: dict[str, str] = {}
    everywhere: Counter[str] = Counter()
    counts = [Counter[str]() for _ in tree.parents]
    sampled = [0] * len(tree.parents)
    for node in reversed(range(len(tree.parents))):
        held = tree.passages[node]
        for text in texts(held[:: len(held) // _SAMPLED + 1]).values() if held else []:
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
