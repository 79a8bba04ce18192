"""What a statement is about: its terms, less the words that any order or remark has."""

from functools import lru_cache

from hub.index.tree.labels import BLAND
from vaults.index.terms import content_terms, words

_OF_ANY_ORDER = """
never always ever every without unless yet still actually instead rather ok let lets us dont please
go ahead say said tell ask give put try look sorry wait stop time today anymore longer mind
никогда всегда пока теперь можно нельзя надо нужно пожалуйста давай ещё еще без больше только
"""
_EMPTY = BLAND | set(_OF_ANY_ORDER.split())


@lru_cache(maxsize=8192)
def subject_of(text: str) -> frozenset[str]:
    """Bare numbers are left out, since it is usually they that change."""
    telling = (word for word in words(text) if word.casefold() not in _EMPTY)
    terms = content_terms(" ".join(telling))
    return frozenset(term for term in terms if len(term) > 1 and not term.isdecimal())
