"""The embedding model as the hub sees it: behind a runner, and not always there."""

import logging
import threading
from collections.abc import Callable

from agent_sdk.errors import Unavailable
from hub.embedders import Purpose
from hub.jobs.calibration import SAMPLES, Calibration
from hub.jobs.runners import JobFailed, Runner
from hub.jobs.work import unpack
from hub.settings import Settings
from vaults.search.vectors import Array, unit
from vaults.text import well_formed

_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 10

log = logging.getLogger(__name__)


class EmbeddingModel:
    def __init__(self, settings: Settings, runner: Runner) -> None:
        self._settings = settings
        self._runner = runner
        self._spec = spec = settings.spec
        self._closed = threading.Event()
        self._tried = threading.Event()
        self.name = f"{spec.kind}:{spec.model}" if spec else "none"
        self.calibration: Calibration | None = None
        self._problem = (
            "The embedding model is still loading." if spec else "No embedder is configured."
        )
        threading.Thread(target=self._start, name="model", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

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
        return unit(self._raw(texts) - shift)

    def start_on(self, query: str) -> Callable[[float], Array]:
        """Gives what waits so many seconds for the query's vector."""
        shift = self.ready().shift
        result = self._runner.start("embed", self._job([query], "query"))
        return lambda within: unit(unpack(result(within), 1)[0] - shift)

    def _raw(self, passages: list[str]) -> Array:
        return unpack(self._runner.run("embed", self._job(passages, "passage")), len(passages))

    def _job(self, texts: list[str], purpose: Purpose) -> dict[str, object]:
        assert self._spec
        settings = self._settings
        prefix = settings.query_prefix if purpose == "query" else settings.passage_prefix
        texts = [prefix + well_formed(text) for text in texts]
        return {"spec": self._spec.model_dump(), "texts": texts, "purpose": purpose}

    def _start(self) -> None:
        traits = [self._settings.embedding_endpoint, self._settings.passage_prefix]
        pause = 0.0
        while self._spec and not self.calibration and not self._closed.wait(pause):
            try:
                self.calibration = Calibration.of(self.name, traits, self._raw(SAMPLES))
            except (Unavailable, JobFailed) as error:
                if str(error) != self._problem:
                    log.warning("%s Serving on keywords; vectors catch up later.", error)
                self._problem, pause = str(error), min(max(2 * pause, _FIRST_PAUSE), _LONGEST_PAUSE)
            self._tried.set()
        self._tried.set()
