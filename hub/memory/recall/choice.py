"""Chooses the quotes for one request, each with what has to stand beside it."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice, repeat

from hub import fitted
from hub.formats.messages import call_ids, spoken
from hub.memory.recall import wording
from hub.memory.recall.gate import leads_of
from hub.memory.recall.quotes import Quote
from hub.memory.statements.followers import Followers
from hub.memory.statements.linking import is_change
from hub.memory.statements.marked import ties
from hub.memory.statements.outcomes import closing_question, outcome
from hub.memory.statements.subjects import subject_of
from hub.text import tokens
from hub.text.sentences import is_question
from vaults.index.filters import Filter
from vaults.sessions.events import Event
from vaults.statements import Statement
from vaults.vault import Vault

_CONSIDERED = 80
_LEADING = 3  # The best quotes, for which unlinked news is sought too.
_NEWS, _NEWS_AMONG = 2, 24
_TURNS_AROUND = 5
_SHORT_ANSWER = 3  # The most terms of a message that makes no sense without its question.


def fitting(
    ranked: dict["Choice", list[Quote]], shown: str, limit: int
) -> dict["Choice", list[Quote]]:
    """The best of all vaults' quotes that fit. One that has no closeness is due in any case."""
    chosen: dict[Choice, dict[tuple[int, str], Quote]] = {choice: {} for choice in ranked}
    offers = (zip(repeat(choice), choice.groups(some, shown)) for choice, some in ranked.items())
    texts: set[str] = set()
    for choice, group in heapq.merge(*offers, key=lambda offer: _rank(offer[1][0])):
        if limit < wording.LABEL:
            break
        old = chosen[choice]
        new = {one.key: one for one in group if one.key not in old}
        labels = {event for event, _ in new} - {event for event, _ in old}
        cost = sum(tokens.count(one.text) + 1 for one in new.values())
        cost += wording.room_for(choice.vault, len(labels), is_first=not old)
        if group[0].text not in texts and cost <= limit:
            old |= new
            texts.update(one.text for one in group)
            limit -= cost
    return {choice: list(quotes.values()) for choice, quotes in chosen.items()}


def _rank(quote: Quote) -> float:
    return -quote.score if quote.closeness else -math.inf


class Choice:
    """The quotes of one vault, each with all that has to stand beside it.

    Nothing is quoted of the `excluded` events, which are the request itself.
    """

    def __init__(
        self,
        vault: Vault,
        stream: int,
        excluded: set[int],
        *,
        is_asked: bool,
        sees: Callable[[Event], bool] = lambda _: True,
    ) -> None:
        self.vault = vault
        self._stream = stream
        self._excluded = excluded
        self._is_asked = is_asked
        self._sees = sees
        self._events: dict[int, Event] = {}
        self._is_withheld: dict[int, bool] = {}

    def groups(self, ranked: list[Quote], shown: str) -> Iterator[list[Quote]]:
        """Each starts with the quote that the others stand beside."""
        ranked = list(islice((quote for quote in ranked if not quote.is_in(shown)), _CONSIDERED))
        messages = defaultdict(list)
        statements = self.vault.statements.of_events({quote.event.number for quote in ranked})
        agreed = self._agreements(ranked, statements)
        answers = (q.statement for some in agreed.values() for q in some if q.statement)
        numbers = (one.number for one in (*statements, *answers))
        followers = Followers(self.vault.statements.followers, numbers)
        for quote in self.said(statements):
            messages[quote.event.number].append(quote)
        for n, quote in enumerate(ranked):
            message = messages[quote.event.number] if quote.statement else []
            group = [quote, *self._context(quote, message, is_leading=n < _LEADING)]
            group += agreed.get(quote.event.number, [])
            group += (later := self._later(group, followers, with_news=n < _LEADING))
            # Without what changed it, it would be false.
            is_whole = all(self._sees(one.event) for one in later) and not self._withheld(later)
            if is_whole and _stands(quote, group, message):
                yield group

    def usable(self, quotes: list[Quote]) -> list[Quote]:
        """Unasked, nothing abandoned, withheld or retired, nor this session's awaited reply."""
        # An erasure may have come between the lookup and this.
        kept = self._read(quote.event.number for quote in quotes)
        quotes = [quote for quote in quotes if kept.get(quote.event.number) == quote.event]
        withheld = self._withheld(quotes)
        statements = [quote.statement for quote in quotes if quote.statement]
        ended = self.vault.rules.ended(statements) if statements and not self._is_asked else set()

        def is_usable(quote: Quote) -> bool:
            event = quote.event
            is_current = event.status == "live" or (
                event.status == "awaited" and event.stream != self._stream
            )
            is_out = event.number in self._excluded or event.number in withheld
            is_out |= bool(quote.statement and quote.statement.number in ended)
            return (is_current or self._is_asked) and not is_out

        return list(filter(is_usable, quotes))

    def _withheld(self, quotes: list[Quote]) -> set[int]:
        numbers = set() if self._is_asked else {quote.event.number for quote in quotes}
        if new := numbers - self._is_withheld.keys():
            withheld = self.vault.withheld(new)
            self._is_withheld |= {number: number in withheld for number in new}
        return set(filter(self._is_withheld.get, numbers))

    def _read(self, numbers: Iterable[int]) -> dict[int, Event]:
        """All the events that it has read, those among them."""
        if new := set(numbers) - self._events.keys():
            self._events |= self.vault.streams.numbered(new)
        return self._events

    def said(self, statements: list[Statement]) -> list[Quote]:
        """These statements, as quotes that have no closeness of their own."""
        events = self._read(one.event for one in statements)
        return [Quote(events[s.event], s.text, s) for s in statements if s.event in events]

    def ranked(self, quotes: list[Quote]) -> list[Quote]:
        """A sentence gains from the best of its message, and of a session that is close."""
        if not quotes:
            return []
        best: dict[int, float] = defaultdict(float)
        for quote in quotes:
            best[quote.event.number] = max(best[quote.event.number], quote.closeness)

        def drawn(quote: Quote) -> Quote:
            gain = fitted.RECALL_SAME_MESSAGE * (best[quote.event.number] - quote.closeness)
            return replace(quote, closeness=quote.closeness + gain) if quote.statement else quote

        top = max(quote.score for quote in quotes)
        least = max(top * fitted.RECALL_NEAR_THE_BEST, min(fitted.RECALL_FLOOR, top))
        together = self.usable(list(self._together(quotes)))
        close = (quote for quote in [*map(drawn, quotes), *together] if quote.score >= least)
        return sorted(close, key=lambda quote: (-quote.score, -quote.event.time))

    def _together(self, quotes: list[Quote]) -> Iterator[Quote]:
        """A decision is usually spread over several of the user's turns."""
        spoken_elsewhere = (
            quote
            for quote in quotes
            if quote.event.stream != self._stream and quote.event.origin in ("user", "assistant")
        )
        leads = leads_of(spoken_elsewhere)
        for lead in leads[: fitted.RECALL_SESSIONS]:
            if lead.closeness < fitted.RECALL_NEXT_SESSION * leads[0].closeness:
                return
            stream = self.vault.streams.with_id(lead.event.stream)
            turns = stream.turns_around(lead.event.position, _TURNS_AROUND)
            around = self.said(self.vault.statements.of_events(e.number for e in turns))
            around.sort(key=lambda quote: abs(quote.event.position - lead.event.position))
            for n, quote in enumerate(around):
                behind = fitted.RECALL_SAME_SESSION + fitted.RECALL_FURTHER_ON * n
                behind += fitted.RECALL_BEHIND["question"] * is_question(quote.text)
                yield replace(quote, closeness=lead.closeness, behind=behind)

    def _agreements(self, quotes: list[Quote], said: list[Statement]) -> dict[int, list[Quote]]:
        """A proposal and the words that accepted it, by the event of either."""
        if not quotes:
            return {}
        marks = self.vault.reflections.accepting(quote.event.number for quote in quotes)
        marks += self.vault.reflections.marks(one.number for one in said)
        found: dict[int, list[Quote]] = defaultdict(list)
        for mark, reply, text in ties(self.vault, [m for m in {*marks} if m.kind == "accepts"]):
            for answer in self.usable(self.said(self.vault.statements.numbered([mark.statement]))):
                for event in (reply, answer.event):
                    found[event.number] += [Quote(reply, text), answer]
        return found

    def _later(self, quotes: list[Quote], followers: Followers, *, with_news: bool) -> list[Quote]:
        if not (statements := [quote.statement for quote in quotes if quote.statement]):
            return []
        later = followers.of(*(one.number for one in statements))
        if with_news and (news := self._news(statements[0])):
            numbers = [one.number for one in news]
            later += news + Followers(self.vault.statements.followers, numbers).of(*numbers)
        return self.said([one for one in later if one.event not in self._excluded])

    def _news(self, statement: Statement) -> list[Statement]:
        """Later statements that are alike, though not enough for a link. Their dates tell."""
        vault = self.vault
        own = vault.vectors.of_sources("statement", [statement.number])
        if not own.ids or is_question(statement.text) or len(subject_of(statement.text)) < 2:
            return []
        since = Filter("event", unasked=True)
        among = vault.statements.passages(vault.passages.narrowed(since, vault.scope))
        matrix = vault.matrices.of("statement")
        ids = matrix.nearest(own.vectors[0], _NEWS_AMONG, among, fitted.RECALL_CHANGE)
        alike = matrix.nearest(own.vectors[0], _NEWS_AMONG, among, fitted.RECALL_UPDATE)
        found = vault.statements.of_passages(ids)
        ids = [id for id in ids if id in alike or (id in found and is_change(found[id]))]
        later = [
            one
            for one in filter(None, map(found.get, ids))
            if statement.precedes(one)
            and one.event != statement.event
            and not is_question(one.text)
        ]
        withheld = vault.withheld(one.event for one in later)
        return [one for one in later if one.event not in withheld][:_NEWS]

    def _context(self, quote: Quote, message: list[Quote], *, is_leading: bool) -> list[Quote]:
        """What a short answer is to, and what came of a question or a leading turn."""
        event, found = quote.event, []
        terms = subject_of(" ".join(one.text for one in message))
        is_short = len(terms) <= _SHORT_ANSWER and not is_question(quote.text)
        if not (message and (is_short or is_leading or is_question(quote.text))):
            return []
        stream = self.vault.streams.with_id(event.stream)
        if is_short and (before := stream.last_from("assistant", event.position)):
            words = spoken(before.body)
            found += [*message, Quote(before, closing_question(words) or outcome(words))]
        if (reply := stream.reply_to(event)) and not call_ids(reply.body):
            found.append(Quote(reply, outcome(spoken(reply.body))))
        self._events |= {one.event.number: one.event for one in found}
        return self.usable([one for one in found if one.text])


def _stands(quote: Quote, group: list[Quote], message: list[Quote]) -> bool:
    """Alone, neither a question that nobody answered nor an "Exactly" tells anything."""
    if not quote.statement or len(group) > 1:
        return True
    return len(message) > 1 if is_question(quote.text) else bool(subject_of(quote.text))
