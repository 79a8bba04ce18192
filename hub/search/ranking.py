"""One search: gather passages by words and by meaning, score them, keep each source's best."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, compress

import numpy as np

from hub import fitted
from hub.search.candidates import Candidates, Passage, Scores, load
from hub.search.query import Query
from hub.search.signals import crystal_signals, own_match, signals, word_signals
from hub.text.periods import DAY
from vaults.crystals import Crystal
from vaults.database import AMONG
from vaults.index.terms import terms
from vaults.text import to_json
from vaults.vault import Vault

POOL = 64
"""How many passages each method contributes, unless more hits than that are wanted."""

_WIDENED = 24  # The best passages whose neighbours are scored too.
_TWIN_RIVALS = 20


@dataclass(frozen=True)
class Match:
    """The best passage of one crystal or event, and its score."""

    passage: Passage
    signals: dict[str, float]
    """The parts of the score, by name."""
    cosine: float | None
    """None if the passage or the query has no vector."""
    meaning: float
    """The cosine, less what all of the vault's passages have in common."""
    coverage: float
    exactness: float
    crystal: Crystal | None = None
    """The current version, whichever version matched."""
    owner: str | None = None
    """The vault that it is in, if that is not the searcher's own."""

    @property
    def key(self) -> tuple[str, int]:
        return self.passage.kind, self.passage.source

    @cached_property
    def terms(self) -> set[str]:
        return set(self.passage.terms.split())

    @cached_property
    def score(self) -> float:
        return sum(self.signals.values())

    @property
    def closeness(self) -> float:
        """How near the passage is in words and meaning, whatever else the vault holds."""
        cosine = fitted.COSINE_PER_COVERAGE * self.coverage if self.cosine is None else self.cosine
        return cosine + fitted.COVERAGE_WEIGHT * self.coverage

    @property
    def reason(self) -> str:
        meaning = "" if self.cosine is None else f", and its cosine with it is {self.cosine:.2f}"
        named = ", with an identifier" if self.exactness else ""
        return f"it has {self.coverage:.0%} of the request's telling words{named}{meaning}"

    @property
    def is_named(self) -> bool:
        """Whether it has the query's identifiers."""
        return self.exactness >= 0.5

    @property
    def may_be_related(self) -> bool:
        return self.coverage > 0 or self.closeness >= fitted.RELATED

    def is_surely_related(self, bar: float) -> bool:
        """`bar` is the closeness that is `beyond_chance`."""
        same_subject = self.cosine is not None and self.meaning >= fitted.SAME_SUBJECT
        return self.closeness >= bar or same_subject or self.is_named

    @property
    def is_old_version(self) -> bool:
        return self.crystal is not None and self.crystal.version != self.passage.version


def beyond_chance(passages: int) -> float:
    """The closeness that an unrelated passage seldom reaches. More passages give more chances."""
    bar = fitted.CHANCE_BASE + fitted.CHANCE_GROWTH * math.log(passages + 1)
    return min(bar, fitted.CHANCE_CEILING)


def having_words(vault: Vault, query: Query, pool: int) -> list[Passage]:
    identifiers, filter = [" ".join(terms(literal)) for literal in query.literals], query.filter
    ids = {
        id
        for kind in filter.kinds
        for phrases in (query.terms, identifiers)
        for id in vault.keywords.matching(kind, phrases, filter, pool)
    }
    return load(vault.db, ids, filter)


def fused(
    vault: Vault, query: Query, worded: list[Passage], nearest: Iterable[int], pool: int
) -> list[Match]:
    """By every signal. `nearest` are the event passages that are closest in meaning."""
    close = {*nearest, *_nearest_crystals(vault, query, pool)} - {passage.id for passage in worded}
    found = _related(query, worded + load(vault.db, close, query.filter))
    if query.filter.kind == "crystal":
        centre = vault.matrices.of("crystal").centre
        return _matches(vault, Candidates(query, found, centre), crystal_signals, pool)
    centre = vault.vectors.centre()
    around = {*_neighbours(vault, Candidates(query, found, centre)), *_dated(vault, query, pool)}
    around.update(_with_nearest_statements(vault, query, pool // 2))
    found += load(vault.db, around - {passage.id for passage in found}, query.filter)
    sentences = vault.vectors.of_sentences([passage.id for passage in found])
    return _matches(vault, Candidates(query, found, centre, sentences), signals, pool)


def by_words(vault: Vault, query: Query, pool: int = POOL) -> list[Match]:
    found = having_words(vault, query, pool)
    return _matches(vault, Candidates(query, found), word_signals, pool)


def by_meaning(vault: Vault, query: Query, nearest: Iterable[int], pool: int = POOL) -> list[Match]:
    found = load(vault.db, {*nearest, *_nearest_crystals(vault, query, pool)}, query.filter)
    return _matches(vault, Candidates(query, found), lambda c: {"meaning": c.cosine}, pool)


def _nearest_crystals(vault: Vault, query: Query, pool: int) -> list[int]:
    if query.vector is None or "crystal" not in query.filter.kinds:
        return []
    among = vault.passages.within(query.filter, "crystal")
    return vault.matrices.of("crystal").nearest(query.vector, pool, among)


def _with_nearest_statements(vault: Vault, query: Query, limit: int) -> list[int]:
    """What the user said in passing is far from the rest of its passage."""
    if query.voiced is None or "event" not in query.filter.kinds:
        return []
    among = vault.statements.passages(replace(query.filter, kind="event"))
    ids = vault.matrices.of("statement").nearest(query.voiced, limit, among, fitted.RELATED)
    return vault.db.column(
        f"""SELECT p.id FROM passages own CROSS JOIN statements s ON s.id = own.source
            CROSS JOIN passages p ON p.kind = 'event' AND p.source = s.event
            WHERE own.id {AMONG} AND instr(p.text, substr(s.text, -40))""",
        to_json(ids),
    )


def _related(query: Query, passages: list[Passage]) -> list[Passage]:
    found = Candidates(query, passages)
    return list(
        compress(found.passages, (found.coverage > 0) | (found.cosine > fitted.NOISE_COSINE))
    )


def _neighbours(vault: Vault, found: Candidates) -> list[int]:
    """What stands around the best passages: an answer seldom repeats its question's words."""
    if not found.passages:
        return []
    best = (found.passages[n] for n in np.argsort(-own_match(found))[:_WIDENED])
    return vault.db.column(
        """SELECT p.id FROM json_each(?) seed CROSS JOIN passages own ON own.id = seed.value
           JOIN passages p ON p.stream = own.stream
                          AND p.place BETWEEN own.place - 1 AND own.place + 2""",
        to_json([passage.id for passage in best]),
    )


def _dated(vault: Vault, query: Query, pool: int) -> list[int]:
    """The filter applies before the limit, and the user's own messages go before the rest."""
    if not (period := query.period):
        return []
    condition, values = query.filter.sql()
    return vault.db.column(
        f"""SELECT p.id FROM passages p CROSS JOIN events own ON own.id = p.source
            WHERE p.kind = 'event' AND p.time BETWEEN ? AND ? AND {condition}
            ORDER BY p.time >= ?, own.origin != 'user', p.time LIMIT ?""",
        *(period.start, period.end + 3 * DAY, *values, period.end, pool),
    )


def _matches(
    vault: Vault, found: Candidates, score: Callable[[Candidates], dict[str, Scores]], most: int
) -> list[Match]:
    if not found.passages:
        return []
    parts = score(found)
    versions = vault.crystals.current_versions(p.source for p in found.passages if p.version)
    is_old = [bool(p.version) and p.version != versions[p.source] for p in found.passages]
    if any(is_old):
        parts["old version"] = (
            -fitted.OLD_VERSION_PENALTY * np.abs(np.sum(list(parts.values()), axis=0)) * is_old
        )
    table = np.column_stack(list(parts.values()))
    best: dict[tuple[str, int], int] = {}
    for n in np.lexsort(([-passage.id for passage in found.passages], -table.sum(axis=1))).tolist():
        best.setdefault((found.passages[n].kind, found.passages[n].source), n)
    rows = list(best.values())[:most]
    measures = np.column_stack([found.cosine, found.meaning, found.coverage, found.exactness])
    passages, has_vector = [found.passages[n] for n in rows], found.query.vector is not None
    crystals = vault.crystals.numbered(p.source for p in passages if p.kind == "crystal")
    matches = [
        Match(
            passage,
            {name: part for name, part in zip(parts, scores, strict=True) if part},
            cosine if passage.vector and has_vector else None,
            *(meaning, coverage, exactness),
            crystals[passage.source] if passage.kind == "crystal" else None,
        )
        for passage, scores, (cosine, meaning, coverage, exactness) in zip(
            passages, table[rows].tolist(), measures[rows].tolist(), strict=True
        )
    ]
    return _newer_twins_first(matches)


def _newer_twins_first(matches: list[Match]) -> list[Match]:
    """A correction outranks what it corrects, unless the query's own words pick the older."""
    rivals = [n for n, match in enumerate(matches) if match.crystal][:_TWIN_RIVALS]
    for n, m in combinations(sorted(rivals, key=lambda n: matches[n].passage.id), 2):
        older, newer = matches[n], matches[m]
        if older.score >= newer.score and _corrects(newer, older):
            lift = newer.signals.get("newer twin", 0) + older.score - newer.score + 0.001
            matches[m] = replace(newer, signals={**newer.signals, "newer twin": lift})
    return sorted(matches, key=lambda match: -match.score)


def _corrects(newer: Match, older: Match) -> bool:
    if newer.coverage < older.coverage or newer.exactness < older.exactness:
        return False
    same_words = _shared_words(older, newer) >= fitted.TWIN_TERMS
    return same_words or similarity(older, newer) >= fitted.TWIN_COSINE


def similarity(a: Match, b: Match) -> float:
    """How alike two passages are: in meaning if both have vectors, and otherwise in words."""
    if not (a.passage.vector and b.passage.vector):
        return _shared_words(a, b)
    return float(np.frombuffer(a.passage.vector, "<f4").dot(np.frombuffer(b.passage.vector, "<f4")))


def _shared_words(a: Match, b: Match) -> float:
    shared = len(a.terms & b.terms)
    return shared / max(len(a.terms) + len(b.terms) - shared, 1)
