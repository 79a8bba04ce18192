"""Earlier words that bear on a request, as a model reads them: in order, with day and speaker."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from hub.memory.statements.followers import one_line
from hub.retrieval.pack import families, pack
from hub.retrieval.ranker import Match, Use
from hub.retrieval.readable import ReadableVaults
from hub.retrieval.threads import Quote, Thread, Threads, is_idle
from hub.text import tokens
from hub.text.redaction import redact
from hub.text.sentences import is_question, shape_of
from vaults.documents import place_in
from vaults.index.pieces import Piece
from vaults.provenance import Sourced
from vaults.scope import EVERYONE, Scope
from vaults.sessions.events import Event
from vaults.statements import Statement
from vaults.text import counted
from vaults.vault import Vault

_SHORT_LINE = 30  # Tokens. No more pieces are followed up than such lines would fit.
_OF_A_KIND = 3  # Near repeats beyond so many come after all else.
_LEADING = 3  # The best statements, which come with the reply to them.
_LAST_LINE = 25  # Tokens for saying what was left out.
_BELONGS = "it belongs with another of these quotations"
_SPEAKERS = {"user": "User", "assistant": "You", "tool": "A tool", "agent": "Another agent"}

Source = tuple[str, int]
"""The name of a vault, and the number of one of its events."""


class Mention(NamedTuple):
    """A piece that bears on the request."""

    score: float
    piece: Piece
    match: Match
    source: Source
    family: Source
    """Near repeats of one another have the same."""
    is_a_repeat: bool
    """Whether enough better ones are of its family."""
    thread: Thread | None = None
    """None for one that cannot fit, and is only counted."""

    def reaches(self, use: Use) -> bool:
        return self.score >= self.match.thresholds[use]


@dataclass
class Recollection:
    """All that one request could bring back, from its own vault and from workspaces."""

    _vault: Vault
    _use: Use
    _most: int
    """The most pieces of a vault that are followed up."""
    _mentions: list[Mention] = field(default_factory=list)
    _credits: dict[Source, Callable[[], str]] = field(default_factory=dict)
    """Each gives what stands before the quotes of that event."""

    @classmethod
    def of(
        cls,
        vault: Vault,
        readable: ReadableVaults | None,
        text: str,
        matches: list[Match],
        stream: int,
        request: set[int],
        limit: int,
        *,
        is_asked: bool,
    ) -> "Recollection":
        """Gathers what bears on a request of the session `stream`. It takes no lock."""
        found = cls(vault, "asked" if is_asked else "recall", limit // _SHORT_LINE + _OF_A_KIND)
        own = [match for match in matches if not (match.crystal or match.owner)]
        own = own if is_asked else _without_routine(own, text, stream)
        found._add(vault, own, stream, request, lambda _: True)
        for view in readable.workspaces() if readable else ():
            found._add(view.vault, view.said(text, vault.name), 0, set(), view.sees)
        found._mentions.sort(key=lambda one: (one.is_a_repeat, -one.score))
        return found

    def note(self, shown: str, limit: int) -> Sourced:
        """What fits of all that a window with the text `shown` lacks."""
        news = [one for one in self._mentions if _is_news(one, shown)]
        if not any(one.thread and one.reaches(self._use) for one in news):
            # What earned the note is in view, so only what is likely by itself is added to it.
            news = [one for one in news if one.reaches("aside") and one.piece.kind]
        if not news:
            return Sourced()
        # The user's own repeats may have to be added up. Anyone else's are routine reports.
        is_asked = self._use == "asked"
        quoted = (one for one in news if is_asked or one.piece.kind or not one.is_a_repeat)
        quotes = self._fitting([one.thread for one in quoted if one.thread], limit - _LAST_LINE)
        kept = {quote.source for quote in quotes}
        shown_of = {one.family: one.source for one in reversed(news) if one.source in kept}
        alike: dict[Source | None, dict[Source, date]] = defaultdict(dict)
        for one in (one for one in news if one.source not in kept):
            day = self._vault.scope.day(one.piece.passage.time)
            alike[shown_of.get(one.family)][one.source] = day
        text = self._worded(quotes, alike)
        if text and alike[None]:
            more = counted(len(alike[None]), "more message")
            text += f"\n\n({more} may bear on this. recall with a higher limit gives them.)"
        hits = {one.source: one.match for one in news}
        reasons = {
            _id(source): hits[source].reason if source in hits else _BELONGS for source in kept
        }
        return Sourced(text, frozenset(reasons), reasons)

    def _add(
        self,
        vault: Vault,
        matches: list[Match],
        stream: int,
        request: set[int],
        sees: Callable[[Event], bool],
    ) -> None:
        if not any(match.reaches(self._use) for match in matches):
            return
        is_asked = self._use == "asked"
        mentions = _mentions(vault.name, matches, is_asked=is_asked)
        followed, pieces = mentions[: self._most], [one.piece for one in mentions[: self._most]]
        with vault.db.snapshot():
            threads = Threads(vault, pieces, stream, request, sees, is_asked=is_asked)
            streams = vault.streams.names_and_projects({one.stream for one in threads.events})
            for event in threads.events:
                credit = partial(_credit, vault, event, *streams.get(event.stream, ("", "")))
                # A workspace is open only now. Most credits of the own vault are never needed.
                is_own = vault.name == self._vault.name
                self._credits[vault.name, event.number] = (
                    cache(credit) if is_own else credit().__str__
                )
        for n, one in enumerate(followed):
            thread = threads.of(one.piece, is_leading=n < _LEADING)
            if thread and (one.reaches(self._use) or not thread.quotes[0].is_fiction):
                self._mentions.append(one._replace(thread=thread))
        self._mentions += mentions[self._most :]

    def _fitting(self, threads: list[Thread], limit: int) -> list[Quote]:
        """The threads first, and then their context. What was said word for word before is left."""
        # An erasure may have come between the lookup and this.
        own = {number for name, number in self._credits if name == self._vault.name}
        gone = {(self._vault.name, n) for n in own - self._vault.streams.still_stored(own)}

        def items(groups: Iterable[list[Quote]]) -> Iterator[list[Quote | Source | str]]:
            """All that takes room: quotes, each event's credit, and the vault's heading."""
            for quotes in filter(None, groups):
                if gone.isdisjoint(sources := [quote.source for quote in quotes]):
                    yield [*quotes, *sources, sources[0][0]]

        distinct = {tuple(q.text for q in one.quotes): one for one in reversed(threads)}
        threads = [one for one in threads if one is distinct[tuple(q.text for q in one.quotes)]]
        chosen = pack(items(one.quotes for one in threads), self._cost, limit)
        left, taken = limit - sum(map(self._cost, chosen)), set(chosen)
        around = (some for one in threads if one.quotes[0] in taken for some in one.context())
        chosen += pack(items(around), self._cost, left, chosen) if left > _SHORT_LINE else ()
        return [item for item in chosen if isinstance(item, Quote)]

    def _cost(self, item: Quote | Source | str) -> int:
        if isinstance(item, Quote):
            return tokens.count(item.text) + 1
        return tokens.count(_heading(item) if isinstance(item, str) else self._credits[item]()) + 3

    def _worded(
        self, quotes: list[Quote], alike: Mapping[Source | None, dict[Source, date]]
    ) -> str:
        """Each vault has a heading, and a blank line stands between sessions."""
        by_vault: dict[str, dict[Source, list[Quote]]] = {self._vault.name: {}}
        for quote in sorted(quotes, key=lambda one: (one.event.time, one.source, one.number)):
            by_vault.setdefault(quote.source[0], {}).setdefault(quote.source, []).append(quote)
        notes = []
        for name, events in by_vault.items():
            sessions = groupby(events.values(), key=lambda some: some[0].event.stream)
            blocks = (
                "\n".join(self._line(some, alike[some[0].source].values()) for some in run)
                for _, run in sessions
            )
            notes += [f"{_heading(name)}\n" + "\n\n".join(blocks)] if events else []
        return "\n\n".join(notes)

    def _line(self, quotes: list[Quote], repeats: Iterable[date]) -> str:
        event, source, words = quotes[0].event, quotes[0].source, _joined(quotes)
        credit = self._credits[source]()
        is_pasted = event.origin == "user" and not all(quote.is_own for quote in quotes)
        if is_pasted and event.status == "live" and not event.name:
            credit = credit.removesuffix("User") + "In the user's message"
        elif event.origin == "tool" and all(quote.is_own for quote in quotes):
            credit = credit.removesuffix("A tool") + "User"
        if any(quote.is_fiction for quote in quotes):
            credit += ", in a role-play"
        if days := sorted(repeats):
            span = f"on {days[0]}" if days[0] == days[-1] else f"from {days[0]} to {days[-1]}"
            words += f" (and {len(days)} more like it, {span})"
        return f"{credit}: {redact(words) if source[0].startswith('@') else words}"


def label(scope: Scope, said: Event | Statement) -> str:
    """Its id, and the day on which it was said."""
    id = said.id if isinstance(said, Event) else said.source
    return f"[{id}] {scope.day(said.time, said.utc_offset):%a %Y-%m-%d}"


def _without_routine(matches: list[Match], request: str, stream: int) -> list[Match]:
    """A request that its session has made again and again is no occasion to look back on that."""
    own = (piece for m in matches if m.passage.stream == stream for _, piece in m.pieces)
    is_routine = Counter(shape_of(piece.text) for piece in own)[shape_of(request)] >= _OF_A_KIND
    return [match for match in matches if not (is_routine and match.passage.stream == stream)]


def _mentions(vault: str, matches: list[Match], *, is_asked: bool) -> list[Mention]:
    """The best first, but for the many of one kind, which come last."""
    scored = [
        (score, piece, match)
        for match in matches
        for score, piece in match.pieces
        if score
        >= match.thresholds["asked" if is_asked else "companion" if piece.kind else "aside"]
    ]
    scored.sort(key=lambda one: -one[0])
    pieces, counts, found = [piece for _, piece, _ in scored], Counter[int](), []
    kinds = families([piece.text for piece in pieces], [piece.vector for piece in pieces])
    for (score, piece, match), kind in zip(scored, kinds, strict=True):
        counts[kind] += 1
        places = (vault, piece.passage.source), (vault, kind)
        found.append(Mention(score, piece, match, *places, counts[kind] > _OF_A_KIND))
    return sorted(found, key=lambda one: one.is_a_repeat)


def _is_news(mention: Mention, shown: str) -> bool:
    """A question or an error that is in view may have had its answer elsewhere."""
    if not mention.thread:
        return mention.piece.text not in shown and not is_idle(mention.piece)
    lead, *others = mention.thread.quotes
    if not lead.is_in(shown):
        return True
    return (is_question(lead.text) or not lead.is_own) and not all(
        quote.is_in(shown) for quote in others
    )


def _heading(vault: str) -> str:
    source = f"the workspace {vault}" if vault.startswith("@") else "earlier"
    return f"From {source}, oldest first. Later words may change earlier ones:"


def _id(source: Source) -> str:
    vault, number = source
    return f"{vault}/evt-{number}" if vault.startswith("@") else f"evt-{number}"


def _credit(vault: Vault, event: Event, stream: str, project: str) -> str:
    if vault.name.startswith("@"):
        dated = label(vault.scope, event).replace("[", f"[{vault.name}/", 1)
        return f"{dated}, {_publisher(vault, event, stream)}"
    elsewhere = vault.scope.elsewhere(project)
    if "file" in event.metadata and event.origin == "record":
        return f"[{event.id}] {place_in(event.metadata)}{elsewhere}"
    branch = ", on an abandoned branch" * (event.status == "abandoned")
    speaker = one_line(event.name) if event.name else _SPEAKERS.get(event.origin, "A notice")
    return f"{label(vault.scope, event)}{elsewhere}{branch}, {speaker}"


def _publisher(workspace: Vault, event: Event, stream: str) -> str:
    if event.speaker == "document":
        added = workspace.within(EVERYONE).audit.newest(1, stream)
        return place_in(event.metadata) + "".join(f", added by {entry.actor}" for entry in added)
    agent, _, session = one_line(stream).partition("/")
    speakers = {"user": f"{agent}'s user", "assistant": agent, "tool": f"a tool of {agent}"}
    return f"{speakers.get(event.speaker, 'a notice')}, in {agent}/{session}"


def _joined(quotes: list[Quote]) -> str:
    """Joins quotes, and marks each gap. No line of the result can pass for another quote."""
    pieces: list[str] = []
    expected = 0
    for quote in quotes:
        if any(len(other.text) > len(quote.text) and quote.is_in(other.text) for other in quotes):
            continue
        if pieces and not 0 < quote.number == expected:
            pieces.append("[…]")
        pieces.append(
            one_line(quote.text) if quote.number else "\n  ".join(quote.text.splitlines())
        )
        expected = quote.number + 1
    return " ".join(pieces)
