"""The proxy's routes: who calls, which upstream is meant, and errors as its clients expect them."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar, TCPConnector, web

from agent_sdk.discovery import AGENT_TOKEN_PREFIX, is_local
from agent_sdk.errors import BadRequest, HubError, NotFound, Unauthorized
from hub.api.gateway import Gateway
from hub.api.other_routes import FORWARDED
from hub.api.proxy import hosts, upstream
from hub.api.proxy.conversation import Conversation
from hub.api.proxy.exchange import Exchange, Refusal, UpstreamFault, as_it_is
from hub.api.proxy.room import DEFAULT_BUDGET, ContextLengths, Room
from hub.api.proxy.scopes import scope_of
from hub.directory.access import Access, Caller
from hub.directory.people import Door, explanation
from hub.formats import DEFAULT, FORMATS, sse
from hub.formats.blobs import check_whole
from hub.formats.format import Format
from hub.formats.relay import Body
from hub.operations.operation import Call
from hub.settings import Settings, Upstream
from hub.text.strict_json import loads
from vaults.text import shorten, to_json

_TIMEOUT = ClientTimeout(sock_connect=30, sock_read=900)
_ASKING = ClientTimeout(total=3)
_TOKEN, _SESSION, _BUDGET, _RECALL, _MEMORY = (
    upstream.OWN_HEADERS + name for name in ("token", "session", "budget", "recall", "memory")
)


class Proxy:
    """Serves each format's route, and forwards those that need no window."""

    def __init__(self, gateway: Gateway, settings: Settings) -> None:
        self._gateway = gateway
        self._settings = settings
        self._lengths = ContextLengths()

    def add_to(self, app: web.Application) -> None:
        app.cleanup_ctx.append(self._connected)
        for base in ("/v1", "/proxy/{upstream}/v1"):
            for format in FORMATS.values():
                app.router.add_post(f"{base}/{format.path}", partial(self._complete, format))
            for method, path in FORWARDED:
                app.router.add_route(method, f"{base}/{path}", partial(self._forward, path))

    async def _connected(self, _: web.Application) -> AsyncIterator[None]:
        async with ClientSession(
            connector=TCPConnector(limit=0), timeout=_TIMEOUT, cookie_jar=DummyCookieJar()
        ) as self._client:
            yield

    async def _complete(self, format: Format, request: web.Request) -> web.StreamResponse:
        caller, target, headers = await self._admit(request, format)
        url = upstream.url_of(target, format, format.path)
        async with self._gateway.body_of(request, is_history=True) as content:
            body = await self._gateway.on_a_thread(_read, content)
            response = await self._exchange(request, body, format, caller, target, headers)
            if response is None:
                check_whole(content.decode("latin-1"))
                response = await self._pass_on(request, url, headers, content)
                response.headers[_MEMORY] = "none"
            return response

    async def _exchange(
        self,
        request: web.Request,
        body: Body,
        format: Format,
        caller: Caller,
        target: Upstream,
        headers: dict[str, str],
    ) -> web.StreamResponse | None:
        """None for a host's own errand, which gets no window and is not stored."""
        gateway, url = self._gateway, upstream.url_of(target, format, format.path)
        if await gateway.on_a_thread(hosts.is_an_errand, request.headers, body, format):
            return None
        room = await self._room(request, body, target, format, headers)
        conversation = await gateway.on_a_thread(self._conversation, request, room, format)
        scope = scope_of(request.headers, body, self._settings)
        door = Door.PERSONAL_HOST if hosts.serves_one_person(request.headers) else Door.PROXY

        def in_vault(work: Callable[[Call], Any]) -> Any:
            name, session = caller.name, conversation.session
            with gateway.call(caller, request, name, session, "proxy", scope, door) as call:
                return work(call)

        def open_unless_an_errand() -> bool:
            if not body.get("tools") and in_vault(conversation.is_an_errand):
                return False
            in_vault(conversation.find)
            in_vault(conversation.open)  # As a new call, since the session says whose it is.
            return True

        if not await gateway.in_turn(caller.name, open_unless_an_errand):
            return None
        about = {_SESSION: quote(conversation.session), _BUDGET: str(room.budget)}
        about[_MEMORY] = conversation.memory.kind
        if conversation.memory.kind == "stranger":
            about[f"{_MEMORY}-note"] = explanation(conversation.memory, caller.name)

        def prepare(sent: Body, window: int) -> Body:
            caches = target.cache and not _is_off(request, "cache")
            return room.fitted(format.with_caching(sent) if caches else sent, window)

        exchange = Exchange(
            request,
            body,
            format,
            format.relay(tags=_has_tags(request, body)),
            conversation,
            lambda sent: self._send(request, url, headers, check_whole(to_json(sent)).encode()),
            partial(gateway.in_turn, caller.name, in_vault),
            self._settings.max_inner_turns,
            prepare,
            about,
        )
        try:
            return await exchange.run()
        except (Refusal, UpstreamFault, HubError) as fault:
            response = fault.response if isinstance(fault, Refusal) else _failure(fault)
        finally:
            self._lengths.check(target.url, _upstream_of(request), conversation.share_read)
        if exchange.stream is None:
            return response
        return await exchange.send([_as_event(response, format)])

    def _conversation(self, request: web.Request, room: Room, format: Format) -> Conversation:
        options = {"budget": room.budget, "reserve": room.reserve()}
        session = unquote(request.headers.get(_SESSION, "")) or hosts.session_of(request.headers)
        asked = {"tags": _has_tags(request, room.request), "recall": request.headers.get(_RECALL)}
        return Conversation(room.request, format, session, options | asked, self._settings)

    async def _room(
        self,
        request: web.Request,
        body: Body,
        target: Upstream,
        format: Format,
        headers: dict[str, str],
    ) -> Room:
        async def get(url: str) -> Any:
            with suppress(ClientError, TimeoutError, ValueError):
                async with self._request("GET", url, headers=headers, timeout=_ASKING) as response:
                    return await response.json() if response.status == 200 else None
            return None

        if given := _stated_budget(request) or target.budget:
            return Room(body, given, is_known=True)
        base = format.base_url(target.url.rstrip("/"))
        length = await self._lengths.of(base, str(body.get("model")), get)
        is_less = length is not None and length <= DEFAULT_BUDGET
        return Room(body, min(length or DEFAULT_BUDGET, DEFAULT_BUDGET), is_known=is_less)

    async def _forward(self, path: str, request: web.Request) -> web.StreamResponse:
        named = (f for f in FORMATS.values() if any(h in request.headers for h in f.client_headers))
        format = next(named, DEFAULT)
        _, target, headers = await self._admit(request, format)
        async with self._gateway.body_of(request) as body:
            return await self._pass_on(
                request, upstream.url_of(target, format, path), headers, body
            )

    async def _pass_on(
        self, request: web.Request, url: str, headers: dict[str, str], body: bytes
    ) -> web.Response:
        try:
            async with self._send(request, url, headers, body) as response:
                return await as_it_is(response)
        except (ClientError, TimeoutError) as error:
            return _failure(UpstreamFault.of(error))

    async def _admit(
        self, request: web.Request, format: Format
    ) -> tuple[Caller, Upstream, dict[str, str]]:
        """No header that holds a token of this hub goes any further."""
        headers = upstream.passed_on(request.headers)
        keys = {
            name: headers[name].split(" ")[-1] for name in upstream.CREDENTIALS if name in headers
        }
        callers = {name: await self._caller(key) for name, key in keys.items()}
        for name, key in keys.items():
            if callers[name] or key.startswith(AGENT_TOKEN_PREFIX) or not key:
                del headers[name]
        own = request.headers.get(_TOKEN)
        caller = await self._caller(own) if own else next(filter(None, callers.values()), None)
        if not caller:
            raise Unauthorized(f"Send an agent's token as the API key, or in the header {_TOKEN}.")
        Access.SELF.check(caller, None)
        caller.check_active()
        self._gateway.limits.count(caller.name)
        name, known = _upstream_of(request), self._settings.all_upstreams
        if name not in known:
            raise NotFound(
                f"The hub has no upstream {shorten(name, 80)}, only [{', '.join(known)}]. "
                "Start it with --upstream URL, or add `upstreams` to hub.toml."
            )
        return caller, known[name], upstream.with_key(headers, known[name], format)

    async def _caller(self, token: str) -> Caller | None:
        with suppress(Unauthorized):
            return await self._gateway.authenticate(token)
        return None

    def _send(self, request: web.Request, url: str, headers: dict[str, str], body: bytes) -> Any:
        headers = headers | ({"content-type": "application/json"} if body else {})
        return self._request(
            request.method, url, params=request.query, headers=headers, data=body or None
        )

    def _request(self, method: str, url: str, **options: Any) -> Any:
        address = urlsplit(url)
        is_direct = is_local(url) or proxy_bypass(address.netloc)
        proxy = None if is_direct else getproxies().get(address.scheme)
        return self._client.request(method, url, allow_redirects=False, proxy=proxy, **options)


def _read(content: bytes) -> Body:
    if not isinstance(body := loads(content), dict):
        raise BadRequest("The body must be a JSON object.")
    if body.get("n") not in (None, 1):
        raise BadRequest("`n` must be 1: a session goes on with one reply.")
    return body


def _upstream_of(request: web.Request) -> str:
    return request.match_info.get("upstream", "default")


def _stated_budget(request: web.Request) -> int | None:
    if (given := request.headers.get(_BUDGET)) is None:
        return None
    if not (given.isascii() and given.isdigit() and len(given) < 10 and int(given)):
        raise BadRequest(f"{_BUDGET} must be a number of tokens.")
    return int(given)


def _is_off(request: web.Request, feature: str) -> bool:
    return request.headers.get(upstream.OWN_HEADERS + feature, "").lower() == "off"


def _has_tags(request: web.Request, body: Body) -> bool:
    """Nothing may be cut out of a reply that has to be JSON."""
    asked = [body.get(field) for field in ("response_format", "output_config", "text")]
    return "json" not in str(asked) and not _is_off(request, "tags")


def _failure(fault: Exception) -> web.Response:
    status, code = (fault.status, fault.code) if isinstance(fault, HubError) else (502, "upstream")
    return web.json_response({"error": {"code": code, "message": str(fault)}}, status=status)


def _as_event(response: web.Response, format: Format) -> sse.Event:
    text = response.body.decode(errors="replace") if isinstance(response.body, bytes) else ""
    error = {"type": "api_error", "message": text or f"The upstream answered {response.status}."}
    with suppress(BadRequest, LookupError, TypeError):
        error |= loads(text)["error"]
    return format.error_event(error)
