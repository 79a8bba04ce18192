"""The unit of search: a piece of an event, crystal or rule that an embedder can read whole."""

import re
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import IntEnum
from typing import Literal

from vaults.database import AMONG, Database
from vaults.index.filters import Filter, Kind
from vaults.index.keywords import Keywords
from vaults.pacing import remembered
from vaults.scope import CONFIDED, EVERYONE, NOBODY, Scope
from vaults.text import digest, to_json, well_formed

LONGEST_PASSAGE = 800

NameKind = Literal["rule", "topic", "stream", "statement", "sentence"]

_INSERT = "passages (kind, source, version, stream, place, time, stage, hash, heading, text)"
_BREAKS = [
    re.compile(p) for p in (r"\n\s*\n", r"\n", r"[.!?]\s|[。！？]", r"\s", r"[^\w./-]", r"\W")
]


class Stage(IntEnum):
    """How far a passage has come on its way into the vector index."""

    WRITTEN = 0
    EMBEDDED = 1
    """An event's passage awaits its place in the tree, and a sentence its labels."""
    INDEXED = 2
    FAILED = 3
    WORDS_ONLY = 4
    """It is to have no vector."""


@remembered
def split(text: str) -> list[str]:
    """Cuts `text` at the strongest break near each limit, so that identifiers stay whole."""
    start, passages = 0, []
    while start < len(text):
        end = start + LONGEST_PASSAGE
        if end < len(text):
            middle = start + LONGEST_PASSAGE // 2
            breaks = (list(pattern.finditer(text, middle, end)) for pattern in _BREAKS)
            end = next((found[-1].end() for found in breaks if found), end)
        if passage := text[start:end].strip():
            passages.append(passage)
        start = end
    return passages


def embedding_input(heading: str, text: str) -> str:
    return f"{heading}: {text}" if heading else text


class Passages:
    """The table of passages. Keywords are indexed at once, and vectors follow later."""

    def __init__(self, db: Database, keywords: Keywords) -> None:
        self._db = db
        self._keywords = keywords

    def add_event(
        self, event: int, stream: int, when: float, speaker: str, text: str, embedded: int
    ) -> None:
        """Only the passages that begin within the first `embedded` characters get vectors."""
        self._add_in_stream(event, stream, when, speaker, text, embedded)
        if speaker:
            self._db.run("INSERT OR IGNORE INTO speakers VALUES (?)", speaker)

    def add_section(self, event: int, stream: int, place: int, heading: str, text: str) -> None:
        """A document's section is found by the words of its headings too."""
        id = self._insert("event", event, heading, text, time.time(), stream=stream, place=place)
        self._keywords.add("event", {id: embedding_input(heading, text)})

    def extend_event(self, event: int, stream: int, when: float, text: str) -> None:
        """Indexes what `text` has beyond the event's passages, such as a reply's tool calls."""
        text = well_formed(text)
        sql = "SELECT text FROM passages WHERE kind = 'event' AND source = ? ORDER BY id"
        for known in self._db.column(sql, event):
            text = text.replace(known, "", 1)
        self._add_in_stream(event, stream, when, "", text, 0)

    def set_time(self, event: int, when: float) -> None:
        sql = "UPDATE passages SET time = ? WHERE kind = 'event' AND source = ?"
        self._db.run(sql, when, event)

    def replace_event(self, event: int, text: str) -> None:
        """Indexes other text for it, in the same place. One that had no passages gets none."""
        old = self._db.rows(
            """SELECT stream, place, time, heading, stage FROM passages
               WHERE kind = 'event' AND source = ? ORDER BY id""",
            event,
        )
        self.remove("event", event)
        for n, passage in enumerate(split(text) if old else ()):
            stream, place, when, heading, stage = old[min(n, len(old) - 1)]
            id = self._insert("event", event, heading, passage, when, stream=stream, place=place)
            self._keywords.add("event", {id: passage})
            if stage == Stage.WORDS_ONLY:
                self._db.run("UPDATE passages SET stage = ? WHERE id = ?", stage, id)

    def add_crystal(self, crystal: int, version: int, heading: str, text: str, when: float) -> None:
        for passage in split(text):
            id = self._insert("crystal", crystal, heading, passage, when, version=version)
            self._keywords.add("crystal", {id: embedding_input(heading, passage)})

    def add_name(self, kind: NameKind, source: int, text: str) -> None:
        """A short text that is embedded to be compared with its like, and is never a hit."""
        self._insert(kind, source, "", text[:LONGEST_PASSAGE], time.time())

    def unsplit(self, limit: int) -> list[tuple[int, int, str, str]]:
        """The id, event, origin and text of the oldest passages whose sentences are yet to take."""
        return self._db.rows(
            """SELECT id, source, (SELECT origin FROM events WHERE id = source), text
               FROM passages NOT INDEXED WHERE kind = 'event'
               AND id > (SELECT split_through FROM state)
               ORDER BY id LIMIT ?""",
            limit,
        )

    def add_sentences(self, sentences: Mapping[int, Iterable[str]]) -> None:
        """Those of the passages that `unsplit` gave, within the same transaction."""
        sql = f"DELETE FROM passages WHERE kind = 'sentence' AND source {AMONG}"
        self._db.run(sql, to_json(list(sentences)))
        for passage, texts in sentences.items():
            for text in texts:
                self.add_name("sentence", passage, text)
        self._db.run("UPDATE state SET split_through = ?", max(sentences))

    def remove(self, kind: Kind, source: int) -> None:
        for id in self._db.column(
            "SELECT id FROM passages WHERE kind = ? AND source = ?", kind, source
        ):
            self.remove_one(kind, id)

    def remove_one(self, kind: Kind, id: int) -> None:
        self._keywords.remove(kind, id)
        self._db.run("DELETE FROM passages WHERE id = ?", id)
        if kind == "event":
            self._db.run("DELETE FROM passages WHERE kind = 'sentence' AND source = ?", id)
            self._db.run("INSERT INTO removed_passages VALUES (?)", id)

    def index_keywords_again(self) -> None:
        self._keywords.clear()
        for id, kind, heading, text, is_headed in self._db.rows(
            """SELECT p.id, kind, heading, text, kind = 'crystal' OR sha256 NOT NULL
               FROM passages p LEFT JOIN streams s ON s.id = p.stream
               WHERE kind IN ('crystal', 'event')"""
        ):
            self._keywords.add(kind, {id: embedding_input(heading, text) if is_headed else text})

    def duplicates(self) -> list[int]:
        """Passages that their own session has again: on its branch if it can be, and later."""
        return self._db.column(
            """SELECT id FROM (
                   SELECT p.id, row_number() OVER (
                       PARTITION BY p.stream, p.hash ORDER BY e.status = 'live' DESC, p.id DESC
                   ) AS rank
                   FROM passages p JOIN events e ON e.id = p.source
                   WHERE p.kind = 'event' AND e.origin != 'record'
               ) WHERE rank > 1"""
        )

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM passages"))

    def texts(self, ids: list[int], scope: Scope) -> dict[int, str]:
        """Of those events' passages that the scope sees."""
        sql = f"SELECT id, text FROM passages WHERE id {AMONG} AND {scope.sees_stream('stream')}"
        return dict(self._db.rows(sql, to_json(ids)))

    def narrowed(self, filter: Filter, scope: Scope) -> Filter:
        """To the scope. Most vaults have no users, and are spared that test."""
        if scope.is_outside and self._db.value(f"{CONFIDED} LIMIT 1"):
            filter = replace(filter, hides_confidences=True)
        scope = Scope(scope.user, scope.project if filter.unasked else "")
        any_user = """SELECT 1 FROM streams WHERE user > ''
                      UNION ALL SELECT 1 FROM crystals WHERE user > '' LIMIT 1"""
        sees_all = scope == NOBODY and not self._db.value(any_user)
        return replace(filter, scope=EVERYONE if sees_all else scope)

    def episodes(self, ids: list[int] | None = None) -> dict[int, int]:
        """The episode of each of these passages, or of all indexed ones, an episode at a time."""
        condition = "p.stage = ?" if ids is None else "p.id IN (SELECT value FROM json_each(?))"
        rows = self._db.rows(
            f"""SELECT p.id, e.episode FROM passages p JOIN events e ON e.id = p.source
                WHERE p.kind = 'event' AND {condition} ORDER BY e.episode, p.id""",
            Stage.INDEXED if ids is None else to_json(ids),
        )
        return dict(rows)

    def within(self, filter: Filter, kind: Kind) -> list[int] | None:
        """The ids that the filter admits, in order, or None if it admits all."""
        if not filter.narrows:
            return None
        condition, values = filter.sql()
        sql = f"SELECT id FROM passages p WHERE kind = ? AND {condition} ORDER BY id"
        return self._db.column(sql, kind, *values)

    def _add_in_stream(
        self, event: int, stream: int, when: float, speaker: str, text: str, embedded: int
    ) -> None:
        last = self._db.value("SELECT max(place) FROM passages WHERE stream = ?", stream) or 0
        rows = []
        for place, passage in enumerate(split(text), start=last + 1):
            stage = Stage.WRITTEN if embedded > 0 else Stage.WORDS_ONLY
            hash = digest(embedding_input(speaker, passage))
            rows.append(("event", event, None, stream, place, when, stage, hash, speaker, passage))
            embedded -= len(passage)
        if rows:
            ids = self._db.insert(_INSERT, rows)
            self._keywords.add("event", {id: row[-1] for id, row in zip(ids, rows, strict=True)})

    def _insert(
        self,
        kind: Kind | NameKind,
        source: int,
        heading: str,
        text: str,
        when: float,
        *,
        version: int | None = None,
        stream: int | None = None,
        place: int | None = None,
    ) -> int:
        hash = digest(embedding_input(heading, text))
        row = kind, source, version, stream, place, when, Stage.WRITTEN, hash, heading, text
        return self._db.insert(_INSERT, [row])[0]
