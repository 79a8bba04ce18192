"""opencode's Markdown export: `## User` and `## Assistant (agent · model · duration)`."""

import re
from collections.abc import Iterator

from agent_sdk.models import Message
from hub.admin.transcripts import sections
from hub.admin.transcripts.times import first_time
from hub.admin.transcripts.transcript import Transcript, call, calling, result
from vaults.text import digest, to_json

NAME = "opencode"

_HEADER = re.compile(r"## +(?:(?P<user>User)|Assistant(?: +\(.*\))?)", re.I)
_WITH_DETAILS = re.compile(r"^## +Assistant +\(.* · ", re.I | re.M)
_SESSION = re.compile(r"^\*\*Session ID:\*\*\s+(ses_\w+)", re.I | re.M)
_CREATED = re.compile(r"^\*\*Created:\*\*(.*)", re.I | re.M)
_TITLE = re.compile(r"^# (.*)", re.M)
_OPENING = re.compile(r"# |\*\*(?:Session ID|Created|Updated):", re.I)
_TOOL = re.compile(r"^\*\*Tool: ([^\s*]+)\*\*$", re.I | re.M)
_FIELD = re.compile(r"\s*\*\*(Input|Output|Error)[^*\n]*:\*\*\s*```\w*\n", re.I)


def recognises(text: str) -> bool:
    opening = sections.opening(text, _HEADER)
    return opening is not None and bool(_SESSION.search(opening) or _WITH_DETAILS.search(text))


def read(text: str, transcript: Transcript) -> None:
    opening = sections.opening(text, _HEADER) or ""
    session, created, title = (x.search(opening) for x in (_SESSION, _CREATED, _TITLE))
    transcript.turn_to(session and session[1])
    sections.read_opening(opening, _OPENING, transcript)
    time = first_time(created[1], transcript.problems) if created else None
    about = {"metadata": {"title": title[1]}} if title else {}
    for header, said in sections.turns(text, _HEADER, transcript.problems):
        if not said:
            transcript.pass_over("empty turn")
            continue
        for message in [{"role": "user", "content": said}] if header["user"] else _reply(said):
            # The title and the spelling of the time may differ in the next export.
            transcript.add(message | about, time, digest(to_json(message)))


def _reply(text: str) -> Iterator[Message]:
    said, *tools = _TOOL.split(text)
    if said := said.strip():
        yield {"role": "assistant", "content": said}
    for name, rest in zip(tools[::2], tools[1::2], strict=True):
        arguments, outputs = "{}", []
        while field := _FIELD.match(rest):
            code, rest = _fenced(rest[field.end() :])
            if field[1].lower() == "input":
                arguments = code
            else:
                outputs.append(code)
        yield calling(call(name, name, arguments))
        if outputs:
            yield result(name, outputs)
        if said := rest.strip():
            yield {"role": "assistant", "content": said}


def _fenced(text: str) -> tuple[str, str]:
    """The code that `text` starts within, which may have fences of its own, and what follows."""
    lines = [*text.split("\n"), ""]
    fences = [n for n, line in enumerate(lines) if sections.FENCE.fullmatch(line)]
    ends = (n for n in fences[::2] if lines[n] == "```" and not lines[n + 1])
    end = next(ends, fences[-1] if fences else len(lines))
    return "\n".join(lines[:end]).strip("\n"), "\n".join(lines[end + 1 :])
