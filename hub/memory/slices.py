"""Chooses what a child is told: its task, its parent's rules, and what bears on the task."""

import sys
from collections.abc import Iterable, Iterator

from agent_sdk.errors import BudgetTooSmall
from agent_sdk.models import Slice, SliceEntry, SliceRule
from hub import fitted
from hub.memory.readable import ReadableVaults
from hub.memory.rules import HEADING, OTHERS, RuleList
from hub.memory.statements.classifier import RULE_KINDS, shipped
from hub.memory.statements.digest import Digest
from hub.memory.statements.followers import later_lines, later_than
from hub.memory.statements.subjects import subject_of
from hub.memory.subjects import original
from hub.search.ranking import Match
from hub.text import tokens
from hub.text.redaction import redact
from hub.text.tokens import capped
from vaults.index.filters import Filter
from vaults.vault import Session, Vault

_RULES_SHARE, _SAID_SHARE = 0.6, 0.5
_MAX_ENTRIES = 20
_ENTRY_TOKENS = 300
_READ = 4000  # Characters of the task that are searched for.
_KNOWN = "What bears on it. context_expand gives each in full:"
_HEADINGS = tokens.count(f"{HEADING}\n\n{_KNOWN}\n\n") + 10
_MENTION = 80  # Tokens for an entry's id, and for saying that its text was cut.


def choose(
    vault: Vault,
    readable: ReadableVaults,
    session: str,
    task: str,
    budget: int,
    named: list[str],
    inherited: list[SliceRule],
) -> Slice:
    """Every rule goes to the child. Those beyond their share are recalled, as for the parent."""
    task = redact(task)
    frame = worded(Slice(task=task, rules=[], entries=[]), "x" * 64)
    room = budget - tokens.count(frame) - _HEADINGS
    if room < _MENTION * len(named):
        raise BudgetTooSmall(
            f"The task and the named ids need a budget of {budget - room + _MENTION * len(named)}."
        )
    own = vault.session(session, create=False)
    rules = _rules(
        vault, own, inherited, min(int(room * _RULES_SHARE), room - _MENTION * len(named))
    )
    room -= sum(tokens.count(rule.text) + 2 for rule in rules if rule.shown)

    entries: dict[str, SliceEntry] = {}
    for n, id in enumerate(named):
        with readable.open(id, session) as (source, subject):
            limit = room // (len(named) - n) - _MENTION
            events = subject.events if source is vault else ()
            entry = _entry(
                vault, f"{source.name}/{subject.id}", original(source, subject), events, limit
            )
        entries[entry.id] = entry
        room -= tokens.count(_line(entry)) + 1
    for entry in _said(vault, own, task, int(room * _SAID_SHARE)):
        entries.setdefault(entry.id, entry)
        room -= tokens.count(_line(entry)) + 1
    for entry in _bearing_on(vault, readable, task):
        if entry.id not in entries and (cost := tokens.count(_line(entry)) + 1) <= room:
            entries[entry.id] = entry
            room -= cost
    return Slice(task=task, rules=rules, entries=list(entries.values()))


def worded(slice: Slice, parent: str) -> str:
    rules = [f"- {rule.text}" for rule in slice.rules if rule.shown]
    sections = [
        [assignment(slice.task, parent)],
        [HEADING, *rules] if rules else [],
        [_KNOWN, *map(_line, slice.entries)] if slice.entries else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def assignment(task: str, parent: str) -> str:
    return f"Your task, from {parent}. End it with hub_return:\n{task}"


def _rules(
    vault: Vault, session: Session, inherited: list[SliceRule], limit: int
) -> list[SliceRule]:
    """Pinned crystals that read as rules, the parent's rules, and those in force in the session."""
    known = RuleList(vault, session.stream.id, session.rules.in_force(OTHERS))
    found: dict[str, tuple[float, Iterable[str]]] = {}
    for crystal in vault.crystals.offered(_MAX_ENTRIES, pinned=True)[0]:
        if (verdict := shipped().classify(crystal.text)).kind in RULE_KINDS:
            found[crystal.text] = verdict.score, [f"{vault.name}/{crystal.id}"]
    found |= {rule.text: (rule.score, rule.sources) for rule in inherited}
    for rule in known.rules:
        # The child may be shown one rule without the others, so each carries all that followed it.
        later = later_lines(known.later(rule))
        sources = [f"{vault.name}/{id}" for id in (rule.id, *later.sources)]
        found[rule.line + later.text] = 2 if rule.pinned_by else rule.score, sources
    shown = set()
    for text in sorted(found, key=lambda text: -found[text][0]):
        if (cost := tokens.count(redact(text)) + 2) <= limit:
            shown.add(text)
            limit -= cost
    return [
        SliceRule(text=redact(text), score=score, shown=text in shown, sources=list(sources))
        for text, (score, sources) in found.items()
    ]


def _entry(vault: Vault, id: str, text: str, events: Iterable[int], limit: int) -> SliceEntry:
    """`events` are the vault's own that it quotes. What the user later said on them follows."""
    later = later_lines(later_than(vault.statements, events, text)).changed(redact)
    text = capped(redact(text), max(limit - tokens.count(later.text), 0), "") + later.text
    return SliceEntry(id=id, text=text, sources=[f"{vault.name}/{one}" for one in later.sources])


def _line(entry: SliceEntry) -> str:
    return f"[{entry.id}] {entry.text}"


def _said(vault: Vault, session: Session, task: str, limit: int) -> Iterator[SliceEntry]:
    """What the user said in the session on the task's subject, in order, as a recap has it."""
    digest, wanted = Digest(vault, session), subject_of(task[:_READ])

    def is_on_it(subject: frozenset[str]) -> bool:
        return len(subject & wanted) >= min(2, len(subject) / 2 + 0.5)

    seeds = (s for s in digest.ranked() if s.kind not in RULE_KINDS and is_on_it(digest.subject(s)))
    chosen = digest.fitting(seeds, limit, lambda _: False)
    for id, text in digest.turns(chosen, sys.maxsize).items():
        yield SliceEntry(id=f"{vault.name}/{id}", text=redact(text))


def _bearing_on(vault: Vault, readable: ReadableVaults, task: str) -> Iterator[SliceEntry]:
    matches = readable.search(task[:_READ], Filter(unasked=True))
    bar = max(
        fitted.SLICE_RELEVANT,
        fitted.SLICE_NEAR_THE_BEST * max((min(m.closeness, 1) for m in matches), default=0),
    )
    for match in [m for m in matches if m.closeness >= bar or m.is_named][:_MAX_ENTRIES]:
        id = _id_of(vault, readable, match)
        if id and not (id in readable.grants and readable.grants[id].through):
            text = match.crystal.text if match.crystal else match.passage.text
            events = [] if match.crystal or match.owner else [match.passage.source]
            yield _entry(vault, id, text, events, _ENTRY_TOKENS)


def _id_of(vault: Vault, readable: ReadableVaults, match: Match) -> str | None:
    """The narrowest id that covers a match. What was abandoned or dismissed is not handed on."""
    if match.crystal and match.crystal.abandoned:
        return None
    if match.crystal:
        return match.crystal.id if match.owner else f"{vault.name}/{match.crystal.id}"
    number = match.passage.source
    if match.owner:
        return readable.id_covering(match.owner, number)
    event = vault.streams.numbered([number])[number]
    around = vault.withheld(other.number for other in vault.streams.named(event.episode))
    heavy = vault.items.of_events([number])
    if event.status == "abandoned" or number in around:
        return None
    if len(heavy) == 1 and heavy[0].id.startswith("ctx-"):
        return f"{vault.name}/{heavy[0].id}"
    return f"{vault.name}/{event.id if heavy or around else event.episode}"
