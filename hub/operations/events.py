"""How events get into a workspace, and what is there."""

import shlex

from agent_sdk import models
from agent_sdk.errors import Forbidden
from hub.admin import records
from hub.admin.publishing import Publisher, stream_name
from hub.directory import Directory
from hub.directory.access import Access
from hub.index.indexing import BackgroundIndexing
from hub.operations.operation import SESSION, WORKSPACE, Call, operation
from hub.retrieval.workspace_view import WorkspaceView, say_record
from hub.settings import Settings
from hub.text.redaction import redacted
from hub.text.validation import Id, Limit, Question, Request, checked_session_name
from vaults.sessions.streams import Activity
from vaults.text import counted, shorten


class Import(Request):
    """Rows to import."""

    rows: str
    """JSON Lines, or a JSON array. Each row has `stream`, and may have `type`, `id` and `time`."""
    wait: bool = False
    """Whether to return only once the workspace is indexed."""


class Streams(Request):
    """A search among streams."""

    query: Question | None = None
    """Without one, the streams that changed last."""
    limit: Limit = 20


class Publish(Request):
    """Where to publish a session."""

    workspace: Id
    stop: bool = False
    """Whether to stop publishing. What was copied stays."""


@operation(f"POST {WORKSPACE}/events", Access.MEMBER, raw_body="rows")
def event_import(
    call: Call,
    request: Import,
    settings: Settings,
    indexing: BackgroundIndexing,
    view: WorkspaceView,
) -> models.Imported:
    """Stores the rows that the filter rules admit, and reports on the rest."""
    view.workspace.allow("imports", writing=True)
    rows = records.rows_of(request.rows)
    if settings.redact_before_storing:
        rows = ((number, redacted(row)) for number, row in rows)
    report = records.store(call.vault, view.workspace, rows, view.prefixes)
    call.vault.audit.record(call.caller.name, "import", "events", f"{report.added} added")
    problem = indexing.wait(call.vault.name) if request.wait else None
    return report.model_copy(update={"degraded": [problem] if problem else []})


@operation(f"POST {SESSION}/publish", Access.OWNER)
def publish(
    call: Call, request: Publish, directory: Directory, publisher: Publisher
) -> models.Answer:
    """Copies a session into a workspace from now on, as the stream AGENT/SESSION."""
    agent, session = call.vault.name, call.session().stream.name
    Access.MEMBER.check(call.caller, f"@{request.workspace.removeprefix('@')}")
    workspace, stream = directory.workspaces.get(request.workspace), stream_name(agent, session)
    if request.stop:
        publisher.stop(agent, session, workspace.name)
    elif call.scope.user:
        raise Forbidden("A user's session cannot be published: all members would read it.")
    else:
        workspace.allow(writing=True)
        prefixes = directory.grants.workspaces_of(agent).get(workspace.vault, ())
        if not checked_session_name(stream).startswith(prefixes):
            raise Forbidden(f"{stream} is not among the streams of {agent} in {workspace.name}.")
        publisher.start(agent, session, workspace.name)
    action = "unpublish" if request.stop else "publish"
    directory.audit.record(call.caller.name, action, agent, f"{session} to {workspace.vault}")
    state = "no longer published" if request.stop else "published"
    return models.Answer(text=f"{stream} is {state} to {workspace.name}.")


@operation(f"GET {WORKSPACE}/status", Access.VIEWER, mcp=True)
def ws_status(call: Call, request: Request, view: WorkspaceView) -> models.WorkspaceStatus:
    """Says whether the workspace runs, how far it is indexed, and which event came last."""
    vault, workspace = call.vault, view.workspace
    streams = _visible_streams(call)
    head = vault.streams.find(streams[0].name).head() if streams and workspace.running else None
    return models.WorkspaceStatus(
        name=workspace.name,
        running=workspace.running,
        flags=[flag for flag, value in workspace if value is True and flag != "running"],
        streams=len(streams),
        events=sum(stream.events for stream in streams),
        passages=vault.passages.count(),
        pending=vault.vectors.pending(),
        head=view.record(head, shorten(head.body["content"], 200)) if head else None,
    )


@operation(f"GET {WORKSPACE}/streams", Access.VIEWER, mcp=True)
def ws_streams(call: Call, request: Streams, view: WorkspaceView) -> models.Streams:
    """Searches the names of the workspace's streams."""
    view.workspace.allow()
    streams = {stream.id: stream for stream in _visible_streams(call)}
    names = {id: stream.name.replace("_", " ") for id, stream in streams.items()}
    ranked = view.ranked("stream", names, request.query) if request.query else list(streams)
    return models.Streams.model_validate(
        {"streams": [streams[id] for id in ranked[: request.limit]], "total": len(ranked)}
    )


@operation(f"GET {WORKSPACE}/import-help", Access.MEMBER, mcp=True)
def ws_import(call: Call, request: Request, view: WorkspaceView) -> models.Answer:
    """Gives ready-to-run commands that import a file of events."""
    view.workspace.allow("imports", writing=True)
    name = view.workspace.name
    route = shlex.quote(f"{call.url}/v1/workspaces/{name}/events")
    return models.Answer(
        text=f"""\
Write events.jsonl as JSON Lines, or as one array. Only `stream` is required:
{{"stream": "orders/eu", "type": "refund", "id": "r-17", "time": "2025-03-01T09:30Z", "text": "…"}}
With your token in CRYSTAL_HUB_TOKEN, run either of these. Both report on bad rows:
crystal-hub workspace import {name} events.jsonl --url {shlex.quote(call.url)}
curl {route} -H "Authorization: Bearer $CRYSTAL_HUB_TOKEN" --data-binary @events.jsonl"""
    )


@ws_status.wording
def _say_status(status: models.WorkspaceStatus) -> str:
    state = ", ".join(["running" if status.running else "stopped", *status.flags])
    return (
        f"{status.name}: {state}. {counted(status.events, 'event')} in "
        f"{counted(status.streams, 'stream')}. {status.passages - status.pending} of "
        f"{status.passages} passages have their vectors.\n"
        f"Head: {say_record(status.head) if status.head else 'none'}"
    )


@ws_streams.wording
def _say_streams(found: models.Streams) -> str:
    lines = [f"{stream.name}: {counted(stream.events, 'event')}" for stream in found.streams]
    if more := found.total - len(lines):
        lines.append(f"And {more} more.")
    return "\n".join(lines) or "No stream matches."


def _visible_streams(call: Call) -> list[Activity]:
    prefixes = call.caller.prefixes_in(call.vault.name)
    streams = call.vault.streams.activity(-1, documents=True)
    return [stream for stream in streams if stream.name.startswith(prefixes)]
