"""The one way in which anyone but its owner may read part of a vault.

A slice, a shared crystal and a workspace's membership are all grants. One that is passed on
names the grant that it came from, and can neither outlast nor outreach it.
"""

import json
import time
from dataclasses import dataclass
from typing import Any

from vaults.database import Database
from vaults.text import to_json

STREAMS = "streams:"
"""Starts the subject of a membership. The rest is a prefix of the streams that it may read."""

_LIVE = "revoked IS NULL AND coalesce(expires > ?, 1)"


@dataclass(frozen=True)
class Subject:
    """A crystal, or certain events, or one part of one event."""

    id: str
    events: tuple[int, ...] = ()
    part: int | None = None


@dataclass(frozen=True)
class Grant:
    number: int
    granter: str
    holder: str
    owner: str
    subject: Subject
    expires: float | None
    through: str | None = None
    """The workspace by which a member has it."""

    @property
    def id(self) -> str:
        """How the holder names the subject."""
        return f"{self.owner}/{self.subject.id}"

    @property
    def stream_prefix(self) -> str | None:
        is_membership = self.owner.startswith("@")
        return self.subject.id.removeprefix(STREAMS) if is_membership else None


class Grants:
    def __init__(self, db: Database) -> None:
        self._db = db

    def give(
        self,
        granter: str,
        holder: str,
        owner: str,
        subject: Subject,
        expires: float | None = None,
        via: Grant | None = None,
    ) -> Grant:
        """Takes the place of the same grant, if it was given before."""
        limits = [limit for limit in (expires, via and via.expires) if limit]
        with self._db.transaction():
            same = "granter = ? AND holder = ? AND owner = ? AND subject = ?"
            for old in self._live(same, granter, holder, owner, subject.id):
                self.revoke(old)
            number = self._db.run(
                "INSERT INTO grants VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                *(granter, holder, owner, subject.id, to_json(subject.events), subject.part),
                *(via and via.number, min(limits, default=None)),
            )
        return Grant(number, granter, holder, owner, subject, min(limits, default=None))

    def revoke(self, grant: Grant) -> None:
        """Also revokes all that was passed on from it."""
        self._db.run(
            """WITH RECURSIVE chain (id) AS
                   (SELECT ? UNION SELECT grants.id FROM grants JOIN chain ON via = chain.id)
               UPDATE grants SET revoked = ? WHERE id IN chain AND revoked IS NULL""",
            *(grant.number, time.time()),
        )

    def held_by(self, holder: str) -> list[Grant]:
        return self._live("holder = ?", holder)

    def given_by(self, granter: str) -> list[Grant]:
        return self._live("granter = ?", granter)

    def memberships(self, workspace: str) -> list[Grant]:
        return self._live("granter = 'admin' AND owner = ?", workspace)

    def _live(self, condition: str, *values: object) -> list[Grant]:
        rows = self._db.rows(
            f"""SELECT id, granter, holder, owner, subject, events, part, expires FROM grants
                WHERE {_LIVE} AND {condition} ORDER BY id""",
            *(time.time(), *values),
        )
        return list(map(_grant, rows))


def _grant(row: Any) -> Grant:
    number, granter, holder, owner, subject, events, part, expires = row
    return Grant(
        number, granter, holder, owner, Subject(subject, tuple(json.loads(events)), part), expires
    )
