"""Putting messages into a vault in bulk."""

from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ConfigDict

from agent_sdk import models
from hub import formats
from hub.admin.transcripts.claude_code import PARENT
from hub.directory.access import Access
from hub.formats.messages import is_reply, reply_identity
from hub.index.indexing import BackgroundIndexing
from hub.memory import origins
from hub.memory.origins import Heartbeats
from hub.memory.statements.recording import read_ahead, record
from hub.operations.operation import AGENT, Call, operation, plain
from hub.operations.search import Metadata
from hub.text.validation import Id, Moment, Request, checked_session_name
from vaults.pacing import paced
from vaults.sessions.stream import Stream
from vaults.vault import Vault


class Incoming(Request):
    """A chat message. Its other fields, such as `role` and `content`, are stored as they are."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Id | None = None
    """A message whose id the session has already is skipped."""
    time: Moment | None = None
    metadata: Metadata | None = None


class Details(Request):
    """The hub's own fields of some messages."""

    messages: list[Incoming]


class Ingest(Request):
    """Messages for one session."""

    session: Id
    messages: list[dict[str, Any]]
    """Each with `role`, `content` and optionally `id`, `name`, `time`, `metadata`."""
    wait: bool = False
    """Whether to return only once the whole vault is indexed."""


@operation(f"POST {AGENT}/ingest", Access.OWNER, names_session=True)
def ingest(
    call: Call, request: Ingest, indexing: BackgroundIndexing, heartbeats: Heartbeats
) -> models.Ingested:
    """Appends messages to a session without making a window. They are no source of rules."""
    formats.check(request.messages, None)
    problems = read_ahead(request.messages, call.vault.streams.find(request.session))
    write = partial(append, call.vault, heartbeats, request.session, request.messages)
    done = call.once(plain(request), models.Ingested, write)
    problem = indexing.wait(call.vault.name) if request.wait else None
    progress = {
        "pending": call.vault.vectors.pending(),
        "degraded": problems + [problem] * bool(problem),
    }
    return done.model_copy(update=progress)


def append(
    vault: Vault, heartbeats: Heartbeats, session: str, messages: list[models.Message]
) -> models.Ingested:
    """Within the caller's transaction."""
    formats.check(messages, None)
    details = Details.parse({"messages": messages}).messages
    streams, name = vault.streams, checked_session_name(session)
    stream = streams.open(name) if messages else streams.find(name)
    head, added, awaited = stream.head(), 0, {event.digest for event in stream.awaited()}
    previous = head.body if head else None
    for message, detail in paced(zip(messages, details, strict=True)):
        if not (detail.id and stream.message(detail.id)):
            _rewind(stream, detail.metadata or {})
            draft = origins.draft(message, previous, heartbeats)
            given = replace(draft, message_id=detail.id, metadata=detail.metadata or {})
            words = reply_identity(message) if awaited and is_reply(message) else None
            event = stream.append(given, reply_digest=words if words in awaited else None)
            record(vault, stream, [event])
            previous, added = message, added + 1
    return models.Ingested(added=added, skipped=len(messages) - added)


def _rewind(stream: Stream, metadata: Metadata) -> None:
    """A prompt that follows the same record as an earlier one has taken its place."""
    if PARENT in metadata and (replaced := stream.prompt_with(PARENT, metadata[PARENT])):
        stream.abandon_after(replaced.position - 1)
