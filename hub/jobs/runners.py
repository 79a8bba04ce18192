"""Where jobs run. This is the way for a hub without Redis, and `queues.py` has the other."""

import threading
from abc import ABC, abstractmethod
from collections import Counter, OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from agent_sdk.errors import Unavailable
from agent_sdk.models import Jobs
from hub.embedders import Machine
from hub.jobs.forest import Unpublished
from hub.jobs.work import Kit, Outcome, perform
from vaults.errors import Unreadable
from vaults.search.index import VectorIndex

_RETRIEVAL_THREADS = 16
_PUBLISHED = 32  # A tree is read as soon as it is published, and can be published again.


class JobFailed(Exception):
    """A job that is likely to fail again in the same way."""


class Late(Unavailable):
    def __init__(self, job: str) -> None:
        super().__init__(f"The {job} job did not answer in time.")


class Runner(ABC):
    def run(self, job: str, arguments: dict[str, Any], *, within: float | None = None) -> Any:
        """A job with a time limit is retrieval, and goes ahead of bulk work."""
        return _result_of(self._outcome(job, arguments, within))

    def start(self, job: str, arguments: dict[str, Any]) -> Callable[[float], Any]:
        """Gives what waits so many seconds for the result. The job may be left until then."""
        return lambda within: self.run(job, arguments, within=within)

    @abstractmethod
    def publish(self, key: str, data: bytes) -> None: ...

    @abstractmethod
    def withdraw(self, collection: str) -> None:
        """Takes back all that was published of a collection's trees."""

    @abstractmethod
    def capacity(self) -> int:
        """How many bulk jobs can run at once."""

    @abstractmethod
    def report(self) -> Jobs: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _outcome(self, job: str, arguments: dict[str, Any], within: float | None) -> Outcome: ...


class InlineRunner(Runner):
    """Bulk work runs on its caller's background thread. The numerical libraries free the GIL."""

    def __init__(self, local: Machine, index: VectorIndex) -> None:
        self._published: OrderedDict[str, bytes] = OrderedDict()
        self._kit = Kit(local, index, self._published.get)
        self._retrieval = ThreadPoolExecutor(_RETRIEVAL_THREADS, "retrieval")
        self._done: Counter[str] = Counter()
        self._lock = threading.Lock()

    def start(self, job: str, arguments: dict[str, Any]) -> Callable[[float], Any]:
        future = self._retrieval.submit(self._perform, job, arguments)
        return lambda within: _result_of(_awaited(future, job, within))

    def publish(self, key: str, data: bytes) -> None:
        with self._lock:
            self._published[key] = data
            self._published.move_to_end(key)
            if len(self._published) > _PUBLISHED:
                self._published.popitem(last=False)

    def withdraw(self, collection: str) -> None:
        with self._lock:
            for key in [key for key in self._published if key.startswith(f"{collection}:")]:
                del self._published[key]

    def capacity(self) -> int:
        return 1

    def report(self) -> Jobs:
        with self._lock:
            return Jobs(runner="inline", done=dict(self._done))

    def close(self) -> None:
        self._retrieval.shutdown(wait=False, cancel_futures=True)

    def _outcome(self, job: str, arguments: dict[str, Any], within: float | None) -> Outcome:
        if within is None:
            return self._perform(job, arguments)
        return _awaited(self._retrieval.submit(self._perform, job, arguments), job, within)

    def _perform(self, job: str, arguments: dict[str, Any]) -> Outcome:
        outcome = perform(self._kit, job, arguments)
        with self._lock:
            self._done[job] += "result" in outcome
        return outcome


def _awaited(future: Future[Outcome], job: str, within: float) -> Outcome:
    try:
        return future.result(within)
    except TimeoutError:
        future.cancel()
        raise Late(job) from None


def _result_of(outcome: Outcome) -> Any:
    match outcome:
        case {"result": result}:
            return result
        case {"unavailable": problem}:
            raise Unavailable(problem)
        case {"index": problem}:
            raise Unreadable(problem)
        case {"failed": problem}:
            raise JobFailed(problem)
    raise Unpublished
