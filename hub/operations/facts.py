"""A workspace's memory: one current fact for each topic."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated

from pydantic import AfterValidator, Field

from agent_sdk import models
from agent_sdk.errors import Forbidden
from hub.directory.access import Access
from hub.operations.crystals import Body
from hub.operations.operation import WORKSPACE, Call, operation
from hub.retrieval.readable import ReadableVaults
from hub.retrieval.workspace_view import WorkspaceView
from hub.text.validation import Id, Ids, Limit, Question, Request
from vaults.crystals import Change, Crystal


def _one_line(topic: str) -> str:
    if not topic.split():
        raise ValueError("is blank")
    return " ".join(topic.split())


class Retain(Request):
    """A fact to save."""

    topic: Annotated[Id, AfterValidator(_one_line)]
    """A fact on the same topic is superseded."""
    fact: Body
    keywords: Ids = Field(default_factory=list)
    events: Ids = Field(default_factory=list)
    """The events that show it, such as evt-12."""


class Recall(Request):
    """A search among facts."""

    query: Question
    limit: Limit = 10


class Topics(Request):
    """A search among topics."""

    query: Question | None = None
    """Without one, the topics that changed last."""
    limit: Limit = 20


@operation(f"POST {WORKSPACE}/facts", Access.MEMBER, writes=True, mcp=True)
def mem_retain(call: Call, request: Retain, view: WorkspaceView) -> models.Fact:
    """Saves a fact for the whole workspace, under a topic."""
    view.workspace.allow("memory", writing=True)
    crystals = call.vault.crystals
    sources = view.events(request.events)
    if (old := crystals.on_topic(request.topic)) and not view.shows(old):
        raise Forbidden("That topic is taken, from streams that are not yours. Choose another.")
    change = Change(request.fact, keywords=request.keywords, topic=request.topic)
    crystal, outcome = crystals.write(change, call.caller.name)
    crystals.cite(crystal, [event.number for event in sources])
    if outcome == "created":
        call.vault.passages.add_name("topic", crystal.number, request.topic)
    return _fact(call, crystal)


@operation(f"POST {WORKSPACE}/recall", Access.VIEWER, mcp=True)
def mem_recall(
    call: Call, request: Recall, readable: ReadableVaults, view: WorkspaceView
) -> models.Facts:
    """Searches the workspace's facts, and the crystals that were shared with it."""
    view.workspace.allow("memory")
    matches = readable.search(request.query, view.facts_filter(), limit=request.limit)
    related = (m.crystal for m in matches if m.crystal and m.reaches("asked"))
    return _facts(call, view, related, request.limit)


@operation(f"POST {WORKSPACE}/topics", Access.VIEWER, mcp=True)
def mem_topics(call: Call, request: Topics, view: WorkspaceView) -> models.Facts:
    """Searches the names of topics, and gives each with its latest fact."""
    view.workspace.allow("memory")
    crystals = call.vault.crystals
    topics = crystals.topics()
    numbers = view.ranked("topic", topics, request.query) if request.query else list(topics)
    return _facts(call, view, (crystals.numbered([n])[n] for n in numbers), request.limit)


@mem_retain.wording
def _say_retained(fact: models.Fact) -> str:
    said = f"Retained {fact.id} on {fact.topic}"
    return f"{said}, superseding the fact before" if fact.version > 1 else said


@mem_recall.wording
@mem_topics.wording
def _say_facts(found: models.Facts) -> str:
    lines = (
        f"[{fact.id}] {fact.topic or 'shared'}: {fact.text} "
        f"({', '.join([f'by {fact.author}', str(fact.updated.date()), *fact.events])})"
        for fact in found.facts
    )
    return "\n".join(lines) or "Nothing matches."


def _facts(
    call: Call, view: WorkspaceView, crystals: Iterable[Crystal], limit: int
) -> models.Facts:
    visible = islice(filter(view.shows, crystals), limit)
    return models.Facts(facts=[_fact(call, crystal) for crystal in visible])


def _fact(call: Call, crystal: Crystal) -> models.Fact:
    cited = [] if crystal.owner else call.vault.crystals.sources(crystal)
    fields = vars(models.Crystal.model_validate(crystal))
    sources = call.vault.streams.numbered(cited).values()
    return models.Fact(**fields, events=[event.id for event in sources])
