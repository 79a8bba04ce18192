"""Crystals that bear on the request, as one line each."""

from hub.context.rebirth import line
from hub.context.turn import Turn
from vaults.crystals import Crystal
from vaults.search.filters import Filter
from vaults.search.ranking import Match

MOST_NUDGES = 3

_CLOSE = 0.64
_SAME_SUBJECT = 0.47  # By meaning alone, to which a name that is all over the vault adds nothing.
_COMPANION = 0.45  # Once the subject is certain, a looser match is worth its line.
_UNMISTAKABLE = 30  # Characters from which a crystal's text cannot be in the window by chance.


def nudges(turn: Turn, request: str, gist: str | None, shown: str) -> str:
    """`gist` is what to search for, and None if the request is small talk."""
    crystals = turn.vault.crystals
    matches = turn.retrieval.search(gist, Filter("crystal")) if gist else []
    rank = {match.passage.owner: n for n, match in enumerate(matches)}
    declared = sorted(
        crystals.numbered(crystals.declared_in(request)).values(),
        key=lambda crystal: (rank.get(crystal.number, len(rank)), -crystal.updated),
    )
    unseen = [m for m in matches if m.crystal and not _is_shown(m.crystal, shown)][:MOST_NUDGES]
    close = [m.crystal for m in unseen if m.closeness >= _COMPANION or _is_close(m)]
    chosen = [*declared, *(close if any(map(_is_close, unseen)) else [])]
    lines = [line(crystal) for crystal in chosen if crystal and not _is_shown(crystal, shown)]
    if not lines:
        return ""
    return "\n".join(["From your vault:", *list(dict.fromkeys(lines))[:MOST_NUDGES]])


def _is_close(match: Match) -> bool:
    same_subject = match.cosine is not None and match.meaning >= _SAME_SUBJECT
    return match.closeness >= _CLOSE or same_subject or match.exactness >= 0.5


def _is_shown(crystal: Crystal, shown: str) -> bool:
    text = crystal.text.strip()
    forms = [
        line(crystal),
        f"[{crystal.id}] {text}",
        text if len(text) >= _UNMISTAKABLE else f">{text}</",
    ]
    return any(form in shown for form in forms)
