"""Which child works for which parent, on what, and how that ended."""

import json
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Literal

from agent_sdk.models import Slice
from hub.directory.grants import Grants
from vaults.database import Database
from vaults.provenance import TASK, Provenance, session_source
from vaults.scope import Scope

Outcome = Literal["returned", "revoked"]

_ERASED = "[erased]"


@dataclass(frozen=True)
class Delegation:
    """One task of one child."""

    child: str
    parent: str
    session: str
    depth: int
    task: str
    _slice: str
    key: str | None
    ends: float
    """When it will expire, or when it ended."""
    outcome: Outcome | None = None
    result: str | None = None
    user: str = ""
    project: str = ""

    @property
    def scope(self) -> Scope:
        """That of the parent's call, and so of all the child's."""
        return Scope(self.user, self.project)

    @property
    def source(self) -> str:
        """How a copy of its task, rules or result names it."""
        return f"{self.child}/{TASK}"

    @property
    def state(self) -> Literal["out", "returned", "revoked", "expired"]:
        return self.outcome or ("out" if time.time() < self.ends else "expired")

    @cached_property
    def slice(self) -> Slice:
        return Slice.model_validate(json.loads(self._slice))


class Delegations:
    """The table of delegations."""

    def __init__(self, db: Database, grants: Grants, provenance: Provenance) -> None:
        self._db = db
        self._grants = grants
        self._provenance = provenance

    def add(self, delegation: Delegation) -> None:
        child, slice = delegation.child, delegation.slice
        sql = "INSERT INTO delegations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._db.run(sql, *astuple(delegation))
        session = f"{delegation.parent}/{session_source(delegation.session)}"
        self._provenance.record("task", child, [session])
        self._provenance.record("slice", child, sources_of(slice))

    def of_child(self, child: str) -> Delegation | None:
        return next(iter(self._where("child = ?", child)), None)

    def under_key(self, parent: str, key: str | None) -> Delegation | None:
        return next(iter(self._where("parent = ? AND key = ?", parent, key)), None)

    def newest(self, parent: str, scope: Scope, limit: int) -> list[Delegation]:
        """Those still out, and then those that ended last."""
        own = f"parent = ? AND {scope.owns('delegations')}"
        return self._where(f"{own} ORDER BY ends DESC LIMIT ?", parent, limit)

    def page(self, limit: int, offset: int) -> list[Delegation]:
        return self._where("1 ORDER BY ends DESC LIMIT ? OFFSET ?", limit, offset)

    def out(self, parent: str) -> list[Delegation]:
        return self._where("parent = ? AND ends > ? AND outcome IS NULL", parent, time.time())

    def ended(self, parent: str, after: float) -> list[Delegation]:
        found = self._where("parent = ? AND ends > ? ORDER BY ends", parent, after)
        return [delegation for delegation in found if delegation.state != "out"]

    def returned(self, parent: str) -> list[str]:
        """The children that have returned, the last first."""
        sql = """SELECT child FROM delegations WHERE parent = ? AND outcome = 'returned'
                 ORDER BY ends DESC"""
        return self._db.column(sql, parent)

    def finished_children(self) -> set[str]:
        sql = "SELECT child FROM delegations WHERE outcome IS NOT NULL OR ends <= ?"
        return set(self._db.column(sql, time.time()))

    def end(self, child: str, outcome: Outcome, result: str | None = None) -> None:
        """Ends the child's access, and that of all its own children."""
        with self._db.transaction():
            for grant in self._grants.held_by(child):
                self._grants.revoke(grant)
            for below in self.out(child):
                self.end(below.child, "revoked")
            sql = "UPDATE delegations SET ends = ?, outcome = ?, result = ? WHERE child = ?"
            self._db.run(sql, time.time(), outcome, result, child)

    def withdraw(self, child: str, is_erased: Callable[[str], bool]) -> None:
        """Takes what has such a source out of a child's slice."""
        for old in (delegation.slice for delegation in self._where("child = ?", child)):
            rules = [rule for rule in old.rules if not any(map(is_erased, rule.sources))]
            entries = [e for e in old.entries if not any(map(is_erased, [e.id, *e.sources]))]
            kept = Slice(task=old.task, rules=rules, entries=entries)
            sql = "UPDATE delegations SET slice = ? WHERE child = ?"
            self._db.run(sql, kept.model_dump_json(), child)
            self._provenance.remove("slice", child)
            self._provenance.record("slice", child, sources_of(kept))

    def erase(self, child: str) -> None:
        """Ends a delegation if it is out. It and the audit log keep only that there was one."""
        blank = Slice(task=_ERASED, rules=[], entries=[]).model_dump_json()
        with self._db.transaction():
            if (own := self.of_child(child)) and own.state == "out":
                self.end(child, "revoked")
            sql = "UPDATE delegations SET task = ?, slice = ?, result = NULL WHERE child = ?"
            self._db.run(sql, _ERASED, blank, child)
            self._provenance.remove("task", child)
            self._provenance.remove("slice", child)
            self._db.run(
                """UPDATE audit SET detail = '' WHERE action = 'return' AND actor = ?1
                   OR action = 'delegate' AND instr(detail, ?1 || ':') = 1""",
                child,
            )

    def forget_user(self, child: str) -> None:
        self._db.run("UPDATE delegations SET user = '', project = '' WHERE child = ?", child)

    def _where(self, condition: str, *values: object) -> list[Delegation]:
        rows = self._db.rows(f"SELECT * FROM delegations WHERE {condition}", *values)
        return [Delegation(*row) for row in rows]


def sources_of(slice: Slice) -> list[str]:
    entries = [source for entry in slice.entries for source in (entry.id, *entry.sources)]
    return entries + [source for rule in slice.rules for source in rule.sources]
