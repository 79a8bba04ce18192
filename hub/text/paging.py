"""Gives the original of an item or episode, a page at a time."""

import re
from collections.abc import Iterator

from agent_sdk.errors import BadRequest
from agent_sdk.models import Page
from hub.text import tokens

_LONGEST_LINE = 1000  # A longer line counts as several, so that any text can be paged.
_RANGE = re.compile(r"\s*(\d{1,9})\s*(?:([-–:])\s*(\d{1,9})?)?\s*")


def page(id: str, text: str, grep: str | None, span: str | None, limit: int) -> Page:
    lines = list(_lines(text))
    first, last = _bounds(span, len(lines))
    chosen = list(enumerate(lines[first - 1 : last], start=first))
    if grep:
        needles = [grep.casefold(), *filter(None, re.split(r"\\?\|", grep.casefold()))]
        found = ((n, line) for n, line in chosen if any(x in line.casefold() for x in needles))
        chosen = [(n, f"{n}: {line.rstrip()}\n") for n, line in found]
    count = max(len(tokens.fitting((line for _, line in chosen), limit)), 1)
    rest = f"{chosen[count][0]}-{last}" if count < len(chosen) else None
    return Page(
        id=id, text="".join(line for _, line in chosen[:count]), lines=len(lines), next=rest
    )


def _lines(text: str) -> Iterator[str]:
    for line in re.findall(r"[^\n]*\n|[^\n]+", text):
        start = 0
        while start < len(line):
            end = start + _LONGEST_LINE
            if end < len(line):
                end = line.rfind(" ", start + _LONGEST_LINE // 2, end) + 1 or end
            yield line[start:end]
            start = end


def _bounds(span: str | None, total: int) -> tuple[int, int]:
    if not span:
        return 1, total
    if not (match := _RANGE.fullmatch(span)):
        raise BadRequest('Write `lines` as "20-80", "20-" or "20".')
    first = int(match[1])
    last = int(match[3]) if match[3] else total if match[2] else first
    if not 1 <= first <= min(last, max(total, 1)):
        raise BadRequest(f"`lines` must lie within 1-{total}, the lower number first.")
    return first, min(last, total)
