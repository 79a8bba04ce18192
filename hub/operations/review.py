"""Looking back at the windows that a session was given."""

from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import NotFound
from hub.directory.access import Access
from hub.operations.operation import SESSION, Call, operation
from hub.text.validation import Limit, Request
from hub.window.review import review

_LAST = 10**9

Number = Annotated[int, Field(ge=1, le=_LAST)]


class Range(Request):
    """Which turns to list."""

    until: Number = _LAST
    """The last turn to list. By default the newest."""
    limit: Limit = 500


class One(Request):
    """A turn, by its number."""

    turn: Number


@operation(f"GET {SESSION}/turns", Access.READER)
def turn_list(call: Call, request: Range) -> models.Turns:
    """Lists the windows that the session was given, in order, with their sizes."""
    turns = call.session(create=False).turns.up_to(request.until, request.limit)
    return models.Turns.model_validate({"turns": turns})


@operation(f"GET {SESSION}/turns/{{turn}}", Access.READER)
def turn_read(call: Call, request: One) -> models.TurnDetail:
    """Gives one window exactly as it was sent, with what the hub added and why, and what left."""
    session = call.session(create=False)
    with call.vault.db.snapshot():
        for sent in session.turns.up_to(request.turn, 1):
            if sent.number == request.turn:
                return review(call.vault, session, sent)
    raise NotFound(f"The session has no turn {request.turn}. List its turns to see their numbers.")
