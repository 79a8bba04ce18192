"""Reads the transcripts that agent hosts and people keep. `read` recognises the format."""

import codecs
import io
import json
import math
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent_sdk.errors import BadRequest, TooLarge
from hub.admin.transcripts import (
    aider,
    chatgpt,
    claude_ai,
    claude_code,
    codex,
    compressed,
    gemini,
    lists,
    openclaw,
    opencode,
    pi,
    plain,
    specstory,
)
from hub.admin.transcripts.transcript import NoTranscript, Record, Transcript
from hub.text.strict_json import loads
from vaults.text import decoded

LARGEST_TRANSCRIPT = 1 << 30

_JSON_FORMATS = (chatgpt, claude_ai, claude_code, pi, codex, gemini, lists)
_TEXT_FORMATS = (aider, specstory, opencode)
_JSON_START = re.compile(r'\s*(?:\{\s*"|\[\s*[{\]])')
_WRAPPING = re.compile(r"\s*+(?:(?:```\w*|//.*)\n\s*+)+")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_STRAY_NULS = 3
_LAST_COMMAS = re.compile(r"(?:,[ \t]{0,8})?\}[ \t]{0,8},?$")
_CONVERSATIONS = re.compile(r"(.*/)?conversations(-\d+)?\.json")


def read_file(path: Path, encoding: str | None = None) -> Transcript:
    """As `read`, and also a database, part of which may be in the files beside it."""
    name = str(path := path.resolve())
    log = Path(f"{name}-wal")
    _check_size(path.stat().st_size + (log.stat().st_size if log.is_file() else 0), name)
    with path.open("rb") as file:
        if (start := file.read(len(openclaw.MAGIC))) != openclaw.MAGIC:
            return read(start + file.read(), name, encoding)
    transcript = Transcript(name, openclaw.NAME)
    openclaw.read(path, transcript, compressed.Unpacker(name, LARGEST_TRANSCRIPT))
    return transcript


def read(data: bytes, name: str, encoding: str | None = None) -> Transcript:
    """`name` is the file's, from which sessions are named if the file does not name them."""
    transcript = Transcript(name)
    if data.startswith(compressed.MAGIC):
        data = compressed.Unpacker(name, LARGEST_TRANSCRIPT).unpack(data, name)
    if data.startswith(openclaw.MAGIC):
        raise BadRequest(f"{name} is a database, which only `import` reads, unpacked and by path.")
    if data.startswith(b"PK\3\4"):
        parts = (records_in(part, transcript) or [] for part in _unzipped(data, name))
        return _from_records([entry for part in parts for entry in part], transcript)
    text = _text(data, name, encoding)
    if (records := records_in(_unwrapped(text), transcript)) is not None:
        return _from_records(records, transcript)
    text = _COLOUR.sub("", text).replace("\xa0", " ").replace("\u202f", " ")
    reader = next((format for format in _TEXT_FORMATS if format.recognises(text)), plain)
    transcript.format = reader.NAME
    reader.read(text, transcript)
    return transcript


def _from_records(records: list[tuple[str, Record]], transcript: Transcript) -> Transcript:
    name = transcript.source
    known = next((f for f in _JSON_FORMATS if any(f.recognises(r) for _, r in records)), None)
    if not records and (transcript.problems or transcript.torn):
        fault = next(iter(transcript.problems), f"{transcript.torn} breaks off")
        raise NoTranscript(f"{name} has no records: {fault}.")
    if known is None:
        raise NoTranscript(f"{name} is JSON, but has no messages in any format that is known.")
    transcript.format = known.NAME
    if known is gemini:
        gemini.read_all(records, transcript)
        return transcript
    for place, record in claude_code.ordered(records) if known is claude_code else records:
        with transcript.reading(place, record):
            known.read(record, transcript)
    return transcript


def _check_size(size: int, name: str) -> None:
    if size > LARGEST_TRANSCRIPT:
        raise TooLarge(f"{name} is over {LARGEST_TRANSCRIPT >> 20} MB. Split it.")


def _text(data: bytes, name: str, encoding: str | None) -> str:
    _check_size(len(data), name)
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
        raise NoTranscript(f"{name} is {'binary' if text.strip() else 'empty'}, and no transcript.")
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
            if not members:
                raise NoTranscript(f"{name} has no conversations.json.")
            _check_size(sum(member.file_size for member in members), f"{name}, unpacked,")
            yield from (decoded(archive.read(member), member.filename) for member in members)
    except (zipfile.BadZipFile, RuntimeError, EOFError) as error:
        raise BadRequest(f"{name} is a damaged zip file: {error}.") from None


def records_in(text: str, transcript: Transcript) -> list[tuple[str, Record]] | None:
    """Each JSON object with its place in the file, or None if the text is not JSON."""
    try:
        whole = loads(text, transcript.source, math.inf) if _JSON_START.match(text) else None
    except BadRequest:
        first = text.lstrip().partition("\n")[0].rstrip()
        if not (first.endswith("}") or isinstance(_line(first), dict)):
            raise
        whole = None
    values: list[tuple[str, Any]]
    if whole is None:
        lines = [(n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
        if sum(bool(_JSON_START.match(line)) for _, line in lines) * 2 <= len(lines):
            return None
        values = [(f"line {n}", _line(line)) for n, line in lines]
        if values[-1][1] is None and _breaks_off(lines[-1][1]):
            transcript.torn = values.pop()[0]
    else:
        listed = whole if isinstance(whole, list) else [whole]
        values = [(f"entry {n}", value) for n, value in enumerate(listed, start=1)]
    bad = (place for place, value in values if not isinstance(value, dict))
    transcript.problems += (f"{place} is no JSON object" for place in bad)
    return [(place, value) for place, value in values if isinstance(value, dict)]


def _line(line: str) -> Any:
    """A comma before or after the last brace can mean nothing else, and is passed over."""
    line = line.lstrip("\ufeff").rstrip()
    try:
        return loads(line[:-20] + _LAST_COMMAS.sub("}", line[-20:]), most_values=math.inf)
    except BadRequest:
        return None


def _breaks_off(line: str) -> bool:
    """Whether its writer may not have finished it, as opposed to having written it wrongly."""
    try:
        json.loads(line)
    except json.JSONDecodeError as error:
        is_at_the_end = error.msg.startswith("Unterminated") or "}" not in line[error.pos :]
        return is_at_the_end and line.lstrip().startswith("{")
    except (RecursionError, ValueError):
        pass
    return False
