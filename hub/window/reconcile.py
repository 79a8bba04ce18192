"""Works out how a host's history relates to the stored one, and stores what is new."""

from typing import NamedTuple

from agent_sdk.errors import Conflict
from agent_sdk.models import Message
from hub.formats.blobs import check_whole
from hub.formats.messages import (
    call_ids,
    identity,
    is_reply,
    reply_identity,
    result_ids,
    role,
    weigh,
)
from hub.memory import origins
from hub.memory.forgetting import mark_edited
from hub.memory.origins import Heartbeats
from hub.memory.statements.recording import record
from hub.window import cache_markers
from hub.window.alignment import Alignment, align, common
from hub.window.state import State
from vaults.pacing import paced
from vaults.sessions.events import Event
from vaults.sessions.stream import Stream
from vaults.text import digest, to_json
from vaults.vault import Session, Vault

_CARRIED_MARKERS = 2


class NewHistory(Exception):
    """The history may be another person's than that of its session, so it was not stored."""


class Known(NamedTuple):
    """A message of the request. For one that the hub sent, `message` is the original."""

    digest: str
    message: Message
    sent: Message


def cursor(vault: Vault, stream: Stream) -> str:
    head = stream.head()
    return f"{vault.id}.{stream.id}.{head.number if head else 0}"


def reconcile(
    vault: Vault,
    session: Session,
    state: State,
    messages: list[Message],
    resent: list[str],
    base: str | None,
    heartbeats: Heartbeats,
    *,
    names_user: bool = True,
) -> tuple[int, list[str]]:
    """Gives the first position that the host itself showed. Earlier ones may be imported.

    `resent` has the digests of the first messages. Also gives those of the next that are as plain.
    """
    stream = session.stream
    head = stream.head()
    length = head.position if head else 0
    if base is not None and base != cursor(vault, stream):
        raise Conflict("The session has moved on from `base`. Send the whole history without it.")
    known, plain, recap = _recognise(vault, session, messages, resent)
    request = digest("".join([base or "", *(message.digest for message in known)]))
    if base is not None or not known:
        matched, position = 0, length
    elif f"{request}{length}" == state.last_request:
        matched, position = len(known), length
    else:
        matched, position = _locate(stream, state, known, recap, heartbeats)
    if position < length and not names_user and _may_be_anothers(stream, position):
        raise NewHistory
    cited = vault.crystals.cited_after(stream.id, position) if position < length else []
    if position < length:
        stream.abandon_after(position)
    record(vault, stream, new := _store(stream, known[matched:], heartbeats))
    if position < length:
        stream.abandon_awaited()
        mark_edited(vault, cited, new)
    first = position - matched + 1
    state.last_request = f"{request}{first + len(known) - 1}"
    markers = [
        [at, *marker]
        for at, message in enumerate(known[len(resent) :], start=first + len(resent))
        for marker in cache_markers.of(message.sent)
    ]
    # With `base`, a host cannot take back the markers that it has moved on from.
    carried = (state.cache_markers + markers)[-max(len(markers), _CARRIED_MARKERS) :]
    state.cache_markers = carried if base else markers
    if position < length:
        _take_back(session, state, position)
    return first, plain


def _may_be_anothers(stream: Stream, kept: int) -> bool:
    """Whether a history that keeps so many of a person's messages is too unlike theirs.

    Two people may well open with the same words. A stranger cannot be named, though, and so has
    to be able to ask for another first reply.
    """
    opening = stream.first_from("user")
    if not (stream.scope.user and opening):
        return False
    return kept < opening.position + (stream.scope.kind == "user")


def _locate(
    stream: Stream,
    state: State,
    known: list[Known],
    recap: tuple[int, int] | None,
    heartbeats: Heartbeats,
) -> tuple[int, int]:
    """How many of the messages are stored already, and the position that they reach."""
    stored, sent = stream.digests(), [message.digest for message in known]
    if recap and set(sent[: recap[0]]) <= set(stored):
        run = common(stored[recap[1] :], sent[recap[0] :])
        found = Alignment(recap[0] + run, recap[1] + run)
    else:
        found = align(stored, sent, state.resumed)
        if not found.matched and _answers(stream, known[0].message):
            found = Alignment(0, len(stored), len(stored))
    state.resumed = found.resumed
    if found.stand_in is not None:
        stream.set_aside(origins.draft(known[found.stand_in].message, None, heartbeats))
    again = _asked_again(stream, known, found)
    return found.matched - again, found.position - again


def _answers(stream: Stream, message: Message) -> bool:
    """Whether a history that starts with `message` can only be the rest of the stored one."""
    if role(message) != "assistant":
        return bool(result_ids(message)) or origins.is_a_hosts_summary(message)
    opening = stream.events(0, 1)
    return bool(opening) and opening[0].role != "assistant"


def _asked_again(stream: Stream, known: list[Known], found: Alignment) -> int:
    """How far to go back if new results answer the same calls under other ids."""
    if found.matched == len(known) or not result_ids(known[found.matched].message):
        return 0
    for back in range(1, min(found.matched, found.position) + 1):
        if not result_ids(message := known[found.matched - back].message):
            (event,) = stream.events(found.position - back, 1)
            return back if call_ids(event.body) != call_ids(message) else 0
    return 0


def _store(stream: Stream, new: list[Known], heartbeats: Heartbeats) -> list[Event]:
    stored = []
    head = stream.head()
    previous = head.body if head else None
    for _, message, _ in paced(new):
        check_whole(to_json(message))
        reply = reply_identity(message) if is_reply(message) else None
        draft = origins.draft(message, previous, heartbeats)
        stored.append(stream.append(draft, reply_digest=reply))
        previous = message
    return stored


def _recognise(
    vault: Vault, session: Session, messages: list[Message], resent: list[str]
) -> tuple[list[Known], list[str], tuple[int, int] | None]:
    """Undoes what the hub did to any message that has come back from a window.

    Also gives the digests that can be added to `resent` and, if a message is a recap, how many
    precede it and the position it ends at.
    """
    digests = list(map(identity, fresh := messages[len(resent) :]))
    echoes = session.window.echoes(digests)
    events = vault.streams.numbered(
        number for echo in echoes.values() for number in (*echo.events, echo.through or 0)
    )
    known = list(map(Known, resent, messages, messages))
    resumes = None
    for message, own in zip(fresh, digests, strict=True):
        echo = echoes.get(own)
        if echo is None:
            known.append(Known(own, message, message))
            continue
        known += (Known(events[n].digest, events[n].body, message) for n in echo.events)
        if echo.through and events[echo.through].status == "live":
            resumes = len(known), events[echo.through].position
    pairs = enumerate(zip(fresh, digests, strict=True))
    altered = (n for n, (one, own) in pairs if own in echoes or any(cache_markers.of(one)))
    return known, digests[: next(altered, None)], resumes


def _take_back(session: Session, state: State, fork: int) -> None:
    """Takes back all that came after `fork`, but for pins and news of the team."""
    session.window.redeliver("results", fork + 1, fork + 1)
    for kind in ("returns", "tasks", "changes"):
        session.window.redeliver(kind, fork + 1)
    session.window.drop_notes(fork)
    state.admitted, state.asked = min(state.admitted, fork), ""
    state.has_begun &= fork > 0  # An edited first message is a first request again.
    state.weight = sum(weigh(event.body) for event in session.stream.events(0, state.admitted))
    if fork < state.rewritten_at:
        state.ask_to_render()
    if fork <= state.through:
        state.through, fork = 0, -1  # The recap stands for events that are gone.
    state.fork = fork if state.fork is None else min(state.fork, fork)
