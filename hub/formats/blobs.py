"""Long runs of base64, such as screenshots, for which a hash can stand once they are stored.

A host that sends its whole history sends them all each time, and would outgrow any limit.
"""

import hashlib
import re
import secrets

from agent_sdk.errors import TooLarge

SHORTEST = 16_384

_BLOB = re.compile(rb"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{%d,}+(?=.)" % SHORTEST, re.DOTALL)
_MARK = f"({secrets.token_hex(8)})"  # No text that a host sends can pass for a stand-in.


def without_oldest(body: bytes, saving: int) -> bytes:
    """With stand-ins for its first blobs, until so many bytes are saved. It may be cut off."""
    pieces, end = [], 0
    for blob in _BLOB.finditer(body):
        if saving <= 0:
            break
        pieces += [body[end : blob.start()], _MARK.encode(), _hashed(blob)]
        end, saving = blob.end(), saving - len(blob[0])
    return b"".join([*pieces, body[end:]])


def hashed(json: str) -> str:
    """The same for ASCII JSON with blobs as with their stand-ins."""
    json = _BLOB.sub(_hashed, json.encode()).decode() if len(json) > SHORTEST else json
    return json.replace(_MARK, "")


def check_whole(json: str) -> str:
    """For what is about to be stored or sent on."""
    if _MARK in json:
        raise TooLarge(
            "The request has more new images and files than the hub takes at once. Send less at "
            "a time, or raise the setting `max_request_mb`."
        )
    return json


def _hashed(blob: re.Match[bytes]) -> bytes:
    return hashlib.sha256(blob[0]).hexdigest().encode()
