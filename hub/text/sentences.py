"""Splits a user's message into the sentences that are the user's own."""

import re
from collections.abc import Iterator

from hub.text import markdown

LONGEST_RULE = 1000

_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s+")
_NOT_PROSE = re.compile(
    r"\s*(?:>|//|/\*|\$ |@@|[+-]{3} |[{}\[\]]\s*[\"{]|\"\w+\":)"  # Quoted, commented, a diff, JSON.
    r"|\s*(?:def|class|import|from \S+ import|return|const|let|var|function|assert|raise) .*[=(:;]"
    r"|\s*[\w.\[\]]+ ?(?:[+-]?=|\().*[^.!?]$"
    r"|\s*(?:\[?\d{4}-\d\d-\d\d|\[?(?:ERROR|WARN(?:ING)?|INFO|DEBUG)\b|[\w.]+(?:Error|Exception):)"
    r"|\s*(?:\d+\.\d+ [a-z]+ (?:error|warn)|\S+\.\w+:\d+:|[+-] {1,5}\d+ |=> |❯ |\[\+\] )"  # Logs.
    r"|.*[{}]\s*$|(?=.*[=()]).*;\s*$"
)
_COMMENT = re.compile(r"\s*(?:#|\"\"\"|''')")
_END = re.compile(r"(?<=[.!?…])[\"'”’)]*\s+|(?<=[。！？])")
_ABBREVIATION = re.compile(
    r"\b(?:e\.g|i\.e|etc|vs|mrs?|ms|dr|st|approx|т\.[едп])\.\s*$", re.IGNORECASE
)


def sentences(text: str) -> Iterator[str]:
    """Word for word. An item of a list keeps its heading, which may be what negates it."""
    heading = ""
    for paragraph in _paragraphs(text):
        if bullet := _BULLET.match(paragraph):
            first, *rest = list(split(paragraph[bullet.end() :])) or [""]
            yield from [f"{heading}\n{first}".strip(), *rest]
        else:
            found = list(split(paragraph))
            heading = found[-1] if found and found[-1].rstrip("*").endswith(":") else ""
            yield from found[:-1] if heading else found


def _paragraphs(text: str) -> Iterator[str]:
    """The lines of prose, with those that were only wrapped put together again."""
    lines: list[str] = []
    for line in _prose_lines(text):
        wrapped = lines and line.lstrip()[:1].islower() and len(lines[-1]) > 50
        if lines and not wrapped:
            yield "\n".join(lines)
            lines = []
        lines += [line] if line.strip() else []
    yield from ["\n".join(lines)] if lines else []


def _prose_lines(text: str) -> Iterator[str]:
    lines = text.splitlines()
    fenced = {n for block, _ in markdown.fences("\n".join(lines)) for n in block}
    is_code = [bool(_NOT_PROSE.match(line[:LONGEST_RULE])) for line in lines]
    for n, line in enumerate(lines):
        # A comment or an indented line belongs to the code beside it, but alone it may be prose.
        by_code = any(is_code[max(n - 2, 0) : n + 3])
        indented = line.startswith(("    ", "\t")) and not _BULLET.match(line)
        is_beside_code = by_code and (indented or _COMMENT.match(line))
        yield "" if n in fenced or is_code[n] or is_beside_code else line


def split(paragraph: str) -> Iterator[str]:
    """The sentences of plain prose."""
    start = 0
    for end in _END.finditer(paragraph):
        if not _ABBREVIATION.search(paragraph, max(start, end.start() - 10), end.end()):
            yield from filter(None, [paragraph[start : end.end()].strip()])
            start = end.end()
    yield from filter(None, [paragraph[start:].strip()])
