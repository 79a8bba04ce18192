"""The two calls that Contexto's plugin makes of its backend. The token names the agent."""

from itertools import islice
from typing import Any

from pydantic import FiniteFloat

from agent_sdk import models
from agent_sdk.errors import BadRequest
from agent_sdk.models import Model
from hub.admin.transcripts import pi
from hub.admin.transcripts.transcript import Transcript
from hub.directory.access import Access
from hub.memory.origins import Heartbeats
from hub.operations.ingest import append
from hub.operations.operation import Call, operation
from hub.operations.search import Metadata
from hub.retrieval.hits import hits_of
from hub.retrieval.readable import ReadableVaults
from hub.settings import Settings
from hub.text import tokens
from hub.text.redaction import redacted
from hub.text.strict_json import loads
from hub.text.validation import Limit, Question, Request
from vaults.index.filters import Filter
from vaults.pool import VaultPool


class Events(Request):
    """Contexto's webhook body."""

    events: str
    """One `{event, sessionKey, timestamp, data: {messages}}`, or an array of them."""


class Search(Request):
    """Contexto's search."""

    query: Question
    maxResults: Limit = 10
    filter: Metadata | None = None
    """Values that an item's metadata must have. `sessionKey` and `role` work too."""
    minScore: FiniteFloat = 0


class MindmapItem(Model):
    """A message, as Contexto has it."""

    id: str
    role: str
    content: str
    timestamp: str
    metadata: dict[str, Any]


class MindmapHit(Model):
    """An item and its score."""

    item: MindmapItem
    score: float
    estimatedTokens: int


class Mindmap(Model):
    """The answer to Contexto's search."""

    items: list[MindmapHit]
    paths: list[list[str]]
    totalCandidates: int
    totalEstimatedTokens: int


@operation("POST /v1/webhooks/events", Access.SELF, writes=True, raw_body="events")
def contexto_events(
    call: Call, request: Events, settings: Settings, heartbeats: Heartbeats
) -> models.Ingested:
    """Stores the messages of Contexto's events. Sending an event again adds nothing."""
    given, added, skipped = loads(request.events), 0, 0
    if settings.redact_before_storing:
        given = redacted(given)
    for n, event in enumerate(given if isinstance(given, list) else [given]):
        transcript = Transcript("contexto", "Contexto")
        with transcript.reading(f"Event {n}"):
            transcript.turn_to(event["sessionKey"] or "contexto")
            for message in _messages(event.get("data") or {}):
                time = message.get("timestamp") or event.get("timestamp")
                transcript.add(pi.chat_message(message), time)
        if transcript.problems:
            raise BadRequest(f"{transcript.problems[0]}: it needs `sessionKey` and `data`.")
        for session, messages in transcript.sessions.items():
            done = append(call.vault, heartbeats, session, messages)
            added, skipped = added + done.added, skipped + done.skipped
    return models.Ingested(added=added, skipped=skipped)


@operation("POST /v1/mindmap/search", Access.SELF)
def contexto_search(
    call: Call, request: Search, pool: VaultPool, readable: ReadableVaults
) -> Mindmap:
    """Searches as Contexto does. A score is from 0 to 1."""
    wanted = dict(request.filter or {})
    wanted.pop("source", None)  # Its plugin always asks for summaries, and the hub has originals.
    session, role = wanted.pop("sessionKey", None), wanted.pop("role", None)
    filter = Filter(session=None if session is None else str(session), metadata=wanted)
    matches = readable.search(request.query, filter, limit=request.maxResults)
    close = [match for match in matches if match.score >= request.minScore]
    hits = (hit for match in close for hit in hits_of(pool, call.vault, [match]))
    scored = ((hit, _scored(hit)) for hit in hits if role in (None, hit.speaker))
    found = list(islice(scored, request.maxResults))
    return Mindmap(
        items=[scored for _, scored in found],
        paths=[list(path) for path in dict.fromkeys(tuple(hit.path) for hit, _ in found)],
        totalCandidates=len(matches),
        totalEstimatedTokens=sum(scored.estimatedTokens for _, scored in found),
    )


def _messages(data: dict[str, Any]) -> list[dict[str, Any]]:
    """Older versions of the plugin send a turn in three fields."""
    turn = [data.get("userMessage"), *data.get("assistantMessages", [])]
    turn += data.get("toolMessages", [])
    return list(data.get("messages") or filter(None, turn))


def _scored(hit: models.Hit) -> MindmapHit:
    item = MindmapItem(
        id=hit.id,
        role=hit.speaker or "assistant",
        content=hit.text,
        timestamp=hit.time.isoformat(),
        metadata=hit.metadata | {"sessionKey": hit.session},
    )
    return MindmapHit(item=item, score=hit.score, estimatedTokens=tokens.count(hit.text))
