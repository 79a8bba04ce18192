"""Indexed files. Each is a stream, with an event for each of its sections."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from vaults.database import Database
from vaults.index.passages import Passages
from vaults.index.tree_store import TreeStore
from vaults.scope import Scope
from vaults.sessions.streams import DOCUMENT, own_name, plain_name
from vaults.text import digest, to_json


@dataclass(frozen=True)
class Section:
    """A piece of a document, and its place there."""

    text: str
    heading: str = ""
    line: int | None = None
    page: int | None = None


@dataclass(frozen=True)
class Document:
    """An indexed file."""

    path: str
    sha256: str
    sections: int


def place_in(section: Mapping[str, Any]) -> str:
    where = f"page {section['page']}" if section.get("page") else f"line {section.get('line') or 1}"
    return f"{section['file']}, {where}"


class Documents:
    """The indexed files of a vault."""

    def __init__(self, db: Database, passages: Passages, tree: TreeStore, scope: Scope) -> None:
        self._db = db
        self._passages = passages
        self._tree = tree
        self._scope = scope

    def stream_name(self, path: str) -> str:
        return own_name(DOCUMENT + path, self._scope)

    def under(self, prefix: str) -> list[Document]:
        rows = self._db.rows(
            f"""SELECT name, sha256, (SELECT count(*) FROM events
                                     WHERE stream = streams.id AND status = 'live')
               FROM streams WHERE name >= ?1 AND name < ?1 || char(1114111)
               AND {self._scope.sees("streams", "sha256 NOT NULL")} ORDER BY name""",
            DOCUMENT + prefix,
        )
        return [Document(plain_name(name).removeprefix(DOCUMENT), *rest) for name, *rest in rows]

    def put(self, path: str, sha256: str, sections: Iterable[Section]) -> Document:
        """Replaces the document. A section that it had before keeps its vector."""
        self.remove(path)
        now, position = time.time(), 0
        sql = "INSERT INTO streams (name, updated, sha256, user, project) VALUES (?, ?, ?, ?, ?)"
        name, scope = self.stream_name(path), self._scope
        stream = self._db.run(sql, name, now, sha256, scope.user or "", scope.project)
        for position, section in enumerate(sections, start=1):
            place = {"type": "document", "file": path, "line": section.line, "page": section.page}
            event = self._db.run(
                """INSERT INTO events
                       (stream, position, status, digest, origin, role, time, size, metadata, body)
                   VALUES (?, ?, 'live', ?, 'record', 'user', ?, ?, ?, ?)""",
                *(stream, position, digest(section.text), now, len(section.text), to_json(place)),
                to_json({"role": "user", "content": section.text}),
            )
            self._db.run("UPDATE events SET episode = id WHERE id = ?", event)
            self._passages.add_section(event, stream, position, section.heading, section.text)
        return Document(path, sha256, position)

    def remove(self, path: str) -> None:
        if stream := self._db.value(
            "SELECT id FROM streams WHERE name = ?", self.stream_name(path)
        ):
            sections = "FROM events WHERE stream = ? AND status = 'live'"
            for event in self._db.column(f"SELECT id {sections}", stream):
                self._passages.remove("event", event)
            self._db.run(f"DELETE {sections}", stream)
            self._db.run("DELETE FROM streams WHERE id = ?", stream)
            self._tree.mark_stale()
