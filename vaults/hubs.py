"""How the hubs that serve the same data keep out of each other's way, and tell each other news."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from vaults.database import Database

POLL = 0.01
"""Seconds between two looks at a lock that another hub holds."""


class Hubs:
    """A data folder has one hub, so here all of it happens within the process."""

    def __init__(self) -> None:
        self.on_news: list[Callable[[str], None]] = []
        """Each is told of an agent whose tasks have changed. An empty name stands for all."""
        self.on_takeover: list[Callable[[], None]] = []
        """Each is called when this hub leads, and another hub may have left work undone."""
        self._locks = WeakValueDictionary[tuple[str, str], threading.Lock]()
        self._lock = threading.Lock()

    @property
    def leads(self) -> bool:
        """Whether this is the hub that runs the scheduled work."""
        return True

    @property
    def are_reachable(self) -> bool:
        return True

    def count(self) -> int:
        return 1

    @contextmanager
    def lock(self, kind: str, name: str = "", *, wait: bool = True) -> Iterator[bool]:
        """Says whether it was taken. A hub that dies lets go of its locks."""
        with self._lock:
            own = self._locks.setdefault((kind, name), threading.Lock())
        is_taken = own.acquire(wait)
        try:
            yield is_taken
        finally:
            if is_taken:
                own.release()

    def await_release(self, kind: str, seconds: float) -> None:
        """Waits for the locks of that kind which are held by now, but no longer than so long."""
        held, deadline = self._held(kind), time.monotonic() + seconds
        while (held := held & self._held(kind)) and time.monotonic() < deadline:
            time.sleep(POLL)

    def announce(self, db: Database, agent: str) -> None:
        """Tells every hub, once this thread's transaction on `db` is committed."""
        db.after_commit(lambda: self._tell(agent))

    def _tell(self, agent: str) -> None:
        for listener in self.on_news:
            listener(agent)

    def _held(self, kind: str) -> set[Hashable]:
        with self._lock:
            return {key for key, lock in self._locks.items() if key[0] == kind and lock.locked()}
