"""Which passages a search may return."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from vaults.scope import EVERYONE, Scope
from vaults.text import to_json

Kind = Literal["crystal", "event"]

HAS_FIELD = """EXISTS (
    SELECT 1 FROM json_each(metadata) WHERE key = ? AND value = json_extract(?, '$')
)"""
"""Tests an event for a field of its metadata. It takes the key, and the value as JSON."""


@dataclass(frozen=True)
class Filter:
    """The conditions that a passage has to meet."""

    kind: Kind | None = None
    session: str | None = None
    since: float | None = None
    until: float | None = None
    metadata: Mapping[str, str | float | bool] = field(default_factory=dict)
    streams: tuple[tuple[str, ...], ...] = ()
    """A stream's name has to start with one prefix of each group."""
    types: tuple[str, ...] = ()
    without: frozenset[int] = frozenset()
    crystals: frozenset[int] | None = None
    """If given, only the current versions of these crystals, and only these `events`."""
    events: frozenset[int] = frozenset()
    unasked: bool = False
    """Whether to leave out what is another project's."""
    scope: Scope = EVERYONE
    """Set from the vault's own, by `narrowed`."""
    hides_confidences: bool = False

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Only events have a session or metadata."""
        possible: dict[Kind, bool] = {
            "event": self.crystals is None or bool(self.events),
            "crystal": self.session is None and not self.metadata and self.crystals != frozenset(),
        }
        return tuple(kind for kind, can in possible.items() if can and self.kind in (None, kind))

    @property
    def narrows(self) -> bool:
        """Whether it leaves out some passages of a kind that it admits."""
        return self.sql()[0] != "1"

    @property
    def on_streams(self) -> str:
        """What its scope asks of `streams v`."""
        return f"{self.scope.sees('v', 'sha256 NOT NULL')} AND {self.scope.near('v')}"

    def sql(self) -> tuple[str, list[object]]:
        """A condition on `passages p`, and its values."""
        conditions: list[str] = ["1"]
        values: list[object] = []
        if (scope := self.scope) != EVERYONE:
            of_kind = {
                "event": f"p.stream IN (SELECT id FROM streams v WHERE {self.on_streams})",
                "crystal": f"""p.kind = 'crystal' AND EXISTS (
                    SELECT 1 FROM crystals c WHERE c.id = p.source AND {scope.near("c")}
                    AND {scope.sees("c", "p.version >= c.common_from")})""",
            }
            conditions.append(f"({' OR '.join(of_kind[kind] for kind in self.kinds) or 0})")
        if self.hides_confidences:
            outside = scope.from_outside
            crystal, event = outside.may_hear_crystal("p.source"), outside.may_hear("p.source")
            conditions.append(f"iif(p.kind = 'crystal', {crystal}, {event})")
        for condition, value in (
            ("p.stream = (SELECT id FROM streams WHERE name = ?)", self.session),
            ("p.time >= ?", self.since),
            ("p.time < ?", self.until),
        ):
            if value is not None:
                conditions.append(condition)
                values.append(value)
        for key, wanted in self.metadata.items():
            conditions.append(f"EXISTS (SELECT 1 FROM events WHERE id = p.source AND {HAS_FIELD})")
            values += key, to_json(wanted)
        for condition, listed in self._listed():
            conditions.append(condition)
            values.append(to_json(sorted(listed)))
        return " AND ".join(conditions), values

    def _listed(self) -> Iterator[tuple[str, Collection[str] | Collection[int]]]:
        among = "(SELECT value FROM json_each(?))"
        for prefixes in self.streams:
            if "" not in prefixes:
                starts = "substr(s.name, 1, length(value)) = value"
                yield (
                    f"p.stream IN (SELECT s.id FROM streams s, json_each(?) WHERE {starts})",
                    prefixes,
                )
        if self.types:
            type = "(SELECT json_extract(metadata, '$.type') FROM events WHERE id = p.source)"
            yield f"{type} IN {among}", self.types
        if self.without:
            yield f"p.source NOT IN {among}", self.without
        if self.crystals is not None:
            is_current = "p.version = (SELECT version FROM crystals WHERE id = p.source)"
            yield f"(p.kind != 'crystal' OR p.source IN {among} AND {is_current})", self.crystals
            yield f"(p.kind != 'event' OR p.source IN {among})", self.events
