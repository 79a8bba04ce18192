"""What a file was read into: sessions of chat messages, and an account of all the rest."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import PurePath
from typing import Any

from agent_sdk.errors import BadRequest
from agent_sdk.models import Message
from hub import formats
from hub.text.dates import timestamp
from vaults.text import digest, shorten, to_json

Record = dict[str, Any]


class NoTranscript(BadRequest):
    """The file is of some other kind, as many are in a host's folder."""


@dataclass
class Transcript:
    """The sessions that a file holds, and what else was in it."""

    source: str
    format: str = ""
    sessions: dict[str, list[Message]] = field(default_factory=dict)
    """Messages as `ingest` takes them. Each has an id, which stays the same as the file grows."""
    other_records: Counter[str] = field(default_factory=Counter)
    """By type, the records that are no messages."""
    problems: list[str] = field(default_factory=list)
    torn: str | None = None
    """The last line, if it breaks off."""
    _current: str = ""
    _record: Record | None = None
    _ids: Counter[tuple[str, str]] = field(default_factory=Counter)
    _ends: dict[str, str] = field(default_factory=dict)
    """Sessions, by a digest of their whole history so far."""

    def turn_to(self, session: str | None) -> None:
        """Without a name, the session is named after the file and the message that comes next."""
        self._current = shorten(session or "", 190)

    def name_after(self, opening: object) -> None:
        """A file that grew is still one session, and one that was overwritten is another."""
        source = self.source.removesuffix(".zst")  # A host may compress a file later.
        mark = digest(json.dumps([source, opening], sort_keys=True))[:8]
        self._current = f"{shorten(PurePath(source).stem, 80)}-{mark}"

    def go_on_with(self, history: list[Any], opening: object) -> int:
        """Turns to the session that `history` continues, as in a log of requests, or to a new one.

        Gives how many of its messages that session has already.
        """
        digests = (digest(json.dumps(message, sort_keys=True)) for message in history)
        chains = list(accumulate(digests, lambda chain, next: digest(chain + next)))
        known = next((n for n in range(len(chains), 0, -1) if chains[n - 1] in self._ends), 0)
        if known:
            self._current = self._ends.pop(chains[known - 1])
        else:
            self.name_after(opening)
            if self._current in self.sessions:
                self.name_after([opening, len(self.sessions)])
        self._ends[chains[-1]] = self._current
        return known

    def add(self, message: Message, time: object = None, id: object = None) -> None:
        """A message without a readable time has that of the one before."""
        formats.check([message], None, "message")
        content = digest(json.dumps(self._record or [message, time], sort_keys=True))
        if not self._current:
            self.name_after(content)
        messages = self.sessions.setdefault(self._current, [])
        key = shorten(str(id or ""), 150) or content
        self._ids[self._current, key] += 1
        repeat = self._ids[self._current, key]
        when = timestamp(time) or (messages[-1].get("time") if messages else None)
        fields = {"id": key if repeat == 1 else f"{key}-{repeat}", "time": when}
        messages.append(message | {name: value for name, value in fields.items() if value})

    def pass_over(self, *kind: object) -> None:
        self.other_records[shorten("/".join(map(str, filter(None, kind))), 60) or "untyped"] += 1

    @contextmanager
    def reading(self, place: str, record: Record | None = None) -> Iterator[None]:
        """A record whose fields are not what its format has there costs only itself."""
        self._record = record
        try:
            yield
        except BadRequest as error:
            self.problems.append(f"{place}: {str(error).removeprefix('message[0] ').rstrip('.')}")
        except (AttributeError, LookupError, TypeError, ValueError):
            self.problems.append(f"{place} is not shaped as {self.format} records are")


def text_of(content: Any) -> str:
    """The text in whatever a host calls content. Media is only named."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(text_of, content)))
    if not isinstance(content, dict):
        return "" if content is None else str(content)
    if isinstance(content.get("text"), str):
        return str(content["text"])
    kind = str(content.get("type") or content.get("content_type"))
    is_media = any(word in kind for word in ("image", "audio", "video", "encrypted"))
    return f"[{kind}]" if is_media else to_json(content)


def call(id: object, name: object, arguments: Any) -> dict[str, Any]:
    text = arguments if isinstance(arguments, str) else to_json(arguments or {})
    function = {"name": str(name or "tool"), "arguments": text}
    return {"id": str(id or "call"), "type": "function", "function": function}


def calling(*calls: dict[str, Any]) -> Message:
    return {"role": "assistant", "content": None, "tool_calls": list(calls)}


def thinking(text: str) -> Message:
    return {"role": "assistant", "content": "", "reasoning_content": text}


def result(id: object, content: Any) -> Message:
    return {"role": "tool", "tool_call_id": str(id or "call"), "content": text_of(content)}


def aside(text: str, origin: str = "system") -> Message:
    """Something in the user's role that the user did not say."""
    return {"role": "user", "content": text, "origin": origin}
