"""Jobs on RQ: the hub's side, and the names in Redis that it shares with its workers."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.job import Job as Queued
from rq.results import Result as Stored
from rq.serializers import JSONSerializer

from agent_sdk.errors import Unavailable
from agent_sdk.models import Jobs
from hub.jobs.job import Job, JobTimeout, Outcome, Result
from hub.jobs.runners import Runner

HUBS = "crystal-hub:hubs"
"""The hubs that use this Redis, each with the time at which it last said so."""
LANES = ("retrieval", "bulk")
SILENCE = 6
"""Seconds without a sign of life, after which a worker counts as dead."""

_LONGEST_JOB = 3600
_KEPT = 600  # Seconds for which Redis keeps a tree, or a result that nobody collected.
_WORKER_GRACE = 4
_HANDOVER = 3  # Seconds for which a job may be neither in its queue nor with a live worker.


def connect(url: str) -> Redis:
    """Gives up at once, since every caller has a better way to go on than to wait."""
    client: Redis = Redis.from_url(
        url, socket_timeout=2.5, socket_connect_timeout=1, retry=Retry(NoBackoff(), 0)
    )
    return client


def name(hub: str, what: str) -> str:
    return f"crystal-hub:{hub}:{what}"


def clock(redis: Any) -> int:
    """Redis's own, since those of the hub and its workers may differ."""
    return int(redis.time()[0])


class QueueRunner(Runner):
    """Runs jobs on workers."""

    def __init__(self, url: str, hub: str) -> None:
        self._redis: Any = connect(url)
        self._hub = hub
        self._queues = {
            lane: Queue(name(hub, lane), self._redis, serializer=JSONSerializer) for lane in LANES
        }
        self._seen: tuple[float, set[str]] = 0, set()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._announce, name="announce", daemon=True)
        self._thread.start()

    def publish(self, key: str, data: bytes) -> None:
        with _reaching_redis():
            self._redis.set(f"crystal-hub:{key}", data, ex=_KEPT)

    def withdraw(self, prefix: str) -> None:
        with _reaching_redis():
            for key in self._redis.scan_iter(f"crystal-hub:{prefix}*", 1000):
                self._redis.delete(key)

    def capacity(self) -> int:
        with _reaching_redis():
            return max(len(self._workers()), 1)

    def report(self) -> Jobs:
        with _reaching_redis():
            done = self._redis.hgetall(name(self._hub, "done"))
            return Jobs(
                runner="rq",
                workers=len(self._workers()),
                queued={lane: queue.count for lane, queue in self._queues.items()},
                done={job.decode(): int(count) for job, count in done.items()},
            )

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        with suppress(RedisError):
            self._redis.zrem(HUBS, self._hub)
        self._redis.close()

    def run(self, job: Job[Any, Result], timeout: float | None = None) -> Result:
        with _reaching_redis():
            self._await_a_worker(0 if timeout else _WORKER_GRACE)
            queued = self._queues["retrieval" if timeout else "bulk"].enqueue_call(
                "hub.jobs.worker.run",
                (self._hub, job.name, job.model_dump(mode="json")),
                description=job.name,  # The default would write the job's text into logs.
                timeout=_LONGEST_JOB,
                ttl=math.ceil(timeout) + _KEPT if timeout else _LONGEST_JOB,
                result_ttl=_KEPT,
                failure_ttl=_KEPT,
            )
            deadline = time.monotonic() + (timeout or math.inf)
            try:
                return job.result_of(self._collect(queued, deadline))
            finally:
                self._discard(queued)

    def _collect(self, job: Queued, deadline: float) -> Outcome:
        assigned = time.monotonic()
        while not (result := job.latest_result(timeout=1)):
            if time.monotonic() > deadline - 0.5 or self._closed.is_set():
                raise JobTimeout(job.description or "")
            self._await_a_worker(0)
            if self._is_assigned(job):
                assigned = time.monotonic()
            # It counts as the job's own failure, so that one which kills workers is given up on.
            elif time.monotonic() - assigned > _HANDOVER:
                return {"failed": "The worker that had the job died."}
        outcome: Outcome = result.return_value or {"failed": (result.exc_string or "")[-300:]}
        return outcome

    def _is_assigned(self, job: Queued) -> bool:
        """A worker can die between taking a job from its queue and marking it as started."""
        status, listener = self._redis.hmget(job.key, "status", "worker_name")
        if status is None:
            raise Unavailable("Redis lost a job.")
        if status == b"started":
            return listener.decode() in self._listeners()
        return self._redis.lpos(_queue_of(job), job.id) is not None

    def _discard(self, job: Queued) -> None:
        """Nobody is waiting for it any more, and its text should not stay in Redis."""
        with suppress(RedisError), self._redis.pipeline() as pipeline:
            pipeline.lrem(_queue_of(job), 1, job.id)
            pipeline.delete(job.key, Stored.get_key(job.id))
            pipeline.execute()

    def _await_a_worker(self, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while not self._workers():
            if time.monotonic() >= deadline or self._closed.wait(0.1):
                raise Unavailable("No worker is running. Start one with `crystal-hub worker`.")

    def _workers(self) -> set[str]:
        return {listener.rpartition("/")[0] for listener in self._listeners()}

    def _listeners(self) -> set[str]:
        """The threads that take jobs, each named WORKER/THREAD."""
        looked, listeners = self._seen
        if not listeners or time.monotonic() - looked > 1:
            alive = self._redis.zrangebyscore(
                name(self._hub, "workers"), clock(self._redis) - SILENCE, "+inf"
            )
            self._seen = time.monotonic(), {listener.decode() for listener in alive}
        return self._seen[1]

    def _announce(self) -> None:
        """Again and again, so that workers find the hub even after Redis has lost everything."""
        while True:
            with suppress(RedisError):
                self._redis.zadd(HUBS, {self._hub: clock(self._redis)})
            if self._closed.wait(1):
                return


def _queue_of(job: Queued) -> str:
    return f"{Queue.redis_queue_namespace_prefix}{job.origin}"


@contextmanager
def _reaching_redis() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise Unavailable(f"Redis does not answer ({error}).") from error
