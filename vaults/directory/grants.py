"""Grants: the one way in which anyone but its owner may read part of a vault.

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
_IN_CHAIN = """id IN (WITH RECURSIVE chain (id) AS (
    SELECT ?1 UNION SELECT g.id FROM grants g JOIN chain ON via = chain.id
) SELECT id FROM chain)"""


@dataclass(frozen=True)
class Subject:
    """A crystal, or certain events, or one part of one event."""

    id: str
    events: tuple[int, ...] = ()
    part: int | None = None


@dataclass(frozen=True)
class Grant:
    """One holder's right to read one subject."""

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
        is_membership = self.owner.startswith("@") and self.subject.id.startswith(STREAMS)
        return self.subject.id.removeprefix(STREAMS) if is_membership else None


class Grants:
    """The table of grants."""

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
        task: str = "",
    ) -> Grant:
        """Takes the place of the same grant, if it was given before for the same `task`."""
        ends = min((limit for limit in (expires, via and via.expires) if limit), default=None)
        same = "granter = ? AND holder = ? AND owner = ? AND subject = ? AND task = ?"
        with self._db.transaction():
            old = self._live(same, granter, holder, owner, subject.id, task)
            number = self._db.run(
                "INSERT OR REPLACE INTO grants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)",
                *(old[0].number if old else None, granter, holder, owner, subject.id),
                *(to_json(subject.events), subject.part, via and via.number, ends, task),
            )
            if ends:
                shorter = "expires = min(coalesce(expires, ?2), ?2)"
                self._db.run(f"UPDATE grants SET {shorter} WHERE {_IN_CHAIN}", number, ends)
        return Grant(number, granter, holder, owner, subject, ends)

    def revoke(self, grant: Grant) -> None:
        """Also revokes all that was passed on from it."""
        sql = f"UPDATE grants SET revoked = ?2 WHERE {_IN_CHAIN} AND revoked IS NULL"
        self._db.run(sql, grant.number, time.time())

    def on(self, owner: str) -> list[Grant]:
        """Those that give access to something of this vault."""
        return self._live("owner = ?", owner)

    def all(self) -> list[Grant]:
        return self._live("1")

    def held_by(self, holder: str) -> list[Grant]:
        return self._live("holder = ?", holder)

    def for_task(self, holder: str, task: str) -> list[Grant]:
        return self._live("holder = ? AND task = ?", holder, task)

    def given_by(self, granter: str) -> list[Grant]:
        return self._live("granter = ?", granter)

    def memberships(self, workspace: str) -> list[Grant]:
        return self._live("granter = 'admin' AND owner = ?", workspace)

    def workspaces_of(self, member: str) -> dict[str, tuple[str, ...]]:
        """The prefixes of the streams that an agent may read, by workspace vault."""
        found: dict[str, tuple[str, ...]] = {}
        for grant in self._live("holder = ? AND instr(owner, '@') = 1", member):
            if (prefix := grant.stream_prefix) is not None:
                found[grant.owner] = (*found.get(grant.owner, ()), prefix)
        return found

    def _live(self, condition: str, *values: object) -> list[Grant]:
        rows = self._db.rows(
            f"""SELECT id, granter, holder, owner, subject, events, part, expires FROM grants
                WHERE {_LIVE} AND {condition} ORDER BY id""",
            *(time.time(), *values),
        )
        return list(map(_grant, rows))


def _grant(row: Any) -> Grant:
    number, granter, holder, owner, subject, events, part, expires = row
    granted = Subject(subject, tuple(json.loads(events)), part)
    return Grant(number, granter, holder, owner, granted, expires)
