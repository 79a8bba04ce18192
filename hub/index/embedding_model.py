"""The embedding model as the hub sees it: behind a runner, and not always there."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from tenacity import Retrying, retry_if_not_result, wait_exponential

from agent_sdk.errors import Unavailable
from hub.index.embedders import LOCAL, Purpose, Spec
from hub.index.embedders.calibration import SAMPLES, Calibration
from hub.index.jobs import Embed
from hub.jobs.job import JobFailed
from hub.jobs.runners import Runner
from hub.settings import Settings
from vaults.index.vectors import Array, unit
from vaults.text import well_formed

_LOCAL_BATCH, _REMOTE_BATCH = 32, 256
_RECENT_QUERIES = 256

log = logging.getLogger(__name__)


class EmbeddingModel:
    """Embeds through jobs, once the model has loaded and been calibrated."""

    def __init__(self, settings: Settings, runner: Runner, own: Runner) -> None:
        """`own` runs jobs in the hub, and may be the `runner`."""
        self._settings = settings
        self._runner = self._for_queries = runner
        self._own = own
        self._spec = spec = Spec.of(settings)
        usual = _LOCAL_BATCH if settings.embedder in LOCAL else _REMOTE_BATCH
        self.batch = settings.embedding_batch or usual
        self.is_configured = spec is not None
        self.is_built_in = spec is not None and spec.is_built_in
        """Whether its vectors are those that the labels were trained on."""
        self._recent: deque[tuple[str, Array]] = deque(maxlen=_RECENT_QUERIES)
        self._closed = threading.Event()
        self._tried = threading.Event()
        self.name = f"{spec.kind}:{spec.model}" if spec else "none"
        self.calibration: Calibration | None = None
        loading = "The embedding model is still loading."
        self._problem = loading if spec else "No embedder is configured."
        threading.Thread(target=self._start, name="model", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def await_first_try(self, timeout: float) -> None:
        self._tried.wait(timeout)

    @property
    def degradation(self) -> str | None:
        return None if self.calibration else f"{self._problem} Search goes by keywords alone."

    def ready(self) -> Calibration:
        if self.calibration is None:
            raise Unavailable(self.degradation)
        return self.calibration

    def embed_passages(self, texts: list[str]) -> Array:
        """A request's sentences were embedded a moment ago, when they were searched for."""
        shift, known = self.ready().shift, dict(self._recent) if self.is_built_in else {}
        if new := [text for text in texts if text not in known]:
            known.update(zip(new, unit(self._raw(new) - shift), strict=True))
        return np.array([known[text] for text in texts])

    def start_on(self, queries: list[str]) -> Callable[[float], Array]:
        """Gives what waits so many seconds for the vectors of the queries."""
        shift, known = self.ready().shift, dict(self._recent)
        new = [text for text in dict.fromkeys(queries) if text not in known]
        result = self._for_queries.start(self._job(new, "query")) if new else None

        def wait(timeout: float) -> Array:
            if result:
                made = unit(result(timeout).reshape(len(new), -1) - shift)
                known.update(zip(new, made, strict=True))
                self._recent.extend(zip(new, made, strict=True))
            return np.array([known[text] for text in queries])

        return wait

    def _raw(self, passages: list[str]) -> Array:
        return self._runner.run(self._job(passages, "passage")).reshape(len(passages), -1)

    def _job(self, texts: list[str], purpose: Purpose) -> Embed:
        assert self._spec
        settings = self._settings
        prefix = settings.query_prefix if purpose == "query" else settings.passage_prefix
        prefix = prefix or self._spec.served_prefixes.get(purpose, "")
        texts = [prefix + well_formed(text) for text in texts]
        return Embed(spec=self._spec, texts=texts, purpose=purpose)

    def _start(self) -> None:
        Retrying(wait=wait_exponential(0.5, max=10), retry=retry_if_not_result(bool))(self._load)

    def _keep_queries_here(self) -> None:
        """A small model answers sooner than a queue does. Only the workers may have its files."""
        if self._settings.embedder == "onnx" and self._for_queries is not self._own:
            with suppress(Unavailable, JobFailed):
                self._own.run(self._job(SAMPLES[:1], "query"))
                self._for_queries = self._own

    def _load(self) -> bool:
        """Says whether there is no need to try again."""
        traits = [self._settings.embedding_endpoint, self._settings.passage_prefix]
        if self._spec and self._spec.has_own_ways:
            traits.append("given prefixes" if self._spec.has_prefixes else "own prefixes")
        if self._spec and (prefix := self._spec.served_prefixes.get("passage")):
            traits[1] = prefix
        try:
            if self._spec and not self._closed.is_set():
                self._keep_queries_here()
                self.calibration = Calibration.of(self.name, traits, self._raw(SAMPLES))
            return True
        except (Unavailable, JobFailed) as error:
            if str(error) != self._problem:
                log.warning("%s Serving on keywords; vectors catch up later.", error)
            self._problem = str(error)
            return False
        finally:
            self._tried.set()
