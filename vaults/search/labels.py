"""Names a text by the words that set it apart from the rest of its vault."""

import math
from collections import Counter

from vaults.search.filters import Kind
from vaults.search.keywords import Keywords, rarity
from vaults.search.terms import STOP_WORDS, terms, words

_CONSIDERED = 40


def telling_words(keywords: Keywords, text: str, limit: int, kind: Kind = "event") -> list[str]:
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for word in words(text):
        if is_label_word(word) and (folded := terms(word)):
            counts[folded[0]] += 1
            spellings.setdefault(folded[0], word)
    frequent = [term for term, _ in counts.most_common(_CONSIDERED)]
    having, total = keywords.frequencies([kind], frequent), keywords.size([kind])
    frequent.sort(key=lambda term: -math.log1p(counts[term]) * rarity(having[term], total))
    return [spellings[term] for term in frequent[:limit]]


def is_label_word(word: str) -> bool:
    shortest = 3 if word.isascii() else 2
    return shortest <= len(word) <= 30 and word[0].isalpha() and word.casefold() not in STOP_WORDS
