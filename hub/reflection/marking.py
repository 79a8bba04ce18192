"""Checks each thing that the model points at, keeps what holds, and takes it all back."""

from dataclasses import dataclass

from hub.memory import rules
from hub.memory.labels import shipped
from hub.reflection.answer import Acceptance, Answer, Change, Completion, Fact, NamedRule
from hub.reflection.stretch import ReplySentence, Stretch
from hub.window.state import State
from vaults.reflections import Mark
from vaults.rules import Rule
from vaults.scope import Scope
from vaults.statements import Link, Statement
from vaults.vault import Session, Vault

ACTOR = "reflection"

_NAMED = "pointed at in reflection, by "
_PROLONGED = "; made lasting in reflection"


@dataclass(frozen=True)
class Marker:
    """Applies one answer, within a transaction. Each check says whether its item held."""

    _vault: Vault
    _session: Session
    _stretch: Stretch
    _model: str

    def apply(self, answer: Answer) -> int:
        """Gives how many items held. Rules come first, since a change may lift one of them."""
        held = sum(map(self._rule, answer.rules)) + sum(map(self._change, answer.changes))
        held += sum(map(self._accepted, answer.accepted)) + sum(map(self._done, answer.done))
        held += sum(map(self._fact, answer.profile))
        detail = f"{self._model}: {held} of {answer.size} items held"
        self._vault.audit.record(ACTOR, "reflect", self._stretch.session, detail)
        return held

    def _rule(self, named: NamedRule) -> bool:
        store, one = self._session.rules, self._statement(named.sentence, is_new=True)
        if not (one and self._was_heard(one)) or one.text in store.retired():
            return False
        if not store.has(one):
            number = store.add(one, named.lifetime, _NAMED + self._model, shipped().rule)
            self._mark(Mark(one.number, "rule", number), "add rule", f"rule-{number}", one.text)
        elif (old := self._rule_of(one)) and (old.lifetime, named.lifetime) == ("task", "lasting"):
            store.add(one, "lasting", old.reason + _PROLONGED, old.score)
            self._mark(Mark(one.number, "lasting", old.number), "make lasting", old.id, one.text)
        return True

    def _change(self, change: Change) -> bool:
        earlier, later = self._statement(change.earlier), self._statement(change.later, is_new=True)
        if not (earlier and later and earlier.precedes(later)):
            return False
        link = self._vault.statements.link_between(earlier.number, later.number)
        if not (link and link.changes):
            self._vault.statements.link([Link(earlier.number, later.number, True, "reflection")])
            mark = Mark(later.number, "changes" if link else "link", earlier.number)
            self._mark(mark, "link", earlier.source, f"changed by {later.source}")
        # A pin has no statement, so no number can name it.
        may_lift = change.lifts and self._was_heard(later) and earlier.project == later.project
        if may_lift and (rule := self._rule_of(earlier)):
            rules.lift(self._vault, self._session, rule, [later])
            mark = Mark(later.number, "lifts", rule.number)
            self._mark(mark, "lift rule", rule.id, f"by {later.source}")
        return True

    def _accepted(self, accepted: Acceptance) -> bool:
        proposal, one = self._reply(accepted.proposal), self._statement(accepted.by, is_new=True)
        answered = one and self._session.stream.last_from("assistant", one.position)
        if not (proposal and one and answered and answered.number == proposal.event):
            return False
        mark = Mark(one.number, "accepts", proposal.event, proposal.index)
        self._mark(mark, "accept", f"evt-{proposal.event}", f"by {one.source}")
        return True

    def _done(self, done: Completion) -> bool:
        task, reply = self._statement(done.task), self._reply(done.by)
        is_own = task and task.stream == self._session.stream.id
        if not (task and reply and is_own and task.position < reply.position):
            return False
        mark = Mark(task.number, "done", reply.event, reply.index)
        self._mark(mark, "done", task.source, f"in evt-{reply.event}")
        return True

    def _fact(self, fact: Fact) -> bool:
        if (one := self._statement(fact.sentence, is_new=True)) and not one.standing:
            self._mark(Mark(one.number, "profile", 0), "add to profile", one.source, one.text)
        return bool(one)

    def _statement(self, number: int, *, is_new: bool = False) -> Statement | None:
        """It is read again, since it may have been edited away or erased meanwhile."""
        one = self._stretch.numbered(number)
        if not isinstance(one, Statement) or (is_new and one not in self._stretch.new):
            return None
        return next(iter(self._vault.statements.numbered([one.number])), None)

    def _reply(self, number: int) -> ReplySentence | None:
        return one if isinstance(one := self._stretch.numbered(number), ReplySentence) else None

    def _was_heard(self, one: Statement) -> bool:
        """As for `rule_add`: what was only imported gives no rule, and ends none."""
        return one.position in State.of(self._session).heard_positions

    def _rule_of(self, one: Statement) -> Rule | None:
        in_force = self._session.rules.in_force()
        return next((rule for rule in in_force if rule.statement == one.number), None)

    def _mark(self, mark: Mark, action: str, subject: str, detail: str) -> None:
        self._vault.reflections.add(mark)
        self._vault.audit.record(ACTOR, action, subject, detail)


def undo(whole: Vault, actor: str) -> int:
    """Gives how many marks there were. A rule that someone has named again since then stays."""
    marks = whole.reflections.marks()
    for mark in (mark for mark in marks if mark.kind in ("link", "changes")):
        whole.statements.unlink(mark.other, mark.statement, keeps_mention=mark.kind == "changes")
    lifted = [mark for mark in marks if mark.kind == "lifts"]
    for mark in lifted:
        whole.rules.unlift(mark.statement, mark.other)
    for mark in marks:
        if mark.kind in ("rule", "lasting") and (
            rule := whole.rules.numbered(mark.other, or_ended=True)
        ):
            _take_back(_as_seen_by(whole, rule), rule)
    for rule in filter(None, (whole.rules.numbered(mark.other) for mark in lifted)):
        rules.announce_return(_as_seen_by(whole, rule), rule)
    whole.reflections.clear()
    whole.audit.record(actor, "undo", ACTOR, f"{len(marks)} marks")
    return len(marks)


def _take_back(vault: Vault, rule: Rule) -> None:
    if rule.reason.startswith(_NAMED):
        rules.announce_ending(vault, rule, [])
        vault.rules.annul(rule.number)
    elif rule.reason.endswith(_PROLONGED):
        rules.announce_ending(vault, rule, [], but=rule.stream)
        vault.rules.set_lifetime(rule.number, "task", rule.reason.removesuffix(_PROLONGED))


def _as_seen_by(whole: Vault, rule: Rule) -> Vault:
    return whole.within(Scope(rule.user))
