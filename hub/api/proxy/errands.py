"""Knows a host's errand by its form: a one-off request that quotes a chat of a moment ago."""

import re
import time
from itertools import groupby

from agent_sdk.models import Message
from hub.formats.messages import prose
from hub.memory import origins
from vaults.vault import Vault

_SECONDS, _MESSAGES = 900, 64  # How long ago the chat may have been, and among how many messages.
_READ = 100_000  # Characters at each end of a request.
_START = 48  # The letters of a message that are looked for, since hosts cut long ones short.
_UNMISTAKABLE = 20  # Fewer letters may be in any request by chance.
_INSTRUCTION = 30  # The least letters that a host puts around a single quoted message.
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")
_NOT_A_LETTER = re.compile(r"[\W_]+")
# A quotation begins after a speaker's label, a tag or a quotation mark.
_OPENING = re.compile(r"(?:\b(?:user|human|message)\W{0,4}[:\n]|\w>|[\"“«「]|```|-{3}\n)\s*", re.I)
_OPENINGS = 200


def is_about_a_chat(vault: Vault, messages: list[Message]) -> bool:
    """Whether the messages quote a user's message with its reply, or set one off by itself.

    A person who pastes only a reply into a new chat, or asks the same again, does neither.
    """
    text = "\n".join(map(prose, messages))
    text = _ESCAPE.sub(_unescaped, text if len(text) < 2 * _READ else text[:_READ] + text[-_READ:])
    letters = _letters(text)
    recent = vault.relays.latest_words(time.time() - _SECONDS, _MESSAGES)
    for _, rows in groupby(sorted(recent, key=lambda row: row[0]), key=lambda row: row[0]):
        asked = ""
        for _, origin, words in rows:
            if origin == "user":
                asked = _letters(origins.typed_text({"role": "user", "content": words}))
                if _is_set_off(asked, text, letters):
                    return True
            elif asked and _follows(asked[:_START], _letters(words)[:_START], letters):
                return True
    return False


def _follows(asked: str, reply: str, letters: str) -> bool:
    start = letters.find(asked)
    is_telling = bool(reply) and len(asked + reply) >= _UNMISTAKABLE
    return is_telling and start >= 0 and letters.find(reply, start + len(asked)) >= 0


def _is_set_off(asked: str, text: str, letters: str) -> bool:
    start = asked[:_START]
    if len(asked) < _UNMISTAKABLE or letters.find(start) < _INSTRUCTION:
        return False
    openings = zip(range(_OPENINGS), _OPENING.finditer(text), strict=False)
    return any(
        _letters(text[opening.end() :][: 4 * _START]).startswith(start) for _, opening in openings
    )


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text).casefold()


def _unescaped(escape: re.Match[str]) -> str:
    """Hosts often quote a chat as JSON."""
    return chr(int(escape[1], 16)) if escape[1] else "\n"
