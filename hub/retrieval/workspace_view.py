"""A workspace as one caller may see it: only the streams of its prefixes."""

from datetime import UTC, datetime
from typing import Literal

from agent_sdk.errors import NotFound
from agent_sdk.models import Record
from hub.retrieval.ranker import Match
from hub.retrieval.searcher import Searcher
from vaults.crystals import Crystal
from vaults.directory.workspaces import Workspace
from vaults.documents import place_in
from vaults.errors import Missing
from vaults.index.filters import Filter
from vaults.sessions.events import Event
from vaults.sessions.streams import DOCUMENT
from vaults.text import shorten
from vaults.vault import Vault


class WorkspaceView:
    """Reads a workspace's events and names for one caller."""

    def __init__(
        self, workspace: Workspace, vault: Vault, prefixes: tuple[str, ...], searcher: Searcher
    ) -> None:
        self.workspace = workspace
        self.prefixes = prefixes
        self.vault = vault
        self._streams = vault.streams
        self._searcher = searcher

    def sees(self, event: Event) -> bool:
        return self._streams.name_of(event.stream).startswith(self.prefixes)

    def shows(self, fact: Crystal) -> bool:
        """Not if it cites an event that the caller may not see."""
        cited = [] if fact.owner or "" in self.prefixes else self.vault.crystals.sources(fact)
        sources = self._streams.numbered(cited).values() if cited else ()
        return len(sources) == len(cited) and all(map(self.sees, sources))

    def facts_filter(self) -> Filter:
        """A superseded fact may have come from streams that the caller cannot see."""
        current = None if "" in self.prefixes else frozenset(self.vault.crystals.topics())
        return Filter("crystal", crystals=current)

    def said(self, text: str, reader: str) -> list[Match]:
        """The matches in documents, and in the sessions that others than the reader published."""
        published = self.vault.provenance.copies("stream")
        others = (name for name in published if not name.startswith(f"{reader}/"))
        filter = Filter("event", streams=(self.prefixes, (DOCUMENT, *others)))
        return self._searcher.search(text, filter)

    def events(self, ids: list[str]) -> list[Event]:
        """One that is hidden is refused in the same words as one that does not exist."""
        found = []
        for id in ids:
            try:
                named = self._streams.named(id) if id.startswith("evt-") else []
            except Missing:
                named = []
            if not (named and self.sees(named[0])):
                raise NotFound(f"Your streams have no event {shorten(id, 80)}.")
            found += named
        return found

    def record(self, event: Event, text: str | None = None, score: float | None = None) -> Record:
        """`text` is an excerpt to show instead of the whole."""
        row = event.body.get("record", event.metadata)
        return Record(
            id=event.id,
            stream=self._streams.name_of(event.stream),
            type=str(row.get("type", "event")),
            time=datetime.fromtimestamp(event.time, UTC),
            text=text or event.body["content"],
            data=None if text and "record" in event.body else row,
            score=score,
        )

    def ranked(
        self, kind: Literal["topic", "stream"], names: dict[int, str], query: str
    ) -> list[int]:
        """The keys of the names that are near the query in words or meaning, the nearest first."""
        matches = self._searcher.rank_names(query.replace("_", " "), kind, names)
        return [match.passage.source for match in matches if match.reaches("asked")]


def say_record(record: Record) -> str:
    when = f"{record.time:%Y-%m-%d %H:%M:%S}"
    if record.stream.startswith(DOCUMENT) and record.data:
        return f"[{record.id}] {place_in(record.data)}: {record.text}"
    return f"[{record.id}] {when} {record.stream} {record.type}: {record.text}"
