"""The embedding model as the hub sees it: behind a runner, and not always there."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor

from agent_sdk.errors import Unavailable
from hub.embedders import Purpose
from hub.jobs.calibration import SAMPLES, Calibration
from hub.jobs.runners import JobFailed, Runner
from hub.jobs.work import unpack
from hub.settings import Settings
from vaults.search.vectors import Array, unit
from vaults.text import well_formed

_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 10
_MOST_AHEAD = 256  # More than there are requests, so that none queues beyond its time limit.

log = logging.getLogger(__name__)


class EmbeddingModel:
    def __init__(self, settings: Settings, runner: Runner) -> None:
        self._settings = settings
        self._runner = runner
        self._spec = spec = settings.spec
        self._closed = threading.Event()
        self._tried = threading.Event()
        self._ahead = ThreadPoolExecutor(_MOST_AHEAD, "ahead")
        self.name = f"{spec.kind}:{spec.model}" if spec else "none"
        self.calibration: Calibration | None = None
        self._problem = (
            "The embedding model is still loading." if spec else "No embedder is configured."
        )
        threading.Thread(target=self._start, name="model", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._ahead.shutdown(wait=False)

    def await_first_try(self, patience: float) -> None:
        self._tried.wait(patience)

    @property
    def degradation(self) -> str | None:
        return None if self.calibration else f"{self._problem} Search goes by keywords alone."

    def ready(self) -> Calibration:
        if self.calibration is None:
            raise Unavailable(self.degradation)
        return self.calibration

    def embed_passages(self, texts: list[str]) -> Array:
        shift = self.ready().shift
        return unit(self._raw(texts, "passage") - shift)

    def embed_query(self, text: str, within: float) -> Array:
        shift = self.ready().shift
        return unit(self._raw([text], "query", within)[0] - shift)

    def start_on(self, query: str, within: float) -> Future[Array]:
        return self._ahead.submit(self.embed_query, query, within)

    def _raw(self, texts: list[str], purpose: Purpose, within: float | None = None) -> Array:
        assert self._spec
        prefix = (
            self._settings.query_prefix if purpose == "query" else self._settings.passage_prefix
        )
        texts = [prefix + well_formed(text) for text in texts]
        arguments = {"spec": self._spec.model_dump(), "texts": texts, "purpose": purpose}
        return unpack(self._runner.run("embed", arguments, within=within), len(texts))

    def _start(self) -> None:
        traits = [self._settings.embedding_endpoint, self._settings.passage_prefix]
        pause = 0.0
        while self._spec and not self.calibration and not self._closed.wait(pause):
            try:
                self.calibration = Calibration.of(self.name, traits, self._raw(SAMPLES, "passage"))
            except (Unavailable, JobFailed) as error:
                if str(error) != self._problem:
                    log.warning("%s Serving on keywords; vectors catch up later.", error)
                self._problem, pause = str(error), min(max(2 * pause, _FIRST_PAUSE), _LONGEST_PAUSE)
            self._tried.set()
        self._tried.set()
