"""Runs a hub until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from aiohttp import web

from agent_sdk.discovery import ADDRESS_FILE
from agent_sdk.errors import Unavailable
from hub.api.http import application
from hub.app import App
from hub.index.indexing import MAX_WAITING
from hub.settings import Settings
from hub.text.periods import vocabulary
from vaults.text import write_text

_THREADS = 64 + MAX_WAITING
_MODEL_TIMEOUT = 20  # Seconds to wait for a first download before serving without it.
_GRACE = 10
# A turn gives up the GIL at each of its many SQL statements. Beside an import, it would wait for
# Python's default of 5 ms every time.
_SWITCH_SECONDS = 0.0002

_ALLOCATIONS = 50_000  # Between collections. A long history makes that many, and no cycles.

log = logging.getLogger(__name__)


def serve(settings: Settings) -> None:
    os.umask(0o077)
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(_ALLOCATIONS)
    with (
        _listening(settings) as listener,
        App(settings) as hub,
        ThreadPoolExecutor(_THREADS, "request") as threads,
    ):
        vocabulary()  # It takes a tenth of a second, which the first request should not wait for.
        hub.model.await_first_try(_MODEL_TIMEOUT)
        gc.freeze()  # What was loaded stays, so no collection need look through it again.
        asyncio.run(_serve(hub, threads, listener))


async def _serve(hub: App, threads: ThreadPoolExecutor, listener: socket.socket) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    runner = web.AppRunner(application(hub, threads), access_log=None, shutdown_timeout=_GRACE)
    await runner.setup()
    address, url = hub.settings.data / ADDRESS_FILE, _url(listener)
    try:
        await web.SockSite(runner, listener).start()
        write_text(address, url)
        place = "PostgreSQL" if hub.settings.database else hub.settings.data
        log.info("Crystal Hub is listening on %s, with its data in %s", url, place)
        await stop.wait()
    finally:
        address.unlink(missing_ok=True)
        # First, so that requests that wait for the index end within the grace period.
        await asyncio.to_thread(hub.indexing.close)
        await runner.cleanup()


def _listening(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        raise Unavailable(
            f"The hub cannot listen on {settings.host}:{settings.port} ({error.strerror}). "
            "Is one running already? If not, choose another --port or --host."
        ) from None


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
