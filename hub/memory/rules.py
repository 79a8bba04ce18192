"""Which statements become rules, and how sessions learn that one has come or gone."""

from collections.abc import Iterable

from hub.memory.labels import RULE_KINDS, shipped
from hub.memory.statements.followers import later_lines
from vaults.provenance import Sourced
from vaults.rules import Lifetime, Rule
from vaults.scope import EVERYONE
from vaults.sessions.events import Event
from vaults.statements import Kind, Link, Statement
from vaults.vault import Session, Vault


def adopt(vault: Vault, session: Session, events: Iterable[Event]) -> None:
    """Makes rules of what these events say. An event that was only imported is never given."""
    for one in vault.statements.of_events(event.number for event in events):
        if one.kind in RULE_KINDS and not session.rules.has(one):
            add(session, one)


def add(session: Session, one: Statement) -> None:
    reason = shipped().why(one.text, one.kind, one.score)
    session.rules.add(one, lifetime_of(one.kind), reason, one.score)


def lifetime_of(kind: Kind) -> Lifetime:
    return "lasting" if kind == "lasting" else "task"


def announce_pin(session: Session, rule: Rule) -> None:
    if (note := ("pin", f"Pinned for this session: {rule.text}")) not in session.window.waiting():
        session.window.post(*note, [rule.id])


def announce_ending(vault: Vault, rule: Rule, said: list[Statement], but: int = 0) -> None:
    """Tells the sessions that were shown the rule, `but` for one. `said` is what lifted it."""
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
