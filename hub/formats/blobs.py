"""Long runs of base64, such as screenshots, for which a hash can stand once they are stored.

A host that sends its whole history sends them all each time, and would outgrow any limit.
"""

import hashlib
import re
import secrets

from agent_sdk.errors import TooLarge

SHORTEST = 16_384

# A run's first characters are left, since they may end an escape of JSON's.
_BLOB = re.compile(rb"(?<![\w+/])([\w+/]{5})([\w+/]{%d,}+)(?=.)" % SHORTEST, re.DOTALL)
_HALF = re.compile(rf"[\w+/]{{{SHORTEST // 2}}}", re.ASCII)
_PROMPT_SHARE = 8  # This part of what is to be saved is left at the start, where prompts stand.
_MARK = f"({secrets.token_hex(8)})"  # No text that a host sends can pass for a stand-in.


def without_oldest(body: bytes, saving: int) -> bytes:
    """With stand-ins for its first blobs, until so many bytes are saved. It may be cut off."""
    pieces, end = [], 0
    for blob in _BLOB.finditer(body, saving // _PROMPT_SHARE):
        if saving <= 0:
            break
        pieces += [body[end : blob.start(2)], _MARK.encode(), _hashed(blob)]
        end, saving = blob.end(), saving - len(blob[2])
    return b"".join([*pieces, body[end:]])


def hashed(json: str) -> str:
    """The same for ASCII JSON with blobs as with their stand-ins."""
    # A blob covers one of these stretches whole, so plain text need not be read through.
    if any(_HALF.match(json, start) for start in range(0, len(json), SHORTEST // 2)):
        json = _BLOB.sub(lambda blob: blob[1] + _hashed(blob), json.encode()).decode()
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
    return hashlib.sha256(blob[2]).hexdigest().encode()
