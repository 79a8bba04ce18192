"""Knows by one hash the messages that a host sends again, so that they are not read one by one."""

import hashlib
import marshal
from typing import Any

from agent_sdk.models import Message
from hub.formats.format import Format
from vaults.sessions.stream import Stream

_LIST_HEAD = 5  # The bytes of its type and length, without which runs of messages join up.


class Resent:
    """The run of a request's messages, after its prompt, that is just as it was the last time.

    Those were valid, had no cache marker and did not come from a window. The hash covers the
    stored history too, so it also says that they are still the start of that.
    """

    def __init__(
        self, messages: list[Message], format: Format, stream: Stream, last: list[Any]
    ) -> None:
        """`last` is what `extended` gave for the last request."""
        self._messages, self._format = messages, format
        start, stop, expected = last or (0, 0, "")
        self._reset(start)
        if start < stop <= len(messages):
            self._take(stream.digests(stop - start))
        if self._hash() != expected:
            self._reset(0)

    @property
    def places(self) -> range:
        return range(self._start, self._start + len(self._digests))

    def digests(self, start: int) -> list[str]:
        """Theirs, for a history that begins at that place."""
        if start != self._start:
            self._reset(start)
        return self._digests

    def extended(self, digests: list[str]) -> list[Any]:
        """What to keep for the next request. `digests` are those of the messages that follow."""
        self._take(digests)
        return [self.places.start, self.places.stop, self._hash()]

    def _reset(self, start: int) -> None:
        self._start, self._digests = start, list[str]()
        self._sent = hashlib.sha256(self._format.name.encode())

    def _take(self, digests: list[str]) -> None:
        if messages := self._messages[self.places.stop :][: len(digests)]:
            # Version 2 writes equal values alike, and in a third of the time that JSON takes.
            self._sent.update(marshal.dumps(messages, 2)[_LIST_HEAD:])
            self._digests = self._digests + digests

    def _hash(self) -> str:
        both = self._sent.copy()
        both.update("".join(self._digests).encode())
        return both.hexdigest()
