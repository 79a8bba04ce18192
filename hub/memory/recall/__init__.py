"""Recall by sentence: `quotes` scores them, `choice` picks among them, `wording` shows them."""

from dataclasses import dataclass

from hub.memory.recall.choice import Choice, worth_showing
from hub.memory.recall.quotes import Quote, Quoter, said
from hub.memory.recall.wording import HEADING, worded
from hub.search.query import Query
from hub.search.ranking import Match
from hub.text import tokens
from vaults.provenance import Sourced
from vaults.sessions.stream import Stream
from vaults.statements import Statement
from vaults.vault import Vault


@dataclass(frozen=True)
class Recollection:
    """All that one query could bring back."""

    query: Query
    quotes: list[Quote]

    @classmethod
    def of(cls, vault: Vault, query: Query, matches: list[Match]) -> "Recollection":
        with vault.db.snapshot():
            return cls(query, Quoter(vault, query, matches).quotes())

    def unasked(
        self,
        vault: Vault,
        stream: int,
        request: set[int],
        due: list[Statement],
        shown: str,
        limit: int,
    ) -> Sourced:
        """For a session whose window has `shown`, and whose `request` is in those events.

        What is `due` comes first, however little else is close.
        """
        choice = Choice(vault, stream, request, is_asked=False)
        # An erasure may have come between the lookup and this.
        kept = vault.streams.numbered(quote.event.number for quote in self.quotes)
        quotes = [q for q in choice.usable(self.quotes) if kept.get(q.event.number) == q.event]
        hidden = [q for q in quotes if q.event.stream != stream or not q.is_in(shown)]
        close = worth_showing(vault, self.query, hidden, stream)
        ranked = [*choice.usable(said(vault, due)), *choice.ranked(close)]
        return _noted(vault, choice.among(ranked, shown, limit - tokens.count(HEADING)))

    def asked(self, vault: Vault, stream: Stream, limit: int) -> Sourced:
        """Never the request that the model is trying to answer."""
        request = stream.last_from("user")
        choice = Choice(vault, stream.id, {request.number} if request else set(), is_asked=True)
        return _noted(vault, choice.among(choice.ranked(choice.usable(self.quotes)), "", limit))


def _noted(vault: Vault, chosen: list[Quote]) -> Sourced:
    note = worded(vault, chosen)
    reasons = {
        quote.event.id: f"its closeness to the request is {quote.closeness:.2f}"
        if quote.closeness
        else "it may be a rule on this, or belongs with another of these quotations"
        for quote in sorted(chosen, key=lambda quote: quote.closeness)
    }
    return Sourced(note.text, note.sources, reasons)
