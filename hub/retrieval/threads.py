"""Gives each piece that is worth quoting all that has to stand beside it, in a few queries.

That is what the user later said on its subject, what a short answer was to, what came of a
question, and any request to keep it private. Hard rules apply here too: what is withheld is in no
thread, and neither is a statement whose change cannot be shown.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from hub.formats.messages import call_ids, spoken
from hub.memory.labels import is_small_talk
from hub.memory.statements.followers import Followers, one_line
from hub.memory.statements.marked import ties
from hub.memory.statements.outcomes import closing_question, outcome
from hub.memory.statements.subjects import subject_of
from hub.text.errors import errors_in
from hub.text.sentences import is_question, sentences
from vaults.index.pieces import Piece
from vaults.sessions.events import Event
from vaults.statements import Statement
from vaults.text import shorten
from vaults.vault import Vault

SAID = "-said"
"""Ends the id of a published reply's words. Its tool calls have a row of their own."""

# The most terms, and characters, of a message that makes no sense without its question.
_SHORT_ANSWER, _SHORT_TEXT = 2, 80
_ENDING, _LONGEST_ENDING = 4, 500  # Sentences, and characters.
_AROUND = 2  # Sentences on each side of a statement.


@dataclass(frozen=True)
class Quote:
    """A sentence or a passage of one event."""

    event: Event = field(compare=False)
    source: tuple[str, int]
    """The name of its vault, and the number of its event."""
    text: str
    number: int = field(default=0, compare=False)
    """As `Piece.number`."""
    is_own: bool = field(default=False, compare=False)
    """Whether it is a statement, and so the user's own words."""
    is_fiction: bool = field(default=False, compare=False)

    def is_in(self, text: str) -> bool:
        """An item of a list is stored under its heading, but need not stand right below it."""
        return self.text.rpartition(":\n")[2] in text or one_line(self.text) in text


@dataclass(frozen=True)
class Thread:
    """A piece that bears on the request, first among the quotes that it needs."""

    quotes: list[Quote]
    context: Callable[[], list[list[Quote]]]
    """Gives the sentences around it in its message, each with what it needs."""


class Threads:
    """Reads all that the given pieces of one vault may need."""

    def __init__(
        self,
        vault: Vault,
        pieces: list[Piece],
        stream: int,
        request: set[int],
        sees: Callable[[Event], bool],
        *,
        is_asked: bool,
    ) -> None:
        """They are for the session `stream`, and never quote the events of its `request`."""
        self._name, self._sees = vault.name, sees
        self._stream, self._request, self._is_asked = stream, request, is_asked
        numbers = {piece.passage.source for piece in pieces}
        said = vault.statements.of_events(numbers)
        self._said: dict[int, list[Statement]] = defaultdict(list)
        for one in said:
            self._said[one.event].append(one)
        marks = vault.reflections.accepting(numbers, (one.number for one in said))
        answers = {one.number: one for one in vault.statements.numbered(m.statement for m in marks)}
        said += answers.values()
        self._followers = Followers(vault.statements.followers, (one.number for one in said))
        turns = {*self._said, *(p.passage.source for p in pieces if p.passage.speaker == "tool")}
        self._exchanges = vault.streams.exchanges(turns) if turns else {}
        others = {n for pair in self._exchanges.values() for n in pair if n}
        # By event: the words by which the user called a reply wrong, or a message confidential.
        self._caveats = vault.statements.refuting(numbers | others)
        later = self._followers.of(*(one.number for one in said))
        later += (one for some in self._caveats.values() for one in some)
        self._events = vault.streams.numbered(numbers | others | {s.event for s in said + later})
        if confided := [n for n in self._said if self._events[n].is_confided]:
            self._caveats |= (asked := vault.statements.confiding(confided))
            self._events |= vault.streams.numbered(s.event for some in asked.values() for s in some)
        self._withheld = set() if is_asked else vault.streams.withheld(self._events)
        self._ended = vault.rules.ended(said) if said and not is_asked else set()
        replies = [n for n in numbers - self._said.keys() if n in self._events]
        self._commands = vault.streams.commands(replies) if replies else set()
        self._agreed: dict[int, list[tuple[Quote, Statement]]] = defaultdict(list)
        for mark, reply, text in ties(vault, marks):
            if answer := answers.get(mark.statement):
                self._events.setdefault(reply.number, reply)
                for event in (reply.number, answer.event):
                    self._agreed[event].append((self._quote(reply, text), answer))

    def of(self, piece: Piece, *, is_leading: bool) -> Thread | None:
        """Gives a piece's thread, or None if it cannot be shown. A leading one brings its reply."""
        event = self._events.get(piece.passage.source)
        lead = self._lead(piece, event) if event and self._is_usable(event) else None
        quotes = self._around(lead, is_leading=is_leading) if lead else []
        if is_idle(piece) and not (self._is_asked or any(is_question(q.text) for q in quotes[1:2])):
            return None  # "Yes" is worth its room only beside the question that it answers.
        return Thread(quotes, partial(self._context, quotes[0])) if quotes else None

    @property
    def events(self) -> Iterable[Event]:
        """All that any of the threads may quote."""
        return self._events.values()

    def _context(self, lead: Quote) -> list[list[Quote]]:
        """A sentence often leans on its neighbours, as in "It costs 40." or "Seven."."""
        near = (
            one
            for one in self._said[lead.event.number]
            if lead.is_own and 0 < abs(one.number - lead.number) <= _AROUND
        )
        said = (s for s in near if not (is_small_talk(s.text, s.tells) or is_question(s.text)))
        return [self._around(quote, is_leading=False) for quote in self._as_quotes(said)]

    def _lead(self, piece: Piece, event: Event) -> Quote | None:
        """A command is never quoted, so of a message that has one only the words are."""
        if event.speaker == "assistant" and event.origin == "record":
            return (
                self._quote(event, piece.text) if (event.message_id or "").endswith(SAID) else None
            )
        text = piece.text
        if event.origin == "tool" and not piece.kind:
            text = "\n".join(errors_in(text)) or text
        if event.origin == "assistant" and (event.number in self._commands or call_ids(event.body)):
            words = spoken(event.body)
            text = " ".join(one for one in sentences(text) if one in words)
        own = [one for one in self._said[event.number] if piece.kind and one.number == piece.number]
        source = self._name, event.number
        return self._as_quotes(own)[0] if own else Quote(event, source, text, piece.number)

    def _around(self, lead: Quote, *, is_leading: bool) -> list[Quote]:
        """The lead with all that it needs, or nothing if it cannot stand."""
        message = self._said[lead.event.number]
        own = [one for one in message if one.text.rpartition(":\n")[2] in lead.text]
        if not lead.text or any(one.number in self._ended for one in own):
            return []
        quotes = [lead, *(self._exchange(lead, message, is_leading) if lead.is_own else ())]
        quotes += (
            self._ending(lead) if not lead.is_own and (is_leading or errors_in(lead.text)) else ()
        )
        if any(one.frame == "reported" for one in own):  # It must not pass for the user's own.
            quotes += self._as_quotes(one for one in message if one.act == "reporting")
        for proposal, answer in self._agreed[lead.event.number]:
            if self._is_usable(self._events[answer.event]):
                quotes += [proposal, *self._as_quotes([answer])]
        shown = (quote.number for quote in quotes if quote.is_own)
        later = self._as_quotes(self._followers.of(*shown, *(one.number for one in own)))
        later += self._as_quotes(s for q in quotes for s in self._caveats.get(q.source[1], ()))
        if any(q.event.number in self._withheld or not self._sees(q.event) for q in later):
            return []  # Without what changed it, it would be false.
        quotes += (quote for quote in later if quote.event.number not in self._request)
        is_unanswered = is_question(lead.text) and len(quotes) == 1 and len(message) < 2
        return [] if is_unanswered and lead.number else quotes

    def _exchange(self, lead: Quote, message: list[Statement], is_leading: bool) -> Iterator[Quote]:
        """What a short answer is to, and what came of a question or of a leading turn."""
        before, reply = (self._events.get(n or 0) for n in self._exchanges[lead.event.number])
        asks = is_question(lead.text)
        said = " ".join(one.text for one in message)
        is_short = not asks and len(said) < _SHORT_TEXT and len(subject_of(said)) <= _SHORT_ANSWER
        is_an_answer = is_short and before and self._is_usable(before)
        if before and is_an_answer and (question := closing_question(spoken(before.body))):
            yield from [self._quote(before, question), *self._as_quotes(message)]
        if (asks or is_leading) and reply and self._is_usable(reply) and not call_ids(reply.body):
            text = outcome(spoken(reply.body))
            if text and (asks or not is_small_talk(text, None)):
                yield self._quote(reply, text)

    def _ending(self, lead: Quote) -> list[Quote]:
        """How the turn ended in which a tool said this, or in which the user pasted it."""
        reply = self._events.get(self._exchanges.get(lead.event.number, (0, 0))[1] or 0)
        if not reply or call_ids(reply.body) or not self._is_usable(reply):
            return []
        text = " ".join(islice(sentences(spoken(reply.body)), _ENDING))
        return [self._quote(reply, shorten(text, _LONGEST_ENDING))] if text else []

    def _is_usable(self, event: Event) -> bool:
        """Unasked, nothing abandoned or withheld is, nor this session's awaited reply."""
        is_awaited = event.status == "awaited" and event.stream != self._stream
        is_out = event.number in self._request or event.number in self._withheld
        return (event.status == "live" or is_awaited or self._is_asked) and not is_out

    def _quote(self, event: Event, text: str) -> Quote:
        return Quote(event, (self._name, event.number), text)

    def _as_quotes(self, said: Iterable[Statement]) -> list[Quote]:
        return [
            Quote(
                *(self._events[one.event], (self._name, one.event), one.text, one.number),
                is_own=True,
                is_fiction=one.frame == "fiction",
            )
            for one in said
        ]


def is_idle(piece: Piece) -> bool:
    return bool(piece.number) and is_small_talk(piece.text, piece.tells)
