"""The HTTP door: a route for each operation."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from functools import cache, partial
from importlib import import_module
from typing import Any

from aiohttp import web

from agent_sdk.errors import BadRequest, HubError, TooManyRequests, Unauthorized
from hub.access import Caller
from hub.doors import archives, dashboard
from hub.doors.entry import body_of, caller_of, entered, vault_of
from hub.doors.metrics import Metrics
from hub.doors.openapi import document
from hub.doors.proxy import Proxy
from hub.errors import translated
from hub.operations import OPERATIONS
from hub.operations.operation import HubCall, Operation, plain
from hub.runtime import Runtime
from hub.strict_json import loads
from vaults.text import decoded, to_json

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

log = logging.getLogger(__name__)


def application(runtime: Runtime, threads: Executor) -> web.Application:
    metrics = Metrics(runtime)
    app = web.Application(
        middlewares=[
            metrics.observe,
            _errors,
            dashboard.same_site_only(runtime.settings.allowed_hosts),
        ],
    )
    described = cache(lambda: to_json(document()))

    async def health(_: web.Request) -> web.Response:
        return _json(to_json({"ok": True, "degraded": runtime.model.calibration is None}))

    async def openapi(_: web.Request) -> web.Response:
        return _json(await asyncio.get_running_loop().run_in_executor(threads, described))

    app.router.add_get("/healthz", health)
    app.router.add_get("/metrics", metrics.serve)
    app.router.add_get("/openapi.json", openapi)
    dashboard.add_to(app, runtime)
    Proxy(runtime, threads).add_to(app)
    app.router.add_get(archives.PATH, partial(archives.download, runtime, threads))
    app.router.add_put(archives.PATH, partial(archives.upload, runtime, threads))
    for path in ("/mcp", "/mcp/{workspace}"):
        app.router.add_post(path, partial(_serve_mcp, runtime, threads))
    for operation in OPERATIONS.values():
        # aiohttp's default pattern would refuse names that have braces.
        path = operation.path.replace("}", ":[^/]+}")
        app.router.add_route(operation.method, path, partial(_serve, runtime, threads, operation))
    return app


async def _serve(
    runtime: Runtime, threads: Executor, operation: Operation[Any, Any], request: web.Request
) -> web.Response:
    caller = caller_of(runtime, request)
    # Checked before the body is read, and before a stranger could learn which vaults exist.
    operation.admit(caller, vault_of(request))
    async with body_of(runtime, request) as body:
        work = partial(_perform, runtime, operation, caller, request, body)
        return _json(await asyncio.get_running_loop().run_in_executor(threads, work))


async def _serve_mcp(runtime: Runtime, threads: Executor, request: web.Request) -> web.Response:
    """The MCP library takes a second to load, which a hub without such clients never spends."""
    door = await asyncio.get_running_loop().run_in_executor(threads, import_module, "hub.doors.mcp")
    response: web.Response = await door.serve(runtime, threads, request)
    return response


def _perform(
    runtime: Runtime,
    operation: Operation[Any, Any],
    caller: Caller,
    request: web.Request,
    body: bytes,
) -> str:
    place = request.match_info
    with translated():
        given = (
            {operation.raw_body: decoded(body, "The body")} if operation.raw_body else _fields(body)
        )
        named = {
            name: value for name, value in place.items() if name in operation.request.model_fields
        }
        parsed = operation.request.parse({**request.query, **given, **named})
    ignored = {"ignored": list(parsed.model_extra)} if parsed.model_extra else {}
    if operation.needs_vault:
        vault = vault_of(request) or caller.name
        session = place.get("session", "")
        with entered(runtime, caller, request, vault, session, operation.name) as call:
            return to_json(plain(operation.run(call, parsed)) | ignored)
    return to_json(plain(operation.run(HubCall(runtime, caller), parsed)) | ignored)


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
