"""For Claude Code's hooks, which can add to a context but cannot replace it."""

from typing import Annotated

from agent_sdk import models
from hub.access import Access
from hub.context import origins, rebirth
from hub.context.memories import UserRequest, memories
from hub.context.messages import readable
from hub.context.rendering import capped
from hub.context.rules import standing
from hub.context.turn import Turn
from hub.operations.ingest import append
from hub.operations.operation import SESSION, Call, operation
from hub.operations.window import turn_of
from hub.redaction import redact
from hub.requests import Request, text
from hub.transcripts import claude_code, records_in
from hub.transcripts.transcript import Transcript

_PATH = f"{SESSION}/hooks"
_ROOM = 4000
_BRIEFING, _REMINDER = 1700, 700  # Tokens. Both together stay under a hook's 10,000 characters.


class Archive(Request):
    records: str
    """Whole lines of the transcript. One that is known is skipped."""


class Brief(Request):
    compacted: bool = False
    """Whether the host has just compacted, so that what came before is out of view."""
    child: bool = False
    """Whether it is for a sub-agent."""


class Remind(Request):
    prompt: Annotated[str, *text(10_000_000, 0)]


@operation(f"POST {_PATH}/archive", Access.OWNER, writes=True)
def hook_archive(call: Call, request: Archive) -> models.Ingested:
    """Stores records of a Claude Code transcript. It is live, so its user's words give rules."""
    transcript, added, skipped = Transcript("hook", claude_code.NAME), 0, 0
    for place, record in claude_code.ordered(records_in(request.records, transcript) or []):
        with transcript.reading(place, record):
            claude_code.read(record | {"sessionId": call.session_name}, transcript)
    for session, messages in transcript.sessions.items():
        done = append(call, session, messages)
        added, skipped = added + done.added, skipped + done.skipped
    turn = _turn(call)
    for event in turn.session.stream.events(after=turn.state.admitted):
        if event.origin == "user":
            standing.enter(turn.session, event)
        turn.state.admitted = event.position
    turn.state.save(turn.session)
    return models.Ingested(added=added, skipped=skipped, degraded=transcript.problems[:10])


@operation(f"POST {_PATH}/brief", Access.OWNER, writes=True)
def hook_brief(call: Call, request: Brief) -> models.Answer:
    """Gives the rules, the scratchpad and the crystals, for a context that starts afresh."""
    turn = _turn(call)
    if request.compacted:
        turn.state.through = turn.state.admitted
        turn.session.window.replace_notes(-1)
    shown = "" if request.child else _in_view(turn)
    rules = standing.section(standing.rules(turn), shown, _ROOM)
    known = rebirth.rebirth_note(call.vault, _ROOM)
    briefing = capped("\n\n".join(filter(None, [rules, known])), _BRIEFING)
    if request.child:
        briefing = redact(briefing)
    elif briefing:
        turn.session.window.post("rebirth", briefing, turn.state.admitted)
    turn.state.save(turn.session)
    return models.Answer(text=turn.wrap("memory", briefing) if briefing else "")


@operation(f"POST {_PATH}/remind", Access.OWNER, writes=True)
def hook_remind(call: Call, request: Remind) -> models.Answer:
    """Gives the rules, nudges and recall that bear on a prompt and are out of view."""
    turn = _turn(call)
    prompt = origins.own_words({"role": "user", "content": request.prompt})
    asked = UserRequest.find(turn, prompt) if prompt else None
    notes = memories(turn, asked, f"{_in_view(turn)}\n{request.prompt}")
    for note in notes:
        turn.session.window.post(note.kind, note.text, note.position)
    turn.state.save(turn.session)
    reminder = capped("\n\n".join(note.text for note in notes), _REMINDER)
    return models.Answer(text=turn.wrap("memory", reminder) if notes else "")


def _turn(call: Call) -> Turn:
    turn = turn_of(call)
    turn.room = _ROOM
    return turn


def _in_view(turn: Turn) -> str:
    """What the host's context has: all since it last compacted, and what the hub has added."""
    said = (readable(event.body) for event in turn.session.stream.events(turn.state.through))
    return "\n".join([*said, *(note.text for note in turn.session.window.notes(after=-1))])
