"""Crystals that bear on the request, as one line each."""

from itertools import islice

from hub.notes.overview import line
from hub.retrieval.hits import credit
from hub.retrieval.ranker import Match
from hub.retrieval.readable import ReadableVaults
from vaults.crystals import Crystal
from vaults.provenance import Sourced
from vaults.vault import Vault

MAX_NUDGES = 3

_UNMISTAKABLE = 30  # Characters from which a crystal's text cannot be in the window by chance.


def nudges(
    vault: Vault,
    readable: ReadableVaults,
    matches: list[Match],
    declared: list[Crystal],
    shown: str,
) -> Sourced:
    """`declared` are the crystals that have one of their keywords in the request."""
    rank = {match.crystal.id: n for n, match in enumerate(matches) if match.crystal}
    declared = sorted(declared, key=lambda c: (rank.get(c.id, len(rank)), -c.updated))
    out_of_view = (m for m in matches if m.crystal and not _is_shown(m.crystal, shown))
    unseen = list(islice(out_of_view, MAX_NUDGES))
    close = [match for match in unseen if match.reaches("aside")]
    is_certain = any(match.reaches("nudge") for match in unseen)
    found = dict.fromkeys([*declared, *(m.crystal for m in close if m.crystal and is_certain)])
    near = (c for c in found if vault.scope.is_near(c.project) and not c.abandoned)
    chosen = [c for c in near if not _is_shown(c, shown) and _is_current(vault, c)][:MAX_NUDGES]
    if not chosen:
        return Sourced()
    reasons = {m.crystal.id: m.reason for m in unseen if m.crystal and m.crystal in chosen}
    reasons |= {c.id: "the request has one of its keywords" for c in chosen if c in declared}
    for fact in _newer_facts(readable, chosen):
        if fact not in chosen and not _is_shown(fact, shown):
            chosen.append(fact)
            reasons[fact.id] = "it is a newer fact on the topic of another of these"
    return Sourced(_worded(vault, chosen), frozenset(crystal.id for crystal in chosen), reasons)


def _newer_facts(readable: ReadableVaults, chosen: list[Crystal]) -> list[Crystal]:
    """A topic has one fact in a workspace, but another workspace may have it too."""
    times = {c.topic.casefold(): c.updated for c in chosen if c.topic}
    facts = readable.facts_on(times) if times else []
    return [fact for fact in facts if fact.updated > times.get((fact.topic or "").casefold(), 0)]


def _worded(vault: Vault, chosen: list[Crystal]) -> str:
    """Words the crystals as one list, so that it is plain which is the newer."""
    is_own = {crystal.owner is None for crystal in chosen}
    sources = ["your vault"] * (True in is_own) + ["your team"] * (False in is_own)
    lines = [f"From {' and '.join(sources)}, the newest first:"]
    for crystal in sorted(chosen, key=lambda crystal: -crystal.updated):
        day = vault.scope.day(crystal.updated)
        lines.append(
            line(crystal) + credit(crystal.topic, crystal.author, day) * bool(crystal.owner)
        )
    return "\n".join(lines)


def _is_current(vault: Vault, crystal: Crystal) -> bool:
    """It may have been changed or erased since it was looked up."""
    return bool(crystal.owner) or crystal in vault.crystals.numbered([crystal.number]).values()


def _is_shown(crystal: Crystal, shown: str) -> bool:
    text = crystal.text.strip()
    whole = text if len(text) >= _UNMISTAKABLE else f">{text}</"
    return any(form in shown for form in (line(crystal), f"[{crystal.id}] {text}", whole))
