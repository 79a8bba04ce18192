"""What could be quoted of a search's matches, and how close each piece is to the request."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from hub import fitted
from hub.formats.messages import call_ids, spoken
from hub.memory.statements.followers import one_line
from hub.search.query import Query
from hub.search.ranking import Match
from hub.text.sentences import is_question, sentences
from vaults.index.vectors import Array
from vaults.sessions.events import Event
from vaults.statements import Statement
from vaults.vault import Vault

SAID = "-said"
"""Ends the id of a published reply's words. Its tool calls have a row of their own."""

_KINDS = {"assistant": "assistant"} | dict.fromkeys(("user", "tool", "agent", "system"), "other")


@dataclass(frozen=True)
class Quote:
    """A sentence or a passage of one event."""

    event: Event
    text: str
    statement: Statement | None = None
    """Set if it is the user's own."""
    closeness: float = 0
    behind: float = 0
    """How far it ranks behind words of the user's that are as close."""
    is_named: bool = False
    """Whether it has one of the request's identifiers."""

    @property
    def score(self) -> float:
        return self.closeness - self.behind

    @property
    def key(self) -> tuple[int, str]:
        return self.event.number, self.text

    def is_in(self, text: str) -> bool:
        """An item of a list is stored under its heading, but need not stand right below it."""
        return any(form in text for form in {self.text.rpartition(":\n")[2], one_line(self.text)})


class Quoter:
    """Reads the matches of one query."""

    def __init__(self, vault: Vault, query: Query, matches: list[Match]) -> None:
        self._query = query
        self._matches = matches
        self._events = vault.streams.numbered(match.passage.source for match in matches)
        self._commands = vault.streams.commands(list(self._events))
        self._statements: dict[int, list[Statement]] = defaultdict(list)
        for one in (statements := vault.statements.of_events(self._events)):
            self._statements[one.event].append(one)
        texts, batch = vault.vectors.of_sentences([match.passage.id for match in matches])
        self._vectors: dict[str, Array] = dict(zip(texts, batch.vectors, strict=True))
        self._sentences: dict[int, list[str]] = defaultdict(list)
        for passage, text in zip(batch.ids, texts, strict=True):
            self._sentences[passage].append(text)
        others = {one.number: one.text for one in statements if one.text not in self._vectors}
        numbers, vectors = vault.vectors.of_sources("statement", list(others))
        self._vectors |= zip(map(others.__getitem__, numbers), vectors, strict=True)
        literals = "|".join(map(re.escape, query.literals))
        self._named = literals and re.compile(rf"(?<!\w)(?:{literals})(?!\w)", re.IGNORECASE)

    def quotes(self) -> list[Quote]:
        found = ((m, self._events.get(m.passage.source)) for m in self._matches)
        return [quote for match, event in found if event for quote in self._of(match, event)]

    def _of(self, match: Match, event: Event) -> Iterator[Quote]:
        behind, passage = fitted.RECALL_BEHIND, match.passage.text
        whole = self._closeness(event, passage, match.cosine)
        own = [
            self._sentence(event, one.text, behind["question"] * is_question(one.text), one)
            for one in self._statements[event.number]
        ]
        yield from own
        if event.origin == "assistant":
            yield from self._of_a_reply(match, event, whole)
        elif event.speaker == "assistant" and not (event.message_id or "").endswith(SAID):
            return  # A command, in a published session.
        elif sum(len(quote.text) for quote in own if quote.is_in(passage)) < len(passage) / 2:
            kind = _KINDS.get(event.speaker, "document")
            yield Quote(
                event, passage, None, max(whole, match.closeness), behind[kind], match.is_named
            )

    def _of_a_reply(self, match: Match, event: Event, whole: float) -> Iterator[Quote]:
        """Its best sentence, and the passage, which has the code and the lists. Never a command."""
        behind, passage = fitted.RECALL_BEHIND["assistant"], match.passage.text
        words = spoken(event.body)
        texts = self._sentences[match.passage.id] or [s for s in sentences(passage) if s in words]
        telling = (self._sentence(event, text, behind) for text in texts if not is_question(text))
        if best := max(telling, key=lambda quote: quote.closeness, default=None):
            yield best
        if not (event.number in self._commands or call_ids(event.body)):
            whole, behind = (
                max(whole, best.closeness if best else 0),
                behind + fitted.RECALL_WHOLE_PASSAGE,
            )
            yield Quote(event, passage, None, whole, behind, match.is_named)

    def _sentence(
        self, event: Event, text: str, behind: float, statement: Statement | None = None
    ) -> Quote:
        own, asked = self._vectors.get(text), self._query.voiced
        cosine = None if own is None or asked is None else float(own @ asked)
        is_named = bool(self._named and self._named.search(text))
        return Quote(event, text, statement, self._closeness(event, text, cosine), behind, is_named)

    def _closeness(self, event: Event, text: str, cosine: float | None) -> float:
        coverage, period = self._query.coverage(text), self._query.period
        if cosine is None:
            cosine = fitted.COSINE_PER_COVERAGE * coverage
        is_then = period is not None and period.start <= event.time < period.end
        return cosine + fitted.RECALL_WORDS * coverage + fitted.RECALL_IN_PERIOD * is_then
