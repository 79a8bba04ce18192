"""Runs the pipeline for one vault, up to the ranker: query, candidates, features, matches."""

import math
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from agent_sdk.errors import Unavailable
from agent_sdk.models import Mode
from hub import fitted
from hub.index.embedders.calibration import Calibration
from hub.index.embedding_model import EmbeddingModel
from hub.index.jobs import Beam, Nearest, Rerank
from hub.index.tree.cache import TreeName, run_on_tree
from hub.index.vector_index import VectorIndex
from hub.jobs.job import Job, JobFailed, NotPublished
from hub.jobs.runners import Runner
from hub.memory import labels
from hub.retrieval.candidates import FEW, MANY, Candidates
from hub.retrieval.features import Features, Meaning
from hub.retrieval.query import Query, Words, ends_of, parts_of, terms_in
from hub.retrieval.ranker import Match, by_cosine, ranked
from hub.text.periods import period_in
from vaults.errors import Unreadable
from vaults.index.filters import Filter
from vaults.index.matrices import Compared, Matrix
from vaults.index.passages import NameKind, embedding_input
from vaults.index.pieces import Overview, Piece, centre_of
from vaults.index.vectors import Array, as_stored, highest, unit
from vaults.pool import VaultPool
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
    pool: VaultPool
    timeout: float
    reranker: str


@dataclass
class Lookups:
    """What all searches of one request have in common."""

    coming: dict[str, Callable[[float], Array]] = field(default_factory=dict)
    queries: dict[str, Query] = field(default_factory=dict)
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
        if vault.name in backend.pool.rebuilding:
            self._degrade(backend.pool.problem_of(vault.name) or "")
        self.compared = 0
        """How many vectors were compared with a query."""
        self.reached: list[int] = []
        """The passages that were closest in meaning."""

    def of(self, vault: Vault) -> "Searcher":
        """Gives a searcher for another vault, which shares this request's query and time."""
        return Searcher(self._backend, self._shared, vault)

    def expect(self, text: str) -> None:
        """Starts to embed `text`, so that the request can do other work meanwhile."""
        model, shared, text = self._backend.model, self._shared, ends_of(text)
        is_wanted = model.calibration and model.calibration.understands(text) and parts_of(text)
        if is_wanted and not (text in shared.coming or shared.ran_out_of_time):
            shared.coming[text] = model.start_on(parts_of(text))

    def read(self, text: str, *, embeds: bool = True) -> Query:
        """A request is read once, however many vaults are searched for it."""
        if not (query := self._shared.queries.get(text := ends_of(text))):
            parts, vectors = parts_of(text), self._vectors(text) if embeds else None
            said = labels.shipped().label(
                parts, vectors if self._backend.model.is_built_in else None
            )
            period = period_in(text, datetime.now(self._vault.scope.zone))
            query = Query(text, parts, said, vectors, period).without_small_talk()
            self._shared.queries[text] = query
        return query

    def search(
        self,
        text: str,
        filter: Filter,
        mode: Mode = "hybrid",
        limit: int = 0,
        but: Collection[int] = (),
        *,
        is_brief: bool = False,
    ) -> list[Match]:
        """All matches but those events, the best first. A large `limit` widens the search."""
        vault = self._vault
        with vault.db.snapshot():
            self._state = state = vault.pieces.overview()
            size = sum(state.sizes[kind] for kind in filter.kinds)
            if not (size and (query := self.read(text, embeds=mode != "keyword")).parts):
                return []
            filter = vault.passages.narrowed(filter, vault.scope)
            candidates = Candidates(
                vault, query, state, filter, 2 * (FEW if is_brief else max(limit, MANY)), but
            )
            return self._with_crystals(self._matches(candidates, mode))

    def _matches(self, candidates: Candidates, mode: Mode) -> list[Match]:
        query, words = candidates.query, candidates.words
        meaning = None if mode == "keyword" else self._meaning(query, words)
        if meaning and mode != "hybrid":
            if (close := self._by_cosine(candidates, mode)) is not None:
                return close
            meaning = None
        found: list[list[int]] = []
        if meaning:
            crystals, spoken, centre = self._searched(candidates.filter)
            meaning = meaning if centre is None else replace(meaning, centre=centre)
            found = self._nearest(candidates, meaning, crystals, spoken)
        found += candidates.by_words(are_all_there_is=not meaning)
        if not (pieces := candidates.pieces(found)):
            return []
        said = Counter(piece.text for piece in pieces if piece.kind)
        if (fresh := query.without({text for text in said if said[text] > 1})) is not query:
            return self._matches(replace(candidates, query=fresh), mode)
        pieces = self._with_fresh_crystals_embedded(pieces) if meaning else pieces
        matches = self._ranked(pieces, Features(pieces, query, words, candidates.size), meaning)
        if mode != "hybrid" and not meaning:  # A neighbour of a hit is no hit by its words.
            return [m for m in matches if set(m.passage.terms.split()) & {*words.terms}]
        return matches

    def rank_names(self, text: str, kind: NameKind, names: Mapping[int, str]) -> list[Match]:
        """Ranks rules, topics or streams, which are given by their numbers."""
        if not (names and (query := self.read(text)).parts):
            return []
        vault = self._vault
        words = Words.of(query, vault, self._state, ("event", "crystal"))
        meaning, kept = self._meaning(query, words), set(names)
        if len(names) > 4 * MANY or not meaning:
            shared = {n: len(terms_in(name).intersection(words.terms)) for n, name in names.items()}
            kept = {n for n in sorted(shared, key=lambda n: -shared[n])[: 2 * MANY] if shared[n]}
            if meaning and (known := vault.vectors.of_sources(kind, list(names))).ids:
                closeness = (known.vectors @ unit(meaning.asked - meaning.centre).T).max(axis=1)
                kept.update(known.ids[row] for row in highest(closeness, 2 * MANY))
        pieces = vault.pieces.named(kind, {number: names[number] for number in kept})
        features = Features(pieces, query, words, len(names))
        return self._ranked(pieces, features, meaning) if kept else []

    def vector_of(self, text: str) -> Array | None:
        """Embeds a text. Gives None if that could not be compared with this vault's vectors."""
        vectors = self._vectors(ends_of(text)) if self._calibration else None
        return None if vectors is None else vectors[0]

    def reranked(self, question: str, matches: list[Match], limit: int) -> list[Match]:
        """The best matches, with a cross-encoder's verdict added to the odds of each."""
        best = matches[: max(limit, _RERANKED)]
        texts = [embedding_input(match.passage.heading, match.passage.text) for match in best]
        job = Rerank(model=self._backend.reranker, question=well_formed(question), texts=texts)
        self._time_left, self._shared.ran_out_of_time = _RERANK_TIMEOUT, False
        if not (best and (logits := self._run(job))):
            return matches
        return sorted(map(_with_verdict, best, logits), key=lambda match: -match.score)

    def _vectors(self, text: str) -> Array | None:
        self.expect(text)
        return self._try(wait) if (wait := self._shared.coming.get(text)) else None

    def _with_fresh_crystals_embedded(self, pieces: list[Piece]) -> list[Piece]:
        """Embeds a few crystals ahead of the indexer, so that their scores do not depend on it."""
        fresh = [p.passage for p in pieces if p.passage.version and not p.vector][:FEW]
        texts = [embedding_input(one.heading, one.text) for one in fresh]
        if not fresh or self._shared.ran_out_of_time:
            return pieces
        if (vectors := self._try(self._backend.model.start_on(texts))) is None:
            return pieces
        made = {
            one.id: Piece(one._replace(vector=vector), one.text, vector)
            for one, vector in zip(fresh, map(as_stored, vectors), strict=True)
        }
        return [made.get(piece.passage.id, piece) for piece in pieces]

    def _ranked(
        self, pieces: list[Piece], features: Features, meaning: Meaning | None
    ) -> list[Match]:
        """Training takes the features here, before there is any ranker."""
        return ranked(pieces, features, meaning)

    @cached_property
    def _state(self) -> Overview:
        return self._vault.pieces.overview()

    @property
    def _calibration(self) -> Calibration | None:
        """The model's, if it made this vault's vectors."""
        calibration, made_by = self._backend.model.calibration, self._state.model
        if calibration and made_by not in (None, calibration.identity):
            self._degrade("The vault is waiting to be embedded with a new model.")
        return calibration if calibration and made_by == calibration.identity else None

    def _meaning(self, query: Query, words: Words) -> Meaning | None:
        model, centre = self._calibration, self._state.centre
        if problem := self._backend.model.degradation:
            self._degrade(problem)
        if not model or query.vectors is None or centre is None:
            return None
        asked = query.vectors
        for speaker in words.speakers:
            # A speaker's own sentences do not have their name, so it is taken out of the query.
            if (name := self.vector_of(speaker)) is not None:
                asked = unit(asked - np.outer(asked @ name, name))
        return Meaning(asked, centre, model.spread)

    @property
    def _is_large(self) -> bool:
        return self._state.in_tree > fitted.EXACT_UP_TO

    def _searched(self, filter: Filter) -> tuple[Matrix, list[Matrix], Array | None]:
        """Gives the vectors of the crystals, and those of what was said that the filter admits.

        If that leaves some out, the rest have a centre of their own: what one user's words have
        in common tells nothing apart among them, however rare it is in the vault.
        """
        vault = self._vault
        kinds: list[Compared] = ["statement"]
        kinds += () if self._is_large else ("sentence", "event")
        crystals, *every = vault.matrices.of("crystal", *kinds * ("event" in filter.kinds))
        spoken = vault.pieces.admitted(filter, *every) if every else []
        is_narrowed = any(len(a.ids) < len(b.ids) for a, b in zip(spoken, every, strict=True))
        return crystals, spoken, centre_of(spoken) if is_narrowed else None

    def _nearest(
        self, candidates: Candidates, meaning: Meaning, crystals: Matrix, spoken: list[Matrix]
    ) -> list[list[int]]:
        """Lists of passage ids, each with its best first."""
        filter = candidates.filter
        found: list[list[int]] = []
        if self._is_large and "event" in filter.kinds:
            found += (self._by_beam(candidates, vector) or [] for vector in meaning.asked[:3])
        if len(crystals.ids) and "crystal" in filter.kinds:
            among = self._vault.passages.within(filter, "crystal")
            own = crystals if among is None else crystals.where(np.isin(crystals.ids, among))
            found += candidates.by_meaning([own], meaning)
        found += (close := list(candidates.by_meaning(spoken, meaning)))
        if spoken and not self._is_large:
            self.compared += len(spoken[-1].ids)
            self.reached += close[sum(bool(len(one.ids)) for one in spoken) - 1] if close else []
        return found

    def _by_cosine(self, candidates: Candidates, mode: Mode) -> list[Match] | None:
        """Searches by meaning alone. Gives None if the index does not answer."""
        vault, filter, query = self._vault, candidates.filter, candidates.query
        assert query.vectors is not None
        among, ids = vault.passages.within(filter, "event"), set()
        for vector in query.vectors:
            found: list[int] | None = []
            if "event" in filter.kinds and mode == "beam":
                found = self._by_beam(candidates, vector)
            elif "event" in filter.kinds and among is None:
                name = self._backend.index.collection(vault)
                found = self._run(Nearest(collection=name, vector=vector, limit=candidates.pool))
            elif among:
                found = vault.vectors.of_passages(among).nearest(vector, candidates.pool)
            if found is None:
                return None
            ids.update(found)
        crystals = vault.passages.within(filter, "crystal")
        ids.update(vault.matrices.of("crystal")[0].ids.tolist() if crystals is None else crystals)
        return by_cosine(vault.pieces.passages(ids, filter), query.vectors)

    def _by_beam(self, candidates: Candidates, vector: Array) -> list[int] | None:
        vault = self._vault
        if not (revision := vault.tree.revision()).size:
            return []
        tree = TreeName(self._backend.index.collection(vault), revision.version, revision.placed)
        among = _ranges(vault.passages.within(candidates.filter, "event"))
        job = Beam(tree=tree, vector=vector, limit=2 * candidates.pool, among=among)
        found = self._try(partial(run_on_tree, self._backend.runner, job, tree, vault.tree))
        if found:
            self.compared += found.scored
            self.reached += found.passages
        return found.passages if found else None

    def _with_crystals(self, matches: list[Match]) -> list[Match]:
        numbers = [match.passage.source for match in matches if match.passage.version]
        crystals = self._vault.crystals.numbered(numbers) if numbers else {}
        return [
            replace(match, crystal=crystals[match.passage.source])
            if match.passage.version
            else match
            for match in matches
        ]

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


def _with_verdict(match: Match, logit: float) -> Match:
    odds = match.score * math.exp(logit)
    score = odds / (odds + 1 - match.score)
    parts = match.explain() | {"rerank": score - match.score}
    return replace(match, score=score, explain=parts.copy)
