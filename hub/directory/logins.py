"""Signing a browser in: a code that works once, for a token that works for a day."""

import secrets
import time

from agent_sdk.errors import Unauthorized
from vaults.text import digest

CODE_SECONDS, TOKEN_SECONDS = 300, 86_400


class Logins:
    """The live codes and tokens. They are in memory alone, so a restart signs every browser out."""

    def __init__(self) -> None:
        self._codes: dict[str, float] = {}
        self._tokens: dict[str, float] = {}

    def new_code(self) -> str:
        return _issued(self._codes, CODE_SECONDS)

    def redeem(self, code: str) -> str:
        if self._codes.pop(digest(code), 0) < time.time():
            raise Unauthorized("This link was used already, or is too old. Run `crystal-hub open`.")
        return _issued(self._tokens, TOKEN_SECONDS)

    def knows(self, token: str) -> bool:
        return self._tokens.get(digest(token), 0) > time.time()

    def end(self, token: str) -> None:
        self._tokens.pop(digest(token), None)


def _issued(live: dict[str, float], seconds: float) -> str:
    for old in [key for key, ends in live.copy().items() if ends < time.time()]:
        live.pop(old, None)
    secret = f"chx_{secrets.token_hex(24)}"
    live[digest(secret)] = time.time() + seconds
    return secret
