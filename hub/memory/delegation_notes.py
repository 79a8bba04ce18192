"""What an agent's windows say of its parent and its children."""

from dataclasses import replace

from agent_sdk.models import Slice
from hub.directory.delegations import Delegation, Delegations, sources_of
from hub.formats.messages import identity
from hub.memory import slices
from hub.memory.readable import ReadableVaults
from hub.text.tokens import capped
from vaults.provenance import TASK, Sourced
from vaults.sessions.events import Draft, Event
from vaults.text import shorten
from vaults.vault import Session, Vault

_TASK = 100


class DelegationNotes:
    """Words an agent's own task, and the state of the tasks that it has delegated."""

    def __init__(self, delegations: Delegations, vault: Vault, readable: ReadableVaults) -> None:
        self._delegations = delegations
        self._vault = vault
        self._readable = readable

    def briefing(self) -> Sourced:
        """A child's slice, less what has been revoked since."""
        if not (own := self._delegations.of_child(self._vault.name)):
            return Sourced()
        entries = [entry for entry in own.slice.entries if entry.id in self._readable.grants]
        slice = Slice(task=own.task, rules=own.slice.rules, entries=entries)
        return Sourced.of(slices.worded(slice, own.parent), [TASK, *sources_of(slice)])

    def inherit_rules(self, session: Session) -> None:
        if own := self._delegations.of_child(self._vault.name):
            for rule in own.slice.rules:
                number = session.rules.inherit(rule.text, rule.score)
                self._vault.provenance.record("rule", number, [TASK, *rule.sources])

    def assignment(self) -> Sourced:
        """A child's task, and the ids of its slice."""
        if not (own := self._delegations.of_child(self._vault.name)):
            return Sourced()
        ids = " ".join(entry.id for entry in own.slice.entries if entry.id in self._readable.grants)
        text = slices.assignment(own.task, own.parent)
        return Sourced.of(f"{text}\nYou may expand: {ids}" if ids else text, [TASK])

    def children_out(self, *, with_tasks: bool = True) -> Sourced:
        out = list(filter(self._is_near, self._delegations.out(self._vault.name)))
        lines = (f"{d.child}: {shorten(d.task, _TASK)}" if with_tasks else d.child for d in out)
        text = "\n".join(["Your sub-agents that are still out:", *lines]) if out else ""
        return Sourced.of(text, (delegation.source for delegation in out))

    def news(
        self, session: str, heard: float, room: int, *, is_new: bool
    ) -> tuple[list[Sourced], float]:
        """Reports of the children that ended after `heard`, and when the last of them did.

        A new session also gets the returns that no window has had, since it may be a rebirth.
        """
        ended = self._delegations.ended(self._vault.name, heard)
        due = [
            delegation
            for delegation in filter(self._is_near, ended)
            if delegation.session == session
            or (is_new and delegation.result is not None and not self._kept(delegation))
        ]
        reports = [Sourced.of(self._within(one, room // len(due)), [one.source]) for one in due]
        return reports, ended[-1].ends if ended else heard

    def _is_near(self, delegation: Delegation) -> bool:
        scope = self._vault.scope
        return delegation.user == scope.user and scope.is_near(delegation.project)

    def _within(self, delegation: Delegation, limit: int) -> str:
        if delegation.result is None:
            return report(delegation)
        advice = f"context_expand {(self._kept(delegation) or self._keep(delegation)).id} has all."
        return report(replace(delegation, result=capped(delegation.result, limit, advice)))

    def _kept(self, delegation: Delegation) -> Event | None:
        return self._vault.streams.returns(create=False).message(delegation.child)

    def _keep(self, delegation: Delegation) -> Event:
        message = {"role": "user", "content": (text := report(delegation))}
        draft = Draft(message, identity(message), "record", text, message_id=delegation.child)
        event = self._vault.streams.returns().append(draft)
        self._vault.provenance.record("event", event.number, [delegation.source])
        return event


def report(delegation: Delegation) -> str:
    about = f"{delegation.child} ({shorten(delegation.task, _TASK)})"
    if delegation.result is not None:
        return f"{about} returned:\n{delegation.result}"
    state = delegation.state
    return f"{about} is still out." if state == "out" else f"{about} gave no result: {state}."
