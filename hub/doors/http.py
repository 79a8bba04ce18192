"""The HTTP door: a route for each operation."""

import asyncio
import json
import logging
import math
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from functools import cache, partial
from typing import Any

from aiohttp import web

from agent_sdk.errors import BadRequest, HubError, TooLarge, Unauthorized
from hub.access import Caller
from hub.doors.openapi import document
from hub.errors import translated
from hub.operations import OPERATIONS
from hub.operations.operation import Call, HubCall, Operation, plain
from hub.runtime import Runtime
from vaults.text import to_json

DEEPEST_NESTING = 64

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

log = logging.getLogger(__name__)


def application(runtime: Runtime, threads: Executor) -> web.Application:
    app = web.Application(
        middlewares=[_errors], client_max_size=runtime.settings.max_request_mb << 20
    )
    described = cache(lambda: to_json(document()))

    async def health(_: web.Request) -> web.Response:
        return _json(to_json({"ok": True, "degraded": runtime.model.calibration is None}))

    async def openapi(_: web.Request) -> web.Response:
        return _json(await asyncio.get_running_loop().run_in_executor(threads, described))

    app.router.add_get("/healthz", health)
    app.router.add_get("/openapi.json", openapi)
    for operation in OPERATIONS.values():
        # aiohttp's default pattern would refuse names that have braces.
        path = operation.path.replace("}", ":[^/]+}")
        app.router.add_route(operation.method, path, partial(_serve, runtime, threads, operation))
    return app


async def _serve(
    runtime: Runtime, threads: Executor, operation: Operation[Any, Any], request: web.Request
) -> web.Response:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthorized("Send a token, as the header `Authorization: Bearer TOKEN`.")
    caller = runtime.agents.authenticate(token.strip())
    # Checked before the body is read, and before a stranger could learn which agents exist.
    operation.access.check(caller, request.match_info.get("agent"))
    work = partial(_perform, runtime, operation, caller, request, await request.read())
    return _json(await asyncio.get_running_loop().run_in_executor(threads, work))


def _perform(
    runtime: Runtime,
    operation: Operation[Any, Any],
    caller: Caller,
    request: web.Request,
    body: bytes,
) -> str:
    place = dict(request.match_info)
    with translated():
        named = {
            name: value for name, value in place.items() if name in operation.request.model_fields
        }
        parsed = operation.request.parse({**request.query, **_fields(body), **named})
        if not operation.needs_vault:
            result = operation.run(HubCall(runtime, caller), parsed)
        else:
            name = runtime.agents.get(place["agent"]).name
            if not caller.owns(name):
                runtime.agents.audit.record(caller.name, "inspect", name, operation.name)
            with runtime.shelf.borrow(name) as vault:
                key = request.headers.get("Idempotency-Key")
                result = operation.run(
                    Call(runtime, caller, vault, place.get("session", ""), key), parsed
                )
                if vault.vectors.has_pending():
                    runtime.upkeep.wake(name)
    return to_json(
        plain(result) | ({"ignored": list(parsed.model_extra)} if parsed.model_extra else {})
    )


def _fields(body: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(body.strip() or b"{}", parse_constant=_finite, parse_float=_finite)
    except ValueError as error:
        raise BadRequest(f"The body is not JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise BadRequest("The body must be a JSON object.")
    level: list[Any] = [fields]
    for _ in range(DEEPEST_NESTING):
        inner = (
            v for outer in level for v in (outer.values() if isinstance(outer, dict) else outer)
        )
        level = [value for value in inner if isinstance(value, dict | list)]
        if not level:
            return fields
    raise BadRequest(f"The body is nested more than {DEEPEST_NESTING} deep.")


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is no finite number")
    return value


@web.middleware
async def _errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except HubError as error:
        return _error(error.status, error.code, str(error))
    except web.HTTPRequestEntityTooLarge:
        limit = f"The body is over {request.client_max_size >> 20} MB."
        advice = "Send less at a time, or raise the setting `max_request_mb`."
        return _error(TooLarge.status, TooLarge.code, f"{limit} {advice}")
    except web.HTTPException as error:
        message = f"The hub has no route {request.method} {request.path}. See /openapi.json."
        return _error(error.status, error.reason.lower().replace(" ", "_"), message)
    except (ConnectionError, web.RequestPayloadError):
        return _error(BadRequest.status, BadRequest.code, "The body did not arrive whole.")
    except Exception:
        log.exception("%s %s failed.", request.method, request.path)
        return _error(HubError.status, HubError.code, "The hub failed. Its log has the cause.")


def _error(status: int, code: str, message: str) -> web.Response:
    response = _json(to_json({"error": {"code": code, "message": message}}), status)
    if status == Unauthorized.status:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _json(text: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, content_type="application/json")
