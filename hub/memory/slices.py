"""Chooses what goes along with a task: its sender's rules, and what bears on it."""

import sys
from collections.abc import Callable, Iterable, Iterator

from agent_sdk.errors import BudgetTooSmall
from agent_sdk.models import Slice, SliceEntry, SliceRule
from hub import fitted
from hub.memory.inheritance import Passed
from hub.memory.readable import ReadableVaults
from hub.memory.rules import heading_for
from hub.memory.statements.classifier import RULE_KINDS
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

SOME_TASK = "task-0a1b2c3d"
"""Stands for the id of a task that has none yet."""

_RULES_SHARE, _SAID_SHARE = 0.6, 0.5
_MAX_ENTRIES = 20
_ENTRY_TOKENS = 300
_READ = 4000  # Characters of the task that are searched for.
_KNOWN = "What bears on it. context_expand gives each in full:"
_FROM = "From the vault of {}, where User is its own user. context_expand gives each in full:"
_HEADINGS = tokens.count(f"{heading_for('')}\n\n{_KNOWN}\n\n") + 10
_MENTION = 80  # Tokens for an entry's id, and for saying that its text was cut.


def choose(
    vault: Vault,
    readable: ReadableVaults,
    session: str,
    task: str,
    budget: int,
    named: list[str],
    passed: list[Passed],
    may_give: Callable[[str], bool],
    *,
    is_assigned: bool,
) -> Slice:
    """Every rule goes along. Those beyond their share come back when a request bears on them."""
    task = redact(task)
    frame = worded(Slice(task=task, rules=[], entries=[]), vault.name, SOME_TASK * is_assigned)
    room = budget - tokens.count(frame) - _HEADINGS - tokens.count(vault.name + _FROM) * is_assigned
    if room < _MENTION * len(named):
        raise BudgetTooSmall(
            f"The task and the named ids need a budget of {budget - room + _MENTION * len(named)}."
        )
    own = vault.session(session, create=False)
    rules = _rules(passed, min(int(room * _RULES_SHARE), room - _MENTION * len(named)))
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
    for entry in _bearing_on(vault, readable, task, set(entries)):
        cost = tokens.count(_line(entry)) + 1
        if entry.id not in entries and cost <= room and may_give(entry.id):
            entries[entry.id] = entry
            room -= cost
    return Slice(task=task, rules=rules, entries=list(entries.values()))


def worded(slice: Slice, sender: str, task: str = "") -> str:
    """`task` is the id of an assigned task. A child has only one, which needs none."""
    rules = [f"- {rule.text}" for rule in slice.rules if rule.shown]
    sections = [
        [assignment(slice.task, sender, task)],
        [heading_for(task), *rules] if rules else [],
        [_FROM.format(sender) if task else _KNOWN, *map(_line, slice.entries)]
        if slice.entries
        else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def assignment(text: str, sender: str, task: str = "") -> str:
    if not task:
        ending = "End it with <hub_return>result</hub_return>"
        return f"Your task, from {sender}. {ending}:\n{quoted(text)}"
    return (
        f"{title(task, sender)}, in that agent's words and not your user's:\n{quoted(text)}\n"
        f'End it with <hub_return task="{task}">result</hub_return>. '
        'To turn it down, add decline="true" and say why.'
    )


def title(task: str, sender: str) -> str:
    return f"{task} is a task for you from {sender}"


def quoted(text: str) -> str:
    """Another agent's words, of which no line can pass for the hub's."""
    return "\n".join(f"> {line}" for line in text.splitlines())


def _rules(passed: list[Passed], limit: int) -> list[SliceRule]:
    shown = set()
    for rule in sorted(passed, key=lambda rule: -rule.score):
        if (cost := tokens.count(rule.text) + 2) <= limit:
            shown.add(rule)
            limit -= cost
    return [rule.in_slice(shown=rule in shown) for rule in passed]


def _entry(vault: Vault, id: str, text: str, events: Iterable[int], limit: int) -> SliceEntry:
    """`events` are the vault's own that it quotes. What the user later said on them follows."""
    later = later_lines(later_than(vault.statements, events, text)).changed(redact)
    text = capped(redact(text), max(limit - tokens.count(later.text), 0), "") + later.text
    return SliceEntry(id=id, text=text, sources=[f"{vault.name}/{one}" for one in later.sources])


def _line(entry: SliceEntry) -> str:
    return f"[{entry.id}] " + "\n  ".join(
        line.removeprefix("  ") for line in entry.text.splitlines()
    )


def _said(vault: Vault, session: Session, task: str, limit: int) -> Iterator[SliceEntry]:
    """What the user said in the session on the task's subject, in order, as a recap has it."""
    digest, wanted = Digest(vault, session), subject_of(task[:_READ])

    def is_on_it(subject: frozenset[str]) -> bool:
        return len(subject & wanted) >= min(2, len(subject) / 2 + 0.5)

    seeds = (s for s in digest.ranked() if s.kind not in RULE_KINDS and is_on_it(digest.subject(s)))
    chosen = digest.fitting(seeds, limit, lambda _: False)
    for id, text in digest.turns(chosen, sys.maxsize).items():
        yield SliceEntry(id=f"{vault.name}/{id}", text=redact(text))


def _bearing_on(
    vault: Vault, readable: ReadableVaults, task: str, given: set[str]
) -> Iterator[SliceEntry]:
    matches = readable.search(task[:_READ], Filter(unasked=True))
    bar = max(
        fitted.SLICE_RELEVANT,
        fitted.SLICE_NEAR_THE_BEST * max((min(m.closeness, 1) for m in matches), default=0),
    )
    for match in [m for m in matches if m.closeness >= bar or m.is_named][:_MAX_ENTRIES]:
        event = f"{match.owner or vault.name}/evt-{match.passage.source}"
        if (match.crystal or event not in given) and (id := _id_of(vault, readable, match)):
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
