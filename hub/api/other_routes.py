"""How the OpenAPI document describes the routes that are no operations."""

from collections.abc import Iterator
from typing import NamedTuple

from hub.formats import FORMATS

JSON, ZIP = "application/json", "application/zip"


class Route(NamedTuple):
    """A route, with the media types of its request and of its answer."""

    method: str
    path: str
    name: str
    summary: str
    takes: str = ""
    gives: tuple[str, ...] = (JSON,)
    query: tuple[str, ...] = ()


def _of_the_proxy() -> Iterator[Route]:
    for base, prefix in (("/v1", "proxy"), ("/proxy/{upstream}/v1", "upstream")):
        for format in FORMATS.values():
            about = f"The {format.title} API as its provider describes it, with the hub's window."
            name, gives = f"{prefix}_{format.name}", (JSON, "text/event-stream")
            yield Route("post", f"{base}/{format.path}", name, about, JSON, gives)
        for method, path in FORWARDED:
            name, takes = f"{prefix}_{path.rpartition('/')[2]}", JSON * (method == "post")
            yield Route(method, f"{base}/{path}", name, "Passed on to the upstream.", takes)


FORWARDED = (("get", "models"), ("post", "messages/count_tokens"), ("post", "embeddings"))
_ARCHIVE, _LOGIN = "/v1/vaults/{name}/archive", "/dashboard/login"
ROUTES = (
    Route("get", "/metrics", "metrics", "Figures for Prometheus.", gives=("text/plain",)),
    Route("get", _ARCHIVE, "export", "A vault as a zip file.", gives=(ZIP,), query=("user",)),
    Route("put", _ARCHIVE, "restore", "Makes a vault from an export.", ZIP),
    Route("post", _LOGIN, "sign_in", "Trades a link's one-time code, as the token, for a token."),
    Route("delete", _LOGIN, "sign_out", "Ends that token."),
    *_of_the_proxy(),
)
