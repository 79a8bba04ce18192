"""The sentences that a model is shown at once, each under a number."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from hub.formats.messages import call_ids, readable, spoken
from hub.memory.statements.followers import one_line
from hub.memory.statements.outcomes import closing_sentences
from hub.memory.statements.subjects import subject_of
from hub.reflection.answer import INSTRUCTIONS
from hub.text import tokens
from hub.text.redaction import redact
from vaults.index.filters import Filter
from vaults.sessions.events import Event
from vaults.statements import Statement
from vaults.text import to_json
from vaults.vault import Session, Vault

# With the instructions and the answer, these fit the 4,096 tokens that Ollama gives by default.
_NEW_TOKENS, _EARLIER_TOKENS = 1400, 600
_MOST_NEW, _CLOSEST, _JUST_BEFORE = 60, 3, 3
_RUN = re.compile(r"[^\W_]+")
_LABEL = 8  # Tokens for a number and a speaker.


@dataclass(frozen=True)
class ReplySentence:
    """One of the closing sentences of a reply."""

    event: int
    position: int
    index: int
    text: str


Sentence = Statement | ReplySentence


@dataclass(frozen=True)
class Stretch:
    """Some new turns of one session, and the earlier statements that are closest to them."""

    session: str
    through: int
    """The last statement that it covers, shown or withheld."""
    earlier: list[Statement]
    new: list[Sentence]
    rules: frozenset[int | None]
    """The statements that are rules in force."""
    secrets: frozenset[str]
    """What redaction takes out of their whole messages. A sentence alone may not show it."""

    def numbered(self, number: int) -> Sentence | None:
        shown = [*self.earlier, *self.new]
        return shown[number - 1] if 1 <= number <= len(shown) else None

    @cached_property
    def text(self) -> str:
        """Redacted. Each sentence is a JSON string, so that none can pass for another line."""
        lines = [self._line(n, one) for n, one in enumerate([*self.earlier, *self.new], start=1)]
        old = ["Earlier sentences:", *lines[: len(self.earlier)], ""] * bool(self.earlier)
        return "\n".join([*old, "New sentences, in order:", *lines[len(self.earlier) :]])

    @property
    def tokens(self) -> int:
        return tokens.count(INSTRUCTIONS) + tokens.count(self.text)

    def _line(self, number: int, one: Sentence) -> str:
        who = "assistant"
        if isinstance(one, Statement):
            who = "user, a rule" if one.number in self.rules else "user"
        text = _RUN.sub(lambda run: "…" if run[0] in self.secrets else run[0], redact(one.text))
        return f"{number} ({who}) {to_json(one_line(text))}"


def stretch_after(vault: Vault, session: Session, through: int) -> Stretch | None:
    """`vault` is as the session's scope sees it, so nothing of another user's can be among them."""
    if not (statements := vault.statements.after(session.stream.id, through, _MOST_NEW)):
        return None
    events = vault.streams.numbered(one.event for one in statements)
    withheld, room = vault.streams.withheld(events), _NEW_TOKENS
    new: dict[Sentence, None] = {}
    for number, said in groupby(statements, key=lambda one: one.event):
        event = events[number]
        asked = _closing(vault, session.stream.last_from("assistant", event.position))
        answered = _closing(vault, session.stream.reply_to(event))
        for one in said:
            shown: list[Sentence] = [] if number in withheld else [*asked, one, *answered]
            room -= sum(tokens.count(s.text) + _LABEL for s in shown if s not in new)
            if room < 0 and new:
                break
            new, through = new | dict.fromkeys(shown), one.number
    ordered = sorted(new, key=lambda one: one.position)
    earlier = _closest(vault, session, [one for one in ordered if isinstance(one, Statement)])
    rules = frozenset(rule.statement for rule in session.rules.in_force())
    quoted = vault.streams.numbered(one.event for one in (*earlier, *ordered)).values()
    secrets = frozenset(run for event in quoted for run in _secrets_in(readable(event.body)))
    return Stretch(session.stream.name, through, earlier, ordered, rules, secrets)


def _secrets_in(text: str) -> set[str]:
    return set(_RUN.findall(text)) - set(_RUN.findall(redact(text)))


def _closing(vault: Vault, reply: Event | None) -> list[ReplySentence]:
    if not reply or call_ids(reply.body) or vault.streams.withheld([reply.number]):
        return []
    said = enumerate(closing_sentences(spoken(reply.body)))
    return [ReplySentence(reply.number, reply.position, n, text) for n, text in said]


def _closest(vault: Vault, session: Session, new: list[Statement]) -> list[Statement]:
    if not new:
        return []
    turns = session.stream.turns_around(new[0].position - 1, 1)
    before = [s for s in vault.statements.of_events(e.number for e in turns) if s.precedes(new[0])]
    # Each statement's closest goes before any statement's second closest.
    ranked = sorted(
        ((rank, one) for own in new for rank, one in _closest_to(vault, own)), key=lambda p: p[0]
    )
    found = dict.fromkeys([*before[-_JUST_BEFORE:], *(one for _, one in ranked)])
    withheld = vault.streams.withheld(one.event for one in found)
    usable = [one for one in found if one not in new and one.event not in withheld]
    count = len(tokens.fitting((f"00 (user) {one.text}" for one in usable), _EARLIER_TOKENS))
    return sorted(usable[:count], key=lambda one: (one.time, one.number))


def _closest_to(vault: Vault, new: Statement) -> Iterator[tuple[int, Statement]]:
    """By words, and by meaning if it has its vector. Each with its rank in either."""
    store = vault.statements
    shared = Counter(n for having in store.having(subject_of(new.text)).values() for n in having)
    by_words = sorted(store.numbered(shared), key=lambda one: (-shared[one.number], -one.number))
    ids = []
    if (own := vault.vectors.of_sources("statement", [new.number])).ids:
        near = vault.passages.narrowed(Filter("event", unasked=True), vault.scope)
        (matrix,) = vault.pieces.admitted(near, *vault.matrices.of("statement"))
        ids = matrix.nearest(own.vectors[0], 8 * _CLOSEST)
    found = store.of_passages(ids)
    for ranked in (by_words, [found[id] for id in ids if id in found]):
        earlier = [s for s in ranked if s.precedes(new) and vault.scope.is_near(s.project)]
        yield from enumerate(earlier[:_CLOSEST])
