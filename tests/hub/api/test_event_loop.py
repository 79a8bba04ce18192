"""The event loop serves every request, so nothing on it may wait for SQLite."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from aiohttp.test_utils import TestClient as Client
from aiohttp.test_utils import TestServer as Server

from hub.api.http import application
from hub.app import App
from hub.settings import Settings
from vaults.backends.sqlite.database import SQLite

REQUESTS = [
    ("GET", "/v1/status"),
    ("GET", "/metrics"),
    ("GET", "/v1/vaults/a/archive"),
    ("POST", "/mcp/default"),
    ("POST", "/v1/chat/completions"),
]


def test_no_query_runs_on_the_event_loop(tmp_path, monkeypatch):
    threads, rows = set(), SQLite.rows

    def watched(*arguments):
        threads.add(threading.current_thread())
        return rows(*arguments)

    async def ask(hub, pool, token):
        async with Client(Server(application(hub, pool))) as client:
            for method, path in REQUESTS:
                await client.request(method, path, headers={"Authorization": f"Bearer {token}"})

    with App(Settings(data=tmp_path, embedder="none")) as hub, ThreadPoolExecutor() as pool:
        token = hub.directory.agents.token_of(hub.directory.agents.create("a", "coordinator"))
        monkeypatch.setattr(SQLite, "rows", watched)
        asyncio.run(ask(hub, pool, token))
    assert threads and threading.current_thread() not in threads
