"""Works out how a host's history relates to the stored one, and stores what is new."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from agent_sdk.errors import Conflict
from agent_sdk.models import Message
from hub.context import cache_markers, origins
from hub.context.messages import identity, reply_identity
from hub.context.turn import Turn
from vaults.text import digest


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
    known, resumes = _recognise(turn, messages)
    request = digest("".join([base or "", *(message.digest for message in known)]))
    if base is not None or not known:
        matched, position = 0, length
    elif f"{request}{length}" == state.last_request:
        matched, position = len(known), length
    else:
        matched, position = _align(stream.digests(), [message.digest for message in known], resumes)
    if position < length:
        stream.abandon_after(position)
        head = stream.head()
    previous = head.body if head else None
    for _, message, _ in known[matched:]:
        reply = reply_identity(message) if message["role"] == "assistant" else None
        stream.append(origins.draft(message, previous, turn.heartbeats), reply_digest=reply)
        previous = message
    first = position - matched + 1
    state.last_request = f"{request}{first + len(known) - 1}"
    state.cache_markers = (state.cache_markers if base else []) + [
        [at, *marker]
        for at, message in enumerate(known, start=first)
        for marker in cache_markers.of(message.sent)
    ]
    return Reconciled(position if position < length else None, first)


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


def _align(stored: list[str], sent: list[str], resumes: tuple[int, int] | None) -> tuple[int, int]:
    """How many of `sent` are stored already, and the position that they reach."""
    if resumes and set(sent[: resumes[0]]) <= set(stored):
        skipped, position = resumes
        run = _common(stored[position:], sent[skipped:])
        return skipped + run, position + run
    prefix = _common(stored, sent)
    if prefix in (len(stored), len(sent)):
        return prefix, prefix
    return max([(prefix, prefix), *_after_a_gap(stored, sent, prefix)], key=lambda found: found[0])


def _after_a_gap(stored: list[str], sent: list[str], prefix: int) -> Iterator[tuple[int, int]]:
    """Alignments for a host that dropped its oldest messages, or all of them but the first."""
    letters = {digest: chr(n) for n, digest in enumerate(dict.fromkeys(stored), start=1)}
    haystack = "".join(map(letters.__getitem__, stored))
    spelled = "".join(letters.get(digest, "\0") for digest in sent)
    run, end = _longest_run(haystack, spelled)
    # One message alone, such as "ok", matches by chance anywhere but at the very end.
    if run > 1 or end == len(stored):
        yield run, end
    if prefix == 1:
        run, end = _longest_run(haystack[1:], spelled[1:])
        if run > 1 and end + 1 == len(stored):
            yield run + 1, end + 1


def _longest_run(haystack: str, needle: str) -> tuple[int, int]:
    """The length of the longest start of `needle` in `haystack`, and where it last ends."""
    low, high = 0, len(needle)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if needle[:middle] in haystack else (low, middle - 1)
    return low, (haystack.rfind(needle[:low]) + low if low else 0)


def _common(a: list[str], b: list[str]) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((n for n, (x, y) in pairs if x != y), min(len(a), len(b)))
