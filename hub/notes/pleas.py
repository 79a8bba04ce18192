"""A user's plea to forget: what it is about, and what the model is told of it."""

from dataclasses import dataclass

from hub.memory.withholding import pieces_of, withhold
from hub.retrieval.query import Query
from hub.retrieval.searcher import Searcher
from hub.retrieval.subjects import Sweep, subject_in
from hub.text import tokens
from vaults.provenance import Sourced
from vaults.sessions.stream import Stream
from vaults.text import counted, digest, shorten
from vaults.vault import Vault
from vaults.withholdings import Part, Withholding

_QUOTED = 300  # Tokens.


@dataclass(frozen=True)
class Plea:
    """One sentence that asks to forget, with all that was found on its subject."""

    text: str
    subject: str
    parts: list[Part]
    events: frozenset[int]
    """Those of the request. A host that has not sent it yet gives none."""

    @classmethod
    def within(
        cls, query: Query, vault: Vault, searcher: Searcher, stream: Stream, events: frozenset[int]
    ) -> "Plea | None":
        """Gives the request's plea, if it has one and the vault has something on its subject."""
        said = list(zip(query.parts, query.labels, strict=True))
        text = next((text for text, label in said[1:] or said if label.act == "plea"), None)
        if text is None:
            return None
        sweep, earlier = Sweep(vault, searcher), " ".join(query.text.split(text)[:1])
        subject = subject_in(text) or subject_in(earlier)
        parts = sweep.parts(subject, events) if subject else []
        if not subject:
            # A bare "Forget what I just said" is about the message before it.
            first = vault.streams.numbered(events).get(min(events, default=0))
            if last := stream.last_from("user", first.position if first else 1 << 62):
                own = [Part("event", last.number, piece) for piece in pieces_of(last)]
                parts = sweep.with_echoes(own, [], [])
        return cls(text, subject, parts, events) if parts else None

    def grant(self, vault: Vault) -> tuple[Withholding, Sourced]:
        """Withholds all but the plea itself, which the model has yet to read."""
        one = vault.withholdings.add(
            self.subject, digest(self.text), max(self.events, default=None)
        )
        withhold(vault, one, self.parts, "user")
        vault.audit.record("user", "withhold", one.id)
        return one, Sourced.of(told([(part.id, part.text) for part in self.parts]), [one.id])

    def close(self, vault: Vault, one: Withholding) -> None:
        """Once its window is made, the plea is withheld too, with the rest of its message on it."""
        for event in vault.streams.numbered(self.events).values():
            own = (
                p
                for p in pieces_of(event)
                if p in self.text or (self.subject and self.subject in p)
            )
            withhold(vault, one, [Part("event", event.number, text) for text in own], "user")


def told(parts: list[tuple[str, str]], *, is_done: bool = True) -> str:
    """Each part is an id and its text."""
    if not parts:
        return "Nothing was found on that, so nothing was withheld."
    lines = tokens.fitting((f"[{id}] {shorten(text, 200)}" for id, text in parts), _QUOTED)
    rest = [f"And {counted(len(parts) - len(lines), 'more part')}."] * (len(lines) < len(parts))
    heading = "This is withheld from all later windows and searches, though not erased:"
    return "\n".join([heading if is_done else "This would be withheld:", *lines, *rest])
