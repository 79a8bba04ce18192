"""Which passages a search may return."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["crystal", "event"]


@dataclass(frozen=True)
class Filter:
    kind: Kind | None = None
    session: str | None = None
    since: float | None = None
    until: float | None = None
    metadata: Mapping[str, str | float | bool] = field(default_factory=dict)

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Only events have a session or metadata."""
        possible: tuple[Kind, ...] = ("event",)
        if self.session is None and not self.metadata:
            possible += ("crystal",)
        return tuple(kind for kind in possible if self.kind in (None, kind))

    @property
    def narrows(self) -> bool:
        """Whether it leaves out some passages of a kind that it admits."""
        return self != Filter(self.kind)

    def sql(self) -> tuple[str, list[object]]:
        """A condition on `passages p`, and its values."""
        conditions: list[str] = ["1"]
        values: list[object] = []
        for condition, value in (
            ("p.stream = (SELECT id FROM streams WHERE name = ?)", self.session),
            ("p.time >= ?", self.since),
            ("p.time < ?", self.until),
        ):
            if value is not None:
                conditions.append(condition)
                values.append(value)
        for pair in self.metadata.items():
            conditions.append(
                """EXISTS (SELECT 1 FROM events e, json_each(e.metadata) field
                           WHERE e.id = p.owner AND field.key = ? AND field.value = ?)"""
            )
            values += pair
        return " AND ".join(conditions), values
