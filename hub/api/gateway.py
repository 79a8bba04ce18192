"""What every route does first: learn who calls, read the body, and open the vault."""

import asyncio
import base64
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Executor
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from io import SEEK_END, BytesIO
from typing import TypeVar

from aiohttp import web

from agent_sdk.errors import BadRequest, Forbidden, NotFound, Unauthorized, Unavailable
from hub.admin.calls_in_progress import CallsInProgress
from hub.admin.retraction import Retraction
from hub.api.limits import Limits
from hub.directory import Directory
from hub.directory.access import Caller
from hub.directory.people import Door, scope_of_call
from hub.errors import translated
from hub.formats import blobs
from hub.index.indexing import BackgroundIndexing
from hub.operations.operation import Call, HubCall, Providers
from vaults.pacing import remembering
from vaults.pool import VaultPool
from vaults.scope import Scope

T = TypeVar("T")

_UPLOAD_SECONDS = 120
_HISTORY_TIMES = 32
_PIECE = 1 << 17


@dataclass(frozen=True)
class Gateway:
    """Turns an HTTP request into a call. All that touches the database runs off the event loop."""

    limits: Limits
    _threads: Executor
    _directory: Directory
    _pool: VaultPool
    _indexing: BackgroundIndexing
    _retraction: Retraction
    _after_a_write: tuple[Callable[[str], None], ...]
    _calls: CallsInProgress
    _providers: Providers

    async def on_a_thread(self, work: Callable[..., T], *arguments: object) -> T:
        with translated():
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    async def in_turn(self, vault: str, work: Callable[..., T], *arguments: object) -> T:
        """For work on that vault. If it meets a damaged index, it is done again on a sound one."""
        async with self.limits.turn_of(vault):
            try:
                await self._mend()
                return await self.on_a_thread(work, *arguments)
            except Unavailable:
                if not await self._mend():
                    raise
            return await self.on_a_thread(work, *arguments)

    async def _mend(self) -> bool:
        if has_damage := self._pool.has_damage:
            await self.on_a_thread(self._pool.mend_the_damaged)
            for name in list(self._pool.rebuilding):
                self._indexing.verify(name)
        return has_damage

    async def authenticate(self, token: str) -> Caller:
        return await self.on_a_thread(self._directory.authenticate, token.strip())

    async def caller_of(self, request: web.Request) -> Caller:
        caller = await self.authenticate(_token_of(request))
        self.limits.count(caller.name)
        return caller

    @asynccontextmanager
    async def body_of(
        self, request: web.Request, *, is_history: bool = False
    ) -> AsyncIterator[bytes]:
        """It counts against the hub's memory until the request has been dealt with.

        A history may be over the limit by its old images and files, which the hub has already.
        """
        most, body, arrived = self.limits.largest_body, BytesIO(), 0
        allowance = _HISTORY_TIMES if is_history else 1
        with self.limits.holding((request.content_length or 0) // allowance) as take:
            try:
                async with asyncio.timeout(_UPLOAD_SECONDS):
                    async for piece in request.content.iter_chunked(_PIECE):
                        arrived += len(piece)
                        if body.tell() + len(piece) > most and arrived <= most * allowance:
                            size = body.tell()
                            body = await self.on_a_thread(_lighter, body, most // 2)
                            take(body.tell() - size)
                        take(len(piece))
                        body.write(piece)
            except TimeoutError:
                raise BadRequest(
                    f"The body did not arrive within {_UPLOAD_SECONDS} seconds."
                ) from None
            yield body.getvalue()

    def hub_call(self, caller: Caller, scope: Scope) -> HubCall:
        return HubCall(caller=caller, scope=scope, _providers=self._providers)

    @contextmanager
    def call(
        self,
        caller: Caller,
        request: web.Request,
        vault: str,
        session: str,
        purpose: str,
        named: Scope,
        door: Door = Door.CALL,
    ) -> Iterator[Call]:
        """For a caller whose access has been checked."""
        with translated():
            name = self._directory.vault_named(vault)
            if caller.inspects(name):
                self._directory.audit.record(caller.name, "inspect", name, purpose)
            with self._calls.one_more(), self._pool.borrow(name) as opened, remembering():
                scope = scope_of_call(self._directory, opened, session, named, door)
                if caller.inspects(name):
                    scope = scope.from_outside
                    if session and opened.within(scope).streams.find(session).confidences():
                        raise Forbidden("That session has a confidence. Search the vault instead.")
                yield Call(
                    caller=caller,
                    scope=scope,
                    vault=opened.within(scope),
                    session_name=session,
                    names_user=bool(named.user or caller.parent),
                    key=request.headers.get("Idempotency-Key"),
                    url=_address(request),
                    _providers=self._providers,
                )
                if opened.vectors.has_pending():
                    self._indexing.wake(name)
                if request.method != "GET":
                    self._retraction.follow(opened)
                    for wake in self._after_a_write:
                        wake(name)


def _lighter(body: BytesIO, saving: int) -> BytesIO:
    """One that gains little is left to be refused, and is not read again for every piece."""
    lighter = BytesIO(blobs.without_oldest(body.getvalue(), saving))
    return lighter if lighter.seek(0, SEEK_END) <= body.tell() - saving // 2 else body


def vault_of(request: web.Request) -> str | None:
    """The name of the vault that the path is about, which need not exist."""
    workspace = request.match_info.get("workspace")
    if (agent := request.match_info.get("agent", "")).startswith("@"):
        raise NotFound("No agent's name starts with an @. Workspaces are at /v1/workspaces.")
    return f"@{workspace.removeprefix('@')}" if workspace else agent or None


def _token_of(request: web.Request) -> str:
    """With Basic authentication the token is the password, and the user's name is not read."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token
    if scheme.lower() != "basic":
        raise Unauthorized("Send a token, as the header `Authorization: Bearer TOKEN`.")
    try:
        return base64.b64decode(token).decode().partition(":")[2]
    except ValueError:
        return ""


def _address(request: web.Request) -> str:
    """Behind a TLS proxy, no command that the hub suggests may send a token over plain HTTP."""
    is_secure = request.headers.get("X-Forwarded-Proto", "").lower().startswith("https")
    return f"{'https' if is_secure else 'http'}://{request.host}"
