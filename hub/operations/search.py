"""Finding things in a vault, and putting messages into it in bulk."""

import time
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, FiniteFloat

from agent_sdk import models
from hub.access import Access
from hub.context import origins, shapes
from hub.operations.hits import hits_of, say_hit
from hub.operations.operation import AGENT, Call, Tag, operation, plain
from hub.requests import Id, Limit, Moment, Question, Request, checked_session_name
from vaults.search.filters import Filter
from vaults.search.ranking import Match

_RELATED = 0.25  # The closeness below which a model is better told that nothing was found.


Metadata = Annotated[dict[Id, bool | FiniteFloat | str], Field(max_length=32)]


class Lookup(Request):
    query: Question
    """Plain text."""
    limit: Limit = 5


class Search(Request):
    query: Question
    """Plain text, never a syntax."""
    limit: Limit = 10
    mode: models.Mode = "hybrid"
    kind: Literal["crystal", "event"] | None = None
    session: Id | None = None
    since: Moment | None = None
    """ISO 8601. A time without a zone is UTC."""
    until: Moment | None = None
    metadata: Metadata = Field(default_factory=dict)
    """Values that an event's metadata must have."""
    min_score: FiniteFloat | None = None
    rerank: bool = False
    """Whether a cross-encoder judges the best hits. It needs the `models` extra."""
    question: Question | None = None
    """What to rerank toward, if not the query. Giving one turns reranking on."""
    trace: bool = False
    """Whether to say which branches the beam took."""


class Incoming(Request):
    """A chat message. Its other fields, such as `role` and `content`, are stored as they are."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Id | None = None
    """A message whose id the session has already is skipped."""
    time: Moment | None = None
    metadata: Metadata | None = None


class Details(Request):
    messages: list[Incoming]


class Ingest(Request):
    session: Id
    messages: list[dict[str, Any]]
    """Each with `role`, `content` and optionally `id`, `name`, `time`, `metadata`."""
    wait: bool = False
    """Whether to return only once the whole vault is indexed."""


@operation(f"POST {AGENT}/search", Access.READER)
def search(call: Call, request: Search) -> models.Hits:
    """Searches crystals and events by words and meaning."""
    since, until = (t.timestamp() if t else None for t in (request.since, request.until))
    filter = Filter(request.kind, request.session, since, until, request.metadata)
    matches = call.reach.search(request.query, filter, request.mode, request.limit)
    if request.rerank or request.question:
        matches = call.retrieval.reranked(request.question or request.query, matches, request.limit)
    if request.min_score is not None:
        matches = [match for match in matches if match.score >= request.min_score]
    found = _found(call, matches[: request.limit])
    return (
        found.model_copy(update={"branches": _branches(call, request.query)})
        if request.trace
        else found
    )


@operation(
    f"POST {AGENT}/crystal-search",
    Access.READER,
    tag=Tag('<crystal_search query=""/>', "query", reads=True),
)
def crystal_search(call: Call, request: Lookup) -> models.Hits:
    """Searches the crystals."""
    return _related(call, request, Filter("crystal"))


@operation(
    f"POST {AGENT}/recall", Access.READER, tag=Tag('<recall query=""/>', "query", reads=True)
)
def recall(call: Call, request: Lookup) -> models.Hits:
    """Searches all memory: crystals, and every session, including what left the window."""
    return _related(call, request, Filter())


@operation(f"POST {AGENT}/ingest", Access.OWNER)
def ingest(call: Call, request: Ingest) -> models.Ingested:
    """Appends messages to a session without making a window. They are no source of rules."""

    done = call.once(
        call.key,
        plain(request),
        models.Ingested,
        lambda: append(call, request.session, request.messages),
    )
    problem = call.runtime.upkeep.wait(call.vault.name) if request.wait else None
    progress = {"pending": call.vault.vectors.pending(), "degraded": [problem] if problem else []}
    return done.model_copy(update=progress)


@crystal_search.wording
@recall.wording
def _say_hits(found: models.Hits) -> str:
    return "\n".join([*(list(map(say_hit, found.hits)) or ["Nothing matches."]), *found.degraded])


def _related(call: Call, request: Lookup, filter: Filter) -> models.Hits:
    matches = call.reach.search(request.query, filter, limit=request.limit)
    related = [match for match in matches if match.coverage or match.closeness >= _RELATED]
    return _found(call, related[: request.limit])


def _found(call: Call, matches: list[Match]) -> models.Hits:
    retrieval = call.retrieval
    return models.Hits(
        hits=hits_of(call.runtime.shelf, call.vault, matches),
        compared=retrieval.compared,
        degraded=retrieval.degraded,
    )


def _branches(call: Call, query: str) -> list[models.Branch]:
    if not call.retrieval.reached or (vector := call.retrieval.embed(query)) is None:
        return []
    with call.vault.topics.current() as (tree, labels):
        leaves = [leaf for leaf in dict.fromkeys(call.retrieval.reached) if leaf < len(labels)]
        return [
            models.Branch(
                node=leaf,
                path=[labels[node] for node in tree.lineage(leaf)][::-1],
                passages=tree.sizes[leaf],
                similarity=round(similarity, 3),
            )
            for leaf, similarity in zip(
                leaves, tree.similarity(leaves, vector).tolist(), strict=True
            )
        ]


def append(call: Call, session: str, messages: list[models.Message]) -> models.Ingested:
    """Within the caller's transaction."""
    shapes.check(messages, None)
    details = Details.parse({"messages": messages}).messages
    streams, name = call.vault.streams, checked_session_name(session)
    stream = streams.open(name) if messages else streams.find(name)
    head, added = stream.head(), 0
    previous = head.body if head else None
    for message, detail in zip(messages, details, strict=True):
        if not (detail.id and stream.message(detail.id)):
            draft = origins.draft(message, previous, call.runtime.heartbeats)
            when = detail.time.timestamp() if detail.time else time.time()
            stream.append(
                replace(draft, message_id=detail.id, time=when, metadata=detail.metadata or {})
            )
            previous, added = message, added + 1
    return models.Ingested(added=added, skipped=len(messages) - added)
