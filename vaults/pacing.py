"""Lets other agents' turns through a long loop.

`sqlite3` gives up the GIL at every row, and a turn reads thousands. Beside a thread that never
pauses, it would have to wait for the GIL each time.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T")
K = TypeVar("K")
_results: ContextVar[dict[object, Any] | None] = ContextVar("results", default=None)

_WORK = _PAUSE = 0.004
_OTHERS_ARE_BUSY = 0.0001  # Seconds of the processor's that they have had during that work.


def paced(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a pause after each stretch of work in which other threads ran too."""
    since, others = time.thread_time(), _others_time()
    for item in items:
        if time.thread_time() - since > _WORK:
            if _others_time() - others > _OTHERS_ARE_BUSY:
                time.sleep(_PAUSE)
            since, others = time.thread_time(), _others_time()
        yield item


def _others_time() -> float:
    return time.process_time() - time.thread_time()


@contextmanager
def remembering() -> Iterator[None]:
    """Within the block, a function that is `remembered` runs once for each argument.

    So a request can do slow work on a long text first, and find it done when it holds the vault.
    """
    token = _results.set({})
    try:
        yield
    finally:
        _results.reset(token)


def remembered(function: Callable[[K], T]) -> Callable[[K], T]:
    @wraps(function)
    def look_up(argument: K) -> T:
        if (results := _results.get()) is None:
            return function(argument)
        if (key := (function, argument)) not in results:
            results[key] = function(argument)
        result: T = results[key]
        return result

    return look_up
