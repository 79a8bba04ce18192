"""Prometheus metrics, and the log of requests. Neither names an agent or a session."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from agent_sdk.errors import Unavailable
from hub.api.gateway import Gateway
from hub.directory.access import Access
from hub.index.embedding_model import EmbeddingModel
from hub.index.indexing import BackgroundIndexing
from hub.jobs.runners import Runner
from vaults.directory.agents import Agents

log = logging.getLogger(__name__)


class Metrics(Collector):
    """Times requests, and reads the other figures when it is scraped."""

    def __init__(
        self,
        gateway: Gateway,
        agents: Agents,
        model: EmbeddingModel,
        indexing: BackgroundIndexing,
        runner: Runner,
    ) -> None:
        self._gateway, self._agents, self._model = gateway, agents, model
        self._indexing, self._runner = indexing, runner
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self._requests = Histogram(
            "crystal_hub_request_seconds",
            "Time to answer a request.",
            ["method", "route", "status"],
            registry=self._registry,
        )

    @web.middleware
    async def observe(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        started = time.perf_counter()
        response = await handler(request)
        seconds, resource = time.perf_counter() - started, request.match_info.route.resource
        labels = {"method": request.method, "route": resource.canonical} if resource else {}
        labels = {"method": "", "route": "unknown"} | labels | {"status": str(response.status)}
        self._requests.labels(**labels).observe(seconds)
        log.debug("Answered.", extra={"fields": labels | {"ms": round(1000 * seconds, 1)}})
        return response

    async def serve(self, request: web.Request) -> web.Response:
        Access.COORDINATOR.check(await self._gateway.caller_of(request), None)
        text = await self._gateway.on_a_thread(generate_latest, self._registry)
        return web.Response(body=text, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    def collect(self) -> Iterator[Metric]:
        stuck = {*self._indexing.faults(), *self._indexing.given_up}
        gauges = {
            "agents": ("Agents, children included.", len(self._agents.all())),
            "embedder_ready": ("Whether the model has loaded.", bool(self._model.calibration)),
            "vaults_indexing": ("Vaults with background work.", len(self._indexing.busy())),
            "vaults_stuck": ("Vaults whose indexing fails.", len(stuck)),
        }
        with suppress(Unavailable):
            jobs = self._runner.report()
            gauges["workers"] = "Workers that are alive.", jobs.workers
            gauges["jobs_queued"] = "Jobs that wait for a worker.", sum(jobs.queued.values())
            done = CounterMetricFamily("crystal_hub_jobs_done", "Finished jobs.", labels=["job"])
            for job, count in jobs.done.items():
                done.add_metric([job], count)
            yield done
        for name, (meaning, value) in gauges.items():
            yield GaugeMetricFamily(f"crystal_hub_{name}", meaning, value)
