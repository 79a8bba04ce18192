"""Finding things in a vault."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from agent_sdk import models
from hub.directory.access import Access
from hub.index.tree.labels import visible_tree
from hub.index.tree.titles import anchor_of, conversations_in, title_of
from hub.memory.statements.followers import later_than, quotations
from hub.notes.recall import Recollection
from hub.operations.operation import AGENT, Call, Tag, operation
from hub.retrieval.hits import hits_of, say_hit
from hub.retrieval.ranker import Match
from hub.retrieval.readable import ReadableVaults
from hub.retrieval.searcher import Searcher
from hub.text.validation import Id, Limit, Moment, Question, Request
from vaults.index.filters import Filter
from vaults.pool import VaultPool
from vaults.vault import Vault

_TOKENS_A_HIT = 200

Metadata = Annotated[dict[Id, bool | FiniteFloat | str], Field(max_length=32)]


class Lookup(Request):
    """A search as a model asks for it."""

    query: Question
    """Plain text."""
    limit: Limit = 5


class Search(Request):
    """A search with all its options."""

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


@operation(f"POST {AGENT}/search", Access.READER)
def search(
    call: Call, request: Search, pool: VaultPool, readable: ReadableVaults, searcher: Searcher
) -> models.Hits:
    """Searches crystals and events by words and meaning."""
    since, until = (t.timestamp() if t else None for t in (request.since, request.until))
    filter = Filter(request.kind, request.session, since, until, request.metadata)
    matches = readable.search(request.query, filter, request.mode, request.limit)
    if request.rerank or request.question:
        matches = searcher.reranked(request.question or request.query, matches, request.limit)
    if request.min_score is not None:
        matches = [match for match in matches if match.score >= request.min_score]
    found = _found(call, searcher, pool, matches[: request.limit])
    branches = _branches(call, searcher, request.query) if request.trace else []
    return found.model_copy(update={"branches": branches})


@operation(
    f"POST {AGENT}/crystal-search",
    Access.READER,
    tag=Tag('<crystal_search query=""/>', "query", reads=True),
)
def crystal_search(
    call: Call, request: Lookup, pool: VaultPool, readable: ReadableVaults, searcher: Searcher
) -> models.Hits:
    """Searches the crystals, and the facts of your workspaces."""
    related = [m for m in _with_facts(readable, request, Filter("crystal")) if m.reaches("asked")]
    return _found(call, searcher, pool, related[: request.limit])


@operation(
    f"POST {AGENT}/recall", Access.READER, tag=Tag('<recall query=""/>', "query", reads=True)
)
def recall(
    call: Call, request: Lookup, pool: VaultPool, readable: ReadableVaults, searcher: Searcher
) -> models.Hits:
    """Searches all memory: crystals, workspaces, and every session, also what left the window."""
    vault, stream = call.vault, call.vault.streams.find(call.session_name)
    matches = _with_facts(readable, request, Filter())
    # Never the request that the model is trying to answer.
    asking = {event.number for event in [stream.last_from("user")] if event}
    room = _TOKENS_A_HIT * request.limit
    recollection = Recollection.of(
        vault, readable, request.query, matches, stream.id, asking, room, is_asked=True
    )
    said = recollection.note("", room)
    call.quoted |= said.sources
    kept = (
        match
        for match in matches
        if match.reaches("asked")
        and (match.crystal or match.owner or f"evt-{match.passage.source}" in said.sources)
    )
    found = _found(call, searcher, pool, list(kept)[: request.limit])
    return found.model_copy(update={"text": said.text})


@crystal_search.wording
@recall.wording
def _say_hits(found: models.Hits) -> str:
    lines = [say_hit(hit) for hit in found.hits if hit.kind == "crystal" or hit.owner]
    lines = [*lines, *filter(None, [found.text])] or ["Nothing matches."]
    return "\n".join([*lines, *found.degraded])


def _with_facts(readable: ReadableVaults, request: Lookup, filter: Filter) -> list[Match]:
    matches = readable.search(request.query, filter, limit=request.limit)
    return sorted(matches + readable.facts(request.query), key=lambda match: -match.score)


def _with_later(vault: Vault, hit: models.Hit) -> models.Hit:
    if hit.kind == "crystal" or hit.owner:
        return hit
    statements = vault.within(replace(vault.scope, project=hit.project or "")).statements
    later = later_than(statements, [int(hit.id.removeprefix("evt-"))], hit.text)
    return hit.model_copy(update={"later": quotations(later)})


def _found(call: Call, searcher: Searcher, pool: VaultPool, matches: list[Match]) -> models.Hits:
    hits = [_with_later(call.vault, hit) for hit in hits_of(pool, call.vault, matches)]
    return models.Hits(hits=hits, compared=searcher.compared, degraded=searcher.degraded)


def _branches(call: Call, searcher: Searcher, query: str) -> list[models.Branch]:
    if not searcher.reached or (vector := searcher.vector_of(query)) is None:
        return []
    with visible_tree(call.vault) as seen:
        tree, labels, sizes = seen
        leaves = list(dict.fromkeys(filter(None, map(tree.leaf_of.get, searcher.reached))))
        similarities = tree.similarity(leaves, vector).tolist()
        return [
            models.Branch(
                node=leaf,
                path=[labels[node] for node in tree.lineage(leaf)][::-1],
                label=title_of(seen, leaf, conversations_in(call.vault, seen, leaf)),
                anchor=anchor_of(seen, leaf),
                passages=sizes[leaf],
                similarity=round(similarity, 3),
            )
            for leaf, similarity in sorted(
                zip(leaves, similarities, strict=True), key=lambda p: -p[1]
            )
        ]
