"""The jobs, written once for the hub's own threads and for workers.

A job takes JSON, gives JSON, and touches no SQLite. Running one twice does no harm.
"""

import base64
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from agent_sdk.errors import Unavailable
from hub import embedders
from hub.embedders import Embedder, Machine, Purpose, Spec
from hub.jobs.forest import Forest, Unpublished
from vaults.errors import Unreadable
from vaults.search.index import VectorIndex
from vaults.search.vectors import Array
from vaults.text import shorten

Outcome = dict[str, Any]
"""Has one key: `result`, `unavailable`, `index`, `failed` or `unpublished`."""

_LOAD_AGAIN = 2, 300  # The first and the longest wait before a model that failed is tried again.


class Kit:
    """What jobs use, and what stays warm between them."""

    def __init__(
        self, local: Machine, index: VectorIndex, published: Callable[[str], bytes | None]
    ) -> None:
        self.local = local
        self.index = index
        self.forest = Forest(index, published)
        self._models: dict[object, Any] = {}
        self._refused: dict[object, tuple[str, float, float]] = {}
        self._loading = threading.Lock()

    def model(self, key: object, name: str, load: Callable[[], Any]) -> Any:
        if key in self._models:
            return self._models[key]
        with self._loading:
            problem, until, pause = self._refused.get(key, ("", 0, 0))
            if time.monotonic() < until:
                raise Unavailable(problem)
            try:
                return self._models.get(key) or self._models.setdefault(key, load())
            except Exception as error:
                problem = f"The model {name} cannot be loaded ({shorten(str(error), 160)})."
                pause = min(max(2 * pause, _LOAD_AGAIN[0]), _LOAD_AGAIN[1])
                self._refused[key] = problem, time.monotonic() + pause, pause
                raise Unavailable(problem) from error


def embed(kit: Kit, spec: dict[str, Any], texts: list[str], purpose: Purpose) -> str:
    chosen = Spec(**spec)
    embedder: Embedder = kit.model(chosen, chosen.model, lambda: embedders.load(chosen, kit.local))
    return pack(embedder.embed(texts, purpose))


def cluster(kit: Kit, collection: str, passages: list[int], episodes: list[int]) -> str:
    from vaults.search import clustering

    batch = kit.index.fetch(collection, passages)
    if len(batch.ids) < len(passages):
        raise Unreadable("The vector index lacks some of the vault's vectors.")
    return base64.b64encode(clustering.build(batch, episodes).to_bytes()).decode()


def beam(
    kit: Kit,
    collection: str,
    version: str,
    placed: int,
    vector: str,
    limit: int,
    among: list[list[int]] | None,
) -> dict[str, Any]:
    """`among` is the filter, as ranges of the passage ids that it admits."""
    admitted = (
        None if among is None else {id for first, last in among for id in range(first, last + 1)}
    )
    found, scored, leaves = kit.forest.search(
        collection, version, placed, unpack(vector, 1)[0], limit, admitted
    )
    return {"passages": found, "scored": scored, "leaves": leaves}


def follow(kit: Kit, collection: str, version: str, placed: int) -> None:
    kit.forest.follow(collection, version, placed)


def nearest(kit: Kit, collection: str, vector: str, limit: int) -> list[int]:
    return kit.index.nearest(collection, unpack(vector, 1)[0], limit)


def rerank(kit: Kit, model: str, question: str, texts: list[str]) -> list[float]:
    def load() -> object:
        try:
            from hub.embedders.sentence_transformers import Reranker
        except ImportError as error:
            raise Unavailable("reranking needs crystal-hub[models]") from error
        return Reranker(model, kit.local)

    return list(kit.model(("reranker", model), model, load).score(question, texts))


JOBS: dict[str, Callable[..., Any]] = {
    job.__name__: job for job in (embed, cluster, beam, follow, nearest, rerank)
}


def perform(kit: Kit, job: str, arguments: dict[str, Any]) -> Outcome:
    try:
        return {"result": JOBS[job](kit, **arguments)}
    except Unpublished:
        return {"unpublished": True}
    except Unavailable as error:
        return {"unavailable": str(error)}
    except Unreadable as error:
        return {"index": str(error)}
    except Exception as error:
        return {"failed": f"{type(error).__name__}: {error}"}


def pack(vectors: Array) -> str:
    return base64.b64encode(vectors.astype("<f4").tobytes()).decode()


def unpack(text: str, rows: int) -> Array:
    return np.frombuffer(base64.b64decode(text), "<f4").reshape(rows, -1)
