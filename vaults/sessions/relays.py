"""The replies that the proxy has relayed, by which it knows a conversation again."""

import json
from typing import NamedTuple

from vaults.database import Database
from vaults.scope import STRANGER, Scope
from vaults.text import to_json

UNFINISHED = ""
"""The pair of inner turns that have no reply yet. The next relay takes their place."""
NAMED = "id:"
"""Starts the chain and the pair of a relay that is known by its reply's id."""

_STRANGERS = f"instr(s.user, '{STRANGER}') = 1"
_IS_LAST = f"""r.id >= (
    SELECT max(id) FROM relays WHERE stream = r.stream AND instr(chain, '{NAMED}') != 1
)"""
# Two strangers may begin alike. So a first message alone leads into no session of theirs, and nor
# does a start that two sessions share, once it has gone on.
_OF_THE_SAME_STRANGER = f"""({_STRANGERS} OR s.user = '' AND NOT s.settled) AND given.key > 0 AND (
    {_IS_LAST} OR NOT EXISTS (SELECT 1 FROM relays WHERE chain = r.chain AND stream != r.stream)
)"""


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
        whose = (
            self._scope.owns("s")
            if self._scope.kind == "user"
            else f"(s.user = '' OR {_STRANGERS})"
        )
        rows = self._db.rows(
            f"""SELECT s.name, CAST(json_extract(r.events, '$[0]') AS INTEGER)
                FROM relays r JOIN streams s ON s.id = r.stream
                WHERE r.chain = ? AND {whose} ORDER BY r.id DESC""",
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
        whose = _OF_THE_SAME_STRANGER if self._scope.kind == "stranger" else self._scope.owns("s")
        name: str | None = self._db.value(
            f"""SELECT s.name FROM json_each(?) given CROSS JOIN relays r ON r.chain = given.value
               JOIN streams s ON s.id = r.stream WHERE {whose} AND {self._scope.near("s")}
               ORDER BY given.key DESC, r.prompt_digest = ? DESC, {_IS_LAST} DESC, r.id LIMIT 1""",
            *(to_json(chains), prompt),
        )
        return name

    def latest_words(self, since: float, limit: int) -> list[tuple[int, str, str]]:
        """The stream, origin and start of the last messages of all users, the oldest first."""
        return self._db.rows(
            """SELECT stream, origin, text FROM (
                   SELECT e.id, e.stream, e.origin, (
                       SELECT text FROM passages WHERE kind = 'event' AND source = e.id ORDER BY id
                   ) AS text
                   FROM events e WHERE NOT expired AND time > ? AND origin IN ('user', 'assistant')
                   ORDER BY time DESC LIMIT ?
               ) WHERE text NOT NULL ORDER BY id""",
            *(since, limit),
        )
