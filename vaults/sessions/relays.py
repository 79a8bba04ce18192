"""The replies that the proxy has relayed, by which it knows a conversation again."""

import json
from typing import NamedTuple

from vaults.database import Database
from vaults.scope import Scope
from vaults.text import to_json

UNFINISHED = ""
"""The pair of inner turns that have no reply yet. The next relay takes their place."""
NAMED = "id:"
"""Starts the chain and the pair of a relay that is known by its reply's id."""


class Relay(NamedTuple):
    """One reply that the proxy gave."""

    chain: str
    """A digest of the client's history, up to and with the reply."""
    pair: str
    """One of the reply and the message before it, for a client that drops old messages."""
    events: list[int]
    """The turns that the reply stands for, if it is not simply one of them."""


class Relays:
    """The table of relayed replies."""

    def __init__(self, db: Database, scope: Scope) -> None:
        self._db = db
        self._scope = scope

    def add(self, stream: int, relay: Relay, prompt: str) -> None:
        sql = "INSERT INTO relays VALUES (NULL, ?, ?, ?, ?, ?)"
        with self._db.transaction():
            self._db.run("DELETE FROM relays WHERE stream = ? AND pair = ?", stream, UNFINISHED)
            self._db.run(sql, stream, relay.chain, relay.pair, prompt, to_json(relay.events))

    def reply(self, id: str) -> tuple[str, int] | None:
        """The session of the reply that its provider gave that id, and the reply's last event."""
        rows = self._db.rows(
            f"""SELECT s.name, json_extract(r.events, '$[0]') FROM relays r
                JOIN streams s ON s.id = r.stream
                WHERE r.chain = ? AND {self._scope.owns("s")} ORDER BY r.id DESC""",
            NAMED + id,
        )
        return next(iter(rows), None)

    def of(self, stream: int) -> list[Relay]:
        sql = "SELECT chain, pair, events FROM relays WHERE stream = ? ORDER BY id"
        return [
            Relay(chain, pair, json.loads(events))
            for chain, pair, events in self._db.rows(sql, stream)
        ]

    def session_of(self, chains: list[str], prompt: str) -> str | None:
        """The one that knows the longest. Of twins, one with that prompt that has not gone on."""
        name: str | None = self._db.value(
            f"""SELECT s.name FROM json_each(?) given CROSS JOIN relays r ON r.chain = given.value
               JOIN streams s ON s.id = r.stream
               WHERE {self._scope.owns("s")} AND {self._scope.near("s")}
               ORDER BY given.key DESC, r.prompt_digest = ? DESC,
                        r.id = (SELECT max(id) FROM relays WHERE stream = r.stream) DESC, r.id
               LIMIT 1""",
            *(to_json(chains), prompt),
        )
        return name
