"""Crystals that bear on the request, as one line each."""

from itertools import islice

from hub.context.rebirth import line
from hub.context.turn import Turn
from vaults.crystals import Crystal
from vaults.search.filters import Filter
from vaults.search.ranking import beyond_chance

MOST_NUDGES = 3

_COMPANION = 0.45  # Once the subject is certain, a looser match is worth its line.
_UNMISTAKABLE = 30  # Characters from which a crystal's text cannot be in the window by chance.


def nudges(turn: Turn, request: str, gist: str | None, shown: str) -> str:
    """`gist` is what to search for, and None if the request is small talk."""
    reach = turn.reach.for_nudges()
    matches = reach.search(gist, Filter("crystal")) if gist else []
    rank = {match.crystal.id: n for n, match in enumerate(matches) if match.crystal}
    declared = sorted(
        reach.declared_in(request), key=lambda c: (rank.get(c.id, len(rank)), -c.updated)
    )
    out_of_view = (m for m in matches if m.crystal and not _is_shown(m.crystal, shown))
    unseen = list(islice(out_of_view, MOST_NUDGES))
    bar = beyond_chance(turn.vault.keywords.size(["crystal"]))
    close = [m.crystal for m in unseen if m.closeness >= _COMPANION or m.is_surely_related(bar)]
    found = [*declared, *(close if any(match.is_surely_related(bar) for match in unseen) else [])]
    chosen = [c for c in dict.fromkeys(found) if c and not _is_shown(c, shown)][:MOST_NUDGES]
    turn.reasons |= {m.crystal.id: m.reason for m in unseen if m.crystal and m.crystal in chosen}
    turn.reasons |= {c.id: "the request has one of its keywords" for c in chosen if c in declared}
    lines = map(line, sorted(chosen, key=lambda crystal: -crystal.updated))
    return "\n".join(["From your vault, the newest first:", *lines]) if chosen else ""


def _is_shown(crystal: Crystal, shown: str) -> bool:
    text = crystal.text.strip()
    forms = [
        line(crystal),
        f"[{crystal.id}] {text}",
        text if len(text) >= _UNMISTAKABLE else f">{text}</",
    ]
    return any(form in shown for form in forms)
