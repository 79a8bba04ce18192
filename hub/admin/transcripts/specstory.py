"""SpecStory's Markdown history: `_**User (time)**_` and `_**Agent (model time)**_`."""

import re
from collections.abc import Iterator

from agent_sdk.models import Message
from hub.admin.transcripts import sections
from hub.admin.transcripts.claude_code import BY_THE_HOST
from hub.admin.transcripts.times import first_time
from hub.admin.transcripts.transcript import Transcript, aside, call, calling, result, thinking
from vaults.text import digest, to_json

NAME = "SpecStory"

# Early versions go on with a reply under a header that has no name.
_HEADER = re.compile(r"_\*\*(?:(?:(?P<user>User)|Agent|Assistant)(?P<about>[ :(].*)?)?\*\*_", re.I)
_SESSION = re.compile(r"^<!-- .{0,80}?\bSession ([\w.:-]+)", re.I | re.M)
_TITLE = re.compile(r"^##? (?!SpecStory$)(.*)", re.I | re.M)
_OPENING = re.compile(r"##? |<!--.*-->$")
_TAG = re.compile(r"^ *<(tool-use|think)\b([^>\n]*)>|</(tool-use|think)> *$", re.I | re.M)
_TOOL_NAME = re.compile(r'data-tool-name="([^"]*)"', re.I)
_FOLDING = re.compile(r"\A\s*<details>\s*(?:<summary>(.*?)</summary>)?|</details>\s*\Z", re.I)

_Block = tuple[re.Match[str], re.Match[str]]
"""The tags around a thought or a tool's use."""


def recognises(text: str) -> bool:
    return sections.opening(text, _HEADER) is not None


def read(text: str, transcript: Transcript) -> None:
    opening = sections.opening(text, _HEADER) or ""
    session, title = _SESSION.search(opening), _TITLE.search(opening)
    # The id is the host's, whose own transcript may be imported too.
    name = session and f"specstory-{session[1]}"
    transcript.turn_to(name)
    sections.read_opening(opening, _OPENING, transcript)
    time = first_time(title[1].rpartition("(")[2], transcript.problems) if title else None
    titled = {"metadata": {"title": title[1]}} if title else {}
    for header, said in sections.turns(text, _HEADER, transcript.problems, _quoted(text)):
        about = header["about"] or ""
        time = first_time(about, transcript.problems) or time
        if not said:
            transcript.pass_over("empty turn")
            continue
        is_a_subagents = "sidechain" in about.lower()
        if name:
            transcript.turn_to(f"{name}-sidechain" if is_a_subagents else name)
        for message in [_prompt(said, is_a_subagents)] if header["user"] else _reply(said):
            # The file is written anew each time, perhaps under another title or in another zone.
            transcript.add(message | titled, time, digest(to_json(message)))


def _prompt(text: str, is_a_subagents: bool) -> Message:
    if is_a_subagents or text.startswith(BY_THE_HOST):
        return aside(text, "agent" if is_a_subagents else "system")
    return {"role": "user", "content": text}


def _reply(text: str) -> Iterator[Message]:
    position = 0
    for start, end in _blocks(text):
        if said := sections.trimmed(text[position : start.start()]):
            yield {"role": "assistant", "content": said}
        position, inner = end.end(), text[start.end() : end.start()]
        summary = folding[1] if (folding := _FOLDING.match(inner)) else None
        inner = _FOLDING.sub("", inner).strip()
        if start[1].lower() == "think":
            yield thinking(inner)
        else:  # Its arguments and its output are rendered as one text.
            name = named[1] if (named := _TOOL_NAME.search(start[2])) else "tool"
            yield calling(call(name, name, {"summary": summary} if summary else None))
            yield result(name, inner)
    if said := sections.trimmed(text[position:]):
        yield {"role": "assistant", "content": said}


def _blocks(text: str) -> Iterator[_Block]:
    """A tag that is not closed before the next of its kind opens is only text."""
    start = None
    for tag in _TAG.finditer(text):
        is_of_its_kind = start and start[1].lower() == (tag[1] or tag[3]).lower()
        if tag[1] and (not start or is_of_its_kind or start[1].lower() == "think"):
            start = tag
        elif start and is_of_its_kind:
            yield start, tag
            start = None


def _quoted(text: str) -> frozenset[int]:
    """The lines within blocks, where a header is only something that a tool has shown."""
    lines: set[int] = set()
    line = position = 0
    for start, end in _blocks(text):
        first = line + text.count("\n", position, start.start())
        line, position = first + text.count("\n", start.start(), end.end()), end.end()
        lines.update(range(first, line))
    return frozenset(lines)
