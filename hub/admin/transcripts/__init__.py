"""Reads the transcripts that agent hosts and people keep. `read` recognises the format."""

import codecs
import io
import math
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from agent_sdk.errors import BadRequest, TooLarge
from hub.admin.transcripts import aider, chatgpt, claude_code, codex, lists, pi, plain
from hub.admin.transcripts.transcript import Record, Transcript
from hub.text.strict_json import loads
from vaults.text import decoded

LARGEST_TRANSCRIPT = 1 << 30

_JSON_FORMATS = (chatgpt, claude_code, pi, codex, lists)
_JSON_START = re.compile(r'\s*(?:\{\s*"|\[\s*[{\]])')
_WRAPPING = re.compile(r"\s*+(?:(?:```\w*|//.*)\n\s*+)+")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_STRAY_NULS = 3
_CONVERSATIONS = re.compile(r"(.*/)?conversations(-\d+)?\.json")


def read(data: bytes, name: str, encoding: str | None = None) -> Transcript:
    """`name` is the file's, from which sessions are named if the file does not name them."""
    transcript = Transcript(name)
    if data.startswith(b"PK\3\4"):
        parts = (records_in(part, transcript) or [] for part in _unzipped(data, name))
        return _from_records([entry for part in parts for entry in part], transcript)
    text = _text(data, name, encoding)
    if (records := records_in(_unwrapped(text), transcript)) is not None:
        return _from_records(records, transcript)
    text = _COLOUR.sub("", text).replace("\xa0", " ").replace("\u202f", " ")
    reader = aider if aider.recognises(text) else plain
    transcript.format = reader.NAME
    reader.read(text, transcript)
    return transcript


def _from_records(records: list[tuple[str, Record]], transcript: Transcript) -> Transcript:
    name = transcript.source
    known = next((f for f in _JSON_FORMATS if any(f.recognises(r) for _, r in records)), None)
    if known is None:
        raise BadRequest(f"{name} is JSON, but has no messages in any format that is known.")
    transcript.format = known.NAME
    for place, record in claude_code.ordered(records) if known is claude_code else records:
        with transcript.reading(place, record):
            known.read(record, transcript)
    return transcript


def _text(data: bytes, name: str, encoding: str | None) -> str:
    if len(data) > LARGEST_TRANSCRIPT:
        raise TooLarge(f"{name} is over {LARGEST_TRANSCRIPT >> 20} MB. Split it.")
    start, _, last = data.rpartition(b"\n")
    try:  # A writer may have stopped within a character, and then its line is reported as torn.
        decoder = codecs.getincrementaldecoder("utf-8")()
        whole = decoder.decode(last)
        if decoder.getstate()[0] and last.startswith(b'{"'):
            data = start + b"\n" + whole.encode()
    except UnicodeDecodeError:
        pass
    text = decoded(data, name, encoding)
    if not text.strip() or text.count("\0", 0, 1000) > _STRAY_NULS:
        raise BadRequest(f"{name} is {'binary' if text.strip() else 'empty'}, and no transcript.")
    return text


def _unwrapped(text: str) -> str:
    """JSON that was copied with a fence or a comment. Its lines keep their numbers."""
    if not (wrapping := _WRAPPING.match(text)):
        return text
    return "\n" * wrapping[0].count("\n") + text[wrapping.end() :].rstrip().removesuffix("```")


def _unzipped(data: bytes, name: str) -> Iterator[str]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [m for m in archive.infolist() if _CONVERSATIONS.fullmatch(m.filename)]
            if not members or sum(member.file_size for member in members) > LARGEST_TRANSCRIPT:
                raise BadRequest(f"{name} has no conversations.json of at most 1,024 MB.")
            yield from (decoded(archive.read(member), member.filename) for member in members)
    except (zipfile.BadZipFile, RuntimeError, EOFError) as error:
        raise BadRequest(f"{name} is a damaged zip file: {error}.") from None


def records_in(text: str, transcript: Transcript) -> list[tuple[str, Record]] | None:
    """Each JSON object with its place in the file, or None if the text is not JSON."""
    try:
        whole = loads(text, transcript.source, math.inf) if _JSON_START.match(text) else None
    except BadRequest:
        if not text.lstrip().partition("\n")[0].rstrip().endswith("}"):
            raise
        whole = None
    values: list[tuple[str, Any]]
    if whole is None:
        lines = [(n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
        if sum(bool(_JSON_START.match(line)) for _, line in lines) * 2 <= len(lines):
            return None
        values = [(f"line {n}", _line(line)) for n, line in lines]
        if values[-1][1] is None:
            transcript.torn = values.pop()[0]
    else:
        listed = whole if isinstance(whole, list) else [whole]
        values = [(f"entry {n}", value) for n, value in enumerate(listed, start=1)]
    bad = (place for place, value in values if not isinstance(value, dict))
    transcript.problems += (f"{place} is no JSON object" for place in bad)
    return [(place, value) for place, value in values if isinstance(value, dict)]


def _line(line: str) -> Any:
    try:
        return loads(line.lstrip("\ufeff"), most_values=math.inf)
    except BadRequest:
        return None
