"""Searches one vault with whatever answers in time, and notes what did not."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from agent_sdk.errors import Unavailable
from agent_sdk.models import Mode
from hub.jobs.calibration import Calibration
from hub.jobs.forest import Unpublished
from hub.jobs.runners import JobFailed
from hub.jobs.trees import run_on_tree
from hub.jobs.work import pack
from vaults.errors import Unreadable
from vaults.search import ranking
from vaults.search.filters import Filter
from vaults.search.passages import embedding_input
from vaults.search.query import Query
from vaults.search.ranking import Match
from vaults.search.threads import with_other_threads
from vaults.search.vectors import Array
from vaults.vault import Vault

if TYPE_CHECKING:
    from hub.runtime import Runtime

T = TypeVar("T")

_RERANKED = 30
_RERANK_WEIGHT = 0.03
_RERANK_PATIENCE = 50


@dataclass
class _Shared:
    """What all retrievals of one request have in common."""

    coming: dict[str, Callable[[float], Array]] = field(default_factory=dict)
    vectors: dict[str, Array | None] = field(default_factory=dict)
    degraded: list[str] = field(default_factory=list)
    ran_out_of_time: bool = False


class Retrieval:
    """Its jobs share one allowance of time. Once any has run out, its request waits for no more."""

    def __init__(self, runtime: Runtime, vault: Vault, earlier: Retrieval | None = None) -> None:
        """`earlier` is another retrieval of the same request."""
        self._runtime = runtime
        self._vault = vault
        self._shared: _Shared = earlier._shared if earlier else _Shared()
        self._time_left = runtime.settings.retrieval_seconds
        self.degraded = self._shared.degraded
        self.compared = 0
        """How many vectors the beam has compared with a query."""
        self.reached: list[int] = []
        """The leaves at which its beams ended."""

    @property
    def calibration(self) -> Calibration | None:
        """The model's, if it made this vault's vectors."""
        calibration, made_by = self._runtime.model.calibration, self._vault.vectors.model
        if calibration and made_by not in (None, calibration.identity):
            self._degrade("The vault is waiting to be embedded with a new model.")
        return calibration if calibration and made_by == calibration.identity else None

    def expect(self, text: str) -> None:
        """Starts to embed `text`, so that the request can do other work meanwhile."""
        model, shared = self._runtime.model, self._shared
        is_wanted = model.calibration and model.calibration.understands(text)
        if is_wanted and not (text in shared.coming | shared.vectors or shared.ran_out_of_time):
            shared.coming[text] = model.start_on(text)

    def embed(self, text: str) -> Array | None:
        """None if there is no vector to be had that says something about this vault's."""
        model, shared = self._runtime.model, self._shared
        if model.calibration and not model.calibration.understands(text):
            return None
        if text not in shared.vectors:
            coming = shared.coming.get(text)
            shared.vectors[text] = self._try(lambda time: (coming or model.start_on(text))(time))
        return shared.vectors[text] if self.calibration else None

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
            return with_other_threads(
                text,
                matches,
                self.embed,
                lambda part: self._search(part, filter, mode, ranking.POOL),
            )

    def reranked(self, question: str, matches: list[Match], limit: int) -> list[Match]:
        """The best matches, with a cross-encoder's verdict added to their scores."""
        best = matches[: max(limit, _RERANKED)]
        texts = [embedding_input(match.passage.heading, match.passage.text) for match in best]
        arguments = {"model": self._runtime.settings.reranker, "question": question, "texts": texts}
        self._time_left, self._shared.ran_out_of_time = _RERANK_PATIENCE, False
        if not (best and (logits := self._job("rerank", arguments))):
            return matches
        verdicts = ({"rerank": _RERANK_WEIGHT * logit} for logit in logits)
        judged = (
            replace(m, signals=m.signals | verdict)
            for m, verdict in zip(best, verdicts, strict=True)
        )
        return sorted(judged, key=lambda match: -match.score)

    def _search(self, text: str, filter: Filter, mode: Mode, pool: int) -> list[Match]:
        vault = self._vault
        if mode != "keyword":
            self.expect(text)
        query = Query.read(vault, text, filter)
        worded = ranking.having_words(vault, query, pool) if mode == "hybrid" else []
        query = replace(query, vector=None if mode == "keyword" else self.embed(text))
        nearest = self._nearest(query, mode, pool)
        if mode == "hybrid":
            return ranking.fused(vault, query, worded, nearest or [], pool)
        if nearest is None:
            return ranking.by_words(vault, query, pool)
        return ranking.by_meaning(vault, query, nearest, pool)

    def _nearest(self, query: Query, mode: Mode, limit: int) -> list[int] | None:
        """The event passages that are closest in meaning, or None if there is no telling."""
        if query.vector is None:
            return None
        if "event" not in query.filter.kinds:
            return []
        vault = self._vault
        among = vault.passages.within(query.filter, "event")
        arguments = {
            "collection": self._runtime.upkeep.indexer.collection(vault),
            "vector": pack(query.vector),
            "limit": limit,
        }
        if mode != "vector":
            return self._beam(arguments | {"among": None if among is None else _ranges(among)})
        if among is not None:
            return vault.vectors.of_passages(among).nearest(query.vector, limit)
        found: list[int] | None = self._job("nearest", arguments)
        return found

    def _beam(self, arguments: dict[str, Any]) -> list[int] | None:
        topics, runner = self._vault.topics, self._runtime.runner
        edition = topics.edition()
        if not (edition.built_from or edition.placed):
            return []
        found = self._try(lambda time: run_on_tree(runner, topics, "beam", arguments, time))
        if found is None:
            return None
        self.compared += found["scored"]
        self.reached += found["leaves"]
        return list(found["passages"])

    def _job(self, job: str, arguments: dict[str, Any]) -> Any:
        return self._try(lambda time: self._runtime.runner.run(job, arguments, within=time))

    def _try(self, work: Callable[[float], T]) -> T | None:
        started = time.monotonic()
        try:
            if self._shared.ran_out_of_time:
                raise Unavailable("Retrieval ran out of time.")
            return work(self._time_left)
        except Unpublished:
            self._degrade("The topic tree did not reach the worker.")
        except Unreadable as error:
            self._runtime.upkeep.doubt(self._vault.name)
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


def _ranges(ids: list[int]) -> list[list[int]]:
    ranges: list[list[int]] = []
    for id in ids:
        if ranges and ranges[-1][1] == id - 1:
            ranges[-1][1] = id
        else:
            ranges.append([id, id])
    return ranges
