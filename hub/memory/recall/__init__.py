"""Recall by sentence: `quotes` scores, `gate` admits, `choice` picks and `wording` shows them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from agent_sdk.errors import Conflict
from hub.memory.readable import ReadableVaults
from hub.memory.recall.choice import Choice, fitting
from hub.memory.recall.gate import worth_showing
from hub.memory.recall.quotes import Quote, Quoter
from hub.memory.recall.wording import id_in, worded
from hub.search.query import Query
from hub.search.ranking import Match
from vaults.provenance import Sourced
from vaults.sessions.stream import Stream
from vaults.statements import Statement
from vaults.vault import Vault


@dataclass(frozen=True)
class Recollection:
    """All that one query could bring back."""

    query: Query
    quotes: list[Quote]
    shared: dict[str, list[Quote]]
    """Those of the agent's workspaces, by the names of their vaults."""
    shared_size: int
    """How many passages the workspaces have."""
    readable: ReadableVaults

    @classmethod
    def of(
        cls, vault: Vault, readable: ReadableVaults, query: Query, matches: list[Match]
    ) -> "Recollection":
        shared, size = {}, 0
        for view in readable.workspaces():
            if passages := view.vault.keywords.size(["event"]):
                as_read, found = view.said(query.text, vault.name)
                related = [match for match in found if match.may_be_related]
                shared[view.vault.name], size = (
                    _quotes(view.vault, as_read, related),
                    size + passages,
                )
        return cls(query, _quotes(vault, query, matches), shared, size, readable)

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
        own = Choice(vault, stream, request, is_asked=False)
        hidden = [
            q for q in own.usable(self.quotes) if q.event.stream != stream or not q.is_in(shown)
        ]
        close = worth_showing(self.query, hidden, vault.keywords.size(["event"]), stream)
        ranked = {own: [*own.usable(own.said(due)), *own.ranked(close)]}
        with self._workspaces(is_asked=False) as others:
            for choice, quotes in others.items():
                close = worth_showing(self.query, choice.usable(quotes), self.shared_size, 0)
                ranked[choice] = choice.ranked(close)
            return _noted(fitting(ranked, shown, limit))

    def asked(self, vault: Vault, stream: Stream, limit: int) -> Sourced:
        """Never the request that the model is trying to answer."""
        request = stream.last_from("user")
        own = Choice(vault, stream.id, {request.number} if request else set(), is_asked=True)
        with self._workspaces(is_asked=True) as others:
            found = {own: self.quotes} | others
            return _noted(fitting({c: c.ranked(c.usable(q)) for c, q in found.items()}, "", limit))

    @contextmanager
    def _workspaces(self, *, is_asked: bool) -> Iterator[dict[Choice, list[Quote]]]:
        found = {}
        with ExitStack() as opened:
            for name in filter(self.shared.get, self.shared):
                with suppress(Conflict):  # It has just been stopped.
                    view = opened.enter_context(self.readable.workspace(name))
                    choice = Choice(view.vault, 0, set(), is_asked=is_asked, sees=view.sees)
                    found[choice] = self.shared[name]
            yield found


def _quotes(vault: Vault, query: Query, matches: list[Match]) -> list[Quote]:
    with vault.db.snapshot():
        return Quoter(vault, query, matches).quotes()


def _noted(chosen: dict[Choice, list[Quote]]) -> Sourced:
    note = Sourced.join(worded(choice.vault, quotes) for choice, quotes in chosen.items())
    reasons = {
        id_in(choice.vault, quote.event): f"its closeness to the request is {quote.closeness:.2f}"
        if quote.closeness
        else "it may be a rule on this, or belongs with another of these quotations"
        for choice, quotes in chosen.items()
        for quote in sorted(quotes, key=lambda quote: quote.closeness)
    }
    return Sourced(note.text, note.sources, reasons)
