"""A workspace as one caller may see it: only the streams of its prefixes."""

from typing import Literal

from agent_sdk.errors import NotFound
from agent_sdk.models import Record
from hub.operations.operation import Call
from hub.workspaces.registry import Feature
from vaults.documents import place_in
from vaults.errors import Missing
from vaults.search.ranking import RELATED
from vaults.search.terms import content_terms
from vaults.streams import DOCUMENT, Event
from vaults.text import shorten


class View:
    def __init__(
        self, call: Call, feature: Feature | None = None, *, writing: bool = False
    ) -> None:
        self.workspace = call.runtime.workspaces.get(call.vault.name)
        self.workspace.allow(feature, writing=writing)
        self.prefixes = call.caller.prefixes_in(call.vault.name)
        self._call = call
        self._streams = call.vault.streams

    def sees(self, event: Event) -> bool:
        return self._streams.name_of(event.stream).startswith(self.prefixes)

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
        return Record.model_validate(
            {
                "id": event.id,
                "stream": self._streams.name_of(event.stream),
                "type": str(row.get("type", "event")),
                "time": event.time,
                "text": text or event.body["content"],
                "data": None if text and "record" in event.body else row,
                "score": score,
            }
        )

    def ranked(
        self, kind: Literal["topic", "stream"], names: dict[int, str], query: str
    ) -> list[int]:
        """The keys of the names that are near the query in words or meaning, the nearest first."""
        wanted, cosines = set(content_terms(query.replace("_", " "))), {}
        if (asked := self._call.retrieval.embed(query)) is not None:
            keys, vectors = self._call.vault.vectors.of_sources(kind, list(names))
            cosines = dict(zip(keys, (vectors @ asked).tolist() if keys else [], strict=True))
        scores = {
            key: cosines.get(key, 0)
            + len(wanted.intersection(content_terms(name))) / max(len(wanted), 1)
            for key, name in names.items()
        }
        return sorted(
            (key for key in names if scores[key] >= RELATED), key=lambda key: -scores[key]
        )


def say_record(record: Record) -> str:
    when = f"{record.time:%Y-%m-%d %H:%M:%S}"
    if record.stream.startswith(DOCUMENT) and record.data:
        return f"[{record.id}] {place_in(record.data)}: {record.text}"
    return f"[{record.id}] {when} {record.stream} {record.type}: {record.text}"
