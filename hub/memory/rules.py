"""Which statements become rules, and how rules are shown."""

import math
from collections.abc import Iterable, Mapping
from itertools import groupby

from hub import fitted
from hub.memory.statements.classifier import RULE_KINDS, Verdict, shipped
from hub.memory.statements.followers import Followers, later_lines, one_line
from hub.memory.statements.subjects import subject_of
from hub.text import tokens
from vaults.index.passages import NameKind
from vaults.index.vectors import Array
from vaults.provenance import Sourced
from vaults.rules import Lifetime, Rule
from vaults.scope import EVERYONE
from vaults.sessions.events import Event
from vaults.statements import Link, Statement
from vaults.vault import Session, Vault

HEADING = "The user's rules, in order. On the same point, later words win:"
SHARE = 0.25
OTHERS = 200
"""The most lasting rules of other sessions that a session considers."""

_PIN_SHARE, _OTHERS_SHARE, _REMINDER_SHARE = 0.5, 0.1, 0.06
_MAX_REMINDERS = 4
_MAX_POSSIBLE = 100


def heading_for(task: str, heading: str = HEADING) -> str:
    """Those of an assigned task are not this user's, and so have a list of their own."""
    return f"Rules that came with {task}, and hold only for it:" if task else heading


def adopt(vault: Vault, session: Session, events: Iterable[Event]) -> None:
    """Makes rules of what these events say. An event that was only imported is never given."""
    for one in vault.statements.of_events(event.number for event in events):
        if one.kind in RULE_KINDS and not session.rules.has(one):
            reason = shipped().why(one.text, Verdict(one.kind, one.score))
            session.rules.add(one, lifetime_of(one), reason, one.score)


def lifetime_of(statement: Statement) -> Lifetime:
    return "lasting" if statement.kind == "lasting" else "task"


def announce_pin(session: Session, rule: Rule) -> None:
    if (note := ("pin", f"Pinned for this session: {rule.text}")) not in session.window.waiting():
        session.window.post(*note, [rule.id])


def announce_ending(vault: Vault, rule: Rule, said: list[Statement], but: int = 0) -> None:
    """To the sessions that have been shown the rule, `but` for one. `said` is what lifted it."""
    later = later_lines(said)
    text = f"{'Lifted' if said else 'Retired'}: {rule.line}{later.text}"
    _announce(vault, rule, Sourced(text, later.sources), but)


def announce_return(vault: Vault, rule: Rule) -> None:
    _announce(vault, rule, Sourced(f"Holds again: {rule.line} [{rule.id}]"))


def _announce(vault: Vault, rule: Rule, news: Sourced, but: int = 0) -> None:
    if not (rule.user or news.sources):
        vault = vault.within(EVERYONE)  # A pin may hold for all users.
    copies = vault.provenance.copies_of(lambda source: source == rule.id)
    streams = {rule.stream, *(int(copy) for kind, copy in copies if kind == "window")}
    for stream in streams - {but}:
        session = vault.session(vault.streams.name_of(stream), create=False)
        if session.stream.head():
            session.window.post("rules", news.text, [rule.id, *news.sources])


def lift(vault: Vault, session: Session, rule: Rule, said: list[Statement], but: int = 0) -> None:
    session.rules.lift(rule, said[0])
    vault.statements.link(Link(rule.statement or 0, one.number, True, "lifted") for one in said)
    announce_ending(vault, rule, said, but)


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
        """With the rules that it lists. Those after `through` are in view, and so go first.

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
        chosen: dict[Rule, None] = {}
        known = set(taken)
        for rule in ranked:
            rivals = filter(None, (self._by_statement.get(one.number) for one in self.later(rule)))
            new = [one for one in (rule, *rivals) if one not in chosen and one not in known]
            if (cost := sum(map(self._cost, new))) <= limit:
                chosen |= dict.fromkeys(new)
                limit -= cost
        return list(chosen)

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
        about[-1] += self._scope.elsewhere(rule.project)
        changes = self.changes(rule)
        return Sourced.of(
            f"- {rule.line} [{', '.join(about)}]{changes.text}", [rule.id, *changes.sources]
        )

    def _cost(self, rule: Rule) -> int:
        return tokens.count(self._line(rule).text) + 1

    def _is_own(self, rule: Rule) -> bool:
        return rule.stream == self._stream


def in_force(vault: Vault, session: Session) -> RuleList:
    return RuleList(vault, session.stream.id, session.rules.in_force(OTHERS))


def bearing_on(
    vault: Vault,
    session: Session,
    request: str | None,
    vector: Array | None,
    shown: str,
    since: int,
    room: int,
) -> Sourced:
    """What is out of view and concerns the request, and rules cut out of this turn's messages."""
    stream, limit = session.stream.id, int(room * _REMINDER_SHARE) + 60
    all_rules = session.rules.in_force(OTHERS)
    rules = {rule.number: rule for rule in all_rules if not rule.is_in(shown)}
    due = [r for r in rules.values() if r.stream == stream and (r.position or 0) > since]
    due += (r for r in rules.values() if r.pinned_by and (r.stream != stream or r.source))
    due += (rules[n] for n in _related(vault, "rule", rules, request, vector, stream))
    known = RuleList(vault, stream, all_rules)
    # Another session may have changed a rule since this one was shown it.
    due += (
        rule
        for rule in all_rules
        if rule.number not in rules
        and any(s.stream != stream and one_line(s.text) not in shown for s in known.later(rule))
    )
    heading = "The user's rules that bear on this. On the same point, later words win:"
    listed = known.listed(known.fitting(due, limit), heading)
    # The classifier misses some rules. They come back too, but only as what was said.
    likely = vault.statements.of_stream(stream, _MAX_POSSIBLE, fitted.POSSIBLE_RULE)
    likely = [one for one in likely if one.kind == "none"]
    related = _possible(vault, session, likely, request, vector, shown + listed.text)
    return Sourced.join([listed, _said_earlier(vault, related, limit - tokens.count(listed.text))])


def possible_of_other_sessions(
    vault: Vault, session: Session, request: str | None, vector: Array | None, shown: str
) -> list[Statement]:
    """What may have been meant to last, and concerns the request. Recall quotes it."""
    earlier = vault.statements.possible_rules(_MAX_POSSIBLE, fitted.POSSIBLE_LASTING_RULE)
    likely = [s for s in earlier if s.stream != session.stream.id and s.kind in ("none", "task")]
    return _possible(vault, session, likely, request, vector, shown)


def _possible(
    vault: Vault,
    session: Session,
    likely: list[Statement],
    request: str | None,
    vector: Array | None,
    shown: str,
) -> list[Statement]:
    ended = session.rules.ended(likely)
    unseen = {s.number: s for s in likely if s.number not in ended and s.text not in shown}
    numbers = _related(vault, "statement", unseen, request, vector, session.stream.id)
    return [unseen[number] for number in numbers]


def _said_earlier(vault: Vault, statements: list[Statement], limit: int) -> Sourced:
    followers = Followers(vault.statements.followers, (one.number for one in statements))
    dismissed = vault.withheld(one.event for one in statements)
    lines = {}
    for one in (one for one in statements if one.event not in dismissed):
        later = later_lines(followers.of(one.number))
        when = vault.scope.day(one.time, one.utc_offset)
        text = f"[{one.source}] {when}: {one_line(one.text)}{later.text}"
        line = Sourced.of(text, [one.source, *later.sources])
        if (cost := tokens.count(line.text) + 1) <= limit:
            lines[one.number], limit = line, limit - cost
    text = "\n".join(["The user said earlier:", *(lines[n].text for n in sorted(lines))])
    return Sourced.of(text if lines else "", Sourced.join(lines.values()).sources)


def _related(
    vault: Vault,
    kind: NameKind,
    candidates: Mapping[int, Rule | Statement],
    request: str | None,
    vector: Array | None,
    stream: int,
) -> list[int]:
    """The closest first. The less one looks like a rule, the closer it has to be."""
    if not (request and candidates):
        return []
    numbers, vectors = vault.vectors.of_sources_again(kind, list(candidates))
    cosines: dict[int, float] = {}
    if numbers and vector is not None:
        cosines = dict(zip(numbers, (vectors @ vector).tolist(), strict=True))
    wanted, scores = subject_of(request), {}
    for number, one in candidates.items():
        shared = len(wanted & subject_of(one.text)) / max(len(wanted), 1)
        weight = fitted.UNLIKE_A_RULE if one.stream == stream else fitted.UNLIKE_A_LASTING_RULE
        penalty = weight * max(fitted.RULE - one.score, 0)
        scores[number] = cosines.get(number, shared) + shared / 2 - penalty
    close = [number for number, score in scores.items() if score >= fitted.BEARS_ON]
    return sorted(close, key=lambda number: -scores[number])[:_MAX_REMINDERS]
