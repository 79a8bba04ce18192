"""Signing a browser in: a code that works once, for a token that works for a day."""

import hmac
import secrets
import time

from agent_sdk.errors import Unauthorized
from vaults.database import Database

CODE_SECONDS, TOKEN_SECONDS = 300, 86_400


class Logins:
    """The table of live codes and tokens. A new admin token signs every browser out."""

    def __init__(self, db: Database, admin_token: str) -> None:
        self._db = db
        self._admin_token = admin_token

    def new_code(self) -> str:
        return self._issued("code", CODE_SECONDS)

    def redeem(self, code: str) -> str:
        with self._db.transaction():
            if not self._is_live("code", code):
                raise Unauthorized(
                    "This link was used already, or is too old. Run `crystal-hub open`."
                )
            self.end(code)
            return self._issued("token", TOKEN_SECONDS)

    def knows(self, token: str) -> bool:
        return self._is_live("token", token)

    def end(self, secret: str) -> None:
        self._db.run("DELETE FROM logins WHERE hash = ?", self._hash(secret))

    def _is_live(self, kind: str, secret: str) -> bool:
        sql = "SELECT 1 FROM logins WHERE hash = ? AND kind = ? AND ends > ?"
        return bool(self._db.value(sql, self._hash(secret), kind, time.time()))

    def _issued(self, kind: str, seconds: float) -> str:
        secret, now = f"chx_{secrets.token_hex(24)}", time.time()
        with self._db.transaction():
            self._db.run("DELETE FROM logins WHERE ends < ?", now)
            sql = "INSERT INTO logins VALUES (?, ?, ?)"
            self._db.run(sql, self._hash(secret), kind, now + seconds)
        return secret

    def _hash(self, secret: str) -> str:
        given = secret.encode(errors="surrogatepass")
        return hmac.new(self._admin_token.encode(), given, "sha256").hexdigest()
