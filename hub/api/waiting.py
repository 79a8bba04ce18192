"""Holds a host's request for news of tasks until there is some. It costs no thread meanwhile."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

from agent_sdk.models import TaskNews


class Waiters:
    """The requests that wait, each for one agent."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, tuple[str, asyncio.AbstractEventLoop]] = {}
        self._is_closing = False

    def wake(self, agent: str) -> None:
        """From any thread. Without a name, it wakes all."""
        for event, (name, loop) in self._waiting.copy().items():
            if agent.lower() in ("", name):
                loop.call_soon_threadsafe(event.set)

    async def close(self, _: web.Application) -> None:
        self._is_closing = True
        for event in self._waiting:
            event.set()

    async def news(
        self, agent: str, seconds: float, look: Callable[[], Awaitable[TaskNews]]
    ) -> TaskNews:
        woken, deadline = asyncio.Event(), time.time() + seconds
        self._waiting[woken] = agent.lower(), asyncio.get_running_loop()
        try:
            while True:
                woken.clear()
                news = await look()
                if news.given or news.ended or self._is_closing or time.time() >= deadline:
                    return news
                with suppress(TimeoutError):
                    until = min(deadline, news.next_expiry or deadline)
                    await asyncio.wait_for(woken.wait(), until - time.time())
        finally:
            del self._waiting[woken]
