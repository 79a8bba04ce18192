"""Provenance: for each copy that the hub makes of a text, what it was copied from.

A source is an id as the copy's own vault would name it, such as `crys-001` or `scout/evt-7`.
Besides the ids that agents use, there are `session:NAME`, `ID/task` for what passed with a task
of that id, and `*` for a view of a whole vault.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from vaults.database import Database
from vaults.text import to_json

CopyKind = Literal[
    "note", "window", "receipt", "event", "rule", "stream", "elsewhere", "task", "slice"
]
"""The last two are in the directory. A window is all the frames that one session was sent.

`elsewhere` stands for other vaults' copies of something withheld or restored, until they follow.
"""

TASK, WHOLE_VAULT = "task", "*"


def session_source(name: str) -> str:
    return f"session:{name}"


@dataclass(frozen=True)
class Sourced:
    """A text that the hub wrote, with the sources that it quotes."""

    text: str = ""
    sources: frozenset[str] = frozenset()
    reasons: Mapping[str, str] = field(default_factory=dict)
    """Why each was chosen, by the id that the text shows."""

    @classmethod
    def of(cls, text: str, sources: Iterable[str]) -> "Sourced":
        return cls(text, frozenset(sources if text else ()))

    def changed(self, change: Callable[[str], str]) -> "Sourced":
        return Sourced.of(change(self.text), self.sources)

    @classmethod
    def join(cls, sections: Iterable["Sourced | str"]) -> "Sourced":
        """Those that are not empty, as paragraphs. A plain string quotes nothing."""
        given = [cls(one) if isinstance(one, str) else one for one in sections]
        text = "\n\n".join(one.text for one in given if one.text)
        return cls.of(text, (source for one in given for source in one.sources))


class Provenance:
    """The table of copies and their sources."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, kind: CopyKind, copy: int | str, sources: Iterable[str]) -> None:
        if listed := list(sources):
            sql = "INSERT OR IGNORE INTO provenance SELECT ?, ?, value FROM json_each(?)"
            self._db.run(sql, kind, str(copy), to_json(listed))

    def copies(self, kind: CopyKind) -> list[str]:
        return self._db.column("SELECT DISTINCT copy FROM provenance WHERE kind = ?", kind)

    def sources_by_copy(self, kind: CopyKind) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        sql = "SELECT copy, source FROM provenance WHERE kind = ?"
        for copy, source in self._db.rows(sql, kind):
            found.setdefault(copy, set()).add(source)
        return found

    def notes_quoting(self, stream: int, prefix: str) -> bool:
        """Whether a note that the session was sent has a source that starts so."""
        return bool(
            self._db.value(
                """SELECT 1 FROM provenance WHERE kind = 'window' AND copy = ?1
                   AND source >= ?2 AND source < ?2 || char(1114111) LIMIT 1""",
                *(str(stream), prefix),
            )
        )

    def copies_of(self, is_wanted: Callable[[str], bool]) -> set[tuple[CopyKind, str]]:
        """The copies that have such a source."""
        rows = self._db.rows("SELECT kind, copy, source FROM provenance")
        return {(kind, copy) for kind, copy, source in rows if is_wanted(source)}

    def remove(self, kind: CopyKind, copy: int | str) -> None:
        self._db.run("DELETE FROM provenance WHERE kind = ? AND copy = ?", kind, str(copy))
