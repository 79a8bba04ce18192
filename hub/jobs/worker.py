"""A worker: runs the jobs of every hub that uses its Redis, and shares no disk with any."""

import logging
import os
import secrets
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from redis import RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from hub.jobs import job as jobs
from hub.jobs.queues import HUBS, LANES, SILENCE, clock, connect, name
from hub.jobs.runners import Published

_FORGET = 60  # Seconds after which a silent hub is no longer served.
_BEAT = 0.5

_worker: ContextVar["Worker"] = ContextVar("worker")

log = logging.getLogger(__name__)


def run(hub: str, job: str, arguments: dict[str, Any]) -> jobs.Outcome:
    """The one function that RQ calls."""
    worker = _worker.get()
    outcome = worker.job_types[job].model_validate(arguments).outcome(worker.resources)
    if "result" in outcome:
        worker.redis.hincrby(name(hub, "done"), job)
    elif "unpublished" not in outcome:
        log.warning("The %s job failed: %s", job, *outcome.values())
    return outcome


class Worker:
    """Takes jobs from Redis.

    It has a thread for retrieval alone, so that no turn waits for bulk work, and one for both.
    """

    def __init__(
        self,
        redis: str,
        job_types: Iterable[type[jobs.Job[Any, Any]]],
        make_resources: Callable[[Published], object],
        pulse: Path | None,
    ) -> None:
        self.redis: Any = connect(redis)
        self.job_types = {job.name: job for job in job_types}
        self.resources = make_resources(self._published)
        self.name = f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(2)}"
        self.hubs: list[str] = []
        self._listeners: dict[tuple[str, ...], str] = {}
        self._pulse = pulse
        self.stopping = threading.Event()

    def work(self) -> None:
        """Until SIGINT or SIGTERM, after which the jobs in hand are finished."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.stopping.set())
        threads = [
            threading.Thread(target=self._serve, args=[lanes]) for lanes in (LANES[:1], LANES)
        ]
        for thread in threads:
            thread.start()
        log.info("Worker %s is waiting for jobs.", self.name)
        reached = True
        while any(thread.is_alive() for thread in threads):
            reached = self._beat(reached)
            if reached and self._pulse:
                self._pulse.touch()
            time.sleep(_BEAT)
        with suppress(RedisError):
            for key in (name(hub, "workers") for hub in self.hubs):
                for listener, _ in self.redis.zscan_iter(key, f"{self.name}/*"):
                    self.redis.zrem(key, listener)

    def _beat(self, reached: bool) -> bool:
        """Learns which hubs there are, and tells each that this worker is alive."""
        try:
            now = clock(self.redis)
            self.redis.zremrangebyscore(HUBS, "-inf", now - _FORGET)
            # Right after Redis is flushed the list is empty, and yet the hubs are still there.
            self.hubs = sorted(hub.decode() for hub in self.redis.zrange(HUBS, 0, -1)) or self.hubs
            alive = dict.fromkeys([f"{self.name}/main", *self._listeners.values()], now)
            with self.redis.pipeline() as pipeline:
                for key in (name(hub, "workers") for hub in self.hubs):
                    pipeline.zadd(key, alive).zremrangebyscore(key, "-inf", now - SILENCE)
                    pipeline.expire(key, _FORGET)
                pipeline.execute()
        except RedisError as error:
            if reached:
                log.warning("Redis does not answer (%s). Trying again.", error)
            return False
        return True

    def _serve(self, lanes: tuple[str, ...]) -> None:
        """Starts an RQ worker anew whenever the hubs change, or Redis has failed."""
        _worker.set(self)
        while not self.stopping.wait(0.1):
            if hubs := self.hubs:
                with suppress(RedisError):
                    listener = _Listener(self, hubs, lanes)
                    self._listeners[lanes] = listener.name
                    listener.work(logging_level="CRITICAL")

    def _published(self, key: str) -> bytes | None:
        data: bytes | None = self.redis.get(f"crystal-hub:{key}")
        return data


class _Listener(SimpleWorker):
    """An RQ worker that runs off the main thread, and does not fork, so models stay loaded."""

    death_penalty_class = TimerDeathPenalty

    def __init__(self, owner: Worker, hubs: list[str], lanes: tuple[str, ...]) -> None:
        queues = [name(hub, lane) for lane in lanes for hub in hubs]
        own_name = f"{owner.name}/{secrets.token_hex(4)}"
        super().__init__(queues, own_name, connection=owner.redis, serializer=JSONSerializer)
        self._owner, self._hubs = owner, hubs

    def _install_signal_handlers(self) -> None:
        """The main thread has them."""

    def subscribe(self) -> None:
        """RQ's remote commands would signal the whole process."""

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        while self._owner.hubs == self._hubs and not self._owner.stopping.is_set():
            self.heartbeat()
            if self.should_run_maintenance_tasks:
                self.run_maintenance_tasks()  # type: ignore[no-untyped-call]
            with suppress(DequeueTimeout):
                return Queue.dequeue_any(
                    self.queues,
                    1,
                    self.connection,
                    serializer=JSONSerializer,
                    death_penalty_class=TimerDeathPenalty,
                )
        return None
