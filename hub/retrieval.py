"""Searches one vault, on whatever is at hand, and notes what was not."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_sdk.errors import Unavailable
from agent_sdk.models import Hit, Mode
from vaults.search import ranking
from vaults.search.filters import Filter
from vaults.search.query import Query
from vaults.search.ranking import Match
from vaults.search.vectors import Array
from vaults.vault import Vault

if TYPE_CHECKING:
    from hub.context.rules.probe import Probe
    from hub.runtime import Runtime


class Embeddings:
    """Lives for one request, and embeds each text once."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._vectors: dict[str, Array | None] = {}
        self.degraded: list[str] = []

    def of(self, text: str) -> Array | None:
        if text not in self._vectors:
            try:
                self._vectors[text] = self._runtime.model.embed([text])[0]
            except Unavailable as error:
                self._vectors[text] = None
                self.degrade(str(error))
        return self._vectors[text]

    def degrade(self, reason: str) -> None:
        if reason not in self.degraded:
            self.degraded.append(reason)


class Retrieval:
    def __init__(
        self, runtime: Runtime, vault: Vault, embeddings: Embeddings | None = None
    ) -> None:
        self._runtime = runtime
        self._vault = vault
        self._embeddings = embeddings or Embeddings(runtime)
        self.degraded = self._embeddings.degraded

    @property
    def rule_probe(self) -> Probe | None:
        return self._runtime.indexer.rule_probe if self._comparable else None

    def embed(self, text: str) -> Array | None:
        """None if there is no vector to be had that compares with this vault's."""
        vector = self._embeddings.of(text)
        return vector if self._comparable else None

    def search(
        self, text: str, filter: Filter, mode: Mode = "hybrid", limit: int = 0
    ) -> list[Match]:
        """All matches, best first. `limit` widens the search if it is above the usual pool."""
        vault, pool = self._vault, max(limit, ranking.POOL)
        with vault.db.snapshot():
            if not vault.keywords.size(filter.kinds):
                return []
            query = Query.read(vault, text, None if mode == "keyword" else self.embed(text), filter)
            if mode == "keyword" or (mode == "vector" and query.vector is None):
                return ranking.by_words(vault, query, pool)
            rank = ranking.fused if mode == "hybrid" else ranking.by_meaning
            return rank(vault, query, self._nearest(query, pool), pool)

    def hits(self, matches: list[Match]) -> list[Hit]:
        streams = self._vault.streams
        events = streams.numbered(match.passage.owner for match in matches if not match.crystal)
        hits = []
        for match in matches:
            passage, crystal = match.passage, match.crystal
            explanation = {name: round(part, 4) for name, part in match.signals.items()}
            common = {
                "kind": passage.kind,
                "score": round(match.score, 4),
                "explanation": explanation,
            }
            own: dict[str, object]
            if crystal:
                own = {
                    "id": crystal.id,
                    "text": crystal.text,
                    "summary": crystal.summary,
                    "time": crystal.updated,
                }
                own["matched_version"] = passage.version if match.is_old_version else None
            else:
                event = events[passage.owner]
                own = {
                    "id": event.id,
                    "text": passage.text,
                    "time": event.time,
                    "episode": event.episode,
                }
                own |= {"session": streams.name_of(event.stream), "message_id": event.message_id}
                own |= {
                    "speaker": event.name or event.origin,
                    "abandoned": event.status == "abandoned",
                }
            hits.append(Hit.model_validate(common | own))
        return hits

    def _nearest(self, query: Query, limit: int) -> list[int]:
        if query.vector is None or "event" not in query.filter.kinds:
            return []
        among = self._vault.passages.within(query.filter, "event")
        if among is not None:
            return self._vault.vectors.of_passages(among).nearest(query.vector, limit)
        collection = self._runtime.indexer.collection(self._vault)
        return self._runtime.index.nearest(collection, query.vector, limit, None)

    @property
    def _comparable(self) -> bool:
        return self._vault.vectors.model == self._runtime.model.name
