"""aider's Markdown history: `####` is the user, `>` is aider itself, and the rest the model."""

import re
from itertools import groupby

from hub.admin.transcripts.transcript import Transcript, aside

NAME = "aider"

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
        for author, lines in groupby(chat.split("\n"), _author):
            prefix = {"user": "####", "aider": ">"}.get(author, "")
            said = "\n".join(
                line.removeprefix(prefix).removeprefix(" " if prefix else "").rstrip()
                for line in lines
            ).strip("\n")
            if said:
                spoken = {"role": author, "content": said}
                transcript.add(aside(said, "tool") if prefix == ">" else spoken, started.strip())


def _author(line: str) -> str:
    marker = line.partition(" ")[0]
    return {"####": "user", ">": "aider"}.get(marker, "assistant")
