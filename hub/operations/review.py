"""Looking back at the windows that a session was given."""

from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import NotFound
from hub.directory.access import Access
from hub.formats.messages import readable
from hub.operations.operation import AGENT, SESSION, Call, operation
from hub.text.redaction import redact
from hub.text.validation import Id, Limit, Request
from hub.window.review import review
from vaults.sessions.events import Event
from vaults.sessions.streams import RESERVED

_LAST = 10**9
_AROUND, _SHOWN = 8, 4000

Number = Annotated[int, Field(ge=1, le=_LAST)]


class Range(Request):
    """Which turns to list."""

    until: Number = _LAST
    """The last turn to list. By default the newest."""
    limit: Limit = 500


class One(Request):
    """A turn, by its number."""

    turn: Number


class Named(Request):
    """An event, by its id."""

    id: Id
    """Such as evt-1."""


@operation(f"GET {SESSION}/turns", Access.READER)
def turn_list(call: Call, request: Range) -> models.Turns:
    """Lists the windows that the session was given, in order, with their sizes."""
    log = call.session(create=False).turns
    turns = log.up_to(request.until, request.limit)
    return models.Turns.model_validate({"turns": turns, **log.totals()})


@operation(f"GET {SESSION}/turns/{{turn}}", Access.READER)
def turn_read(call: Call, request: One) -> models.TurnDetail:
    """Gives one window exactly as it was sent, with what the hub added and why, and what left."""
    session = call.session(create=False)
    with call.vault.db.snapshot():
        for sent in session.turns.up_to(request.turn, 1):
            if sent.number == request.turn:
                return review(call.vault, session, sent)
    raise NotFound(f"The session has no turn {request.turn}. List its turns to see their numbers.")


@operation(f"GET {AGENT}/events/{{id}}", Access.READER)
def event_read(call: Call, request: Named) -> models.Surroundings:
    """Gives an event with those just before and after it in its conversation."""
    event = call.vault.streams.named(request.id)[0]
    stream = call.vault.streams.with_id(event.stream)
    near = stream.events(max(event.position - _AROUND - 1, 0), 2 * _AROUND + 1)
    before = [one for one in near if one.position < event.position]
    after = [one for one in near if one.position > event.position and event.status == "live"]
    is_session = not stream.name.startswith(RESERVED)
    turns = call.vault.session(stream.name, create=False).turns
    return models.Surroundings(
        session=stream.name if is_session else None,
        turn=None if event.imported else turns.first_after(event.time),
        abandoned=event.status == "abandoned",
        events=[_said(call, one) for one in (*before, event, *after)],
    )


def _said(call: Call, event: Event) -> models.Said:
    text = readable(event.body)
    # Before it is cut, or the start of a secret would no longer be known for one.
    text = redact(text) if call.caller.inspects(call.vault.name) else text
    fields = {"id": event.id, "speaker": event.name or event.speaker, "time": event.time}
    return models.Said.model_validate(
        fields | {"text": text[:_SHOWN], "is_cut": len(text) > _SHOWN}
    )
