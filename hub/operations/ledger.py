"""The ledger: what is in a session's window, and an agent's say in it."""

from typing import Annotated, Literal

from agent_sdk import models
from agent_sdk.errors import BadRequest
from hub.directory.access import Access
from hub.memory.subjects import original
from hub.notes.team_notes import TeamNotes
from hub.operations.operation import SESSION, Call, Tag, operation
from hub.retrieval.readable import ReadableVaults
from hub.retrieval.searcher import Searcher
from hub.text import paging
from hub.text.redaction import redact
from hub.text.validation import Id, Question, Remark, Request, text
from hub.window.state import State
from vaults.index.filters import Filter
from vaults.index.terms import content_terms
from vaults.sessions.ledger import Decision, Item

_PAGE_SHARE, _LONGEST_PAGE = 0.2, 4000
_ANSWERED = 20
_COMPACT_NOTES = 10
_WHERE = {
    "whole": "in the window",
    "cut": "cut short",
    "stub": "a stub",
    "out": "out of the window",
}


class Curate(Request):
    """A decision about an item."""

    id: Id
    """An item's id, such as ctx-1."""
    decision: Literal["summary", "keep"] = "summary"
    text: Remark = ""
    """The summary, or the reason to keep it."""


class Evict(Request):
    """An item, and a reason."""

    id: Id
    """An item's id, such as ctx-1."""
    reason: Remark = ""


class Release(Evict):
    """An item whose decision is taken back."""

    as_stub: bool = False
    """Whether it is a stub again, for an item that was one before the decision."""


class One(Request):
    """An original, by its id."""

    id: Id
    """An item (ctx-1), episode (ep-1), event (evt-1) or crystal (crys-001), or `scratchpad`."""


class Ask(Request):
    """A question about the ledger."""

    question: Annotated[str, *text(10_000, 0)] = ""


class Expand(One):
    """Which part of which original to read."""

    grep: Question | None = None
    """Only lines that have this text, in any case. Separate alternatives with |."""
    lines: Id | None = None
    """A range, such as 1-80."""


class Compact(Request):
    """A request to compact."""

    note: Remark = ""
    """What to remember of the work so far."""


@operation(
    f"POST {SESSION}/curate",
    Access.OWNER,
    writes=True,
    tag=Tag('<curate id="" decision="summary|keep">summary</curate>', "text", needs_window=True),
)
def curate(call: Call, request: Curate) -> models.Item:
    """Swaps a heavy item in the window for your summary of it, or keeps it from ever leaving."""
    if request.decision == "summary" and not request.text.strip():
        raise BadRequest("Give the summary that should replace the item, or evict the item.")
    return _decide(call, request.id, request.decision, request.text)


@operation(
    f"POST {SESSION}/evict",
    Access.OWNER,
    writes=True,
    tag=Tag('<evict id="">reason</evict>', "reason", needs_window=True),
)
def evict(call: Call, request: Evict) -> models.Item:
    """Takes an item out of the window. It can still be expanded."""
    return _decide(call, request.id, "evicted", request.reason)


@operation(
    f"POST {SESSION}/query",
    Access.READER,
    tag=Tag("<context_query>question</context_query>", "question", reads=True, needs_window=True),
)
def context_query(call: Call, request: Ask, searcher: Searcher) -> models.Ledger:
    """Lists the session's heavy items, the best matches to the question first."""
    listed = call.session(create=False).ledger.listed()[::-1]
    question = request.question.strip()
    within = Filter(session=call.session_name)
    matches = searcher.search(question, within) if question and listed else []
    scores = {match.passage.source: match.score for match in matches}
    asked = set(content_terms(question))

    def relevance(item: Item) -> float:
        named = asked.intersection(content_terms(f"{item.id} {item.label}"))
        loaded = item.shown in ("whole", "cut")
        return scores.get(item.event, 0) + len(named) / max(len(asked), 1) + 0.2 * loaded

    return _ledger(sorted(listed, key=relevance, reverse=True)[:_ANSWERED], len(listed))


@operation(
    f"POST {SESSION}/expand",
    Access.READER,
    tag=Tag('<context_expand id="" grep="" lines="1-80"/>', "id", reads=True),
)
def context_expand(
    call: Call, request: Expand, readable: ReadableVaults, team: TeamNotes
) -> models.Page:
    """Gives the original of any item, episode, event or task, a page at a time."""
    session, id = call.session(create=False), request.id.strip()
    whole = _original(call, id, readable, team)
    limit = min(int(State.of(session).budget * _PAGE_SHARE) or _LONGEST_PAGE, _LONGEST_PAGE)
    return paging.page(id, whole, request.grep, request.lines, limit)


@operation(f"GET {SESSION}/originals/{{id}}", Access.ADMIN)
def original_read(
    call: Call, request: One, readable: ReadableVaults, team: TeamNotes
) -> models.Answer:
    """Gives an original whole, for a person to read."""
    return models.Answer(text=_original(call, request.id, readable, team))


@operation(
    f"POST {SESSION}/compact",
    Access.OWNER,
    writes=True,
    tag=Tag("<compact>note</compact>", "note", needs_window=True),
)
def compact(call: Call, request: Compact) -> models.Answer:
    """Moves all but the newest messages out of the window, and shows your note in their place."""
    session = call.session()
    state = State.of(session)
    state.due = "compact"
    if note := request.note.strip():
        state.compact_notes = [*state.compact_notes, note][-_COMPACT_NOTES:]
    state.save(session)
    call.vault.audit.record(call.caller.name, "compact", call.session_name, request.note)
    return models.Answer(text="The next window is compacted")


@operation(f"GET {SESSION}/ledger", Access.READER)
def ledger_show(call: Call, request: Request) -> models.Ledger:
    """Lists the session's heavy items in order."""
    listed = call.session(create=False).ledger.listed()
    return _ledger(listed, len(listed))


@operation(f"DELETE {SESSION}/ledger/{{id}}", Access.OWNER, writes=True)
def ledger_release(call: Call, request: Release) -> models.Item:
    """Takes back the decision about an item. It is whole again, unless its round has left."""
    session = call.session(create=False)
    before, state = session.ledger.get(request.id), State.of(session)
    if request.as_stub and before.shown != "out":
        session.ledger.mark(before.id, "stub")
    elif before.dismissed and before.shown == "stub":
        session.ledger.mark(before.id, "whole")
    state.ask_to_render()
    state.save(session)
    call.vault.audit.record(call.caller.name, "release", before.id, request.reason)
    return models.Item.model_validate(session.ledger.decide(before.id, None, ""))


@operation(f"DELETE {SESSION}/ledger", Access.OWNER, writes=True)
def ledger_clear(call: Call, request: Request) -> models.Answer:
    """Empties the ledger's view. History and window stay as they are, and every id still works."""
    call.session().ledger.clear()
    return models.Answer(text="The ledger view is empty. History and window are as they were.")


@curate.wording
@evict.wording
def _say_decided(item: models.Item) -> str:
    if item.decision == "keep":
        return f"Keeping {item.id} in the window"
    done = "Summarised" if item.decision == "summary" else "Evicted"
    return f"{done} {item.id} ({item.tokens} tokens). context_expand still has the original"


@context_query.wording
@ledger_show.wording
def _say_ledger(ledger: models.Ledger) -> str:
    lines = [
        f"{item.id}: {item.kind}, {item.tokens} tokens, "
        f"{item.decision or _WHERE[item.shown]}, {item.label}"
        for item in ledger.items
    ]
    if more := ledger.total - len(lines):
        lines.append(f"And {more} more.")
    return "\n".join(lines) or "The ledger has no items."


@context_expand.wording
def _say_page(page: models.Page) -> str:
    more = f' The rest: lines="{page.next}".' if page.next else ""
    return f"{page.id} has {page.lines} lines.{more}\n{page.text or 'None of them matches.'}"


def _original(call: Call, id: str, readable: ReadableVaults, team: TeamNotes) -> str:
    if id == "scratchpad":
        whole, owner = call.vault.scratchpad.read(), call.vault.name
    elif task := next((task for task in team.open_tasks() if task.id == id), None):
        briefing = team.briefing(task, whole=True)
        whole, owner = briefing.text, call.vault.name
        call.quoted |= briefing.sources
        if call.caller.owns(owner):
            team.take_over(call.session(create=False), task)
    else:
        with readable.open(id, call.session_name) as (vault, subject):
            whole, owner = original(vault, subject), vault.name
            ids = [f"evt-{number}" for number in subject.events] or [subject.id]
            call.quoted |= {id if vault is call.vault else f"{owner}/{id}" for id in ids}
    # This comes before any paging, or `grep` would spell a secret out.
    return redact(whole) if call.caller.inspects(owner) else whole


def _decide(call: Call, id: str, decision: Decision, remark: str) -> models.Item:
    session = call.session()
    before = session.ledger.get(id.strip())
    state = State.of(session)
    if decision == "keep" and before.tokens > state.budget:
        raise BadRequest(f"{before.id} is larger than the whole window. Summarise it instead.")
    item = session.ledger.decide(before.id, decision, remark.strip())
    # Keeping what is already there changes nothing, and so need not cost the prompt cache.
    if decision != "keep" or before.shown != "whole":
        state.ask_to_render()
        state.save(session)
    call.vault.audit.record(
        call.caller.name, "evict" if decision == "evicted" else "curate", item.id, remark
    )
    return models.Item.model_validate(item)


def _ledger(listed: list[Item], total: int) -> models.Ledger:
    return models.Ledger.model_validate({"items": listed, "total": total})
