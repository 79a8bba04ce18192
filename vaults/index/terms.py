"""Turns text in any script into the terms that the keyword index holds."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff"
# `\w` leaves out combining marks, which Indic words are full of.
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
_WORD = re.compile(rf"([{_UNSPACED}]+)|({_LETTER}+)(?:['’](?:s|t|re|ve|ll|d|m)\b)?")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}\b)")
_SIGNED_NAME = re.compile(r"\b([CcFfGg])(\+\+|#)(?!\w)")
_FLEETING_VOWEL = re.compile("(?<=..)[ое](?=[кц]$)")  # Ребёнок, but ребёнка.
_CYRILLIC = re.compile("[а-я]")
_ACCENT = re.compile("[\u0300-\u036f]")
_COMPOUND = re.compile(r"\w+(?:[-./:@#]+\w+)*", re.ASCII)
_CODED = re.compile(r"[_./:@#]|[a-z][A-Z]|[A-Za-z]-?\d|\d{5}")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_LONGEST_TERM = 128

_STOP_WORDS = """
a about after again all also am an and any are aren as at be because been before being both but by
can could couldn did didn do does doesn doing don each few for from had has hasn have haven having
he her here hers herself him himself his how i if in into is isn it its itself just me might more
most must my myself no nor not now of off on once only or other our ours out over own please same
shall she should shouldn so some such than that the their theirs them themselves then there these
they this those through to too until up very was wasn we were weren what when where which while
who whom whose why will with would wouldn you your yours yourself
а бы был была были было в во вот все вы да для до его ее если есть же за и из или им их к как ко
когда кто ли мне мой мы на не нет но ну о об он она они от по при с со так там то ты у уже что
чтобы это я
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_stemmers = Stemmer.Stemmer("english"), Stemmer.Stemmer("russian")
_stemming = threading.Lock()  # A Snowball stemmer keeps state between calls.


def terms(text: str) -> list[str]:
    """Every term of `text`, in order. An identifier gives itself and then its parts."""
    return [term for word in words(text) for term in _terms_of(word)]


def content_terms(text: str) -> list[str]:
    """The distinct terms of `text` that say what it is about."""
    telling = (word for word in words(text) if word.casefold() not in STOP_WORDS)
    return list(dict.fromkeys(term for word in telling for term in _terms_of(word)))


def stems(text: str) -> list[str]:
    """The smallest parts of `text`, folded, so that `Rate-limits` reads as `rate limit`."""
    single = (word for word in words(text) if len(word) == 1 or not _UNSPACED_RUN.match(word))
    return [stem for word in single for stem in _terms_of(word)[1:] or _terms_of(word)]


def words(text: str) -> list[str]:
    """The words of `text` as written. Scripts without spaces give each character and pair."""
    found: list[str] = []
    text = _THOUSANDS.sub("", unicodedata.normalize("NFKC", text))
    text = _SIGNED_NAME.sub(
        lambda name: name[1] + ("sharp" if name[2] == "#" else "plusplus"), text
    )
    for run, word in _WORD.findall(text):
        if word:
            found.append(word[:_LONGEST_TERM])
        else:
            found += (run[n : n + size] for n in range(len(run)) for size in (1, 2)[: len(run) - n])
    return found


def literals(text: str) -> list[str]:
    """Identifiers, paths and codes, which are meant letter for letter."""
    return list(dict.fromkeys(word for word in _COMPOUND.findall(text) if _CODED.search(word)))


@lru_cache(maxsize=1 << 16)
def _terms_of(word: str) -> tuple[str, ...]:
    parts = _PART.findall(word) if word.isascii() else word.split("_")
    if len(parts) < 2 and "_" not in word:
        return tuple(filter(None, [_stem(word)]))
    return tuple(filter(None, [_unaccented(word.casefold()), *map(_stem, parts)]))


def _stem(word: str) -> str:
    if word.isdecimal():
        return word.lstrip("0") or "0"
    word = word.casefold().replace("ё", "е")
    english, russian = _stemmers
    with _stemming:
        if _CYRILLIC.search(word):
            return _FLEETING_VOWEL.sub("", russian.stemWord(word))
        return str(english.stemWord(_unaccented(word)))


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)
