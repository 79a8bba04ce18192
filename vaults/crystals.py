"""What an agent knows: entries that keep every version and are never merged."""

import json
import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, Literal

from vaults.audit import AuditLog
from vaults.database import AMONG, Database
from vaults.errors import Missing, NotYours, VaultError
from vaults.index.passages import Passages
from vaults.index.terms import stems
from vaults.scope import Scope
from vaults.text import digest, shorten, to_json, well_formed

LONGEST_SUMMARY = 120

Outcome = Literal["created", "revised", "unchanged"]

_ID = re.compile(r"\[?(?:crys-)?(\d{1,15})\]?", re.IGNORECASE)
_REGENERATED = 2  # In `edited`: the turn stands, but the reply that wrote the crystal does not.
_ABANDONED = f"""coalesce((
    SELECT min(s.edited = {_REGENERATED} OR s.edited AND e.status = 'abandoned')
    FROM crystal_sources s JOIN events e ON e.id = s.event
    WHERE s.crystal = c.id AND s.version = c.version
), 0)"""
_SELECT = f"""
SELECT c.id, v.version, v.text, v.summary, v.keywords, v.topic, c.pinned, v.author,
       c.created, v.time, c.user, c.project, {_ABANDONED}
FROM crystals c JOIN crystal_versions v ON v.crystal = c.id"""
_CURRENT = f"{_SELECT} AND v.version = c.version WHERE c.deleted IS NULL"


@dataclass(frozen=True)
class Crystal:
    """One version of a crystal."""

    number: int
    version: int
    text: str
    given_summary: str | None
    keywords: tuple[str, ...]
    topic: str | None
    pinned: bool
    author: str
    created: float
    updated: float
    user: str = ""
    project: str = ""
    abandoned: bool = False
    """Whether it comes only from turns that the user has edited away, or had regenerated."""
    owner: str | None = None
    """Set when it is seen from another vault."""

    @property
    def id(self) -> str:
        return "/".join(filter(None, [self.owner, f"crys-{self.number:03}"]))

    @property
    def summary(self) -> str:
        return self.given_summary or shorten(self.text.strip().partition("\n")[0], LONGEST_SUMMARY)


@dataclass(frozen=True)
class Change:
    """New values for a crystal. None leaves a field as it is."""

    text: str | None = None
    summary: str | None = None
    keywords: Sequence[str] | None = None
    topic: str | None = None
    pinned: bool | None = None

    def applied_to(self, old: Crystal) -> Crystal:
        text = old.text if self.text is None else well_formed(self.text)
        # A summary of other text would show a stale fact in every list and nudge.
        summary = old.given_summary if text == old.text else None
        return replace(
            old,
            text=text,
            given_summary=summary if self.summary is None else self.summary or None,
            keywords=old.keywords if self.keywords is None else tuple(self.keywords),
            topic=old.topic if self.topic is None else self.topic or None,
            pinned=old.pinned if self.pinned is None else self.pinned,
        )


class Crystals:
    """The table of crystals and their versions."""

    def __init__(self, db: Database, passages: Passages, audit: AuditLog, scope: Scope) -> None:
        self._db = db
        self._passages = passages
        self._audit = audit
        self._scope = scope
        self._seen = (
            f"{scope.sees('c', 'c.common_from NOT NULL')} AND {scope.may_hear_crystal('c.id')}"
        )
        self._versions_seen = scope.sees("c", "v.version >= c.common_from")
        self._versions_seen += f" AND {scope.may_hear_crystal('c.id')}"
        self._offered = f"{scope.near('c')} AND NOT {_ABANDONED}"
        self._home = scope.user or "", scope.project

    def write(
        self, change: Change, actor: str, when: float | None = None
    ) -> tuple[Crystal, Outcome]:
        """Creates a crystal, unless one has this topic or this very text.

        `when` dates one from elsewhere, which then does not revise a crystal that is newer.
        """
        key = _topic_key(change.topic)
        known = self._at_home("c.topic_key = ?", key) or self._at_home(
            "c.hash = ? AND (? IS NULL OR c.topic_key IS NULL)", _hash(change.text or ""), key
        )
        now = when or time.time()
        if known and when and when <= known[0].updated:
            return known[0], "unchanged"
        if known and self._scope.writes_for_all and not self._is_common(known[0]):
            # Its writer gave all that users will see of it. Its earlier versions stay private.
            bare = replace(known[0], given_summary=None, keywords=(), topic=None)
            self._audit.record(actor, "edit", bare.id, f"version {bare.version + 1}")
            return self._made_common(self._save(change.applied_to(bare), actor, now)), "revised"
        if known:
            return self._revise(known[0], change, actor, now)
        number = self._db.run(
            """INSERT INTO crystals (version, pinned, created, updated, user, project)
               VALUES (0, 0, ?, ?, ?, ?)""",
            *(now, now, *self._home),
        )
        blank = Crystal(number, 0, "", None, (), None, False, actor, now, now, *self._home)
        self._audit.record(actor, "create", blank.id)
        new = self._save(change.applied_to(blank), actor, now)
        return self._made_common(new) if self._scope.writes_for_all else new, "created"

    def edit(self, id: str, change: Change, actor: str) -> tuple[Crystal, Outcome]:
        self._check_topic(crystal := self._changeable(id), change.topic)
        return self._revise(crystal, change, actor, time.time())

    def delete(self, id: str, reason: str, actor: str) -> Crystal:
        crystal = self._changeable(id)
        self._db.run(
            "UPDATE crystals SET deleted = ?, hash = NULL, topic_key = NULL WHERE id = ?",
            *(time.time(), crystal.number),
        )
        self._db.run("DELETE FROM crystal_keywords WHERE crystal = ?", crystal.number)
        self._passages.remove("crystal", crystal.number)
        self._audit.record(actor, "delete", crystal.id, reason)
        return crystal

    def restore(self, id: str, actor: str) -> Crystal:
        """A deleted one comes back, as a new version."""
        last = self.versions(id)[0]
        if self._where("c.id = ?", last.number):
            raise VaultError(f"{last.id} is not deleted.")
        self._db.run("UPDATE crystals SET deleted = NULL WHERE id = ?", last.number)
        self._check_topic(self._changeable(id), last.topic)
        self._audit.record(actor, "restore", last.id)
        self.cite(restored := self._save(last, actor, time.time()), self.sources(last))
        return restored

    def deleted(self, limit: int, offset: int) -> tuple[list[Crystal], int]:
        """The last versions, the one that was deleted last first. Also how many there are."""
        sql = f"{_SELECT} AND v.version = c.version WHERE deleted NOT NULL AND {self._seen}"
        rows = self._db.rows(f"{sql} ORDER BY deleted DESC LIMIT ? OFFSET ?", limit, offset)
        return list(map(_crystal, rows)), self._db.value(f"SELECT count(*) FROM ({sql})")

    def get(self, id: str) -> Crystal:
        number = _number_of(id)
        if found := self._where("c.id = ?", number):
            return found[0]
        if self._db.value(f"SELECT deleted FROM crystals c WHERE id = ? AND {self._seen}", number):
            raise Missing(f"{id} was deleted. The audit log says by whom, and why.")
        raise _no_crystal(id)

    def versions(self, id: str) -> list[Crystal]:
        """Every version, newest first, even of a deleted crystal."""
        sql = f"{_SELECT} WHERE c.id = ? AND {self._versions_seen} ORDER BY v.version DESC"
        rows = self._db.rows(sql, _number_of(id))
        if not rows:
            raise _no_crystal(id)
        return list(map(_crystal, rows))

    def numbered(self, numbers: Iterable[int]) -> dict[int, Crystal]:
        found = self._where("c.id IN (SELECT value FROM json_each(?))", to_json(list(numbers)))
        return {crystal.number: crystal for crystal in found}

    def current_versions(self, numbers: Iterable[int]) -> dict[int, int]:
        sql = "SELECT id, version FROM crystals WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._db.rows(sql, to_json(list(numbers))))

    def newest(self, limit: int, offset: int = 0) -> list[Crystal]:
        return self._where("1 ORDER BY c.updated DESC LIMIT ? OFFSET ?", limit, offset)

    def count(self) -> int:
        return self._count("1")

    def offered(self, limit: int, *, pinned: bool) -> tuple[list[Crystal], int]:
        """The newest of those that may be shown unasked, and how many of them there are."""
        condition = f"c.pinned = {pinned:d} AND {self._offered}"
        found = self._where(f"{condition} ORDER BY c.updated DESC LIMIT ?", limit)
        return found, len(found) if len(found) < limit else self._count(condition)

    def on_topic(self, topic: str | None) -> Crystal | None:
        return next(iter(self._at_home("c.topic_key = ?", _topic_key(topic))), None)

    def topics(self) -> dict[int, str]:
        """Each topic by its crystal's number, the one that changed last first."""
        sql = f"""SELECT id, topic_key FROM crystals c WHERE topic_key IS NOT NULL AND {self._seen}
                  ORDER BY updated DESC"""
        return dict(self._db.rows(sql))

    def cite(self, crystal: Crystal, events: Iterable[int]) -> None:
        """Notes the events that this version rests on."""
        for event in events:
            sql = "INSERT OR REPLACE INTO crystal_sources VALUES (?, ?, ?, 0)"
            self._db.run(sql, crystal.number, crystal.version, event)

    def sources(self, crystal: Crystal) -> list[int]:
        sql = "SELECT event FROM crystal_sources WHERE crystal = ? AND version = ?"
        return sorted(self._db.column(sql, crystal.number, crystal.version))

    def cited_after(self, stream: int, position: int) -> list[int]:
        """The events further along a branch that some crystal rests on."""
        return self._db.column(
            """SELECT DISTINCT e.id FROM events e JOIN crystal_sources ON event = e.id
               WHERE stream = ? AND status = 'live' AND position > ?""",
            *(stream, position),
        )

    def mark_edited(self, event: int) -> None:
        self._db.run("UPDATE crystal_sources SET edited = 1 WHERE event = ?", event)

    def changed_for(self, stream: int, since: float) -> list[tuple[Crystal, bool]]:
        """Those that a session was shown, and that have changed since. True for a deleted one."""
        shown = """SELECT CAST(substr(source, 6) AS INTEGER) FROM provenance
                   WHERE kind = 'window' AND copy = ?1 AND source BETWEEN 'crys-0' AND 'crys-:'"""
        rows = self._db.rows(
            f"""SELECT changed.*, (SELECT deleted FROM crystals WHERE id = changed.id) FROM (
                    {_SELECT} AND v.version = c.version WHERE c.id IN ({shown})
                    AND (c.deleted > ?2 OR c.updated > ?2 AND c.version > 1) AND {self._seen}
                ) changed""",
            *(str(stream), since),
        )
        return [(_crystal(row[:-1]), bool(row[-1])) for row in rows]

    def citing(self, events: Iterable[int]) -> list[Crystal]:
        cited = f"SELECT crystal, version FROM crystal_sources WHERE event {AMONG}"
        return self._where(f"(c.id, c.version) IN ({cited})", to_json(list(events)))

    def mark_regenerated(self, crystal: Crystal, event: int) -> None:
        sql = "UPDATE crystal_sources SET edited = ? WHERE (crystal, version, event) = (?, ?, ?)"
        self._db.run(sql, _REGENERATED, crystal.number, crystal.version, event)

    def declared_in(self, text: str) -> set[int]:
        """The numbers of the crystals that have one of their keywords in `text`."""
        declared = self._db.rows(
            f"""SELECT crystal, folded FROM crystal_keywords JOIN crystals c ON c.id = crystal
                WHERE {self._seen}"""
        )
        parts = stems(text) if declared else []
        joined, edges = "".join(parts), {0, *accumulate(map(len, parts))}

        def occurs(keyword: str) -> bool:
            start = joined.find(keyword)
            while start >= 0 and not {start, start + len(keyword)} <= edges:
                start = joined.find(keyword, start + 1)
            return start >= 0

        return {number for number, keyword in declared if occurs(keyword)}

    def _revise(
        self, old: Crystal, change: Change, actor: str, when: float
    ) -> tuple[Crystal, Outcome]:
        new = change.applied_to(old)
        if new == old:
            return old, "unchanged"
        self._audit.record(actor, "edit", old.id, f"version {old.version + 1}")
        if self._scope.in_session:
            self._db.run("UPDATE crystals SET common_from = NULL WHERE id = ?", old.number)
        return self._save(new, actor, when), "revised"

    def _save(self, crystal: Crystal, actor: str, when: float) -> Crystal:
        new = replace(
            crystal, version=crystal.version + 1, author=actor, updated=when, abandoned=False
        )
        self._db.run(
            "INSERT INTO crystal_versions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(new.number, new.version, new.text, new.given_summary, to_json(new.keywords)),
            *(new.topic, new.author, new.updated),
        )
        self._db.run(
            """UPDATE crystals SET version = ?, hash = ?, topic_key = ?, pinned = ?, updated = ?
               WHERE id = ?""",
            *(new.version, _hash(new.text), _topic_key(new.topic), new.pinned, new.updated),
            new.number,
        )
        self._db.run("DELETE FROM crystal_keywords WHERE crystal = ?", new.number)
        for folded in {"".join(stems(keyword)) for keyword in new.keywords} - {""}:
            self._db.run("INSERT INTO crystal_keywords VALUES (?, ?)", new.number, folded)
        heading = ", ".join(filter(None, [new.topic, *new.keywords, new.given_summary]))
        self._passages.add_crystal(new.number, new.version, heading, new.text, when)
        return new

    def _is_common(self, crystal: Crystal) -> bool:
        return bool(self._db.value("SELECT common_from FROM crystals WHERE id = ?", crystal.number))

    def _made_common(self, crystal: Crystal) -> Crystal:
        self._db.run("UPDATE crystals SET common_from = version WHERE id = ?", crystal.number)
        return crystal

    def _check_topic(self, crystal: Crystal, topic: str | None) -> None:
        rivals = "c.topic_key = ? AND c.user = ? AND c.project = ? AND c.id != ?"
        place = _topic_key(topic), crystal.user, crystal.project
        for other in self._where(rivals, *place, crystal.number):
            raise VaultError(f"{other.id} has that topic. Edit it, or choose another topic.")

    def _changeable(self, id: str) -> Crystal:
        if (crystal := self.get(id)).user or not self._scope.user:
            return crystal
        raise NotYours(
            f"{crystal.id} is shared by all users, so it cannot be changed for one. "
            "Write a new crystal for this user."
        )

    def _at_home(self, condition: str, *values: object) -> list[Crystal]:
        """Among those of the very user and project, so that a write revises nobody else's."""
        return self._where(f"c.user = ? AND c.project = ? AND {condition}", *self._home, *values)

    def _count(self, condition: str) -> int:
        sql = f"SELECT count(*) FROM crystals c WHERE deleted IS NULL AND {self._seen}"
        return int(self._db.value(f"{sql} AND {condition}"))

    def _where(self, condition: str, *values: object) -> list[Crystal]:
        rows = self._db.rows(f"{_CURRENT} AND {self._seen} AND {condition}", *values)
        return list(map(_crystal, rows))


def _crystal(row: Sequence[Any]) -> Crystal:
    number, version, text, summary, keywords, topic, pinned, *rest = row
    keywords = tuple(json.loads(keywords))
    return Crystal(number, version, text, summary, keywords, topic, bool(pinned), *rest)


def _number_of(id: str) -> int:
    if match := _ID.fullmatch(id.strip()):
        return int(match[1])
    raise _no_crystal(id)


def _no_crystal(id: str) -> Missing:
    return Missing(f"There is no crystal {shorten(id, 80)}. List the vault to see its ids.")


def _hash(text: str) -> str:
    return digest(well_formed(text).strip())


def _topic_key(topic: str | None) -> str | None:
    return " ".join((topic or "").casefold().split()) or None
