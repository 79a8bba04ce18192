"""Chooses what a child is told: its task, its parent's rules, and what bears on the task."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from agent_sdk.errors import BudgetTooSmall
from agent_sdk.models import Slice, SliceEntry, SliceRule
from hub import fitted
from hub.memory.memos.extraction import subject_terms
from hub.memory.memos.sessions import still_standing
from hub.memory.readable import ReadableVaults
from hub.memory.rules import form, standing
from hub.memory.subjects import original
from hub.search.ranking import Match
from hub.text import tokens
from hub.text.redaction import redact
from hub.text.sentences import LONGEST_RULE
from hub.text.tokens import capped
from vaults.index.filters import Filter
from vaults.rules import Rule
from vaults.vault import Vault

_RULES_SHARE = 0.6
_MAX_ENTRIES = 20
_ENTRY_TOKENS = 300
_READ = 4000  # Characters of the task that are searched for.
_KNOWN = "What bears on it. context_expand gives each in full:"
_HEADINGS = tokens.count(f"{standing.HEADING}\n\n{_KNOWN}\n\n") + 10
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
    sources = _rules(vault, session, inherited)
    rules = {replace(rule, text=redact(rule.text)): source for rule, source in sources.items()}
    ranked = sorted(rules, key=lambda rule: (not rule.pinned_by, -rule.score))
    shown = standing.best(ranked, min(int(room * _RULES_SHARE), room - _MENTION * len(named)))
    room -= sum(tokens.count(rule.text) + 2 for rule in shown)

    entries: dict[str, SliceEntry] = {}
    for n, id in enumerate(named):
        with readable.open(id, session) as (source, subject):
            limit = room // (len(named) - n) - _MENTION
            text = capped(redact(original(source, subject)), limit, "")
            entry = SliceEntry(id=f"{source.name}/{subject.id}", text=text)
        entries[entry.id] = entry
        room -= tokens.count(_line(entry)) + 1
    for entry in chain(_settled(vault, session, task), _bearing_on(vault, readable, task)):
        if entry.id not in entries and (cost := tokens.count(_line(entry)) + 1) <= room:
            entries[entry.id] = entry
            room -= cost
    passed_on = [
        SliceRule(text=r.text, score=2 if r.pinned_by else r.score, shown=r in shown, source=source)
        for r, source in rules.items()
    ]
    return Slice(task=task, rules=passed_on, entries=list(entries.values()))


def worded(slice: Slice, parent: str) -> str:
    rules = [f"- {rule.text}" for rule in slice.rules if rule.shown]
    sections = [
        [assignment(slice.task, parent)],
        [standing.HEADING, *rules] if rules else [],
        [_KNOWN, *map(_line, slice.entries)] if slice.entries else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def assignment(task: str, parent: str) -> str:
    return f"Your task, from {parent}. End it with hub_return:\n{task}"


def _rules(vault: Vault, session: str, inherited: list[SliceRule]) -> dict[Rule, str | None]:
    """Pinned crystals that read as rules, the parent's rules and the session's, with sources."""
    own = vault.session(session, create=False).rules.scoring(standing.RULE)
    others: dict[str, tuple[float, str | None]] = {}
    for crystal in vault.crystals.newest(_MAX_ENTRIES, pinned=True):
        if len(text := crystal.text) <= LONGEST_RULE and form.score(text) >= standing.RULE:
            others[text] = form.score(text), f"{vault.name}/{crystal.id}"
    others |= {rule.text: (rule.score, rule.source) for rule in inherited}
    for rule in own:
        others.pop(rule.text, None)
    found = {Rule(0, text, score, None, None): source for text, (score, source) in others.items()}
    return found | {rule: f"{vault.name}/{rule.id}" for rule in own}


def _line(entry: SliceEntry) -> str:
    return f"[{entry.id}] {entry.text}"


def _settled(vault: Vault, session: str, task: str) -> Iterator[SliceEntry]:
    """The session's decisions, risks and open tasks on the task's subject, the latest first."""
    wanted = subject_terms(task[:_READ])
    for entry, event in reversed(still_standing(vault.session(session, create=False))):
        if len(entry.terms & wanted) >= min(2, len(entry.terms) / 2 + 0.5):
            yield SliceEntry(id=f"{vault.name}/{event.id}", text=entry.text)


def _bearing_on(vault: Vault, readable: ReadableVaults, task: str) -> Iterator[SliceEntry]:
    matches = readable.search(task[:_READ], Filter())
    bar = max(
        fitted.SLICE_RELEVANT,
        fitted.SLICE_NEAR_THE_BEST * max((min(m.closeness, 1) for m in matches), default=0),
    )
    for match in [m for m in matches if m.closeness >= bar or m.is_named][:_MAX_ENTRIES]:
        id = _id_of(vault, readable, match)
        if id and not (id in readable.grants and readable.grants[id].through):
            text = match.crystal.text if match.crystal else match.passage.text
            yield SliceEntry(id=id, text=capped(redact(text), _ENTRY_TOKENS, ""))


def _id_of(vault: Vault, readable: ReadableVaults, match: Match) -> str | None:
    """The narrowest id that covers a match. What was abandoned or dismissed is not handed on."""
    if match.crystal:
        return match.crystal.id if match.owner else f"{vault.name}/{match.crystal.id}"
    number = match.passage.source
    if match.owner:
        return readable.id_covering(match.owner, number)
    event = vault.streams.numbered([number])[number]
    around = vault.items.of_events([other.number for other in vault.streams.named(event.episode)])
    heavy = [item for item in around if item.event == number]
    if event.status == "abandoned" or any(item.dismissed for item in heavy):
        return None
    if len(heavy) == 1 and heavy[0].id.startswith("ctx-"):
        return f"{vault.name}/{heavy[0].id}"
    alone = heavy or any(item.dismissed for item in around)
    return f"{vault.name}/{event.id if alone else event.episode}"
