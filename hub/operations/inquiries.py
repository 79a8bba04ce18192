"""Inquiries: a working set of a workspace's events, for one investigation."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from agent_sdk import models
from hub.directory.access import Access
from hub.operations.operation import WORKSPACE, Call, operation
from hub.retrieval.ranker import Match
from hub.retrieval.searcher import Searcher
from hub.retrieval.workspace_view import WorkspaceView, say_record
from hub.settings import Settings
from hub.text.validation import Id, Ids, Paging, Question, Remark, Request
from vaults.index.filters import Filter
from vaults.inquiries import Inquiry
from vaults.text import counted, shorten

_PATH = f"{WORKSPACE}/inquiries"
_EXCERPT = 300


class New(Request):
    """An inquiry to start."""

    question: Remark = ""
    """What you are trying to find out."""


class One(Request):
    """An inquiry, by its id."""

    inquiry: Id
    """Such as inq-1."""


class Search(One):
    """Searches within an inquiry."""

    queries: Annotated[
        list[Question],
        Field(min_length=1, max_length=10),
        BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    ]
    streams: Ids = Field(default_factory=list)
    """Only streams that start with one of these."""
    types: Ids = Field(default_factory=list)
    """Only events of these types."""
    limit: Annotated[int, Field(ge=1, le=100)] = 10
    """The most events for each query."""
    rerank: bool = False
    """Whether a cross-encoder ranks them toward the question."""
    question: Question | None = None
    """What to rerank toward. By default the inquiry's own. Giving one turns reranking on."""


class Events(One):
    """Some events of an inquiry."""

    events: Annotated[Ids, Field(min_length=1)]
    """Such as evt-12."""


class Page(Paging, One):
    """A page of an inquiry's events."""


@operation(f"POST {_PATH}", Access.MEMBER, writes=True, mcp=True)
def inq_new(call: Call, request: New, settings: Settings, view: WorkspaceView) -> models.Inquiry:
    """Starts an inquiry. It closes after an idle hour, and several may be open at once."""
    view.workspace.allow("inquiries")
    inquiry = call.vault.inquiries.open(
        call.caller.name, request.question, settings.inquiry_idle_minutes * 60
    )
    return _state(call, inquiry, [])


@operation(f"POST {_PATH}/{{inquiry}}/search", Access.MEMBER, mcp=True)
def inq_search(
    call: Call, request: Search, settings: Settings, searcher: Searcher, view: WorkspaceView
) -> models.Inquiry:
    """Searches the workspace's events with several queries, and adds the hits to the inquiry."""
    inquiry = _use(call, request, view, settings)
    forgotten = frozenset(call.vault.inquiries.events(inquiry, forgotten=True))
    streams = (view.prefixes, tuple(request.streams) or ("",))
    filter = Filter("event", streams=streams, types=tuple(request.types), without=forgotten)
    best: dict[int, Match] = {}
    for query in request.queries:
        matches = searcher.search(query, filter, limit=request.limit)
        matches = [match for match in matches if match.reaches("asked")]
        if request.rerank or request.question:
            matches = searcher.reranked(
                request.question or inquiry.question or query, matches, request.limit
            )
        for match in matches[: request.limit]:
            known = best.setdefault(match.passage.source, match)
            best[match.passage.source] = max(known, match, key=lambda either: either.score)
    with call.vault.db.transaction():
        call.vault.inquiries.add(inquiry, best)
    events = call.vault.streams.numbered(best)
    ranked = sorted(best.values(), key=lambda match: -match.score)
    found = [
        view.record(events[m.passage.source], m.passage.text, round(m.score, 4)) for m in ranked
    ]
    return _state(call, inquiry, found)


@operation(f"POST {_PATH}/{{inquiry}}/read", Access.MEMBER, writes=True, mcp=True)
def inq_read(
    call: Call, request: Events, settings: Settings, view: WorkspaceView
) -> models.Inquiry:
    """Gives events in full, and adds them to the inquiry unless they were forgotten."""
    inquiry = _use(call, request, view, settings)
    events = view.events(request.events)
    call.vault.inquiries.add(inquiry, (event.number for event in events))
    return _state(call, inquiry, list(map(view.record, events)))


@operation(f"GET {_PATH}/{{inquiry}}", Access.MEMBER, mcp=True)
def inq_view(call: Call, request: Page, settings: Settings, view: WorkspaceView) -> models.Inquiry:
    """Shows the inquiry's events in time order."""
    inquiry = _use(call, request, view, settings)
    numbers = call.vault.inquiries.events(inquiry)[request.offset : request.offset + request.limit]
    found = call.vault.streams.numbered(numbers)
    events = filter(view.sees, (found[number] for number in numbers))
    return _state(
        call, inquiry, [view.record(e, shorten(e.body["content"], _EXCERPT)) for e in events]
    )


@operation(f"POST {_PATH}/{{inquiry}}/forget", Access.MEMBER, writes=True, mcp=True)
def inq_forget(
    call: Call, request: Events, settings: Settings, view: WorkspaceView
) -> models.Inquiry:
    """Takes events out of the inquiry. Its later searches leave them out too."""
    inquiry = _use(call, request, view, settings)
    call.vault.inquiries.forget(inquiry, (event.number for event in view.events(request.events)))
    return _state(call, inquiry, [])


@operation(f"DELETE {_PATH}/{{inquiry}}", Access.MEMBER, writes=True, mcp=True)
def inq_end(call: Call, request: One, settings: Settings, view: WorkspaceView) -> models.Answer:
    """Ends an inquiry. Save what you learned with mem_retain first."""
    inquiry = _use(call, request, view, settings)
    call.vault.inquiries.end(inquiry)
    return models.Answer(text=f"Ended {inquiry.id}")


@inq_new.wording
@inq_search.wording
@inq_read.wording
@inq_view.wording
@inq_forget.wording
def _say_inquiry(inquiry: models.Inquiry) -> str:
    lines = [say_record(record) for record in inquiry.events]
    return "\n".join(
        [f"{inquiry.id} holds {counted(inquiry.size, 'event')}.", *lines, *inquiry.degraded]
    )


def _use(call: Call, request: One, view: WorkspaceView, settings: Settings) -> Inquiry:
    view.workspace.allow("inquiries")
    idle = settings.inquiry_idle_minutes * 60
    return call.vault.inquiries.use(call.caller.name, request.inquiry, idle)


def _state(call: Call, inquiry: Inquiry, events: list[models.Record]) -> models.Inquiry:
    size = len(call.vault.inquiries.events(inquiry))
    return models.Inquiry(
        id=inquiry.id,
        question=inquiry.question,
        size=size,
        events=events,
        degraded=call.lookups.degraded,
    )
