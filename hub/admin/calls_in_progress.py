"""The calls that are under way, for an erasure to wait for."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class CallsInProgress:
    """The running calls. One may have read a text that is then erased, and store it afterwards."""

    def __init__(self, longest: float) -> None:
        """`longest` is how many seconds a call can take between reading and storing."""
        self._longest = longest
        self._changed = threading.Condition()
        self._calls: set[object] = set()

    @contextmanager
    def one_more(self) -> Iterator[None]:
        with self._changed:
            self._calls.add(call := object())
        try:
            yield
        finally:
            with self._changed:
                self._calls.remove(call)
                self._changed.notify_all()

    def wait(self) -> None:
        """For those that have begun by now."""
        with self._changed:
            begun = set(self._calls)
            self._changed.wait_for(lambda: not begun & self._calls, self._longest)
