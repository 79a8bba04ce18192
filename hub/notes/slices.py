"""Chooses what goes along with a task: its sender's rules, and what bears on it."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress

from agent_sdk.errors import BudgetTooSmall
from agent_sdk.models import Slice, SliceEntry, SliceRule
from hub.memory.labels import RULE_KINDS
from hub.memory.statements.followers import later_lines, later_than
from hub.memory.subjects import original, subject_of
from hub.notes.digest import Digest
from hub.notes.inheritance import Passed
from hub.notes.rules import heading_for
from hub.retrieval.pack import pack
from hub.retrieval.ranker import Match
from hub.retrieval.readable import ReadableVaults
from hub.text import tokens
from hub.text.redaction import redact
from hub.text.tokens import capped
from vaults.errors import Missing
from vaults.index.filters import Filter
from vaults.vault import Session, Vault

SOME_TASK = "task-0a1b2c3d"
"""Stands for the id of a task that has none yet."""

_RULES_SHARE, _SAID_SHARE = 0.6, 0.5
_MAX_ENTRIES = 20
_ENTRY_TOKENS = 300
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
    rules = _rules(passed, min(int(room * _RULES_SHARE), room - _MENTION * len(named)))
    room -= sum(tokens.count(rule.text) + 2 for rule in rules if rule.shown)

    entries: dict[str, SliceEntry] = {}
    outside = vault.within(vault.scope.from_outside)
    for n, id in enumerate(named):
        with readable.open(id, session) as (source, subject):
            limit = room // (len(named) - n) - _MENTION
            events = subject.events if source is vault else ()
            if subject.id.startswith("ep-"):  # A confidence goes along only by its own id.
                source = source.within(source.scope.from_outside)
            text = original(source, subject)
            entry = _entry(outside, f"{source.name}/{subject.id}", text, events, limit)
        entries[entry.id] = entry
        room -= tokens.count(_line(entry)) + 1
    vault, readable, own = outside, readable.for_others(), outside.session(session, create=False)
    matches = [
        m
        for m in readable.search(task, Filter(unasked=True))
        if m.reaches("companion" if m.passage.speaker == "user" else "aside")
    ]
    for entry in _said(vault, own, matches, int(room * _SAID_SHARE)):
        entries.setdefault(entry.id, entry)
        room -= tokens.count(_line(entry)) + 1
    others: dict[str, SliceEntry] = {}
    known = "\n".join([*(e.text for e in entries.values()), *(r.text for r in rules if r.shown)])
    news = [match for match in matches if match.crystal or match.passage.text not in known]
    for entry in _bearing_on(vault, readable, news, set(entries)):
        others.setdefault(entry.id, entry)
    offered = ([id] for id in others if may_give(id))
    for id in pack(offered, lambda id: tokens.count(_line(others[id])) + 1, room, entries):
        entries[id] = others[id]
    return Slice(task=task, rules=rules, entries=list(entries.values()))


def remade(slice: Slice, vault: Vault, changed: Collection[str]) -> Slice:
    """Gives the slice with each entry that has a `changed` source quoted from `vault` again.

    An entry whose original is gone is left out. So is a rule with a changed source, since the
    rules of an open task are read from its sender for every window.
    """
    entries = []
    for entry in slice.entries:
        if {entry.id, *entry.sources}.isdisjoint(changed):
            entries.append(entry)
            continue
        with suppress(Missing):
            subject = subject_of(vault, "", entry.id.removeprefix(f"{vault.name}/"))
            limit = tokens.count(entry.text) + _MENTION
            entries.append(_entry(vault, entry.id, original(vault, subject), subject.events, limit))
    rules = [rule for rule in slice.rules if set(rule.sources).isdisjoint(changed)]
    return Slice(task=slice.task, rules=rules, entries=entries)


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
    ranked = ([rule] for rule in sorted(passed, key=lambda rule: -rule.score))
    shown = set(pack(ranked, lambda rule: tokens.count(rule.text) + 2, limit))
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


def _said(vault: Vault, session: Session, matches: list[Match], limit: int) -> Iterator[SliceEntry]:
    """What the user said in the session on the task's subject, each turn whole, and in order."""
    digest = Digest(vault, session, for_others=True)
    own = {match.passage.source for match in matches if not (match.crystal or match.owner)}
    seeds = (s for s in digest.ranked() if s.kind not in RULE_KINDS and digest.is_among(s, own))
    turns = dict.fromkeys(one.event for one in seeds)
    whole = (one for event in turns for one in digest.statements if one.event == event)
    allowed = set(digest.ranked())
    kept = (one for one in whole if one.kind not in RULE_KINDS and one in allowed)
    chosen = digest.fitting(kept, limit, lambda _: False)
    for id, text in digest.turns(chosen, sys.maxsize).items():
        yield SliceEntry(id=f"{vault.name}/{id}", text=redact(text))


def _bearing_on(
    vault: Vault, readable: ReadableVaults, matches: list[Match], given: set[str]
) -> Iterator[SliceEntry]:
    for match in matches[:_MAX_ENTRIES]:
        event = f"{match.owner or vault.name}/evt-{match.passage.source}"
        if (match.crystal or event not in given) and (id := _id_of(vault, readable, match)):
            text = match.crystal.text if match.crystal else _with_speaker(vault, match)
            events = [] if match.crystal or match.owner else [match.passage.source]
            yield _entry(vault, id, text, events, _ENTRY_TOKENS)


def _with_speaker(vault: Vault, match: Match) -> str:
    user = f"{match.owner}'s user" if match.owner else "User"
    speaker = {"user": user, "assistant": match.owner or vault.name}.get(match.passage.speaker)
    return f"{speaker}: {match.passage.text}" if speaker else match.passage.text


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
    around = vault.streams.withheld(other.number for other in vault.streams.named(event.episode))
    heavy = vault.items.of_events([number])
    if event.status == "abandoned" or number in around:
        return None
    if len(heavy) == 1 and heavy[0].id.startswith("ctx-"):
        return f"{vault.name}/{heavy[0].id}"
    return f"{vault.name}/{event.id if heavy or around else event.episode}"
