"""Long runs of base64, such as screenshots, for which a hash can stand once they are stored.

A host that sends its whole history sends them all each time, and would outgrow any limit.
"""

import hashlib
import re
import secrets
import string
from collections.abc import Iterator

from agent_sdk.errors import TooLarge

SHORTEST = 16_384

_KEPT = 5  # A run's first characters are left, since they may end an escape of JSON's.
_ALPHABET = (string.ascii_letters + string.digits + "_+/").encode()
_HALF = re.compile(rb"[\w+/]{%d}" % (SHORTEST // 2))
_STRETCH = 1 << 16  # The most bytes that are read in one step, which holds the GIL.
_PROMPT_SHARE = 8  # This part of what is to be saved is left at the start, where prompts stand.
_MARK = f"({secrets.token_hex(8)})"  # No text that a host sends can pass for a stand-in.


def without_oldest(body: bytes, saving: int, start: int | None = None) -> bytes:
    """With stand-ins for its first blobs, until so many bytes are saved. It may be cut off."""
    pieces, end, whole = [], 0, memoryview(body)
    for first, stop in _blobs_in(body, saving // _PROMPT_SHARE if start is None else start):
        if saving <= 0:
            break
        pieces += [body[end:first], _MARK.encode(), _hashed(whole[first:stop])]
        end, saving = stop, saving - (stop - first)
    return b"".join([*pieces, whole[end:]]) if pieces else body


def hashed(json: str) -> str:
    """The same for ASCII JSON with blobs as with their stand-ins."""
    if len(json) > SHORTEST:
        json = without_oldest(json.encode(), len(json), start=0).decode()
    return json.replace(_MARK, "")


def check_whole(json: str) -> str:
    """For what is about to be stored or sent on."""
    if _MARK in json:
        raise TooLarge(
            "The request has more new images and files than the hub takes at once. Send less at "
            "a time, or raise the setting `max_request_mb`."
        )
    return json


def _blobs_in(body: bytes, position: int) -> Iterator[tuple[int, int]]:
    """Where each starts and stops. Plain text is not read through: a blob covers a whole half."""
    first = position
    while position < len(body):
        if not _HALF.match(body, position):
            position += SHORTEST // 2
            continue
        start = position - SHORTEST if position > SHORTEST else 0
        start += len(body[start:position].rstrip(_ALPHABET))
        while not (others := body[position : position + _STRETCH].translate(None, _ALPHABET)):
            if (position := position + _STRETCH) >= len(body):
                return
        position = body.index(others[:1], position)
        if start >= first and position - start >= _KEPT + SHORTEST:
            yield start + _KEPT, position


def _hashed(blob: memoryview) -> bytes:
    return hashlib.sha256(blob).hexdigest().encode()
