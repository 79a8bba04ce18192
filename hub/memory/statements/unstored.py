"""Statements and their links by words, for a conversation that is in no vault."""

from collections import defaultdict, deque

from hub.memory.labels import Label
from hub.memory.statements import linking
from hub.memory.statements.followers import Followers
from hub.memory.statements.subjects import subject_of
from vaults.statements import PER_TERM, Statement, latest


class UnstoredStatements:
    """Links statements in memory, as `recording` does in a vault."""

    def __init__(self) -> None:
        self._known: dict[int, Statement] = {}
        self._recent: deque[Statement] = deque(maxlen=linking.RECENT)
        self._holds: list[Statement] = []
        self._having: dict[tuple[str, bool], deque[int]] = defaultdict(
            lambda: deque(maxlen=PER_TERM)
        )
        self._later: dict[int, list[tuple[Statement, bool]]] = defaultdict(list)

    def add(self, message: int, text: str, label: Label) -> Statement:
        number, terms = len(self._known) + 1, subject_of(text)
        new = Statement(number, text, label.kind, label.score, message, 0, message, 0)
        having = {term: [*self._having[term, True], *self._having[term, False]] for term in terms}
        links = linking.by_words(new, having, self._known)
        links += linking.by_sequence(new, list(self._recent), self._holds, is_linked=bool(links))
        for link in links:
            self._later[link.earlier].append((new, link.changes))
        changed = {link.earlier for link in links if link.changes}
        self._holds = [hold for hold in self._holds if hold.number not in changed]
        self._holds += [new] * (new.kind == "hold")
        for term in terms:
            self._having[term, new.kind != "none"].append(number)
        self._known[number] = new
        self._recent.append(new)
        return new

    def followers(self) -> Followers:
        found = {number: latest(reversed(later)) for number, later in self._later.items()}
        return Followers(lambda _: found, self._known)
