"""The two routes that carry a zip file and not JSON. They are for the admin."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from tempfile import TemporaryFile
from typing import IO

from aiohttp import web

from agent_sdk.errors import TooLarge
from hub.access import Access
from hub.archives import exports
from hub.doors.entry import caller_of
from hub.errors import translated
from hub.runtime import Runtime

PATH = "/v1/vaults/{name}/archive"
LARGEST_EXPORT = 16 << 30

_CHUNK = 1 << 20


async def download(runtime: Runtime, threads: Executor, request: web.Request) -> web.StreamResponse:
    Access.ADMIN.check(caller_of(runtime, request), None)
    with TemporaryFile(dir=runtime.settings.data) as file:
        await _run(exports.write, runtime, threads, request, file)
        response = web.StreamResponse(headers={"Content-Type": "application/zip"})
        response.content_length = file.tell()
        await response.prepare(request)
        file.seek(0)
        while chunk := file.read(_CHUNK):
            await response.write(chunk)
    return response


async def upload(runtime: Runtime, threads: Executor, request: web.Request) -> web.Response:
    Access.ADMIN.check(caller_of(runtime, request), None)
    with TemporaryFile(dir=runtime.settings.data) as file:
        async for chunk in request.content.iter_chunked(_CHUNK):
            file.write(chunk)
            if file.tell() > LARGEST_EXPORT:
                raise TooLarge(f"An export may have {LARGEST_EXPORT >> 30} GB.")
        await _run(exports.restore, runtime, threads, request, file)
    return web.json_response({"text": f"Restored {request.match_info['name']}."})


async def _run(
    work: Callable[[Runtime, str, IO[bytes]], None],
    runtime: Runtime,
    threads: Executor,
    request: web.Request,
    file: IO[bytes],
) -> None:
    with translated():
        name = request.match_info["name"]
        await asyncio.get_running_loop().run_in_executor(threads, work, runtime, name, file)
