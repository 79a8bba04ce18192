"""How much a hub takes on at once. Past that it refuses before it has spent anything."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from agent_sdk.errors import TooLarge, TooManyRequests

THREADS_A_VAULT = 16

_BURST_SECONDS = 2
_LARGEST_BODIES = 4


class Limits:
    """The limits on requests a second and on bodies in memory. Used on the event loop alone."""

    def __init__(self, per_second: float, largest_body: int) -> None:
        self._interval = 1 / per_second
        self.largest_body = largest_body
        self._paid_until: dict[str, float] = {}
        self._held = 0
        self._turns = WeakValueDictionary[str, asyncio.Semaphore]()

    def turn_of(self, vault: str) -> asyncio.Semaphore:
        """Requests that queue for one vault do so here, and not on the threads that all need."""
        return self._turns.setdefault(vault.lower(), asyncio.Semaphore(THREADS_A_VAULT))

    def count(self, caller: str) -> None:
        now = time.monotonic()
        if (owed := max(self._paid_until.get(caller, 0) - now, 0)) > _BURST_SECONDS:
            raise TooManyRequests(
                f"{caller} is over {1 / self._interval:g} requests a second. Slow down, or raise "
                "the setting `max_requests_per_second`."
            )
        self._paid_until[caller] = now + owed + self._interval

    @contextmanager
    def holding(self, announced: int) -> Iterator[Callable[[int], None]]:
        """Gives a function to call with the size of each piece of a body, as it arrives."""
        held = 0

        def take(size: int) -> None:
            nonlocal held
            if held + size > self.largest_body:
                raise self._too_large()
            if self._held + size > _LARGEST_BODIES * self.largest_body:
                raise TooManyRequests("The hub is taking in other large requests. Try again.")
            held, self._held = held + size, self._held + size

        if announced > self.largest_body:
            raise self._too_large()
        try:
            yield take
        finally:
            self._held -= held

    def _too_large(self) -> TooLarge:
        return TooLarge(
            f"The body is over {self.largest_body >> 20} MB. Send less at a time, or raise the "
            "setting `max_request_mb`."
        )
