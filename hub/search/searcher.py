"""The entry point of search: from a query to the matches in one vault."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from agent_sdk.errors import Unavailable
from agent_sdk.models import Mode
from hub import fitted
from hub.jobs.job import Job, JobFailed, NotPublished
from hub.jobs.runners import Runner
from hub.search import ranking
from hub.search.embedders.calibration import Calibration
from hub.search.embedding_model import EmbeddingModel
from hub.search.jobs import Beam, Nearest, Rerank
from hub.search.query import Query
from hub.search.ranking import Match
from hub.search.subqueries import with_subqueries
from hub.search.tree.cache import TreeName, run_on_tree
from hub.search.vector_index import VectorIndex
from vaults.errors import Unreadable
from vaults.index.filters import Filter
from vaults.index.passages import embedding_input
from vaults.index.vectors import Array
from vaults.text import well_formed
from vaults.vault import Vault

T = TypeVar("T")

_RERANKED = 30
_RERANK_TIMEOUT = 50


@dataclass(frozen=True)
class SearchBackend:
    """What all searches of a hub run on."""

    runner: Runner
    model: EmbeddingModel
    index: VectorIndex
    verify_index: Callable[[str], None]
    """Has the index of a vault checked in the background."""
    timeout: float
    reranker: str


@dataclass
class Lookups:
    """What all searches of one request have in common."""

    coming: dict[str, Callable[[float], Array]] = field(default_factory=dict)
    vectors: dict[str, Array | None] = field(default_factory=dict)
    degraded: list[str] = field(default_factory=list)
    ran_out_of_time: bool = False


class Searcher:
    """Searches one vault with whatever answers in time, and notes what did not.

    Its jobs share one allowance of time. Once any has run out, its request waits for no more.
    """

    def __init__(self, backend: SearchBackend, lookups: Lookups, vault: Vault) -> None:
        self._backend = backend
        self._shared = lookups
        self._vault = vault
        self._time_left = backend.timeout
        self.degraded = self._shared.degraded
        self.compared = 0
        """How many vectors were compared with a query."""
        self.reached: list[int] = []
        """The passages that were closest in meaning."""

    def of(self, vault: Vault) -> "Searcher":
        """For another vault, within the same request."""
        return Searcher(self._backend, self._shared, vault)

    @property
    def calibration(self) -> Calibration | None:
        """The model's, if it made this vault's vectors."""
        calibration, made_by = self._backend.model.calibration, self._vault.vectors.model
        if calibration and made_by not in (None, calibration.identity):
            self._degrade("The vault is waiting to be embedded with a new model.")
        return calibration if calibration and made_by == calibration.identity else None

    def expect(self, text: str) -> None:
        """Starts to embed `text`, so that the request can do other work meanwhile."""
        model, shared = self._backend.model, self._shared
        is_wanted = model.calibration and model.calibration.understands(text)
        if is_wanted and not (text in shared.coming | shared.vectors or shared.ran_out_of_time):
            shared.coming[text] = model.start_on(text)

    def embed(self, text: str) -> Array | None:
        """None if there is no vector to be had that says something about this vault's."""
        model, shared = self._backend.model, self._shared
        if model.calibration and not model.calibration.understands(text):
            return None
        if text not in shared.vectors:
            coming = shared.coming.get(text)
            shared.vectors[text] = self._try(lambda time: (coming or model.start_on(text))(time))
        return shared.vectors[text] if self.calibration else None

    def read(self, text: str, filter: Filter) -> Query:
        """A query as a search for it reads it."""
        return self._embedded(Query.read(self._vault, text, filter))

    def search(
        self, text: str, filter: Filter, mode: Mode = "hybrid", limit: int = 0
    ) -> list[Match]:
        """All matches, best first. `limit` widens the search if it is above the usual pool."""
        with self._vault.db.snapshot():
            if not self._vault.keywords.size(filter.kinds):
                return []
            matches = self._search(text, filter, mode, max(limit, ranking.POOL))
            if mode not in ("hybrid", "beam") or filter.kind == "crystal":
                return matches
            search_part = partial(self._search, filter=filter, mode=mode, pool=ranking.POOL)
            return with_subqueries(text, matches, self.embed, search_part)

    def reranked(self, question: str, matches: list[Match], limit: int) -> list[Match]:
        """The best matches, with a cross-encoder's verdict added to their scores."""
        best = matches[: max(limit, _RERANKED)]
        texts = [embedding_input(match.passage.heading, match.passage.text) for match in best]
        job = Rerank(model=self._backend.reranker, question=well_formed(question), texts=texts)
        self._time_left, self._shared.ran_out_of_time = _RERANK_TIMEOUT, False
        if not (best and (logits := self._run(job))):
            return matches
        verdicts = zip(best, ({"rerank": fitted.RERANK_WEIGHT * x} for x in logits), strict=True)
        judged = (replace(match, signals=match.signals | verdict) for match, verdict in verdicts)
        return sorted(judged, key=lambda match: -match.score)

    def _search(self, text: str, filter: Filter, mode: Mode, pool: int) -> list[Match]:
        vault = self._vault
        if mode != "keyword":
            self.expect(text)
        query = Query.read(vault, text, filter)
        worded = ranking.having_words(vault, query, pool) if mode == "hybrid" else []
        query = query if mode == "keyword" else self._embedded(query)
        nearest = self._nearest(query, mode, pool)
        if mode == "hybrid":
            return ranking.fused(vault, query, worded, nearest or [], pool)
        if nearest is None:
            return ranking.by_words(vault, query, pool)
        return ranking.by_meaning(vault, query, nearest, pool)

    def _embedded(self, query: Query) -> Query:
        vector = self.embed(query.text)
        voiced = None if vector is None else self.embed(query.as_spoken)
        return replace(query, vector=vector, voiced=voiced)

    def _nearest(self, query: Query, mode: Mode, limit: int) -> list[int] | None:
        """The event passages that are closest in meaning, or None if there is no telling."""
        if query.vector is None:
            return None
        if "event" not in query.filter.kinds:
            return []
        vault = self._vault
        among = vault.passages.within(query.filter, "event")
        collection, vector = self._backend.index.collection(vault), query.vector
        revision = vault.tree.revision()
        if mode == "hybrid" and revision.size <= fitted.EXACT_UP_TO:
            self.compared += len((matrix := vault.matrices.of("event")).ids)
            self.reached += (closest := matrix.nearest(vector, limit, among))
            return closest
        if mode == "vector" and among is not None:
            return vault.vectors.of_passages(among).nearest(vector, limit)
        if mode == "vector":
            return self._run(Nearest(collection=collection, vector=vector, limit=limit))
        if not revision.size:
            return []
        tree = TreeName(collection, revision.version, revision.placed)
        job = Beam(tree=tree, vector=vector, limit=limit, among=_ranges(among))
        if not (
            found := self._try(partial(run_on_tree, self._backend.runner, job, tree, vault.tree))
        ):
            return None
        self.compared += found.scored
        self.reached += found.passages
        return found.passages

    def _run(self, job: Job[Any, T]) -> T | None:
        return self._try(partial(self._backend.runner.run, job))

    def _try(self, work: Callable[[float], T]) -> T | None:
        assert not self._vault.db.is_writing, "A lookup would hold up the vault's writes."
        started = time.monotonic()
        try:
            if self._shared.ran_out_of_time:
                raise Unavailable("Retrieval ran out of time.")
            return work(self._time_left)
        except NotPublished:
            self._degrade("The topic tree did not reach the worker.")
        except Unreadable as error:
            self._backend.verify_index(self._vault.name)
            self._degrade(f"{error} If that lasts, run `crystal-hub reindex`.")
        except (Unavailable, JobFailed) as error:
            self._degrade(str(error))
        finally:
            self._time_left -= time.monotonic() - started
            self._shared.ran_out_of_time |= self._time_left <= 0
        return None

    def _degrade(self, reason: str) -> None:
        if reason not in self.degraded:
            self.degraded.append(reason)


def _ranges(ids: list[int] | None) -> list[tuple[int, int]] | None:
    if ids is None:
        return None
    present = set(ids)
    firsts = (id for id in ids if id - 1 not in present)
    return list(zip(firsts, (id for id in ids if id + 1 not in present), strict=True))
