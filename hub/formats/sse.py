"""Server-sent events, without I/O."""

import codecs
import re
from typing import Any, NamedTuple

from vaults.text import to_json

_LINE_END = re.compile(r"\r\n|\r(?!\Z)|\n")


class Event(NamedTuple):
    """One server-sent event."""

    data: str | None
    """None for a comment, which keeps a connection alive."""
    name: str | None = None

    def encode(self) -> bytes:
        data = [":"] if self.data is None else [f"data: {line}" for line in self.data.split("\n")]
        name = [f"event: {self.name}"] if self.name else []
        return "\n".join([*name, *data, "\n"]).encode()


def event(data: dict[str, Any]) -> Event:
    """Anthropic names each event after its type. OpenAI's chunks have neither."""
    return Event(to_json(data), data.get("type"))


class Decoder:
    """Gives the same events however the bytes are split."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
        self._unfinished = ""
        self._data: list[str] = []
        self._name: str | None = None

    def feed(self, chunk: bytes) -> list[Event]:
        *lines, self._unfinished = _LINE_END.split(self._unfinished + self._decoder.decode(chunk))
        return [event for line in lines if (event := self._read(line))]

    def flush(self) -> list[Event]:
        return self.feed(b"\n\n")

    def _read(self, line: str) -> Event | None:
        field, _, value = line.partition(":")
        if not line:
            data, name, self._data, self._name = self._data, self._name, [], None
            return Event("\n".join(data), name) if data else None
        if field == "data":
            self._data.append(value.removeprefix(" "))
        elif field == "event":
            self._name = value.strip()
        return None if field else Event(None)
