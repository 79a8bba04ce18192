"""The jobs of search, written once for the hub's own threads and for workers."""

import base64
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import PlainSerializer, PlainValidator
from tenacity import RetryCallState, Retrying, wait_exponential

from agent_sdk.errors import Unavailable
from hub.index import embedders
from hub.index.embedders import LocalOptions, Purpose, Spec
from hub.index.tree.cache import BeamResult, TreeCache, TreeName
from hub.index.vector_index import VectorIndex
from hub.jobs.job import Job
from hub.jobs.runners import Published
from vaults.errors import Unreadable
from vaults.index.vectors import Array
from vaults.text import shorten

T = TypeVar("T")

_BACKOFF = Retrying(wait=wait_exponential(2, max=300))


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _decoded(given: Any) -> Any:
    return base64.b64decode(given) if isinstance(given, str) else given


Binary = Annotated[bytes, PlainValidator(_decoded), PlainSerializer(_encoded)]
Floats = Annotated[
    Array,
    PlainValidator(lambda given: np.frombuffer(_decoded(given), "<f4")),
    PlainSerializer(lambda numbers: _encoded(numbers.astype("<f4").tobytes())),
]
"""One vector, or several end to end."""


class JobResources:
    """What jobs use, and what stays loaded between them."""

    def __init__(self, local: LocalOptions, index: VectorIndex, published: Published) -> None:
        self.local = local
        self.index = index
        self.trees = TreeCache(index, published)
        self._models: dict[object, Any] = {}
        self._refused: dict[object, tuple[str, float, RetryCallState]] = {}
        self._loading = threading.Lock()

    def model(self, key: object, name: str, load: Callable[[], T]) -> T:
        """Loads a model once. One that failed is not tried again until a pause has passed."""
        if key not in self._models:
            with self._loading:
                self._load(key, name, load)
        model: T = self._models[key]
        return model

    def _load(self, key: object, name: str, load: Callable[[], object]) -> None:
        never = "", 0, RetryCallState(_BACKOFF, None, (), {})
        problem, until, retry = self._refused.get(key, never)
        if time.monotonic() < until:
            raise Unavailable(problem)
        try:
            self._models[key] = self._models.get(key) or load()
        except Exception as error:
            problem = f"The model {name} cannot be loaded ({shorten(str(error), 160)})."
            self._refused[key] = problem, time.monotonic() + _BACKOFF.wait(retry), retry
            retry.prepare_for_next_attempt()
            raise Unavailable(problem) from error


class Embed(Job[JobResources, Array]):
    """Turns texts into vectors."""

    name = "embed"
    spec: Spec
    texts: list[str]
    purpose: Purpose

    def run(self, resources: JobResources) -> Floats:
        load = partial(embedders.load, self.spec, resources.local)
        model = resources.model(self.spec, self.spec.model, load)
        return model.embed(self.texts, self.purpose).ravel()


class Cluster(Job[JobResources, bytes]):
    """Builds a topic tree, for `Tree.from_bytes`."""

    name = "cluster"
    collection: str
    passages: list[int]
    episodes: list[int]

    def run(self, resources: JobResources) -> Binary:
        from hub.index.tree import clustering

        batch = resources.index.fetch(self.collection, self.passages)
        if len(batch.ids) < len(self.passages):
            raise Unreadable("The vector index lacks some of the vault's vectors.")
        return clustering.build(batch, self.episodes).to_bytes()


class Beam(Job[JobResources, BeamResult]):
    """Finds the passages near a vector, by walking down a tree."""

    name = "beam"
    tree: TreeName
    vector: Floats
    limit: int
    among: list[tuple[int, int]] | None
    """The filter, as the first and last of each run of passage ids that it admits."""

    def run(self, resources: JobResources) -> BeamResult:
        admitted = {id for first, last in self.among or () for id in range(first, last + 1)}
        among = None if self.among is None else admitted
        return resources.trees.search(self.tree, self.vector, self.limit, among)


class Follow(Job[JobResources, None]):
    """Brings a cached tree up to date, so that its next search need not."""

    name = "follow"
    tree: TreeName

    def run(self, resources: JobResources) -> None:
        resources.trees.follow(self.tree)


class Nearest(Job[JobResources, list[int]]):
    """Finds the passages near a vector, by the vector index alone."""

    name = "nearest"
    collection: str
    vector: Floats
    limit: int

    def run(self, resources: JobResources) -> list[int]:
        return resources.index.nearest(self.collection, self.vector, self.limit)


class Rerank(Job[JobResources, list[float]]):
    """Has a cross-encoder judge how well each text answers a question."""

    name = "rerank"
    model: str
    question: str
    texts: list[str]

    def run(self, resources: JobResources) -> list[float]:
        def load() -> Any:
            try:
                from hub.index.embedders.sentence_transformers import Reranker
            except ImportError as error:
                raise Unavailable("reranking needs crystal-hub[models]") from error
            return Reranker(self.model, resources.local)

        reranker = resources.model((self.name, self.model), self.model, load)
        return list(reranker.score(self.question, self.texts))


JOBS = (Embed, Cluster, Beam, Follow, Nearest, Rerank)
