"""aider's Markdown history: `####` is the user, `>` is aider itself, and the rest the model."""

import re
from itertools import groupby
from operator import itemgetter

from hub.admin.transcripts.transcript import Transcript, aside

NAME = "aider"
_MARKERS = {"####": "user", ">": "aider"}

_START = re.compile(r"^# aider chat started at (.*)$", re.MULTILINE)


def recognises(text: str) -> bool:
    """A history that was cut at its start has marked lines before its first header."""
    if not (start := _START.search(text)):
        return False
    before = text[: start.start()]
    return not before.strip() or any(_author(line) == "user" for line in before.split("\n"))


def read(text: str, transcript: Transcript) -> None:
    before, *rest = _START.split(text)
    for started, chat in [("", before), *zip(rest[::2], rest[1::2], strict=True)]:
        transcript.turn_to(started and f"aider {started.strip()}")
        lines = chat.split("\n")
        for author, run in groupby(zip(_authors(lines), lines, strict=True), itemgetter(0)):
            if said := "\n".join(_unmarked(line, author) for _, line in run).strip("\n"):
                message = (
                    aside(said, "tool") if author == "aider" else {"role": author, "content": said}
                )
                transcript.add(message, started.strip())


def _authors(lines: list[str]) -> list[str]:
    """aider marks only the first line of its own output, and ends the last with two spaces.

    An editor may have trimmed those. The model's reply always begins after a blank line, though.
    """
    authors = list(map(_author, lines))
    unclaimed = None  # The first line of output that may yet turn out to go on.
    for n, line in enumerate(lines):
        is_marked, is_ended = _author(line) != "assistant", line.endswith("  ")
        if is_marked and is_ended:
            unclaimed = None
        elif authors[n] == "aider" and unclaimed is None:
            unclaimed = n
        elif unclaimed is not None and is_ended and line.strip():
            authors[unclaimed : n + 1] = ["aider"] * (n + 1 - unclaimed)
            unclaimed = n
        elif not is_marked and line.strip() and unclaimed is not None and authors[n - 1] == "aider":
            authors[n] = "aider"
    return authors


def _author(line: str) -> str:
    return _MARKERS.get(line.partition(" ")[0], "assistant")


def _unmarked(line: str, author: str) -> str:
    is_marked = author != "assistant" and _author(line) == author
    return (line.partition(" ")[2] if is_marked else line).rstrip()
