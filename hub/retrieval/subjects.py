"""Finds all that a vault has on a subject which its user wants forgotten."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hub.memory.labels import shipped
from hub.memory.statements.subjects import subject_of
from hub.memory.withholding import mentioning, pieces_of
from hub.retrieval.ranker import Match
from hub.retrieval.searcher import Searcher
from vaults.index.filters import Filter
from vaults.index.terms import content_terms, terms
from vaults.sessions.events import Event
from vaults.vault import Vault
from vaults.withholdings import Part

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+(?:['’]\w+)?")
_WIDTH, _MOST = 50, 5000  # Matches by meaning, and passages that name the subject.
_ARTICLE = 3  # Letters.
_SURE = 0.5


def subject_in(plea: str) -> str:
    """What is left of it without the words of pleas. Empty for a bare "Forget that"."""
    pleading = shipped().pleading
    own = [word for word in _WORD.finditer(plea) if content_terms(word[0])]
    own = [word for word in own if word[0].casefold() not in pleading]
    return plea[own[0].start() : own[-1].end()] if own else ""


@dataclass(frozen=True)
class Sweep:
    """One search for a subject. It waits for the model, so it runs outside any transaction."""

    _vault: Vault
    _searcher: Searcher

    def parts(self, subject: str, but: frozenset[int] = frozenset()) -> list[Part]:
        """What names the subject or is surely about it, and what repeats that."""
        vault, wanted = self._vault, _naming(subject)
        matches = self._searcher.search(subject, Filter(), limit=_WIDTH, but=but)
        with vault.db.snapshot():
            filter = vault.passages.narrowed(Filter("event"), vault.scope)
            ids = vault.keywords.matching("event", wanted, filter, _MOST)
            numbers = {one.source for one in vault.pieces.passages(ids, filter)}
            numbers |= {match.passage.source for match in matches if not match.crystal}
            events = {n: e for n, e in vault.streams.numbered(numbers - but).items() if _is_own(e)}
            found = [p for e in events.values() for p in mentioning(e, wanted, needs_all=True)]
            found = found * bool(wanted) + list(_by_meaning(matches, events))
            return self.with_echoes(found, matches, wanted)

    def with_echoes(self, found: list[Part], matches: list[Match], wanted: list[str]) -> list[Part]:
        """Adds the replies that repeat these sentences, and what was written down of them."""
        vault = self._vault
        own = frozenset().union(*(subject_of(part.text) for part in found)) - shipped().common
        turns = vault.streams.exchanges({part.source for part in found})
        replies = vault.streams.numbered(reply for _, reply in turns.values() if reply)
        echoes = (part for reply in replies.values() for part in mentioning(reply, own))

        def is_on_it(text: str, *, is_of_its_turn: bool = False) -> bool:
            has = subject_of(text)
            is_named = bool(wanted) and set(terms(text)).issuperset(wanted)
            return is_named or len(has & own) > (0 if is_of_its_turn else max(len(has) / 2, 1))

        cited = vault.crystals.citing({part.source for part in found})
        sure = [m.crystal for m in matches if m.crystal and m.score >= _SURE]
        crystals = (
            Part("crystal", one.number, one.text)
            for one in vault.crystals.newest(-1)
            if one.user == vault.scope.user
            and (one in sure or is_on_it(f"{one.text} {one.summary}", is_of_its_turn=one in cited))
        )
        pins = (r for r in vault.rules.lasting() if r.pinned_by and r.user == vault.scope.user)
        rules = (Part("rule", one.number, one.text) for one in pins if is_on_it(one.text))
        lines = filter(is_on_it, vault.scratchpad.read().splitlines())
        notes = (Part("scratchpad", 0, line) for line in lines)
        return list(dict.fromkeys([*found, *echoes, *crystals, *rules, *notes]))


def _naming(subject: str) -> list[str]:
    """Its terms, less those of short words in small letters, which are mostly articles."""
    long = (word for word in subject.split() if len(word) > _ARTICLE or not word.islower())
    return content_terms(" ".join(long)) or content_terms(subject)


def _is_own(event: Event) -> bool:
    """A document is a file's copy, and goes only with its file."""
    return "file" not in event.metadata


def _by_meaning(matches: list[Match], events: dict[int, Event]) -> Iterator[Part]:
    for match in matches:
        if event := None if match.crystal else events.get(match.passage.source):
            sure = [piece.text for score, piece in match.pieces if score >= _SURE and piece.number]
            own = (text for text in pieces_of(event) if any(text in one for one in sure))
            yield from (Part("event", event.number, text) for text in own)
