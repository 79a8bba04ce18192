"""Documents, which a client has read and split. A path is only a name here."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import Forbidden
from hub.directory.access import Access
from hub.operations.operation import AGENT, WORKSPACE, Call, operation
from hub.retrieval.workspace_view import WorkspaceView
from hub.text.validation import Id, Request, text
from vaults.documents import Section
from vaults.index.passages import split
from vaults.sessions.streams import DOCUMENT

Place = Annotated[int, Field(ge=1, le=10**9)]


class Part(Request):
    """One section of a document."""

    text: str
    heading: Annotated[str, *text(300, 0)] = ""
    line: Place | None = None
    page: Place | None = None


class Under(Request):
    """The start of some paths."""

    prefix: Annotated[str, *text(4096, 0)] = ""


class Named(Request):
    """A document, by its path."""

    path: Annotated[str, *text(4096)]


class Put(Named):
    """A document's new version."""

    sha256: Id
    sections: list[Part]
    """Each with `text`, and perhaps a `heading` and its `line` or `page`."""


@operation(f"GET {AGENT}/documents", Access.READER)
def document_list(call: Call, request: Under) -> models.Documents:
    """Lists the indexed documents, with their hashes."""
    documents = call.vault.documents.under(request.prefix)
    return models.Documents.model_validate({"documents": documents})


@operation(f"PUT {AGENT}/documents", Access.OWNER, writes=True)
def document_put(call: Call, request: Put) -> models.Document:
    """Indexes a document, in place of its earlier version."""
    given = (Section(part.text, part.heading, part.line, part.page) for part in request.sections)
    sections = (replace(section, text=piece) for section in given for piece in split(section.text))
    call.vault.audit.record(call.caller.name, "index", DOCUMENT + request.path)
    document = call.vault.documents.put(request.path, request.sha256, sections)
    return models.Document.model_validate(document)


@operation(f"DELETE {AGENT}/documents", Access.OWNER, writes=True)
def document_remove(call: Call, request: Named) -> models.Answer:
    """Takes a document out of the index, if it is there."""
    call.vault.documents.remove(request.path)
    call.vault.audit.record(call.caller.name, "unindex", DOCUMENT + request.path)
    return models.Answer(text=f"{request.path} is not indexed any more.")


@operation(f"GET {WORKSPACE}/documents", Access.VIEWER)
def ws_document_list(call: Call, request: Under, view: WorkspaceView) -> models.Documents:
    """Lists the workspace's documents. Each is the stream `file://PATH`."""
    view.workspace.allow()
    listed = document_list.handle(call, request).documents
    visible = [one for one in listed if (DOCUMENT + one.path).startswith(view.prefixes)]
    return models.Documents(documents=visible)


@operation(f"PUT {WORKSPACE}/documents", Access.MEMBER, writes=True)
def ws_document_put(call: Call, request: Put, view: WorkspaceView) -> models.Document:
    """Indexes a document for the whole workspace, if its filter rules admit it."""
    _check_writable(view, stream := DOCUMENT + request.path)
    if not view.workspace.admits({"stream": stream, "type": "document"}):
        raise Forbidden(f"No filter rule admits {stream}. Add one with the prefix {DOCUMENT}.")
    return document_put.handle(call, request)


@operation(f"DELETE {WORKSPACE}/documents", Access.MEMBER, writes=True)
def ws_document_remove(call: Call, request: Named, view: WorkspaceView) -> models.Answer:
    """Takes a document out of the workspace."""
    _check_writable(view, DOCUMENT + request.path)
    return document_remove.handle(call, request)


def _check_writable(view: WorkspaceView, stream: str) -> None:
    view.workspace.allow("imports", writing=True)
    if not stream.startswith(view.prefixes):
        raise Forbidden(f"Your streams in this workspace start with {' or '.join(view.prefixes)}.")
