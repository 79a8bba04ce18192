"""Inquiries: a working set of a workspace's events, for one investigation."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from agent_sdk import models
from hub.access import Access
from hub.operations.operation import WORKSPACE, Call, operation
from hub.operations.view import View, say_record
from hub.requests import Id, Ids, Limit, Offset, Question, Remark, Request
from vaults.inquiries import Inquiry
from vaults.search.filters import Filter
from vaults.search.ranking import Match
from vaults.text import counted, shorten

_PATH = f"{WORKSPACE}/inquiries"
_EXCERPT = 300


class New(Request):
    question: Remark = ""
    """What you are trying to find out."""


class One(Request):
    inquiry: Id
    """Such as inq-1."""


class Search(One):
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
    events: Annotated[Ids, Field(min_length=1)]
    """Such as evt-12."""


class Page(One):
    limit: Limit = 50
    offset: Offset = 0


@operation(f"POST {_PATH}", Access.MEMBER, writes=True, mcp=True)
def inq_new(call: Call, request: New) -> models.Inquiry:
    """Starts an inquiry. It closes after an idle hour, and several may be open at once."""
    View(call, "inquiries")
    inquiry = call.vault.inquiries.open(call.caller.name, request.question, _idle(call))
    return _state(call, inquiry, [])


@operation(f"POST {_PATH}/{{inquiry}}/search", Access.MEMBER, mcp=True)
def inq_search(call: Call, request: Search) -> models.Inquiry:
    """Searches the workspace's events with several queries, and adds the hits to the inquiry."""
    view, inquiry = _use(call, request)
    forgotten = frozenset(call.vault.inquiries.events(inquiry, forgotten=True))
    streams = (view.prefixes, tuple(request.streams) or ("",))
    filter = Filter("event", streams=streams, types=tuple(request.types), without=forgotten)
    best: dict[int, Match] = {}
    for query in request.queries:
        matches = call.retrieval.search(query, filter, limit=request.limit)
        matches = [match for match in matches if match.may_be_related]
        if request.rerank or request.question:
            matches = call.retrieval.reranked(
                request.question or inquiry.question or query, matches, request.limit
            )
        for match in matches[: request.limit]:
            known = best.setdefault(match.passage.source, match)
            best[match.passage.source] = max(known, match, key=lambda either: either.score)
    with call.vault.db.transaction():
        call.vault.inquiries.add(inquiry, best)
    events, ranked = (
        call.vault.streams.numbered(best),
        sorted(best.values(), key=lambda match: -match.score),
    )
    return _state(
        call,
        inquiry,
        [view.record(events[m.passage.source], m.passage.text, round(m.score, 4)) for m in ranked],
    )


@operation(f"POST {_PATH}/{{inquiry}}/read", Access.MEMBER, writes=True, mcp=True)
def inq_read(call: Call, request: Events) -> models.Inquiry:
    """Gives events in full, and adds them to the inquiry unless they were forgotten."""
    view, inquiry = _use(call, request)
    events = view.events(request.events)
    call.vault.inquiries.add(inquiry, (event.number for event in events))
    return _state(call, inquiry, list(map(view.record, events)))


@operation(f"GET {_PATH}/{{inquiry}}", Access.MEMBER, mcp=True)
def inq_view(call: Call, request: Page) -> models.Inquiry:
    """Shows the inquiry's events in time order."""
    view, inquiry = _use(call, request)
    numbers = call.vault.inquiries.events(inquiry)[request.offset : request.offset + request.limit]
    found = call.vault.streams.numbered(numbers)
    events = filter(view.sees, (found[number] for number in numbers))
    return _state(
        call, inquiry, [view.record(e, shorten(e.body["content"], _EXCERPT)) for e in events]
    )


@operation(f"POST {_PATH}/{{inquiry}}/forget", Access.MEMBER, writes=True, mcp=True)
def inq_forget(call: Call, request: Events) -> models.Inquiry:
    """Takes events out of the inquiry. Its later searches leave them out too."""
    view, inquiry = _use(call, request)
    call.vault.inquiries.forget(inquiry, (event.number for event in view.events(request.events)))
    return _state(call, inquiry, [])


@operation(f"DELETE {_PATH}/{{inquiry}}", Access.MEMBER, writes=True, mcp=True)
def inq_end(call: Call, request: One) -> models.Answer:
    """Ends an inquiry. Save what you learned with mem_retain first."""
    _, inquiry = _use(call, request)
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


def _idle(call: Call) -> float:
    return call.runtime.settings.inquiry_idle_minutes * 60


def _use(call: Call, request: One) -> tuple[View, Inquiry]:
    view = View(call, "inquiries")
    return view, call.vault.inquiries.use(call.caller.name, request.inquiry, _idle(call))


def _state(call: Call, inquiry: Inquiry, events: list[models.Record]) -> models.Inquiry:
    size = len(call.vault.inquiries.events(inquiry))
    return models.Inquiry(
        id=inquiry.id,
        question=inquiry.question,
        size=size,
        events=events,
        degraded=call.retrieval.degraded,
    )
