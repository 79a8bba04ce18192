"""The turns of a Markdown export, which a host sets apart by headers of its own."""

import re
from bisect import bisect
from collections.abc import Iterator

from hub.admin.transcripts import plain
from hub.admin.transcripts.transcript import Transcript, aside

# Hosts fence a tool's output without regard to the fences in it. A Markdown parser then takes the
# wrong lines for code, where counting fences does not.
FENCE = re.compile(r"\s*(?:[-*] |\d+\. )?(?P<marks>`{3,})(?P<language>[^`]*)")

_SHORTEST_FENCE = 3


def opening(text: str, header: re.Pattern[str]) -> str | None:
    """What stands before the first header, unless there is none or another chat only quotes it."""
    lines = _lines(text)
    first = next((n for n, line in enumerate(lines) if header.fullmatch(line)), None)
    before = "\n".join(lines[:first])
    return None if first is None or "```" in before or plain.has_roles(before) else before


def read_opening(text: str, known: re.Pattern[str], transcript: Transcript) -> None:
    """Counts the host's own lines, and keeps any that somebody added."""
    transcript.pass_over("header")
    if added := trimmed("\n".join(x for x in text.split("\n") if not known.match(x))):
        transcript.add(aside(added))


def turns(
    text: str, header: re.Pattern[str], problems: list[str], quoted: frozenset[int] = frozenset()
) -> Iterator[tuple[re.Match[str], str]]:
    """Each header with the text under it. The `quoted` lines, from 0, are known to be neither."""
    lines = _lines(text)
    starts = list(_starts(lines, header, problems, quoted))
    ends = [*(n for n, _ in starts[1:]), len(lines)]
    for (n, start), end in zip(starts, ends, strict=False):
        yield start, trimmed("\n".join(lines[n + 1 : end]))


def _starts(
    lines: list[str], header: re.Pattern[str], problems: list[str], quoted: frozenset[int]
) -> Iterator[tuple[int, re.Match[str]]]:
    """The headers that are not within code."""
    own = [(n, line) for n, line in enumerate(lines) if n not in quoted]
    fences = {n: fence for n, line in own if (fence := FENCE.fullmatch(line))}
    places = list(fences)
    length = depth = 0  # Of the outermost fence that is open, and how many are.
    may_have_ended = False
    for n, line in own:
        if (fence := fences.get(n)) and not (depth and len(fence["marks"]) < length):
            length = length if depth else len(fence["marks"])
            depth += -1 if depth and not fence["language"] else 1
        elif start := header.fullmatch(line):
            later = bisect(places, n)
            if depth and later < len(places) and not may_have_ended:
                pairs_up = (len(places) - later) % 2 and not fences[places[later]]["language"]
                if pairs_up or length > _SHORTEST_FENCE:
                    continue
                problems.append(
                    f"line {n + 1} may be code or may start a turn, since a fence before it is "
                    "not closed. It was read as a turn"
                )
            depth = 0
            yield n, start
        # A tool's output may break off within code. The host still ends it with a fence and a rule.
        if line:
            follows_a_fence = n - 1 in fences or (n - 2 in fences and not lines[n - 1])
            may_have_ended = line == "---" and follows_a_fence and length == _SHORTEST_FENCE


def trimmed(text: str) -> str:
    """Without the blank lines and the rules that stand around it."""
    lines = text.split("\n")
    said = [n for n, line in enumerate(lines) if line.strip() not in ("", "---")]
    return "\n".join(lines[said[0] : said[-1] + 1]).strip() if said else ""


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.split("\n")]
