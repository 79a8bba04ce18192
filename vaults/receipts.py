"""Replies to recent writes, so that a retry is answered instead of run again."""

import json
import time
from collections.abc import Iterable
from typing import Any

from vaults.database import Database
from vaults.errors import VaultError
from vaults.provenance import Provenance
from vaults.text import digest, to_json

KEPT_FOR = 7 * 24 * 3600


class Receipts:
    """The stored replies, by the key of their request."""

    def __init__(self, db: Database, provenance: Provenance) -> None:
        self._db = db
        self._provenance = provenance

    def find(self, key: str, request: str) -> Any:
        """The stored reply, or None if `key` is new."""
        rows = self._db.rows("SELECT request, reply FROM receipts WHERE key = ?", key)
        if rows and rows[0][0] != digest(request):
            raise VaultError("That id was used for a different request. Give each its own id.")
        return json.loads(rows[0][1]) if rows else None

    def keep(self, key: str, request: str, reply: Any, sources: Iterable[str]) -> None:
        now = time.time()
        self._db.run("DELETE FROM receipts WHERE time < ?", now - KEPT_FOR)
        self._db.run(
            "INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?)",
            key,
            digest(request),
            to_json(reply),
            now,
        )
        self._provenance.record("receipt", key, sources)
