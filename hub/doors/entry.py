"""What the HTTP and MCP doors both do first: learn who calls, and open the vault."""

import asyncio
import base64
import binascii
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from io import BytesIO

from aiohttp import web

from agent_sdk.errors import BadRequest, NotFound, Unauthorized
from hub.access import Caller
from hub.errors import translated
from hub.operations.operation import Call
from hub.runtime import Runtime

_UPLOAD_SECONDS = 120


def caller_of(runtime: Runtime, request: web.Request) -> Caller:
    """With Basic authentication the token is the password, and the user's name is not read."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "basic":
        try:
            token = base64.b64decode(token).decode().partition(":")[2]
        except (binascii.Error, ValueError):
            token = ""
    elif scheme.lower() != "bearer":
        raise Unauthorized("Send a token, as the header `Authorization: Bearer TOKEN`.")
    caller = runtime.agents.authenticate(token.strip())
    runtime.limits.count(caller.name)
    return caller


@asynccontextmanager
async def body_of(runtime: Runtime, request: web.Request) -> AsyncIterator[bytes]:
    """It counts against the hub's memory until the request has been dealt with."""
    with runtime.limits.holding(request.content_length or 0) as take:
        body = BytesIO()
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                async for piece in request.content.iter_any():
                    take(len(piece))
                    body.write(piece)
        except TimeoutError:
            raise BadRequest(f"The body did not arrive within {_UPLOAD_SECONDS} seconds.") from None
        yield body.getvalue()


def vault_of(request: web.Request) -> str | None:
    """The name of the vault that the path is about, which need not exist."""
    workspace = request.match_info.get("workspace")
    if (agent := request.match_info.get("agent", "")).startswith("@"):
        raise NotFound("No agent's name starts with an @. Workspaces are at /v1/workspaces.")
    return f"@{workspace.removeprefix('@')}" if workspace else agent or None


@contextmanager
def entered(
    runtime: Runtime, caller: Caller, request: web.Request, vault: str, session: str, purpose: str
) -> Iterator[Call]:
    """For a caller whose access has been checked."""
    with translated():
        name = runtime.vault_named(vault)
        if caller.inspects(name):
            runtime.agents.audit.record(caller.name, "inspect", name, purpose)
        with runtime.shelf.borrow(name) as opened:
            key = request.headers.get("Idempotency-Key")
            yield Call(runtime, caller, opened, session, key, _address(request))
            if opened.vectors.has_pending():
                runtime.upkeep.wake(name)
            if request.method != "GET":
                runtime.publisher.wake(name)


def _address(request: web.Request) -> str:
    """Behind a TLS proxy, no command that the hub suggests may send a token over plain HTTP."""
    is_secure = request.headers.get("X-Forwarded-Proto", "").lower().startswith("https")
    return f"{'https' if is_secure else 'http'}://{request.host}"
