"""Who works for whom, on what, and how that ended."""

import json
import time
from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import Literal

from agent_sdk.models import Slice, TaskState
from vaults.database import AMONG, Database
from vaults.directory.grants import Grants
from vaults.hubs import Hubs
from vaults.provenance import TASK, Provenance, session_source
from vaults.scope import Scope
from vaults.text import to_json

Outcome = Literal["returned", "declined", "revoked", "withdrawn"]

_ERASED = "[erased]"
_OUT = "ends > ? AND outcome IS NULL"


@dataclass(frozen=True)
class Delegation:
    """One task: for a child that was made for it, or assigned to an agent that exists."""

    id: str
    """A child's task has the child's name."""
    parent: str
    """Who sent it."""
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
    assignee: str = ""
    began: float = field(default_factory=time.time)
    """0 for one from release 0.1.0, which kept no record of who was told of it."""

    @property
    def is_forgotten(self) -> bool:
        """Whether its user was erased. It is then news to nobody."""
        return not self.session

    @property
    def is_assigned(self) -> bool:
        return self.assignee != self.id

    @property
    def scope(self) -> Scope:
        """That of the sender's call, and so of all of a child's."""
        return Scope(self.user, self.project)

    @property
    def source(self) -> str:
        """How a copy of its task, rules or result names it."""
        return f"{self.id}/{TASK}"

    @property
    def state(self) -> TaskState:
        return self.outcome or ("out" if time.time() < self.ends else "expired")

    @cached_property
    def slice(self) -> Slice:
        return Slice.model_validate(json.loads(self._slice))


class Delegations:
    """The table of delegations."""

    def __init__(self, db: Database, grants: Grants, provenance: Provenance, hubs: Hubs) -> None:
        self._db = db
        self._grants = grants
        self._provenance = provenance
        self._hubs = hubs

    def add(self, task: Delegation) -> None:
        values = astuple(task)
        self._db.run(f"INSERT INTO delegations VALUES ({', '.join('?' * len(values))})", *values)
        sources = [f"{task.parent}/{session_source(task.session)}"]
        sources += [f"{task.assignee}/{TASK}"] * task.is_assigned  # Its erasure ends the task.
        self._provenance.record("task", task.id, sources)
        self._provenance.record("slice", task.id, sources_of(task.slice))
        self._announce(task)

    def find(self, id: str) -> Delegation | None:
        return next(iter(self._where("id = ?", id)), None)

    def with_ids(self, ids: Iterable[str]) -> list[Delegation]:
        return self._where(f"id {AMONG} ORDER BY began", to_json(list(ids)))

    def of_child(self, child: str) -> Delegation | None:
        return next(iter(self._where("id = ? AND assignee = id", child)), None)

    def under_key(self, parent: str, key: str | None) -> Delegation | None:
        return next(iter(self._where("parent = ? AND key = ?", parent, key)), None)

    def newest(
        self, parent: str, scope: Scope, limit: int, *, assigned: bool = True
    ) -> list[Delegation]:
        """Those that an agent has sent: the ones still out, and then those that ended last."""
        own = (
            f"parent = ? AND session != '' AND (? OR assignee = id) AND {scope.owns('delegations')}"
        )
        return self._where(f"{own} ORDER BY ends DESC LIMIT ?", parent, assigned, limit)

    def involving(self, name: str, scope: Scope, after: float = 0) -> list[Delegation]:
        """Those from or for an agent that are out, or that ended `after` then."""
        own = f"(parent = ?1 OR assignee = ?1) AND ends > ?2 AND {scope.owns('delegations')}"
        found = self._where(f"{own} ORDER BY ends", name, after)
        return [task for task in found if not task.is_forgotten]

    def page(self, limit: int, offset: int, *, is_open: bool | None) -> list[Delegation]:
        chosen = f"coalesce(({_OUT}) = ?, 1) ORDER BY ends DESC LIMIT ? OFFSET ?"
        return self._where(chosen, time.time(), is_open, limit, offset)

    def out(self, parent: str) -> list[Delegation]:
        return self._where(f"parent = ? AND {_OUT} ORDER BY began", parent, time.time())

    def open_for(self, assignee: str) -> list[Delegation]:
        return self._where(f"assignee = ? AND {_OUT} ORDER BY began", assignee, time.time())

    def ended(self, parent: str, after: float) -> list[Delegation]:
        found = self._where("parent = ? AND ends > ? ORDER BY ends", parent, after)
        return [task for task in found if task.state != "out" and not task.is_forgotten]

    def chain(self, first: str, last: str, user: str) -> list[str]:
        """The agents through whose open tasks `first` waits for `last`. Empty if it does not."""
        paths, seen = [[first]], {first}
        for path in paths:
            if path[-1] == last:
                return path
            further = {task.assignee for task in self.out(path[-1]) if task.user == user} - seen
            paths += ([*path, name] for name in sorted(further))
            seen |= further
        return []

    def returned(self, parent: str) -> list[str]:
        """The children that have returned, the last first."""
        sql = """SELECT id FROM delegations WHERE parent = ? AND outcome = 'returned'
                 AND assignee = id ORDER BY ends DESC"""
        return self._db.column(sql, parent)

    def children(self) -> set[str]:
        return set(self._db.column("SELECT id FROM delegations WHERE assignee = id"))

    def finished_children(self) -> set[str]:
        sql = f"SELECT id FROM delegations WHERE assignee = id AND NOT ({_OUT})"
        return set(self._db.column(sql, time.time()))

    def end(self, task: Delegation, outcome: Outcome, result: str | None = None) -> None:
        """Ends the task's grants. A child loses all its access, and so do its own children."""
        grants, name = self._grants, task.assignee
        with self._db.transaction():
            for grant in (
                grants.for_task(name, task.id) if task.is_assigned else grants.held_by(name)
            ):
                grants.revoke(grant)
            for below in [] if task.is_assigned else self.out(name):
                self.take_back(below)
            sql = "UPDATE delegations SET ends = ?, outcome = ?, result = ? WHERE id = ?"
            self._db.run(sql, time.time(), outcome, result, task.id)
            self._announce(task)

    def take_back(self, task: Delegation) -> None:
        if task.state == "out":
            self.end(task, "withdrawn" if task.is_assigned else "revoked")

    def erase_from_slice(self, id: str, is_erased: Callable[[str], bool]) -> None:
        """Takes what has such a source out of a task's slice."""
        for old in (delegation.slice for delegation in self.with_ids([id])):
            rules = [rule for rule in old.rules if not any(map(is_erased, rule.sources))]
            entries = [e for e in old.entries if not any(map(is_erased, [e.id, *e.sources]))]
            self.set_slice(id, Slice(task=old.task, rules=rules, entries=entries))

    def set_slice(self, id: str, slice: Slice) -> None:
        self._db.run("UPDATE delegations SET slice = ? WHERE id = ?", slice.model_dump_json(), id)
        self._provenance.remove("slice", id)
        self._provenance.record("slice", id, sources_of(slice))

    def erase(self, id: str) -> None:
        """Ends a task if it is out. It and the audit log keep only that there was one."""
        blank = Slice(task=_ERASED, rules=[], entries=[]).model_dump_json()
        with self._db.transaction():
            for task in self.with_ids([id]):
                self.take_back(task)
            sql = "UPDATE delegations SET task = ?, slice = ?, result = NULL WHERE id = ?"
            self._db.run(sql, _ERASED, blank, id)
            self._provenance.remove("task", id)
            self._provenance.remove("slice", id)
            self._db.run(
                """UPDATE audit SET detail = '' WHERE action IN ('delegate', 'return', 'decline')
                   AND (action != 'delegate' AND actor = ?1 OR instr(detail, ?1 || ':') = 1)""",
                id,
            )

    def forget_user(self, id: str) -> None:
        sql = "UPDATE delegations SET user = '', project = '', session = '' WHERE id = ?"
        self._db.run(sql, id)

    def _announce(self, task: Delegation) -> None:
        for agent in (task.parent, task.assignee):
            self._hubs.announce(self._db, agent)

    def _where(self, condition: str, *values: object) -> list[Delegation]:
        rows = self._db.rows(f"SELECT * FROM delegations WHERE {condition}", *values)
        return [Delegation(*row) for row in rows]


def sources_of(slice: Slice) -> list[str]:
    entries = [source for entry in slice.entries for source in (entry.id, *entry.sources)]
    return entries + [source for rule in slice.rules for source in rule.sources]
