"""The FTS5 index. It only ever sees our own terms, so no query can be syntax."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import get_args

from vaults.database import Database
from vaults.index.filters import Filter, Kind
from vaults.index.terms import terms
from vaults.text import to_json


class Keywords:
    """Crystals have a table of their own, so that tool output cannot make their words common."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, kind: Kind, passage: int, text: str) -> None:
        sql = f"INSERT INTO {kind}_terms (rowid, terms) VALUES (?, ?)"
        self._db.run(sql, passage, " ".join(terms(text)))
        self._count(kind, +1)

    def remove(self, kind: Kind, passage: int) -> None:
        self._db.run(f"DELETE FROM {kind}_terms WHERE rowid = ?", passage)
        self._count(kind, -1)

    def clear(self) -> None:
        for kind in get_args(Kind):
            self._db.run(f"INSERT INTO {kind}_terms ({kind}_terms) VALUES ('rebuild')")
            self._db.run(f"DELETE FROM {kind}_terms")
            self._db.run("UPDATE meta SET value = 0 WHERE key = ?", f"{kind} passages")

    def size(self, kinds: Iterable[Kind]) -> int:
        sql = "SELECT value FROM meta WHERE key = ?"
        return sum(self._db.value(sql, f"{kind} passages") for kind in kinds)

    def frequencies(self, kinds: Iterable[Kind], wanted: Sequence[str]) -> Counter[str]:
        """How many passages have each term."""
        counts: Counter[str] = Counter()
        for kind in kinds:
            sql = f"""SELECT term, doc FROM {kind}_vocabulary
                      WHERE term IN (SELECT value FROM json_each(?))"""
            counts.update(dict(self._db.rows(sql, to_json(wanted))))
        return counts

    def matching(self, kind: Kind, phrases: Iterable[str], filter: Filter, limit: int) -> list[int]:
        """The passages that have any of `phrases`, each a run of terms, best first by BM25."""
        expression = " OR ".join(f'"{phrase}"' for phrase in phrases if phrase)
        if not expression:
            return []
        condition, values = filter.sql()
        joined = "CROSS JOIN passages p ON p.id = t.rowid" if filter.narrows else ""
        return self._db.column(
            f"""SELECT t.rowid FROM {kind}_terms t {joined} WHERE t.terms MATCH ? AND {condition}
                ORDER BY bm25({kind}_terms), t.rowid DESC LIMIT ?""",
            *(expression, *values, limit),
        )

    def _count(self, kind: Kind, change: int) -> None:
        self._db.run("UPDATE meta SET value = value + ? WHERE key = ?", change, f"{kind} passages")


def rarity(having: int, total: int) -> float:
    """BM25's inverse document frequency. Ten imagined passages steady it in a tiny vault."""
    return math.log((total + 11) / (having + 0.5))
