"""What a search reads of a vault, in bulk: passages with their neighbours, and their sentences."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vaults.database import AMONG, Database
from vaults.index.filters import Filter, Kind
from vaults.index.keywords import as_indexed
from vaults.index.matrices import Matrix
from vaults.index.vectors import Array
from vaults.scope import EVERYONE
from vaults.text import to_json

_CENTRE_PRIOR = 20  # A vault of this many vectors trusts its mean by half.
_COLUMNS = """
    p.id, p.kind, p.source, p.version, p.stream, p.place, p.time, p.heading, p.text,
    ' ' || iif(p.kind = 'event', (SELECT terms FROM event_terms WHERE rowid = p.id),
                                 (SELECT terms FROM crystal_terms WHERE rowid = p.id)) || ' ',
    (SELECT vector FROM vectors WHERE hash = p.hash),
    iif(p.kind = 'crystal', 'crystal', (
        SELECT iif(origin = 'record', coalesce(json_extract(metadata, '$.type'), origin), origin)
        FROM events WHERE id = p.source
    )),
    p.kind = 'crystal' AND p.version != (SELECT version FROM crystals WHERE id = p.source)"""


class Passage(NamedTuple):
    """A passage as it is stored, with its terms and its vector."""

    id: int
    kind: Kind
    source: int
    """The number of its crystal or event."""
    version: int | None
    stream: int | None
    place: int | None
    time: float
    heading: str
    text: str
    terms: str
    vector: bytes | None
    speaker: str
    """As `Event.speaker`, or `crystal`."""
    is_old_version: bool = False


class Piece(NamedTuple):
    """What can be quoted by itself: a sentence of a passage, or the whole of one."""

    passage: Passage
    text: str
    vector: bytes | None
    number: int = 0
    """For a sentence, a number that the next sentence's is one more than."""
    tells: float | None = None
    kind: str = ""
    """For a statement, its kind. Its `number` is then the statement's."""
    score: float = 0
    """How likely it is to be a rule."""


class Overview(NamedTuple):
    """The state of a vault's index."""

    model: str | None
    """The model that made its vectors."""
    centre: Array | None
    """What all of its text has in common, which therefore tells nothing apart."""
    sizes: dict[Kind, int]
    in_tree: int
    speakers: list[str]


def centre_of(matrices: Sequence[Matrix]) -> Array | None:
    """Gives what `Overview.centre` would be in a vault that had these vectors alone."""
    if not (some := [one.vectors for one in matrices if len(one.ids)]):
        return None
    total = np.sum([vectors.sum(axis=0) for vectors in some], axis=0)
    return np.asarray(total / (sum(map(len, some)) + _CENTRE_PRIOR), np.float32)


class Pieces:
    """Reads candidates for a search. Each method is one query."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def overview(self) -> Overview:
        ((model, total, count, events, crystals, in_tree, speakers),) = self._db.rows(
            """SELECT model, vector_sum, vector_count, event_passages, crystal_passages,
                      built_from + (SELECT coalesce(max(id), 0) FROM placements),
                      (SELECT CAST(json_group_array(name) AS TEXT) FROM speakers)
               FROM state, tree"""
        )
        centre = np.frombuffer(total, "<f4") / (count + _CENTRE_PRIOR) if count else None
        sizes: dict[Kind, int] = {"event": events, "crystal": crystals}
        return Overview(model, centre, sizes, in_tree, json.loads(speakers or "[]"))

    def admitted(self, filter: Filter, *spoken: Matrix) -> list[Matrix]:
        """The rows of matrices of events and their sentences that the filter admits."""
        if not (filter := replace(filter, kind="event")).narrows:
            return list(spoken)
        if not replace(filter, scope=EVERYONE).narrows:
            streams = self._db.column(f"SELECT id FROM streams v WHERE {filter.on_streams}")
            return [matrix.where(np.isin(matrix.streams, streams)) for matrix in spoken]
        condition, values = filter.sql()
        ids = self._db.column(
            f"""WITH admitted AS (
                    SELECT id, source FROM passages p WHERE kind = 'event' AND {condition}
                )
                SELECT id FROM admitted UNION ALL SELECT id FROM passages
                WHERE kind = 'sentence' AND source IN (SELECT id FROM admitted)
                UNION ALL SELECT own.id FROM statements s
                CROSS JOIN passages own ON own.kind = 'statement' AND own.source = s.id
                WHERE s.event IN (SELECT source FROM admitted)""",
            *values,
        )
        return [matrix.where(np.isin(matrix.ids, ids)) for matrix in spoken]

    def between(self, filter: Filter, start: float, end: float, limit: int) -> list[int]:
        """The ids of passages of that time. The user's own messages go before the rest."""
        condition, values = filter.sql()
        return self._db.column(
            f"""SELECT p.id FROM passages p CROSS JOIN events own ON own.id = p.source
                WHERE p.kind = 'event' AND p.time BETWEEN ? AND ? AND {condition}
                ORDER BY own.origin != 'user', p.time LIMIT ?""",
            *(start, end, *values, limit),
        )

    def passages(
        self, ids: Collection[int], filter: Filter, around: Sequence[tuple[int, int, int]] = ()
    ) -> list[Passage]:
        """Those that still exist and that the filter admits. A sentence stands for its passage.

        `around` adds neighbours. It has ids, each with how many places around it to take all, and
        how many to take the user's.
        """
        condition, values = filter.sql()
        seeds = [(id, 0, 0) for id in ids] + list(around)
        rows = self._db.rows(
            f"""WITH seeds AS MATERIALIZED (
                    SELECT CASE own.kind WHEN 'sentence' THEN own.source WHEN 'statement' THEN (
                               SELECT p.id FROM statements s CROSS JOIN passages p
                               WHERE s.id = own.source AND p.kind = 'event' AND p.source = s.event
                               AND instr(p.text, substr(s.text, max(length(s.text) - 19, 1)))
                           ) ELSE own.id END AS id,
                           CAST(json_extract(value, '$[1]') AS INTEGER) AS near,
                           CAST(json_extract(value, '$[2]') AS INTEGER) AS far
                    FROM json_each(?) CROSS JOIN passages own
                    ON own.id = CAST(json_extract(value, '$[0]') AS INTEGER)
                ), wanted AS (
                    SELECT id FROM seeds UNION SELECT p.id FROM seeds
                    CROSS JOIN passages own ON own.id = seeds.id AND far
                    CROSS JOIN passages p ON p.stream = own.stream
                        AND p.place BETWEEN own.place - far AND own.place + far
                    WHERE abs(p.place - own.place) <= near
                    OR (SELECT origin FROM events WHERE id = p.source) = 'user'
                )
                SELECT {_COLUMNS} FROM wanted CROSS JOIN passages p ON p.id = wanted.id
                WHERE p.kind || '' {AMONG} AND {condition}""",
            *(to_json(seeds), to_json(filter.kinds), *values),
        )
        return sorted(map(Passage._make, rows))

    def sentences(self, passages: Sequence[Passage]) -> dict[int, list[Piece]]:
        """By the id of each passage: the user's statements in it, or the model's sentences."""
        by_id = {one.id: one for one in passages if one.speaker == "assistant"}
        by_event = defaultdict(list)
        for one in (one for one in passages if one.speaker in ("user", "tool")):
            by_event[one.source].append(one)
        vector = "(SELECT vector FROM vectors WHERE hash = p.hash)"
        rows = self._db.rows(
            f"""SELECT p.source, p.text, {vector}, p.id, p.tells, '', 0 FROM passages p
                WHERE p.kind = 'sentence' AND p.source {AMONG}
                UNION ALL SELECT s.event, s.text, {vector}, s.id, s.tells, s.kind, s.score
                FROM statements s CROSS JOIN events e ON e.id = s.event AND e.status = 'live'
                AND s.withheld IS NULL
                LEFT JOIN passages p ON p.kind = 'statement' AND p.source = s.id
                WHERE s.event {AMONG}""",
            *(to_json(list(by_id)), to_json(list(by_event))),
        )
        found = defaultdict(list)
        for source, text, *fields in sorted(rows, key=lambda row: row[3]):
            homes = by_event[source] if fields[3] else [by_id[source]]
            for home in homes:
                if text[-20:] in home.text:
                    found[home.id].append(Piece(home, text, *fields))
                    break
        return found

    def named(self, kind: str, texts: dict[int, str]) -> list[Piece]:
        """Rules, topics or streams by their numbers, each as a piece that stands alone."""
        sql = f"""SELECT source, vector FROM passages JOIN vectors USING (hash)
                  WHERE kind = ? AND source {AMONG}"""
        vectors, pieces = dict(self._db.rows(sql, kind, to_json(list(texts)))), []
        for n, text in texts.items():
            stored = text, f" {as_indexed(text)} ", vectors.get(n)
            passage = Passage(n, "crystal", n, None, None, None, 0, "", *stored, kind)
            pieces.append(Piece(passage, text, passage.vector, score=kind == "rule"))
        return pieces
