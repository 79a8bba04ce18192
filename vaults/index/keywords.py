"""The keyword index. It only ever sees our own terms, so no query can be syntax."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from vaults.database import Database
from vaults.index.filters import Filter, Kind
from vaults.index.terms import terms
from vaults.pacing import paced, remembered


class Keywords:
    """Crystals have a table of their own, so that tool output cannot make their words common."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, kind: Kind, texts: Mapping[int, str]) -> None:
        """Indexes texts by the ids of their passages."""
        rows = [(id, as_indexed(text)) for id, text in paced(texts.items())]
        self._db.insert(f"{kind}_terms (rowid, terms)", rows)
        self._count(kind, len(texts))

    def remove(self, kind: Kind, passage: int) -> None:
        self._db.run(f"DELETE FROM {kind}_terms WHERE rowid = ?", passage)
        self._count(kind, -1)

    def clear(self) -> None:
        for kind in get_args(Kind):
            self._db.run(f"DELETE FROM {kind}_terms")
            self._db.run(f"UPDATE state SET {kind}_passages = 0")

    def size(self, kinds: Iterable[Kind]) -> int:
        return sum(self._db.value(f"SELECT {kind}_passages FROM state") for kind in kinds)

    def frequencies(self, kinds: Iterable[Kind], wanted: Sequence[str]) -> Counter[str]:
        """How many passages have each term."""
        counts: Counter[str] = Counter()
        for term, count in self._db.term_counts(kinds, wanted):
            counts[term] += count
        return counts

    def matching(self, kind: Kind, phrases: Iterable[str], filter: Filter, limit: int) -> list[int]:
        """The passages that have any of `phrases`, each a run of terms, best first by BM25."""
        expression = " OR ".join(f'"{phrase}"' for phrase in phrases if phrase)
        if not expression:
            return []
        condition, values = filter.sql()
        joined = "CROSS JOIN passages p ON p.id = t.rowid" if filter.narrows else ""
        return self._db.column(
            f"""SELECT t.rowid FROM {kind}_terms(?) t {joined} WHERE {condition}
                ORDER BY t.rank, t.rowid DESC LIMIT ?""",
            *(expression, *values, limit),
        )

    def is_elsewhere(self, wanted: Sequence[str], stream: int) -> bool:
        """Whether a passage of another stream has the first few of these terms."""
        return len(wanted) > 2 and bool(
            self._db.value(
                """SELECT 1 FROM event_terms(?) t CROSS JOIN passages p ON p.id = t.rowid
                   WHERE p.stream != ? LIMIT 1""",
                *(" ".join(f'"{term}"' for term in wanted[:5]), stream),
            )
        )

    def _count(self, kind: Kind, change: int) -> None:
        self._db.run(f"UPDATE state SET {kind}_passages = {kind}_passages + ?", change)


@remembered
def as_indexed(text: str) -> str:
    return " ".join(terms(text))


def rarity(having: int, total: int) -> float:
    """BM25's inverse document frequency. Ten imagined passages steady it in a tiny vault."""
    return math.log((total + 11) / (having + 0.5))
