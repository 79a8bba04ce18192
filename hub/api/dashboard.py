"""The dashboard's files and its sign-in, and what keeps other sites' pages out."""

from contextlib import suppress
from functools import partial
from importlib.resources import files
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from agent_sdk.errors import Forbidden
from hub.api.gateway import Gateway
from vaults.directory.logins import Logins
from vaults.text import shorten

_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def add_to(app: web.Application, gateway: Gateway, logins: Logins) -> None:
    async def sign_in(request: web.Request) -> web.Response:
        token = await gateway.on_a_thread(logins.redeem, _bearer(request))
        return web.json_response({"token": token})

    async def sign_out(request: web.Request) -> web.Response:
        await gateway.on_a_thread(logins.end, _bearer(request))
        return web.json_response({})

    app.router.add_post("/dashboard/login", sign_in)
    app.router.add_delete("/dashboard/login", sign_out)
    for file in (files(__package__) / "static").iterdir():
        path = "/" if file.name == "index.html" else f"/dashboard/{file.name}"
        if kind := _TYPES.get(file.name.rpartition(".")[2]):
            app.router.add_get(path, partial(_serve, file.read_bytes(), kind))


def same_site_only(allowed_hosts: list[str]) -> Middleware:
    """Another site may neither send requests, nor point a name of its own at this address."""
    allowed = {"localhost", *map(str.lower, allowed_hosts)}

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        origin, host = request.headers.get("Origin"), _name_in(f"//{request.host}")
        is_own = origin and origin.partition("://")[2].lower() == request.host.lower()
        if origin and not (is_own or _name_in(origin) in allowed - {"localhost"}):
            raise Forbidden(f"The hub takes no requests from pages at {shorten(origin, 80)}.")
        is_a_browser = origin or request.headers.get("User-Agent", "").startswith("Mozilla/")
        is_for_one = request.path == "/" or request.path.startswith("/dashboard/")
        if (is_a_browser or is_for_one) and not (host in allowed or _is_an_address(host)):
            raise Forbidden(f"Add {shorten(host, 80)} to the setting `allowed_hosts` to use it.")
        return await handler(request)

    return guard


async def _serve(content: bytes, kind: str, _: web.Request) -> web.Response:
    return web.Response(body=content, content_type=kind, charset="utf-8", headers=_HEADERS)


def _bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _name_in(url: str) -> str:
    with suppress(ValueError):
        return urlsplit(url).hostname or ""
    return ""


def _is_an_address(host: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(host))
    return False
