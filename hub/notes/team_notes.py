"""What an agent's windows say of the tasks that it was given, and of those that it has sent."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Self

from agent_sdk.models import Slice
from hub.formats.messages import identity
from hub.memory.statements.followers import one_line
from hub.notes import rules, slices
from hub.notes.inheritance import Changes, Inheritance
from hub.retrieval.readable import ReadableVaults
from hub.text.redaction import redact
from hub.text.tokens import capped
from vaults.directory.delegations import Delegation, Delegations, sources_of
from vaults.provenance import Sourced
from vaults.rules import Rule
from vaults.sessions.events import Draft, Event
from vaults.statements import Statement
from vaults.text import shorten
from vaults.vault import Session, Vault

_TASK = 100


@dataclass(frozen=True)
class TeamNotes:
    """Words the tasks of one vault, and notes which session has been told what."""

    _delegations: Delegations
    _inheritance: Inheritance
    _vault: Vault
    _readable: ReadableVaults
    _surviving: str | None = None
    """The notes that forgetting has left of a window, if it is being made afresh."""

    def retelling(self, surviving: str) -> Self:
        """Gives the view that tells again the tasks, rules and corrections that this text lacks."""
        return replace(self, _surviving=surviving)

    def open_tasks(self) -> list[Delegation]:
        """Gives this agent's open tasks that are for its present user, in whatever project."""
        tasks = self._delegations.open_for(self._vault.name)
        return [task for task in tasks if task.user == self._vault.scope.user]

    def briefing(self, task: Delegation, *, whole: bool = False) -> Sourced:
        """The task and its slice, with its rules as they are now, less what has been revoked."""
        only_for, held_back = _named(task), set() if whole else _held_back([task])
        passed = (rule for rule in self._inheritance.with_task(task) if rule.task == only_for)
        listed = [rule.in_slice(shown=rule.text not in held_back) for rule in passed]
        entries = [entry for entry in task.slice.entries if self._readable.can_read(entry.id)]
        slice = Slice(task=task.task, rules=listed, entries=entries)
        text = slices.worded(slice, task.parent, only_for)
        return Sourced.of(text, [task.source, *sources_of(slice)])

    def own_briefing(self) -> Sourced:
        """A child's, with which each of its sessions opens."""
        own = self._delegations.of_child(self._vault.name)
        return self.briefing(own) if own else Sourced()

    def take_tasks(self, session: Session, room: int) -> list[Sourced]:
        """Delivers to this session the tasks that none has had, and says which of its own ended."""
        deliveries, stream, notes = self._vault.deliveries, session.stream.id, []
        held = deliveries.held_by(stream)
        for task in self._delegations.with_ids(held) if held else ():
            if task.state != "out":
                deliveries.record(task.id, stream, is_over=True)
                notes.append(
                    Sourced(f"{task.id} from {task.parent} is over: {task.state}. Leave it.")
                )
        if self._vault.scope.kind == "stranger":
            self._hand_back_what_cannot_arrive()
        assigned = [task for task in self.open_tasks() if task.is_assigned]
        delivered = deliveries.of(task.id for task in assigned) if assigned else {}
        lost = {
            t.id for t in assigned if t.id in held and self._is_lost(slices.title(t.id, t.parent))
        }
        for task in (due := [t for t in assigned if t.id not in delivered or t.id in lost]):
            deliveries.record(task.id, stream, is_over=False)
            notes.append(_within(self.briefing(task), task, room // len(due)))
        return notes

    def corrections(self, session: Session, but: Collection[int] = ()) -> Sourced:
        """Tells each side of an open task, once, what the sender's user has changed of it.

        What the user said in the events `but` waits for a later window.
        """
        notes, passed, keys = [], dict[Statement, list[Delegation]](), []
        for task in self._inheritance.held(self._vault, session):
            for key, said, is_told in self._said_since(task):
                note = _correction(task, said)
                if not is_told or self._is_lost(note.text):
                    keys.append(key)
                    notes.append(note)
        out = self._delegations.out(self._vault.name)
        for task in (task for task in out if task.session == session.stream.name):
            for key, said, is_told in self._said_since(task):
                if not is_told and said.event not in but:
                    keys.append(key)
                    passed.setdefault(said, []).append(task)
        for key in keys:
            self._vault.deliveries.record(key, session.stream.id, is_over=True)
        return Sourced.join([*notes, *starmap(_passed_on, passed.items())])

    def take_rules(self, session: Session) -> Changes:
        changes = self._inheritance.refresh(self._vault, session)
        if self._surviving is None:
            return changes
        inherited = (rule for rule in session.rules.in_force() if rule.source)
        lost = {rule.number for rule in inherited if not rule.is_in(self._surviving)}
        return replace(changes, added=changes.added | lost)

    def unsaid(self, session: Session, changes: Changes, said: str) -> list[Rule]:
        """The added rules that `said` lacks, but for those that their slice had no room for."""
        if not changes.added:
            return []
        held_back = _held_back(self._inheritance.held(self._vault, session))
        added = (rule for rule in session.rules.own() if rule.number in changes.added)
        return [rule for rule in added if not (rule.is_in(said) or rule.text in held_back)]

    def rule_news(self, session: Session, changes: Changes, said: str, room: int) -> Sourced:
        added = rules.RuleList(self._vault, session.stream.id, self.unsaid(session, changes, said))
        return Sourced.join([changes.ended, added.section(room)[0]])

    def in_hand(self, session: Session, shown: str, room: int) -> Sourced:
        """The session's tasks that are out of view, each with the ids of its slice."""
        held = self._inheritance.held(self._vault, session)
        notes = []
        for task in (task for task in held if slices.title(task.id, task.parent) not in shown):
            ids = " ".join(e.id for e in task.slice.entries if self._readable.can_read(e.id))
            text = slices.assignment(task.task, task.parent, _named(task))
            note = Sourced.of(f"{text}\nYou may expand: {ids}" if ids else text, [task.source])
            notes.append(_within(note, task, room // len(held)))
        return Sourced.join(notes)

    def take_over(self, session: Session, task: Delegation) -> None:
        """A session that reads another's task is told of its later rules, and of its end."""
        if session.stream.id and self._vault.deliveries.of([task.id]):
            self._vault.deliveries.record(task.id, session.stream.id, is_over=False)

    def elsewhere(self, session: Session) -> str:
        """A new session may be the rebirth of one that had a task, or may run beside it."""
        deliveries, stream, lines = self._vault.deliveries, session.stream.id, []
        others = {*deliveries.unended()} - {*deliveries.held_by(stream)}
        for task in self._delegations.with_ids(others) if others else ():
            if task.user != self._vault.scope.user or task.is_forgotten:
                continue
            given = f"Another of your sessions was given {task.id} from {task.parent}."
            if task.state == "out":
                lines.append(f"{given} context_expand shows it.")
            else:
                deliveries.record(task.id, stream, is_over=True)
                lines.append(f"{given} It is over: {task.state}.")
        return "\n".join(lines)

    def sent(self, *, with_tasks: bool = True) -> Sourced:
        out = list(filter(self._is_near, self._delegations.out(self._vault.name)))
        lines = (_about(task) if with_tasks else task.id for task in out)
        text = "\n".join(["Tasks of yours that are still out:", *lines]) if out else ""
        return Sourced.of(text, (task.source for task in out))

    def reports(
        self, session: Session, heard: float, room: int, *, is_new: bool
    ) -> tuple[list[Sourced], float]:
        """Reports the sent tasks that ended after `heard`, and gives when the last of them did."""
        ended = self._delegations.ended(self._vault.name, heard)
        due = [t for t in ended if self._is_near(t) and self._is_due(t, session, is_new=is_new)]
        for task in due:
            self._vault.deliveries.record(task.id, session.stream.id, is_over=True)
        reports = [Sourced.of(self._report(task, room // len(due)), [task.source]) for task in due]
        return reports, ended[-1].ends if ended else heard

    def _said_since(self, task: Delegation) -> list[tuple[str, Statement, bool]]:
        """Gives each correction of a task, with its delivery's key and whether it was told."""
        later = {f"{task.id} {said.number}": said for said in self._inheritance.corrections(task)}
        told = self._vault.deliveries.of(later) if later else {}
        return [(key, said, key in told) for key, said in later.items()]

    def _is_lost(self, text: str) -> bool:
        return self._surviving is not None and text not in self._surviving

    def _hand_back_what_cannot_arrive(self) -> None:
        """A task from an agent's own session goes to no stranger, and this agent has only those."""
        name = self._vault.name
        waiting = [task for task in self._delegations.open_for(name) if not task.user]
        if waiting and not self._vault.people.has_own_sessions():
            for task in waiting:
                self._delegations.end(task, "declined", undeliverable(name))

    def _is_due(self, task: Delegation, session: Session, *, is_new: bool) -> bool:
        """What no window has had goes to a new session, or to any if its own has no windows."""
        if task.session == session.stream.name:
            return True
        if self._vault.deliveries.of([task.id]) or self._kept(task):
            return False
        if is_new and (task.result is not None or task.began):
            return True
        return (
            task.is_assigned and not self._vault.session(task.session, create=False).window.state()
        )

    def _is_near(self, task: Delegation) -> bool:
        scope = self._vault.scope
        return task.user == scope.user and scope.is_near(task.project)

    def _report(self, task: Delegation, limit: int) -> str:
        if task.result is None:
            return report(task)
        advice = f"context_expand {(self._kept(task) or self._keep(task)).id} has all."
        return report(replace(task, result=capped(task.result, limit, advice)))

    def _kept(self, task: Delegation) -> Event | None:
        return self._vault.streams.returns(create=False).message(task.id)

    def _keep(self, task: Delegation) -> Event:
        message = {"role": "user", "content": (text := report(task))}
        draft = Draft(message, identity(message), "record", text, message_id=task.id)
        event = self._vault.streams.returns().append(draft)
        self._vault.provenance.record("event", event.number, [task.source])
        return event


def undeliverable(assignee: str) -> str:
    return (
        f"The hub cannot deliver this task: the sessions of {assignee} are other people's. "
        f"If one person uses it, the admin can run: crystal-hub agents set {assignee} --personal"
    )


def report(task: Delegation) -> str:
    if task.result is not None:
        return f"{_about(task)} {task.state}:\n{slices.quoted(task.result)}"
    if task.state in ("returned", "declined"):
        return f"{_about(task)} {task.state}. What it said was erased."
    ending = "is still out" if task.state == "out" else f"gave no result: {task.state}"
    return f"{_about(task)} {ending}."


def _correction(task: Delegation, said: Statement) -> Sourced:
    words = redact(one_line(said.text))
    text = f"Since {task.parent} gave you {task.id}, its user has said: {words}"
    return Sourced.of(text, [f"{task.parent}/{said.source}", task.source])


def _passed_on(said: Statement, tasks: list[Delegation]) -> Sourced:
    to = ", and to ".join(f"{task.assignee}, for {task.id}" for task in tasks)
    text = f"This is passed on to {to}: {redact(one_line(said.text))}"
    return Sourced.of(text, [said.source, *(task.source for task in tasks)])


def _about(task: Delegation) -> str:
    id = f"{task.id}: " * task.is_assigned
    return f"{task.assignee} ({id}{shorten(one_line(task.task), _TASK)})"


def _named(task: Delegation) -> str:
    return task.id * task.is_assigned


def _held_back(tasks: Iterable[Delegation]) -> set[str]:
    return {rule.text for task in tasks for rule in task.slice.rules if not rule.shown}


def _within(note: Sourced, task: Delegation, limit: int) -> Sourced:
    return note.changed(lambda text: capped(text, limit, f"context_expand {task.id} has all."))
