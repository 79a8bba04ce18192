"""Matches as they are handed out: as hits, and in words."""

from agent_sdk.models import Hit
from vaults.search.ranking import Match
from vaults.vault import Vault

ARROW = " → "


def hits_of(vault: Vault, matches: list[Match]) -> list[Hit]:
    events = vault.streams.numbered(match.passage.owner for match in matches if not match.crystal)
    paths = vault.topics.paths([match.passage.id for match in matches]) if matches else []
    hits = []
    for match, path in zip(matches, paths, strict=True):
        passage, crystal = match.passage, match.crystal
        fields: dict[str, object] = {
            "kind": passage.kind,
            "score": round(match.score, 4),
            "explanation": {name: round(part, 4) for name, part in match.signals.items()},
        }
        if crystal:
            fields |= {
                "id": crystal.id,
                "text": crystal.text,
                "time": crystal.updated,
                "path": ["crystals", *filter(None, [crystal.topic])],
                "summary": crystal.summary,
                "matched_version": passage.version if match.is_old_version else None,
            }
        else:
            event = events[passage.owner]
            fields |= {
                "id": event.id,
                "text": passage.text,
                "time": event.time,
                "path": path or ["unsorted"],
                "session": vault.streams.name_of(event.stream),
                "episode": event.episode,
                "message_id": event.message_id,
                "speaker": event.name or event.origin,
                "abandoned": event.status == "abandoned",
            }
        hits.append(Hit.model_validate(fields))
    return hits


def say_hit(hit: Hit) -> str:
    if hit.kind == "crystal":
        old = f" (an old version matched: {hit.matched_version})" if hit.matched_version else ""
        return f"[{hit.id}] {hit.summary}{old}"
    branch = ", on an abandoned branch" if hit.abandoned else ""
    source = f"[{hit.episode}] {hit.time.date()}, session {hit.session}{branch}"
    return f"{source} ({ARROW.join(hit.path)}), {hit.speaker}: {hit.text}"
