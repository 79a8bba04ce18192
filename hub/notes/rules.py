"""How rules are listed, and which of them come back when there is no room for all."""

import math
from collections.abc import Iterable
from itertools import groupby

from hub.memory.labels import by_words
from hub.memory.statements.followers import Followers, later_lines, one_line
from hub.retrieval.pack import pack
from hub.text import tokens
from vaults.provenance import Sourced
from vaults.rules import Rule
from vaults.statements import Statement
from vaults.vault import Session, Vault

HEADING = "The user's rules, in order. On the same point, later words win:"
SHARE = 0.25

_PIN_SHARE, _OTHERS_SHARE, _REMINDER_SHARE = 0.5, 0.1, 0.06
_MAX_REMINDERS = 4


def heading_for(task: str, heading: str = HEADING) -> str:
    """Gives a list's heading. An assigned task's rules are not this user's, and stand apart."""
    return f"Rules that came with {task}, and hold only for it:" if task else heading


class RuleList:
    """Some rules, each to be shown with what the user later said on its subject, or not at all."""

    def __init__(self, vault: Vault, stream: int, rules: list[Rule]) -> None:
        self._scope = vault.scope
        self._stream = stream
        self.rules = rules
        self._by_statement = {rule.statement: rule for rule in rules if rule.statement}
        self._followers = Followers(vault.statements.followers, self._by_statement)

    def later(self, rule: Rule) -> list[Statement]:
        return self._followers.of(rule.statement or 0)

    def section(
        self, room: int, through: float = math.inf, opening: str = ""
    ) -> tuple[Sourced, list[Rule]]:
        """Gives the text, and the rules in it. Those after `through` are in view, and drop first.

        One that stands in the `opening` message is repeated only if it has to stand among others.
        """
        followers = {one.number for rule in self.rules for one in self.later(rule)}
        settled = {
            rule
            for rule in self.rules
            if not (rule.pinned_by or rule.statement in followers or self.later(rule))
            and rule.is_in(opening)
        }
        pins = [rule for rule in reversed(self.rules) if rule.pinned_by]
        said = sorted(
            (rule for rule in self.rules if not (rule.pinned_by or rule in settled)),
            key=lambda r: (
                self._is_own(r) and (r.position or 0) > through,
                not is_vital(r),
                -round(r.score, 1),
                -r.number,
            ),
        )
        own = self.fitting(filter(self._is_own, said), int(room * SHARE))
        spare = min(int(room * SHARE) - sum(map(self._cost, own)), int(room * _OTHERS_SHARE))
        others = self.fitting((rule for rule in said if not self._is_own(rule)), spare, own)
        chosen = [*self.fitting(pins, int(room * _PIN_SHARE)), *own, *others]
        listed = self.listed(chosen)
        if more := len(self.rules) - len(settled) - len(chosen):
            rest = f"({more} more rules come back when a request bears on them.)"
            listed = Sourced(f"{listed.text}\n{rest}".strip(), listed.sources)
        return listed, chosen

    def fitting(self, ranked: Iterable[Rule], limit: int, taken: Iterable[Rule] = ()) -> list[Rule]:
        """Gives the rules that fit. Each comes with the later rules on its subject."""
        rivals = self._by_statement
        groups = (
            [rule, *(rivals[one.number] for one in self.later(rule) if one.number in rivals)]
            for rule in ranked
        )
        return pack(groups, self._cost, limit, taken)

    def listed(self, rules: Iterable[Rule], heading: str = HEADING) -> Sourced:
        lists = []
        ordered = sorted(rules, key=lambda rule: (rule.task, rule.order))
        for task, some in groupby(ordered, key=lambda rule: rule.task):
            lines = list(map(self._line, some))
            text = "\n".join([heading_for(task, heading), *(line.text for line in lines)])
            lists.append(Sourced.of(text, Sourced.join(lines).sources))
        return Sourced.join(lists)

    def changes(self, rule: Rule) -> Sourced:
        """A later rule on its subject has a line of its own."""
        return later_lines(one for one in self.later(rule) if one.number not in self._by_statement)

    def _line(self, rule: Rule) -> Sourced:
        about = [rule.id]
        if not self._is_own(rule) and rule.time:
            about.append(f"said on {self._scope.day(rule.time, rule.utc_offset)}")
        elif rule.lifetime == "task" and rule.statement:
            about.append("for the task then at hand")
        elif rule.workspace:
            about.append(f"set for all in {rule.workspace}")
        about[-1] += "" if rule.is_everywhere else self._scope.elsewhere(rule.project)
        about += [f"from {one_line(rule.speaker)}"] if rule.speaker else []
        about += [f"until {self._scope.day(rule.ends - 1, rule.utc_offset)}"] if rule.ends else []
        is_changed = any(one.kind == "change" for one in self.later(rule))
        about += ["changed since"] if is_changed and not self._is_own(rule) else []
        changes = self.changes(rule)
        return Sourced.of(
            f"- {rule.line} [{', '.join(about)}]{changes.text}", [rule.id, *changes.sources]
        )

    def _cost(self, rule: Rule) -> int:
        return tokens.count(self._line(rule).text) + 1

    def _is_own(self, rule: Rule) -> bool:
        return rule.stream == self._stream


def is_vital(rule: Rule) -> bool:
    return (by_words(rule.text).vital if rule.vital is None else rule.vital) > 0.5


def in_force(vault: Vault, session: Session) -> RuleList:
    return RuleList(vault, session.stream.id, session.rules.in_force())


def bearing_on(
    vault: Vault, session: Session, related: Iterable[int], shown: str, since: int, room: int
) -> Sourced:
    """What is out of view and concerns the request, and rules cut out of this turn's messages.

    `related` has the numbers of the rules that concern it, the closest first.
    """
    stream, known = session.stream.id, in_force(vault, session)
    unseen = {rule.number: rule for rule in known.rules if not rule.is_in(shown)}
    due = [r for r in unseen.values() if r.stream == stream and (r.position or 0) > since]
    due += (r for r in unseen.values() if r.pinned_by and (r.stream != stream or r.source))
    due += [unseen[number] for number in related if number in unseen][:_MAX_REMINDERS]
    # Another session may have changed a rule since this one was shown it.
    due += (
        rule
        for rule in known.rules
        if rule.number not in unseen
        and any(s.stream != stream and one_line(s.text) not in shown for s in known.later(rule))
    )
    heading = "The user's rules that bear on this. On the same point, later words win:"
    return known.listed(known.fitting(due, int(room * _REMINDER_SHARE) + 60), heading)
