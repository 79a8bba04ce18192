"""A session's window, and the history that it is made from."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import Conflict
from hub.directory.access import Access
from hub.formats import DEFAULT, FORMATS
from hub.notes.reminders import MemoryLookup
from hub.notes.team_notes import TeamNotes
from hub.operations.operation import AGENT, OPERATIONS, SESSION, Call, operation
from hub.operations.tags import guide
from hub.settings import Settings
from hub.text.validation import Id, Offset, Request, checked_session_name, text
from hub.window.reconcile import NewHistory
from hub.window.state import State
from hub.window.turn import WindowParams, make_window, preview_window
from hub.window.usage import input_tokens
from vaults.sessions.events import Event

Tokens = Annotated[int, Field(le=100_000_000)]


class WindowRequest(Request):
    """A history, and the budget for its window."""

    messages: list[dict[str, Any]]
    """The host's whole history or, with `base`, what is new."""
    budget: Tokens = Field(gt=0)
    """The most tokens that the model takes."""
    format: models.Format = "openai"
    system: str | list[Any] | None = None
    """The system prompt, in the Anthropic format."""
    base: Id | None = None
    """The last window's `cursor`. A 409 means that the whole history has to be sent."""
    reserve: Tokens = Field(0, ge=0)
    """Tokens of the budget to leave free, for tool schemas and the reply."""
    usage: dict[str, Any] | None = None
    """The provider's `usage` for the last window, which corrects the token estimate."""
    query: str | None = None
    """The user's request, from a host that withholds the current turn."""
    tags: bool = True
    """Whether the tag guide follows the system prompt. The session's first window decides."""
    recall: models.Recall | None = None
    """When earlier words come back unasked. By default as the setting `recall` says."""


class Preview(Request):
    """A request that a new session might open with."""

    request: Annotated[str, *text(100_000)]
    budget: Tokens = Field(16_000, gt=0)


class Paging(Request):
    """A page of a history."""

    limit: Annotated[int, Field(ge=1, le=10**9)] | None = None
    offset: Offset = 0
    times: bool = False
    """Whether each message gets its `time`, in seconds since 1970, and `confided` if it is."""


@operation(f"POST {SESSION}/window", Access.OWNER)
def window(
    call: Call, request: WindowRequest, team: TeamNotes, memory: MemoryLookup, settings: Settings
) -> models.Window:
    """Stores what is new in a history, and gives what to send to the model."""
    params = WindowParams(
        *(FORMATS[request.format], request.budget, request.reserve, request.base, request.query),
        recall=request.recall or settings.recall,
        reported=input_tokens(request.usage),
        guide=lambda mark: guide(call, mark) if request.tags else "",
        names_user=call.names_user,
    )
    name = checked_session_name(call.session_name)
    try:
        return make_window(call.vault, name, request.messages, request.system, params, memory, team)
    except NewHistory:
        if call.scope.kind == "user":
            raise Conflict(
                "The session is a user's, and this history is not the one that it has. "
                "Name the `user`, or give the new conversation a session of its own."
            ) from None
    call.vault.people.set_aside(name)
    stranger = replace(call.scope, user=call.vault.people.stranger_in(name))
    again: models.Window = OPERATIONS["window"].handle(call.within(stranger), request)
    return again


@operation(f"POST {AGENT}/window-preview", Access.OWNER)
def window_preview(
    call: Call, request: Preview, team: TeamNotes, memory: MemoryLookup, settings: Settings
) -> models.History:
    """Gives what a new session would be told beside a request, and stores nothing."""
    params = WindowParams(DEFAULT, request.budget, 0, None, None, settings.recall, 0, lambda _: "")
    messages = preview_window(call.vault, request.request, params, memory, team)
    return models.History(messages=messages, total=len(messages))


@operation(f"GET {SESSION}/history", Access.READER)
def history(call: Call, request: Paging) -> models.History:
    """Gives the session's current branch, exactly as it was sent."""
    session = call.session(create=False)
    with call.vault.db.snapshot():
        state, head = State.of(session), session.stream.head()
        prompt = FORMATS[state.format].join_prompt(state.system, [])[1] if state.format else []
        events = session.stream.events(max(request.offset - len(prompt), 0), request.limit or -1)
    bodies = [_with_details(event) if request.times else event.body for event in events]
    messages = (prompt[request.offset :] + bodies)[: request.limit]
    return models.History(messages=messages, total=len(prompt) + (head.position if head else 0))


def _with_details(event: Event) -> models.Message:
    return event.body | {"time": event.time} | ({"confided": True} if event.is_confided else {})
