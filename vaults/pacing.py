"""Lets other agents' turns through a long loop.

`sqlite3` gives up the GIL at every row, and a turn reads thousands. Beside a thread that never
pauses, it would have to wait for the GIL each time.
"""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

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
