"""Quotes as a model reads them: in order of time, each with its day and its speaker."""

from collections.abc import Iterable
from itertools import groupby

from hub.memory.recall.quotes import Quote
from hub.memory.statements.followers import one_line
from hub.text import tokens
from hub.text.redaction import redact
from vaults.documents import place_in
from vaults.provenance import Sourced
from vaults.scope import EVERYONE, Scope
from vaults.sessions.events import Event
from vaults.sessions.stream import Stream
from vaults.statements import Statement
from vaults.vault import Vault

LABEL = 16
"""Tokens for the id, the day and the speaker of one event."""

_SHARED_LABEL = 28

_SPEAKERS = {"user": "User", "assistant": "You", "tool": "A tool", "agent": "Another agent"}


def worded(vault: Vault, quotes: Iterable[Quote]) -> Sourced:
    """A blank line stands between sessions."""
    by_event: dict[int, list[Quote]] = {}
    for quote in sorted(quotes, key=_order):
        by_event.setdefault(quote.event.number, []).append(quote)
    blocks = []
    for stream, run in groupby(by_event.values(), key=lambda some: some[0].event.stream):
        line = _shared_line if _is_shared(vault) else _line
        blocks.append("\n".join(line(vault, some, vault.streams.with_id(stream)) for some in run))
    text = f"{_heading(vault)}\n" + "\n\n".join(blocks) if blocks else ""
    return Sourced.of(text, (id_in(vault, some[0].event) for some in by_event.values()))


def room_for(vault: Vault, events: int, *, is_first: bool) -> int:
    """Tokens for the labels of so many events, and for the heading above the first."""
    each = _SHARED_LABEL if _is_shared(vault) else LABEL
    return each * events + tokens.count(_heading(vault)) * is_first


def id_in(vault: Vault, event: Event) -> str:
    return f"{vault.name}/{event.id}" if _is_shared(vault) else event.id


def label(scope: Scope, said: Event | Statement) -> str:
    """Its id, and the day on which it was said."""
    id = said.id if isinstance(said, Event) else said.source
    return f"[{id}] {scope.day(said.time, said.utc_offset):%a %Y-%m-%d}"


def _order(quote: Quote) -> tuple[float, int, int]:
    return quote.event.time, quote.event.number, quote.statement.number if quote.statement else 0


def _is_shared(vault: Vault) -> bool:
    return vault.name.startswith("@")


def _heading(vault: Vault) -> str:
    source = f"the workspace {vault.name}" if _is_shared(vault) else "earlier"
    return f"From {source}, oldest first. Later words may change earlier ones:"


def _shared_line(vault: Vault, quotes: list[Quote], stream: Stream) -> str:
    event, (agent, _, session) = quotes[0].event, one_line(stream.name).partition("/")
    if event.speaker == "document":
        added = vault.within(EVERYONE).audit.newest(1, stream.name)
        who = place_in(event.metadata) + "".join(f", added by {entry.actor}" for entry in added)
    else:
        speakers = {"user": f"{agent}'s user", "assistant": agent, "tool": f"a tool of {agent}"}
        who = f"{speakers.get(event.speaker, 'a notice')}, in {agent}/{session}"
    day = vault.scope.day(event.time)
    return f"[{id_in(vault, event)}] {day:%a %Y-%m-%d}, {who}: {redact(_joined(quotes))}"


def _line(vault: Vault, quotes: list[Quote], stream: Stream) -> str:
    event, project = quotes[0].event, vault.scope.elsewhere(stream.scope.project)
    if "file" in event.metadata and event.origin == "record":
        return f"[{event.id}] {place_in(event.metadata)}{project}: {_joined(quotes)}"
    branch = ", on an abandoned branch" * (event.status == "abandoned")
    speaker = _speaker(event, is_own=all(quote.statement for quote in quotes))
    return f"{label(vault.scope, event)}{project}{branch}, {speaker}: {_joined(quotes)}"


def _speaker(event: Event, *, is_own: bool) -> str:
    if event.name:
        return one_line(event.name)
    if event.origin == "user" and not is_own and event.status == "live":
        return "In the user's message"
    return "User" if is_own else _SPEAKERS.get(event.origin, "A notice")


def _joined(quotes: list[Quote]) -> str:
    """With a mark wherever sentences are left out. No line of it can pass for another quote."""
    pieces: list[str] = []
    expected = None
    for quote in quotes:
        if any(len(other.text) > len(quote.text) and quote.is_in(other.text) for other in quotes):
            continue
        number = quote.statement.number if quote.statement else None
        if pieces and (number is None or number != expected):
            pieces.append("[…]")
        pieces.append(one_line(quote.text) if number else "\n  ".join(quote.text.splitlines()))
        expected = number and number + 1
    return " ".join(pieces)
