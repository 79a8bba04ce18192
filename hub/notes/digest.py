"""What the user said in a session, in order, each turn with what came of it.

The recap, a slice and the briefing after a host's own compaction are all made of this.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from itertools import chain, groupby, pairwise

from hub import fitted
from hub.formats.messages import call_ids, spoken
from hub.memory.statements.followers import Followers, later_lines, one_line
from hub.memory.statements.linking import is_change
from hub.memory.statements.marked import Tie, ties
from hub.memory.statements.outcomes import closing_question, outcome
from hub.memory.statements.subjects import subject_of
from hub.retrieval.pack import pack
from hub.text import tokens
from hub.text.sentences import LONGEST_SENTENCE, is_question
from vaults.provenance import Sourced
from vaults.sessions.events import Event
from vaults.statements import Statement
from vaults.text import shorten
from vaults.vault import Session, Vault

HEADING = "What the user said, in order, and what came of it. Much is left out:"

_OPENING = "The first message, above."
_HORIZON, _OLDER = 300, 100  # The newest statements, and older ones that may be rules.
_POSSIBLE_RULE = 0.03
_SHORT_ANSWER = 2  # The most terms of a message that makes no sense without its question.
_LABELS = 12  # Tokens for the ids and speakers of one turn.


class Digest:
    """Reads a session once, and then words any choice of its statements."""

    def __init__(self, vault: Vault, session: Session, *, for_others: bool = False) -> None:
        """With `for_others`, replies carry the agent's name, since "You" would mean the reader."""
        self._vault, self._session, self._for_others = vault, session, for_others
        self._agent = vault.name if for_others else "You"
        store, stream = vault.statements, session.stream
        opening = stream.first_from("user")
        self.opening = store.of_events([opening.number] if opening else [])
        likely = store.of_stream(stream.id, _OLDER, _POSSIBLE_RULE)
        found = {*self.opening, *likely, *store.of_stream(stream.id, _HORIZON)}
        self.statements = sorted(found, key=lambda one: (one.position, one.number))
        self._followers = Followers(store.followers, (one.number for one in found))
        self._sizes = Counter(one.event for one in found)
        self._first = {one.event: one for one in reversed(self.statements)}

    def section(
        self,
        through: int,
        limit: int,
        listed: Collection[int | None],
        shown: Collection[int] = (),
        overrun: int = 0,
    ) -> Sourced:
        """Quotes the user up to `through`, without the `listed` rules and `shown` events.

        If the opening message is shown, what came of it and what changed it are said first of all.
        """
        above = [one for one in self.opening if one.event in shown and one.position <= through]

        def is_below(one: Statement) -> bool:
            return one.stream == self._session.stream.id and one.position > through

        others = (s for s in self.ranked() if not (s.event in shown or s.number in listed))
        changes = self._followers.of(*(one.number for one in above))
        changes = [one for one in changes if one not in above and not is_below(one)]
        ends = (say(one, through) for one in above[:1] for say in (self._ending, self._completion))
        first = " ".join(filter(None, ends))
        limit -= tokens.count(f"{HEADING}\n{_OPENING} {first}")
        chosen = self.fitting([*changes, *others], limit, lambda s: s in above or is_below(s))
        # The opening cannot be left out, so its changes may go beyond the limit.
        missing = sorted(set(changes) - set(chosen), key=lambda s: (is_change(s), s.number))[::-1]
        fit = len(tokens.fitting((later_lines([one]).text for one in missing), overrun))
        later = later_lines(sorted(missing[:fit], key=lambda one: (one.time, one.number)))
        lead = f"{first if limit >= 0 else ''}{later.text}"
        turns = self.turns(chosen, through)
        lines = [f"{_OPENING} {lead}"] * bool(lead) + [f"[{id}] {t}" for id, t in turns.items()]
        return Sourced.of("\n".join([HEADING, *lines]) if lines else "", [*turns, *later.sources])

    def ranked(self) -> list[Statement]:
        """The most telling first. What was withheld or retired can only be a follower."""
        dismissed = self._vault.streams.withheld(self._sizes)
        retired = self._session.rules.retired()
        kept = [s for s in self.statements if not (s.event in dismissed or s.text in retired)]
        latest, repeats = {one.text: one for one in kept}, filter(self._question, kept)
        scores = {one: self._telling(one) for one in {*latest.values(), *repeats}}
        return sorted((s for s in scores if scores[s] > 0), key=lambda s: (-scores[s], -s.number))

    def fitting(
        self, seeds: Iterable[Statement], limit: int, is_shown: Callable[[Statement], bool]
    ) -> list[Statement]:
        """Gives as many statements as fit. Each comes with all that followed it, or not at all."""
        groups = (
            [one for one in (seed, *self._followers.of(seed.number)) if not is_shown(one)]
            for seed in seeds
            if not is_shown(seed)
        )
        turns: dict[int, Statement] = {}

        def cost(item: Statement | int) -> int:
            """A statement's, or that of what stands around the statements of one event."""
            if isinstance(item, int):
                return self._overhead(turns[item])
            turns[item.event] = item
            return tokens.count(_quoted(item)) + 2

        items: Iterable[list[Statement | int]] = ([*g, *(one.event for one in g)] for g in groups)
        packed = pack(items, cost, limit)
        chosen = (item for item in packed if isinstance(item, Statement))
        return sorted(chosen, key=lambda one: (one.time, one.number))

    def turns(self, chosen: list[Statement], through: int) -> dict[str, str]:
        """Gives the quoted text of each turn, by the id of its message."""
        turns = {}
        for _, group in groupby(chosen, key=lambda one: one.event):
            first, *_ = said = list(group)
            is_own = first.stream == self._session.stream.id
            asked = next(filter(None, map(self._question, said)), "")
            words = _joined(said, self._first.get(first.event, first), self._sizes[first.event])
            lines = [
                asked and f"{self._agent} {'asked' if is_question(asked) else 'said'}: {asked}",
                f"User{'' if is_own else ', in another session'}: {words}",
                self._ending(first, through),
                self._completion(first, through),
            ]
            turns[first.source] = "\n  ".join(filter(None, lines))
        return turns

    def is_among(self, statement: Statement, events: Collection[int]) -> bool:
        """Its reply counts too, since that may be where a terse turn has its substance."""
        reply = self._replies.get(statement.event)
        return statement.event in events or bool(reply and reply.number in events)

    def _telling(self, one: Statement) -> float:
        """Rare words, the look of a rule or a change, and being recent all count."""
        own, asked = subject_of(one.text), subject_of(self._question(one))
        answered = subject_of(self._outcome(one)) if one == self._first[one.event] else frozenset()
        rarity = sum(1 / self._frequencies[term] for term in own)
        rarity += sum(1 / self._frequencies[term] for term in (asked | answered) - own) / 3
        if not (rarity or is_change(one)):
            return 0
        weights, turns = fitted.TELLING, self._turn_positions
        age = len(turns) - bisect_left(turns, one.position)
        return float(
            rarity / (rarity + fitted.RARITY_HALF) / self._sizes[one.event] ** weights["length"]
            + weights["rule"] * one.score**0.5
            + weights["change"] * is_change(one)
            + weights["recent"] * 0.5 ** (age / fitted.TURN_HALF_LIFE)
        ) * (weights["question"] if is_question(one.text) else 1)

    def _overhead(self, one: Statement) -> int:
        return _LABELS + tokens.count(
            f"{self._question(one)} {self._outcome(one)} {self._completion(one)}"
        )

    def _ending(self, one: Statement, through: int) -> str:
        """Nothing while the turn goes on, or if its reply is still in view."""
        reply = self._replies.get(one.event)
        if not reply or reply.position > through:
            return ""
        if call_ids(reply.body):
            if one.position >= self._turn_positions[-1]:
                return ""
            return (
                f"{self._agent} was interrupted." if self._for_others else "You were interrupted."
            )
        return f"{self._agent}: {text}" if (text := self._outcome(one)) else ""

    def _completion(self, one: Statement, through: float = math.inf) -> str:
        """What a reply said of this message's task, unless its outcome says so too."""
        done = self._ties.get(("done", one.event))
        is_news = done and done.reply.position <= through and done.text not in self._outcome(one)
        agent = self._agent if self._for_others else "you"
        return f"Later, {agent} said: {done.text}" if done and is_news else ""

    def _outcome(self, one: Statement) -> str:
        return outcome(self._spoken.get(one.event, ""))

    def _question(self, one: Statement) -> str:
        if (tie := self._ties.get(("accepts", one.event))) and tie.mark.statement == one.number:
            return tie.text
        is_short = one == self._first.get(one.event) and len(subject_of(one.text)) <= _SHORT_ANSWER
        if not is_short or is_question(one.text):
            return ""
        return closing_question(self._spoken.get(self._previous.get(one.event, 0), ""))

    @cached_property
    def _ties(self) -> dict[tuple[str, int], Tie]:
        """Gives reflection's marks, by their kind and the event of their statement."""
        events = {one.number: one.event for one in self.statements}
        found = ties(self._vault, self._vault.reflections.marks(events))
        return {(tie.mark.kind, events[tie.mark.statement]): tie for tie in found}

    @cached_property
    def _turns(self) -> list[tuple[int, int, int | None]]:
        return self._session.stream.turns()

    @cached_property
    def _turn_positions(self) -> list[int]:
        return [position for _, position, _ in self._turns]

    @cached_property
    def _previous(self) -> dict[int, int]:
        return {later[0]: earlier[0] for earlier, later in pairwise(self._turns)}

    @cached_property
    def _replies(self) -> dict[int, Event]:
        """Gives the model's last reply to each of the user's messages, by that one's number."""
        wanted = {*self._sizes, *map(self._previous.get, self._sizes)}
        last = {event: reply for event, _, reply in self._turns if reply and event in wanted}
        found = self._vault.streams.numbered(last.values())
        shown = found.keys() - self._vault.streams.withheld(found)
        return {event: found[reply] for event, reply in last.items() if reply in shown}

    @cached_property
    def _spoken(self) -> dict[int, str]:
        replies = self._replies.items()
        return {event: spoken(reply.body) for event, reply in replies if not call_ids(reply.body)}

    @cached_property
    def _frequencies(self) -> Counter[str]:
        said = (subject_of(one.text) for one in self.statements)
        texts: Iterable[str] = (
            f(text) for text in self._spoken.values() for f in (outcome, closing_question)
        )
        texts = chain(texts, (tie.text for tie in self._ties.values()))
        return Counter(term for terms in (*said, *map(subject_of, texts)) for term in terms)


def _quoted(statement: Statement) -> str:
    return shorten(statement.text, LONGEST_SENTENCE)


def _joined(said: list[Statement], first: Statement, count: int) -> str:
    """Joins sentences, and marks each gap. The items of a list share their heading."""
    pieces, expected, heading = [], first.number, ""
    for one in said:
        own, _, item = one.text.rpartition(":\n")
        if one.number != expected:
            pieces.append("[…]")
        elif pieces and pieces[-1][-1].isalnum() and not own:
            pieces.append("/")  # A line ended here.
        pieces.append(f"• {one_line(item)}" if own and own == heading else _quoted(one))
        expected, heading = one.number + 1, own
    return " ".join(pieces + ["[…]"] * (expected < first.number + count))
