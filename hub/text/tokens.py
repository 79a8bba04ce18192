"""Estimates tokens without knowing the model, and errs on the high side."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from hub import fitted
from vaults.pacing import paced, remembered

CUT_NOTE = 40
"""Tokens that it costs to say that a text was cut, below which cutting saves nothing."""

# Each match is what a byte-pair tokenizer seldom spends more than one token on.
_PIECE = re.compile(
    r"[A-Z]?[a-z]{1,7}|[A-Z]{1,2}|\d|([!-/:-@\[-`{-~])\1{0,3}|[ \t]{2,16}|\r?\n|[\0-\x1f]| (?=\d)",
    re.ASCII,
)
_RANDOM = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z]*+\d)[A-Za-z0-9]{12,}|[A-Za-z]{24,}")
# Words split into smaller pieces if they are spelled as no English is, or start a line.
_FOREIGN = re.compile(
    r"[jqz]|k[aouy]|[a-z]{2}[aiu]\b|aa|ii|uu|[b-df-hj-np-tv-xz]{4}|\n[a-z]{4}", re.ASCII
)
_COMMON_SCRIPT = re.compile("[\x80-\u0e7f\u1e00-\u206f\u2500-\u257f]")
_CYRILLIC = re.compile("[\u0400-\u045f]+")
_EAST_ASIAN = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uac00-\ud7af\uff00-\uffef]+")
_ASCII = re.compile("[\0-\x7f]+")

_CHARACTERS_PER_TOKEN = 3.8  # No text is assumed to be cheaper than plain English.
_LONGEST_REMEMBERED = 32_000
_STRETCH = 2000  # A pattern holds the GIL until it is done, and other agents' turns wait for it.


def count(text: str) -> int:
    if len(text) < _LONGEST_REMEMBERED:
        return _remembered(text)
    return sum(_estimate(text[n : n + _STRETCH]) for n in paced(range(0, len(text), _STRETCH)))


@remembered
def _estimate(text: str) -> int:
    tokens = fitted.TOKENS["piece"] * _PIECE.subn("", text)[1]
    tokens += fitted.TOKENS["random letter"] * sum(map(len, _RANDOM.findall(text)))
    tokens += fitted.TOKENS["foreign spelling"] * _FOREIGN.subn("", text)[1]
    if not text.isascii():
        tokens += _beyond_ascii(_ASCII.sub("", text))
    return math.ceil(max(tokens, len(text) / _CHARACTERS_PER_TOKEN))


_remembered = lru_cache(maxsize=1024)(_estimate)


def head(text: str, tokens: int) -> str:
    """The longest start of `text` that fits, ending with a whole line or word where it can."""
    tokens = max(tokens, 0)
    part = text[: _fitting_length(text[: tokens * 4], tokens)]
    return part if part == text else _to_last_break(part)


def tail(text: str, tokens: int) -> str:
    return head(text[: -max(tokens, 0) * 4 - 2 : -1], tokens)[::-1]


def capped(text: str, limit: int, advice: str = "context_expand reads any id in pages.") -> str:
    """The head and tail of a text that is over `limit`, with word of what is left out."""
    if count(text) <= limit + CUT_NOTE:
        return text
    start = head(text, limit * 2 // 3)
    end = tail(text[len(start) :], limit // 3)
    return f"{start}\n[{len(text) - len(start) - len(end)} characters do not fit. {advice}]\n{end}"


def fitting(lines: Iterable[str], tokens: int) -> list[str]:
    """The first of `lines`, as many as fit."""
    kept = []
    for line in lines:
        tokens -= count(line) + 1
        if tokens < 0:
            break
        kept.append(line)
    return kept


def _fitting_length(text: str, tokens: int) -> int:
    length = len(text)
    while (used := count(text[:length])) > tokens:
        length = min(length - 1, length * tokens // used)
    return length


def _to_last_break(text: str) -> str:
    for separator in "\n ":
        if (position := text.rfind(separator)) > 0.8 * len(text):
            return text[:position]
    return text


def _beyond_ascii(text: str) -> float:
    rest = _CYRILLIC.sub("", text)
    rare = _EAST_ASIAN.sub("", rest)
    counts = {
        "Cyrillic letter": len(text) - len(rest),
        "East Asian letter": len(rest) - len(rare),
        # Other scripts and emoji may be spelled out nearly byte by byte.
        "other byte": len(rare.encode(errors="surrogatepass")),
        "common script": _COMMON_SCRIPT.subn("", rare)[1],
    }
    return sum(fitted.TOKENS[kind] * count for kind, count in counts.items())
