"""A request on its way to a provider: its address, and which headers go along."""

import os
from collections.abc import Mapping

from agent_sdk.errors import Unavailable
from hub.formats.format import Format
from hub.settings import Upstream

OWN_HEADERS = "x-crystal-hub-"
CREDENTIALS = ("authorization", "x-api-key", "api-key")

_NOT_FORWARDED = {
    *("connection", "keep-alive", "te", "trailer", "transfer-encoding", "upgrade", "expect"),
    *("host", "content-length", "content-encoding", "accept-encoding", "cookie", "set-cookie"),
    *("proxy-authorization", "proxy-authenticate", "idempotency-key", "date", "server"),
}


def url_of(upstream: Upstream, format: Format, path: str) -> str:
    return f"{format.base_url(upstream.url.rstrip('/'))}/{path}"


def passed_on(headers: Mapping[str, str]) -> dict[str, str]:
    """In either direction."""
    lowered = ((name.lower(), value) for name, value in headers.items())
    return {k: v for k, v in lowered if k not in _NOT_FORWARDED and not k.startswith(OWN_HEADERS)}


def with_key(headers: dict[str, str], upstream: Upstream, format: Format) -> dict[str, str]:
    """A key of the client's own goes first."""
    if not upstream.key_env or headers.keys() & CREDENTIALS:
        return headers
    if not (key := os.environ.get(upstream.key_env, "").strip()):
        raise Unavailable(f"The hub's environment has no {upstream.key_env}. Set it, and restart.")
    return headers | format.key_header(key)
