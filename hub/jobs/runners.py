"""Where jobs run: the interface, and the runner for a hub without Redis."""

import threading
from abc import ABC, abstractmethod
from collections import Counter, OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from agent_sdk.models import Jobs
from hub.jobs.job import Job, JobTimeout, Result

Published = Callable[[str], bytes | None]
"""Reads what the hub has published under a key."""

_RETRIEVAL_THREADS = 16
_MAX_PUBLISHED = 32  # Data is read as soon as it is published, and can be published again.


class Runner(ABC):
    """Runs jobs, and publishes the data that is too large to send with each."""

    @abstractmethod
    def run(self, job: Job[Any, Result], timeout: float | None = None) -> Result:
        """A job with a timeout is retrieval, and goes ahead of bulk work."""

    def start(self, job: Job[Any, Result]) -> Callable[[float], Result]:
        """Gives what waits so many seconds for the result. The job may be left until then."""
        return lambda timeout: self.run(job, timeout)

    @abstractmethod
    def publish(self, key: str, data: bytes) -> None: ...

    @abstractmethod
    def withdraw(self, prefix: str) -> None:
        """Takes back all that was published under keys that start so."""

    @abstractmethod
    def capacity(self) -> int:
        """How many bulk jobs can run at once."""

    @abstractmethod
    def report(self) -> Jobs: ...

    @abstractmethod
    def close(self) -> None: ...


class InlineRunner(Runner):
    """Runs jobs in the hub: bulk work on its caller's thread, and retrieval on a pool."""

    def __init__(self, make_resources: Callable[[Published], object]) -> None:
        self._published: OrderedDict[str, bytes] = OrderedDict()
        self._resources = make_resources(self._published.get)
        self._retrieval = ThreadPoolExecutor(_RETRIEVAL_THREADS, "retrieval")
        self._done: Counter[str] = Counter()
        self._lock = threading.Lock()

    def run(self, job: Job[Any, Result], timeout: float | None = None) -> Result:
        if timeout is not None:
            return self.start(job)(timeout)
        result = job.perform(self._resources)
        with self._lock:
            self._done[job.name] += 1
        return result

    def start(self, job: Job[Any, Result]) -> Callable[[float], Result]:
        future = self._retrieval.submit(self.run, job)

        def wait(timeout: float) -> Result:
            try:
                return future.result(timeout)
            except TimeoutError:
                future.cancel()
                raise JobTimeout(job.name) from None

        return wait

    def publish(self, key: str, data: bytes) -> None:
        with self._lock:
            self._published[key] = data
            self._published.move_to_end(key)
            if len(self._published) > _MAX_PUBLISHED:
                self._published.popitem(last=False)

    def withdraw(self, prefix: str) -> None:
        with self._lock:
            for key in [key for key in self._published if key.startswith(prefix)]:
                del self._published[key]

    def capacity(self) -> int:
        return 1

    def report(self) -> Jobs:
        with self._lock:
            return Jobs(runner="inline", done=dict(self._done))

    def close(self) -> None:
        self._retrieval.shutdown(wait=False, cancel_futures=True)
