"""What an agent's windows say of its parent and its children."""

from dataclasses import replace

from agent_sdk.models import Slice
from hub.context.messages import identity
from hub.context.rendering import capped
from hub.team import slices
from hub.team.delegations import Delegation, Delegations
from hub.team.reach import Reach
from vaults.streams import RETURNS, Draft, Event
from vaults.text import shorten
from vaults.vault import Session, Vault

_TASK = 100


class Ties:
    def __init__(self, delegations: Delegations, vault: Vault, reach: Reach) -> None:
        self._delegations = delegations
        self._vault = vault
        self._reach = reach

    def briefing(self) -> str:
        """A child's slice, less what has been revoked since."""
        if not (own := self._delegations.of_child(self._vault.name)):
            return ""
        entries = [entry for entry in own.slice.entries if entry.id in self._reach.grants]
        return slices.worded(
            Slice(task=own.task, rules=own.slice.rules, entries=entries), own.parent
        )

    def inherit_rules(self, session: Session) -> None:
        if own := self._delegations.of_child(self._vault.name):
            for rule in own.slice.rules:
                session.rules.inherit(rule.text, rule.score)

    def assignment(self) -> str:
        """A child's task, and the ids of its slice."""
        if not (own := self._delegations.of_child(self._vault.name)):
            return ""
        ids = " ".join(entry.id for entry in own.slice.entries if entry.id in self._reach.grants)
        return slices.assignment(own.task, own.parent) + (f"\nYou may expand: {ids}" if ids else "")

    def children_out(self, *, with_tasks: bool = True) -> str:
        out = self._delegations.out(self._vault.name)
        lines = (f"{d.child}: {shorten(d.task, _TASK)}" if with_tasks else d.child for d in out)
        return "\n".join(["Your sub-agents that are still out:", *lines]) if out else ""

    def news(
        self, session: str, heard: float, room: int, *, is_new: bool
    ) -> tuple[list[str], float]:
        """Reports of the children that ended after `heard`, and when the last of them did.

        A new session also gets the returns that no window has had, since it may be a rebirth.
        """
        ended = self._delegations.ended(self._vault.name, heard)
        due = [
            delegation
            for delegation in ended
            if delegation.session == session
            or (is_new and delegation.result is not None and not self._kept(delegation))
        ]
        reports = [self._within(delegation, room // len(due)) for delegation in due]
        return reports, ended[-1].ends if ended else heard

    def _within(self, delegation: Delegation, limit: int) -> str:
        if delegation.result is None:
            return report(delegation)
        advice = f"context_expand {(self._kept(delegation) or self._keep(delegation)).id} has all."
        return report(replace(delegation, result=capped(delegation.result, limit, advice)))

    def _kept(self, delegation: Delegation) -> Event | None:
        return self._vault.streams.find(RETURNS).message(delegation.child)

    def _keep(self, delegation: Delegation) -> Event:
        message = {"role": "user", "content": report(delegation)}
        draft = Draft(
            message, identity(message), "record", message["content"], message_id=delegation.child
        )
        return self._vault.streams.returns().append(draft)


def report(delegation: Delegation) -> str:
    about = f"{delegation.child} ({shorten(delegation.task, _TASK)})"
    if delegation.result is not None:
        return f"{about} returned:\n{delegation.result}"
    return (
        f"{about} is still out."
        if delegation.state == "out"
        else f"{about} gave no result: {delegation.state}."
    )
