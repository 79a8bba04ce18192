"""The rules that reach a session from outside: from workspaces, and with tasks.

They are read afresh at their source for every window, so a later one reaches running work.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from agent_sdk.errors import NotFound
from agent_sdk.models import SliceRule
from hub.directory import Directory
from hub.memory.labels import RULE_KINDS, by_words
from hub.memory.statements.followers import Followers, later_lines
from hub.notes.rules import RuleList
from hub.text.redaction import redact
from vaults import erasure
from vaults.directory.delegations import Delegation
from vaults.errors import Missing, Unreadable
from vaults.pool import VaultPool
from vaults.provenance import Sourced
from vaults.rules import Rule
from vaults.statements import Statement
from vaults.vault import Session, Vault

_PINNED = 2  # Above the score of any rule that was found in a message.
_MAX_CRYSTALS = 20


@dataclass(frozen=True)
class Passed:
    """A rule on its way to another agent."""

    text: str
    score: float
    sources: tuple[str, ...]
    """The original's id, and then those of all else that it was copied from."""
    task: str = ""
    """The assigned task for which alone it holds."""

    def in_slice(self, *, shown: bool) -> SliceRule:
        return SliceRule(text=self.text, score=self.score, shown=shown, sources=list(self.sources))


@dataclass(frozen=True)
class Changes:
    """How a session's inherited rules differ from those of its last window."""

    added: set[int]
    """The numbers of its new copies."""
    ended: Sourced
    """Says which no longer hold."""


@dataclass(frozen=True)
class Inheritance:
    """Finds the rules that a session inherits, and keeps copies of them among its own."""

    _directory: Directory
    _pool: VaultPool

    def held(self, vault: Vault, session: Session, at: float = math.inf) -> list[Delegation]:
        """A child's own task, or those given to this session that are open, or were `at` then."""
        delegations, stream = self._directory.delegations, session.stream.id
        if own := delegations.of_child(vault.name):
            return [own]
        is_now = at == math.inf
        ids = vault.deliveries.held_by(stream) if is_now else vault.deliveries.known_to(stream)
        given = (t for t in (delegations.with_ids(ids) if ids else ()) if t.assignee == vault.name)
        return [t for t in given if (t.state == "out" if is_now else t.began < at < t.ends)]

    def refresh(self, vault: Vault, session: Session) -> Changes:
        """A rule whose wording has changed counts as added, and not as ended too."""
        due = {(rule.task, rule.text): rule for rule in self._reaching(vault, session)}
        sources, ended = {rule.sources[0] for rule in due.values()}, []
        for old, is_in_force in session.rules.inherited().items():
            if not due.pop((old.task, old.text), None):
                erasure.erase_rule(vault, old.number)
                ended += [old] * bool(is_in_force and old.source and old.source not in sources)
        added = set()
        for rule in due.values():
            added.add(
                number := session.rules.inherit(rule.text, rule.score, rule.sources[0], rule.task)
            )
            vault.provenance.record("rule", number, rule.sources)
        ended = self._worth_telling(vault, session, ended) if ended else []
        lines = (
            f"No longer holds{rule.task and f' for {rule.task}'}: {rule.line} [{rule.id}]"
            for rule in ended
        )
        return Changes(added, Sourced.of("\n".join(lines), (rule.id for rule in ended)))

    def with_task(self, task: Delegation) -> list[Passed]:
        """Gives a task's rules as they are now or, if its sender cannot be read, as they were.

        A task that is over gains none.
        """
        rules = [Passed(r.text, r.score, tuple(r.sources) or ("",)) for r in task.slice.rules]
        with suppress(NotFound, Unreadable), self._pool.borrow(task.parent) as whole:
            sender = whole.within(task.scope)
            now = self.handed_on(sender, sender.session(task.session, create=False), task.began)
            texts = {rule.text for rule in now}
            rules = now if task.state == "out" else [rule for rule in rules if rule.text in texts]
        only_for = task.id if task.is_assigned else ""
        # What holds for the assignee anyway is not repeated for the task.
        own = self._directory.grants.workspaces_of(task.assignee) if task.is_assigned else ()
        rules = [rule for rule in rules if rule.sources[0].partition("/")[0] not in own]
        return [
            replace(rule, sources=(*rule.sources, task.source), task=only_for or rule.task)
            for rule in rules
        ]

    def corrections(self, task: Delegation) -> list[Statement]:
        """What the sender's user has said since, on the words that went with an open task."""
        ids = (id for one in task.slice.entries for id in (one.id, *one.sources))
        own = [id.partition("/")[2] for id in ids if id.startswith(f"{task.parent}/e")]
        with suppress(NotFound, Missing, Unreadable), self._pool.borrow(task.parent) as whole:
            sender = whole.within(task.scope.from_outside)
            events = (event.number for id in own for event in sender.streams.named(id))
            given = [one.number for one in sender.statements.of_events(events)]
            later = Followers(sender.statements.followers, given).of(*given)
            return [one for one in later if one.time > task.began and one.kind not in RULE_KINDS]
        return []

    def handed_on(self, vault: Vault, session: Session, sent: float = math.inf) -> list[Passed]:
        """Gives the rules, and the pinned crystals that read as rules, for a task `sent` then."""
        rules, vault = [], vault.within(vault.scope.from_outside)
        session = vault.session(session.stream.name, create=False)
        for crystal in vault.crystals.offered(_MAX_CRYSTALS, pinned=True)[0]:
            if (label := by_words(crystal.text)).kind in RULE_KINDS:
                rules.append(Passed(crystal.text, label.score, (f"{vault.name}/{crystal.id}",)))
        own = [rule for rule in session.rules.in_force() if rule.source is None]
        known = RuleList(vault, session.stream.id, own)
        rules += self._reaching(vault, session, sent)
        rules += (_passed(vault, rule, later_lines(known.later(rule))) for rule in own)
        distinct = {rule.text: replace(rule, text=redact(rule.text)) for rule in rules}
        return list(distinct.values())

    def _worth_telling(self, vault: Vault, session: Session, ended: list[Rule]) -> list[Rule]:
        """Not one that holds from another source, nor one whose whole task is over."""
        open_tasks = {"", *(task.id for task in self.held(vault, session))}
        holding = {rule.text for rule in session.rules.in_force() if not rule.task}
        return [rule for rule in ended if rule.task in open_tasks and rule.text not in holding]

    def _reaching(self, vault: Vault, session: Session, at: float = math.inf) -> list[Passed]:
        directory = self._directory
        standing = directory.standing_rules.of(directory.grants.workspaces_of(vault.name))
        passed = [rule for task in self.held(vault, session, at) for rule in self.with_task(task)]
        return passed + [Passed(r.text, _PINNED, (f"{r.workspace}/{r.id}",)) for r in standing]


def _passed(vault: Vault, rule: Rule, later: Sourced) -> Passed:
    """It may be shown without the others, so it carries all that followed it."""
    sources = (f"{vault.name}/{id}" for id in (rule.id, *sorted(later.sources)))
    return Passed(rule.line + later.text, _PINNED if rule.pinned_by else rule.score, (*sources,))
