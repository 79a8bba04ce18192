"""Matches as they are handed out: as hits, and in words."""

from datetime import date

from agent_sdk import models
from agent_sdk.models import Hit
from hub.index.tree.labels import label, telling_words
from hub.retrieval.ranker import Match
from vaults.crystals import Crystal
from vaults.documents import place_in
from vaults.index.pieces import Passage
from vaults.pool import VaultPool
from vaults.scope import NOBODY, Scope
from vaults.sessions.events import Event
from vaults.sessions.streams import DOCUMENT, plain_name
from vaults.vault import Vault

ARROW = " → "


def hits_of(pool: VaultPool, vault: Vault, matches: list[Match]) -> list[Hit]:
    """Another vault's hit has only its owner for a path, since labels come from all of a vault."""
    described: dict[int, dict[str, object]] = {}
    for owner in {match.owner for match in matches if not match.crystal}:
        own = {n: m for n, m in enumerate(matches) if m.owner == owner and not m.crystal}
        with pool.borrow(owner or vault.name) as source:
            described |= _of_events(
                source.within(vault.scope.from_outside if owner else vault.scope), own
            )
    hits = []
    for n, match in enumerate(matches):
        crystal = match.crystal
        if not (
            fields := _of_crystal(match, crystal, vault.scope) if crystal else described.get(n)
        ):
            continue  # Its document has changed since the search.
        if match.owner:
            fields |= {"owner": match.owner, "path": [match.owner], "session": None}
        explanation = {name: round(part, 4) for name, part in match.explain().items()}
        scored = {
            "kind": match.passage.kind,
            "score": round(match.score, 4),
            "explanation": explanation,
        }
        hits.append(Hit.model_validate(fields | scored))
    return hits


def _of_crystal(match: Match, crystal: Crystal, scope: Scope) -> dict[str, object]:
    return {
        "id": crystal.id,
        "text": crystal.text,
        "time": scope.moment(crystal.updated),
        "path": ["crystals", *filter(None, [crystal.topic])],
        "summary": crystal.summary,
        "author": crystal.author,
        "user": crystal.user,
        "project": crystal.project,
        "abandoned": crystal.abandoned,
        "matched_version": match.passage.version if match.passage.is_old_version else None,
    }


def _of_events(vault: Vault, matches: dict[int, Match]) -> dict[int, dict[str, object]]:
    with vault.db.snapshot():
        events = vault.streams.numbered(match.passage.source for match in matches.values())
        paths = _paths(vault, [match.passage for match in matches.values()])
        return {
            n: _of_event(vault, match, events[match.passage.source])
            | {"path": path or ["unsorted"]}
            for (n, match), path in zip(matches.items(), paths, strict=True)
            if match.passage.source in events
        }


def _paths(vault: Vault, passages: list[Passage]) -> list[list[str]]:
    """The tree's labels are words of other sessions than a user's."""
    if vault.scope.user != "":
        return [[label(telling_words(vault.keywords, passage.text, 2))] for passage in passages]
    return vault.tree.paths([passage.id for passage in passages])


def _of_event(vault: Vault, match: Match, event: Event) -> dict[str, object]:
    passage, owner = match.passage, f"{match.owner}/" if match.owner else ""
    stream = vault.streams.with_id(event.stream)
    is_section = stream.name.startswith(DOCUMENT)
    return (event.metadata if is_section else {"session": plain_name(stream.name)}) | {
        "metadata": {} if match.owner else event.metadata,
        "id": owner + event.id,
        "text": passage.text,
        "time": vault.scope.moment(event.time, event.utc_offset),
        "user": stream.scope.user,
        "project": stream.scope.project,
        "episode": owner + event.episode,
        "message_id": event.message_id,
        "speaker": None if is_section else event.name or event.origin,
        "abandoned": event.status == "abandoned",
    }


def provisos(found: Crystal | models.Crystal | Hit) -> str:
    """What keeps it from being true everywhere."""
    project = NOBODY.elsewhere(found.project or "")
    return project + " (from a turn that was edited away or regenerated)" * found.abandoned


def credit(topic: str | None, author: str, day: date) -> str:
    """What follows a crystal that is not the reader's own."""
    return f" ({f'on {topic}, ' if topic else ''}by {author}, {day})"


def say_hit(hit: Hit) -> str:
    project = NOBODY.elsewhere(hit.project or "")
    if hit.kind == "crystal":
        old = f" (an old version matched: {hit.matched_version})" if hit.matched_version else ""
        by = credit(None, hit.author, hit.time.date()) if hit.owner and hit.author else ""
        return f"[{hit.id}] {hit.summary}{by}{old}{provisos(hit)}"
    if hit.file:
        return f"[{hit.id}] {place_in(vars(hit))}: {hit.text}"
    branch = ", on an abandoned branch" if hit.abandoned else ""
    session = f", session {hit.session}" if hit.session else ""
    source = f"[{hit.episode}] {hit.time.date()}{session}{project}{branch}"
    later = "".join(
        f"\n  Later, on {one.time.date()}, the user said: {one.text}" for one in hit.later
    )
    return f"{source} ({ARROW.join(hit.path)}), {hit.speaker}: {hit.text}{later}"
