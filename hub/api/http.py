"""The HTTP application: a route for each operation, and those of the other ways in."""

import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from functools import cache, partial
from importlib import import_module
from typing import Any

from aiohttp import web

from agent_sdk.errors import BadRequest, HubError, TooManyRequests, Unauthorized
from hub.admin.retraction import Retraction
from hub.api import archives, dashboard
from hub.api.gateway import Gateway, vault_of
from hub.api.limits import Limits
from hub.api.metrics import Metrics
from hub.api.openapi import document
from hub.api.proxy.routes import Proxy
from hub.api.waiting import Waiters
from hub.app import App
from hub.directory.access import Caller
from hub.directory.people import Door
from hub.operations import OPERATIONS
from hub.operations.hooks import Hook
from hub.operations.operation import Operation, plain
from hub.operations.tasks import Wait
from hub.operations.window import WindowRequest
from hub.text.strict_json import loads
from hub.text.validation import Scoped
from vaults.scope import Scope
from vaults.text import decoded, to_json

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

log = logging.getLogger(__name__)


def application(hub: App, threads: Executor) -> web.Application:
    settings, directory, pool, indexing = hub.settings, hub.directory, hub.pool, hub.indexing
    limits = Limits(settings.max_requests_per_second, settings.max_request_mb << 20)
    after = hub.publisher.wake, hub.reflector.wake
    retraction = Retraction(directory, pool, indexing.wake)
    gateway = Gateway(
        limits, threads, directory, pool, indexing, retraction, after, hub.calls, hub.providers
    )
    metrics = Metrics(gateway, directory.agents, hub.model, indexing, hub.runner)
    same_site_only = dashboard.same_site_only(settings.allowed_hosts)
    app = web.Application(middlewares=[metrics.observe, _errors, same_site_only])
    described = cache(lambda: to_json(document()))

    async def health(_: web.Request) -> web.Response:
        is_ok, is_degraded = directory.hubs.are_reachable, hub.model.calibration is None
        return _json(to_json({"ok": is_ok, "degraded": is_degraded}), 200 if is_ok else 503)

    async def openapi(_: web.Request) -> web.Response:
        return _json(await gateway.on_a_thread(described))

    async def mcp(request: web.Request) -> web.StreamResponse:
        """The MCP library takes a second to load, which a hub without such clients never spends."""
        module = await gateway.on_a_thread(import_module, "hub.api.mcp")
        response: web.Response = await module.serve(gateway, directory.workspaces, request)
        return response

    app.router.add_get("/healthz", health)
    app.router.add_get("/metrics", metrics.serve)
    app.router.add_get("/openapi.json", openapi)
    app.add_routes([web.post("/mcp", mcp), web.post("/mcp/{workspace}", mcp)])
    app.add_routes(archives.routes(gateway, directory, pool, settings.data, indexing.verify))
    dashboard.add_to(app, gateway, directory.logins)
    Proxy(gateway, settings).add_to(app)
    directory.hubs.on_news.append((waiters := Waiters()).wake)
    app.on_shutdown.append(waiters.close)
    for operation in OPERATIONS.values():
        # aiohttp's default pattern would refuse names that have braces.
        path = operation.path.replace("}", ":[^/]+}")
        app.router.add_route(operation.method, path, partial(_serve, gateway, waiters, operation))
    return app


async def _serve(
    gateway: Gateway, waiters: Waiters, operation: Operation[Any, Any], request: web.Request
) -> web.Response:
    caller, path, raw = await gateway.caller_of(request), request.match_info, operation.raw_body
    # Checked before the body is read, and before a stranger could learn which vaults exist.
    operation.admit(caller, vault := vault_of(request))

    door = _door_of(operation)

    def parse(body: bytes) -> tuple[Scope, Any]:
        given = {raw: decoded(body, "The body")} if raw else _fields(body)
        named = {name: path[name] for name in path if name in operation.request.model_fields}
        fields = {**request.query, **given, **named}
        whom = {n: fields.pop(n, None) for n in Scoped.model_fields if operation.is_scoped}
        operation.request.refuse_unknown(fields, others=whom)
        return Scoped.parse(whom).scope, operation.request.parse(fields)

    def run(caller: Caller, scope: Scope, parsed: Any) -> Any:
        if not operation.needs_vault:
            return operation.run(gateway.hub_call(caller, scope), parsed)
        session = (parsed.session if operation.names_session else path.get("session")) or ""
        name = vault or caller.name
        with gateway.call(caller, request, name, session, operation.name, scope, door) as call:
            return operation.run(call, parsed)

    def perform(body: bytes) -> str:
        scope, parsed = parse(body)
        return to_json(plain(run(caller, scope, parsed)))

    async def look() -> Any:
        """The token may have been rotated meanwhile."""
        return await gateway.in_turn(
            path["agent"], run, await gateway.caller_of(request), scope, wait
        )

    async with gateway.body_of(request, is_history=operation.request is WindowRequest) as body:
        if operation.request is not Wait:
            return _json(await gateway.in_turn(vault or caller.name, perform, body))
        scope, wait = await gateway.on_a_thread(parse, body)
    return _json(to_json(plain(await waiters.news(path["agent"], wait.timeout, look))))


def _door_of(operation: Operation[Any, Any]) -> Door:
    if issubclass(operation.request, Hook):
        return Door.PERSONAL_HOST
    return Door.WINDOW if operation.request is WindowRequest else Door.CALL


def _fields(body: bytes) -> dict[str, Any]:
    if not isinstance(fields := loads(body.strip() or b"{}"), dict):
        raise BadRequest("The body must be a JSON object.")
    return fields


@web.middleware
async def _errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except HubError as error:
        return _error(error.status, error.code, str(error))
    except web.HTTPException as error:
        message = f"The hub has no route {request.method} {request.path}. See /openapi.json."
        return _error(error.status, error.reason.lower().replace(" ", "_"), message)
    except (ConnectionError, web.RequestPayloadError):
        return _error(BadRequest.status, BadRequest.code, "The body did not arrive whole.")
    except Exception:
        log.exception("A request failed.")
        return _error(HubError.status, HubError.code, "The hub failed. Its log has the cause.")


def _error(status: int, code: str, message: str) -> web.Response:
    response = _json(to_json({"error": {"code": code, "message": message}}), status)
    if status == Unauthorized.status:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == TooManyRequests.status:
        response.headers["Retry-After"] = "1"
    return response


def _json(text: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, content_type="application/json")
