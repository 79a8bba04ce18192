"""Works out how a host's history relates to the stored one, and stores what is new."""

from dataclasses import dataclass
from typing import NamedTuple

from agent_sdk.errors import Conflict
from agent_sdk.models import Message
from hub.context import cache_markers, origins
from hub.context.alignment import Alignment, align, common
from hub.context.messages import call_ids, identity, reply_identity, result_ids
from hub.context.turn import Turn
from vaults.text import digest

_CARRIED_MARKERS = 2


class Known(NamedTuple):
    """A message of the request. For one that the hub sent, `message` is the original."""

    digest: str
    message: Message
    sent: Message


@dataclass(frozen=True)
class Reconciled:
    fork: int | None
    """If the history branched, the last position that both branches share."""
    presented: int
    """The first position that the host itself showed. Earlier ones may have been imported."""


def cursor(turn: Turn) -> str:
    head = turn.session.stream.head()
    return f"{turn.vault.id}.{turn.session.stream.id}.{head.number if head else 0}"


def reconcile(turn: Turn, messages: list[Message], base: str | None) -> Reconciled:
    stream, state = turn.session.stream, turn.state
    head = stream.head()
    length = head.position if head else 0
    if base is not None and base != cursor(turn):
        raise Conflict("The session has moved on from `base`. Send the whole history without it.")
    known, recap = _recognise(turn, messages)
    request = digest("".join([base or "", *(message.digest for message in known)]))
    if base is not None or not known:
        matched, position = 0, length
    elif f"{request}{length}" == state.last_request:
        matched, position = len(known), length
    else:
        matched, position = _locate(turn, known, recap)
    if position < length:
        stream.abandon_after(position)
    _store(turn, known[matched:])
    first = position - matched + 1
    state.last_request = f"{request}{first + len(known) - 1}"
    markers = [
        [at, *marker]
        for at, message in enumerate(known, start=first)
        for marker in cache_markers.of(message.sent)
    ]
    # With `base`, a host cannot take back the markers that it has moved on from.
    state.cache_markers = (
        (state.cache_markers + markers)[-max(len(markers), _CARRIED_MARKERS) :] if base else markers
    )
    return Reconciled(position if position < length else None, first)


def _locate(turn: Turn, known: list[Known], recap: tuple[int, int] | None) -> tuple[int, int]:
    """How many of the messages are stored already, and the position that they reach."""
    stream, state = turn.session.stream, turn.state
    stored, sent = stream.digests(), [message.digest for message in known]
    if recap and set(sent[: recap[0]]) <= set(stored):
        run = common(stored[recap[1] :], sent[recap[0] :])
        found = Alignment(recap[0] + run, recap[1] + run)
    elif not (found := align(stored, sent, state.resumed)).matched and _answers(
        turn, known[0].message
    ):
        found = Alignment(0, len(stored), len(stored))
    state.resumed = found.resumed
    if found.stand_in is not None:
        stream.set_aside(origins.draft(known[found.stand_in].message, None, turn.heartbeats))
    again = _asked_again(turn, known, found)
    return found.matched - again, found.position - again


def _answers(turn: Turn, message: Message) -> bool:
    """Whether a history that starts with `message` can only be the rest of the stored one."""
    if message["role"] != "assistant":
        return bool(result_ids(message))
    opening = turn.session.stream.events(0, 1)
    return bool(opening) and opening[0].role != "assistant"


def _asked_again(turn: Turn, known: list[Known], found: Alignment) -> int:
    """How far to go back if new results answer the same calls under other ids."""
    if found.matched == len(known) or not result_ids(known[found.matched].message):
        return 0
    for back in range(1, min(found.matched, found.position) + 1):
        if not result_ids(message := known[found.matched - back].message):
            (event,) = turn.session.stream.events(found.position - back, 1)
            return back if call_ids(event.body) != call_ids(message) else 0
    return 0


def _store(turn: Turn, new: list[Known]) -> None:
    stream = turn.session.stream
    head = stream.head()
    previous = head.body if head else None
    for _, message, _ in new:
        reply = reply_identity(message) if message["role"] == "assistant" else None
        stream.append(origins.draft(message, previous, turn.heartbeats), reply_digest=reply)
        previous = message


def _recognise(turn: Turn, messages: list[Message]) -> tuple[list[Known], tuple[int, int] | None]:
    """Undoes what the hub did to any message that has come back from a window.

    If one is a recap, also gives how many messages precede it, and the position it ends at.
    """
    digests = list(map(identity, messages))
    echoes = turn.session.window.echoes(digests)
    events = turn.vault.streams.numbered(
        number for echo in echoes.values() for number in (*echo.events, echo.through or 0)
    )
    known: list[Known] = []
    resumes = None
    for message, own in zip(messages, digests, strict=True):
        echo = echoes.get(own)
        if echo is None:
            known.append(Known(own, message, message))
            continue
        known += (Known(events[n].digest, events[n].body, message) for n in echo.events)
        if echo.through and events[echo.through].status == "live":
            resumes = len(known), events[echo.through].position
    return known, resumes
