"""The two routes that carry a zip file and not JSON. They are for the admin."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile

from aiohttp import web

from agent_sdk.errors import TooLarge
from hub.admin import exports
from hub.api.gateway import Gateway
from hub.directory import Directory
from hub.directory.access import Access
from hub.text.validation import Request, Scoped
from vaults.pool import VaultPool

LARGEST_EXPORT = 16 << 30

_PATH = "/v1/vaults/{name}/archive"
_CHUNK = 1 << 20


def routes(
    gateway: Gateway,
    directory: Directory,
    pool: VaultPool,
    data: Path,
    index: Callable[[str], None],
) -> list[web.RouteDef]:
    async def download(request: web.Request) -> web.StreamResponse:
        Access.ADMIN.check(await gateway.caller_of(request), None)
        Request.refuse_unknown(request.query, others=["user"])
        name, user = request.match_info["name"], Scoped.parse(dict(request.query)).user
        with TemporaryFile(dir=data) as file:
            await gateway.on_a_thread(exports.write, directory, pool, name, user, file)
            response = web.StreamResponse(headers={"Content-Type": "application/zip"})
            response.content_length = file.tell()
            await response.prepare(request)
            file.seek(0)
            while chunk := file.read(_CHUNK):
                await response.write(chunk)
        return response

    async def upload(request: web.Request) -> web.Response:
        Access.ADMIN.check(await gateway.caller_of(request), None)
        name = request.match_info["name"]
        with TemporaryFile(dir=data) as file:
            async for chunk in request.content.iter_chunked(_CHUNK):
                file.write(chunk)
                if file.tell() > LARGEST_EXPORT:
                    raise TooLarge(f"An export may have {LARGEST_EXPORT >> 30} GB.")
            index(await gateway.on_a_thread(exports.restore, directory, pool, data, name, file))
        return web.json_response({"text": f"Restored {name}."})

    return [web.get(_PATH, download), web.put(_PATH, upload)]
