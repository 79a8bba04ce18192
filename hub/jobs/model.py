"""The embedder, which may still be loading or may not be there at all."""

import logging
import threading

from agent_sdk.errors import Unavailable
from hub.embedders.onnx import DEFAULT_MODEL, OnnxEmbedder
from hub.settings import Settings
from vaults.search.vectors import Array
from vaults.text import shorten, well_formed

_FIRST_RETRY, _LAST_RETRY = 2, 300

log = logging.getLogger(__name__)


class Model:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._model = settings.embedding_model or DEFAULT_MODEL
        self._embedder: OnnxEmbedder | None = None
        self._closed = threading.Event()
        self.name = "none" if settings.embedder == "none" else f"{settings.embedder}:{self._model}"
        self.problem: str | None = "The embedding model is still loading."
        self.tried = threading.Event()
        if settings.embedder == "none":
            self.problem = "No embedder is configured."
            self.tried.set()
        else:
            threading.Thread(target=self._load, name="model", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def embed(self, texts: list[str]) -> Array:
        if self._embedder is None:
            raise Unavailable(f"{self.problem} Search goes by keywords alone.")
        return self._embedder.embed([well_formed(text) for text in texts])

    def _load(self) -> None:
        pause = 0
        while not self._closed.wait(pause):
            try:
                self._embedder = OnnxEmbedder(self._model, self._settings.embedding_threads)
            except Exception as error:
                cause = shorten(str(error), 160)
                self.problem = f"The embedding model {self._model} cannot be loaded ({cause})."
                if not pause:
                    log.warning(
                        "%s Serving on keywords; vectors catch up once it loads.", self.problem
                    )
                pause = min(max(2 * pause, _FIRST_RETRY), _LAST_RETRY)
            else:
                self.problem = None
                return
            finally:
                self.tried.set()
