"""Splits text into its sentences of prose, and leaves out code, logs and quoted lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from hub.text import markdown

LONGEST_SENTENCE = 1000

QUOTATION = re.compile(r'(?<!\w)"[^"\n]{1,600}"(?!\w)|“[^“”]{1,600}”|«[^«»]{1,600}»')

_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s+")
_NOT_PROSE = re.compile(
    r"\s*(?:>|//|/\*|\$ |@@|[+-]{3} |[{}\[\]]\s*[\"{]|\"\w+\":)"  # Quoted, commented, a diff, JSON.
    r"|\s*(?:(?:def|func|function|fn) [\w.]*\(|class \w+ ?[(:{]|(?:const|let|var) \w+ ?[=:])"
    r"|\s*(?:(?:return|raise|assert|import) (?:\S+$|[\w.]+(?:[(\[]| ?[=<>!]=? ))|from \S+ import )"
    r"|\s*[\w.\[\]]+(?: ?[:+-]?=|\().*[^.!?]$"
    r"|\s*(?:\[?\d{4}-\d\d-\d\d|\[?(?:ERROR|WARN(?:ING)?|INFO|DEBUG)\b|[\w.]+(?:Error|Exception):)"
    r"|\s*(?:\d+\.\d+ [a-z]+ (?:error|warn)|\S+\.\w+:\d+:|[+-] {1,5}\d+ |=> |❯ |\[\+\] )"  # Logs.
    r"|.*\{\s*$|\s*[})\]]|.*[;\"']\s*\}+,?\s*$|(?=.*[=()]).*;\s*$"
)
# A few plain words and then data, as in "we decided to deploy with {"replicas": 3}".
_PROSE_WITH_DATA = re.compile(
    r"""\W{0,3}(?:[^\s=(){}\[\];]+ ){3,}`?\[?\{ ?(?:["'][^"']+["']|\w+) ?:.*[^;]$"""
)
_LONGEST_HEADING = 200
_NEGATING = re.compile(
    r"\b(?:never|not|don['’]?ts?|avoid|forbidden|не|нельзя|никогда|запрещено)\b[^.,;]{0,30}$",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+")
_LOG_LINES = 5  # So many in a row that differ only in their numbers were written by a program.
_COMMENT = re.compile(r"\s*(?:#|\"\"\"|''')")
_END = re.compile(r"(?<=[.!?…])[\"'”’)]*\s+|(?<=[。！？])")
_ABBREVIATION = re.compile(
    r"\b(?:e\.g|i\.e|etc|vs|mrs?|ms|dr|prof|st|sra?|mme|z\.b|bzw|approx|т\.[едп])\.\s*$",
    re.IGNORECASE,
)


def sentences(text: str) -> Iterator[str]:
    """Word for word. An item of a list keeps its heading, which may be what negates it."""
    heading, is_used = "", True
    for paragraph, following in pairwise([*_paragraphs(text), ""]):
        bullet = _BULLET.match(paragraph)
        if bullet or (_NEGATING.search(heading) and not _is_a_heading(paragraph, following)):
            first, *rest = list(split(paragraph[bullet.end() if bullet else 0 :])) or [""]
            yield from filter(None, [f"{heading}\n{first}".strip(), *rest])
            goes_on = _BULLET.match(following) or not (bullet or paragraph.endswith("\n"))
            heading, is_used = heading if goes_on else "", True
            continue
        yield from [] if is_used else [heading]
        found = list(split(paragraph))
        heading = found.pop() if found and _is_a_heading(found[-1], following) else ""
        heading = heading and heading.strip("#* ").rstrip(":* ") + ":"
        is_used = not heading
        yield from found
    yield from [] if is_used else [heading]


def is_question(text: str) -> bool:
    return text.rstrip("!\"'”) ").endswith(("?", "？"))


def _is_a_heading(text: str, following: str) -> bool:
    """A title without a colon matters only if it negates its list."""
    text = text.rstrip("*\n ")
    is_title = _BULLET.match(following) and _NEGATING.search(text) and text[-1] not in ".!?"
    return len(text) <= _LONGEST_HEADING and bool(text.endswith(":") or is_title)


def _paragraphs(text: str) -> Iterator[str]:
    """The lines of prose, unwrapped. One that a blank line follows keeps its line end."""
    lines: list[str] = []
    for line in _prose_lines(text):
        wrapped = lines and line.lstrip()[:1].islower() and len(lines[-1]) > 50
        if lines and not wrapped:
            yield "\n".join(lines) + "\n" * (not line.strip())
            lines = []
        lines += [line] if line.strip() else []
    yield from ["\n".join(lines)] if lines else []


def _is_code(line: str) -> bool:
    if _PROSE_WITH_DATA.match(line):
        line = line[: line.index("{")]
    return bool(_NOT_PROSE.match(line))


def _prose_lines(text: str) -> Iterator[str]:
    lines = text.splitlines()
    fenced = {n for block, _ in markdown.fences("\n".join(lines)) for n in block}
    is_code = [_is_code(line[:LONGEST_SENTENCE]) for line in lines]
    for shape, run in groupby(range(len(lines)), key=lambda n: _NUMBER.sub("0", lines[n])):
        if len(alike := list(run)) >= _LOG_LINES and "0" in shape and not _BULLET.match(shape):
            fenced.update(alike)
    for n, line in enumerate(lines):
        # A comment or an indented line belongs to the code beside it, but alone it may be prose.
        by_code = any(is_code[max(n - 2, 0) : n + 3])
        indented = line.startswith(("    ", "\t")) and not _BULLET.match(line)
        is_beside_code = by_code and (indented or _COMMENT.match(line))
        yield "" if n in fenced or is_code[n] or is_beside_code else line


def split(paragraph: str) -> Iterator[str]:
    """The sentences of plain prose. A quotation stays within the sentence that quotes it."""
    quoted = {n for found in QUOTATION.finditer(paragraph) for n in range(*found.span())[1:]}
    start = 0
    for end in _END.finditer(paragraph):
        is_abbreviation = _ABBREVIATION.search(paragraph, max(start, end.start() - 10), end.end())
        if not (is_abbreviation or end.end() in quoted):
            yield from filter(None, [paragraph[start : end.end()].strip()])
            start = end.end()
    yield from filter(None, [paragraph[start:].strip()])


@lru_cache(maxsize=8192)
def shape_of(text: str) -> str:
    """Gives the start of a text with each number as 0, so that routine reports compare equal."""
    return re.sub(r"\d+", "0", text[:200])
