"""The index of what left the window: its episodes, items, files and identifiers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from hub.context import items, tokens
from hub.context.messages import parts
from hub.context.turn import Turn, as_written
from vaults.search.labels import telling_words
from vaults.streams import Event

_HORIZON = 400  # Events that are looked back over. Older ones are found by recall.
_READ = 12_000  # Characters read from each end of a part.
_HALF_LIFE = 60  # Events after which a mention counts half.
_OWN_USE = 6  # How much more a name counts where the agent or its user wrote it.
_NAMES_SHARE, _EPISODES_SHARE, _ITEMS_SHARE = 0.06, 0.012, 0.012
_NAME = re.compile(
    r"(?<![\w./-])(?:[\w.-]{1,60}/){1,12}[\w-]{1,60}\.[a-z]{1,5}\b"
    r"|\b(?=\w{6,60}\b)(?:_*[A-Za-z][A-Za-z0-9]*_\w+|[A-Za-z0-9]*[a-z][A-Z]\w+)"
    r"|\b[A-Z]{2,8}-?\d[A-Z\d]{1,10}\b",
    re.ASCII,
)


class Index:
    def __init__(self, turn: Turn, head: int) -> None:
        self._turn = turn
        self._events = turn.session.stream.events(after=max(0, head - _HORIZON))
        self._items = turn.session.ledger.of_events([event.number for event in self._events])

    def sections(self, through: int, shown: str) -> list[str]:
        """The index for a window that starts after `through`, and otherwise reads `shown`."""
        share = self._turn.share
        gone = [i for i in reversed(self._items) if i.position <= through and not i.decision]
        opening = self._turn.session.stream.first_from("user")  # It stays, wherever it is.
        gone = [item for item in gone if not (opening and item.event == opening.number)]
        names = (name for name in self._names if name not in shown)
        sections = {
            "Episodes that left:\n": "\n".join(
                tokens.fitting(self._episodes(through), share(_EPISODES_SHARE) + 20)[::-1]
            ),
            "Items that left:\n": "\n".join(
                tokens.fitting(map(items.described, gone), share(_ITEMS_SHARE))[::-1]
            ),
            "Files and identifiers seen: ": " ".join(tokens.fitting(names, share(_NAMES_SHARE))),
        }
        return [title + body for title, body in sections.items() if body]

    def _episodes(self, through: int) -> Iterator[str]:
        gone = [event for event in self._events if event.position <= through]
        for episode, events in groupby(reversed(gone), key=lambda event: event.episode):
            said = [self._text(e)[:600] for e in events if e.origin in ("user", "assistant")]
            if words := telling_words(self._turn.vault.keywords, " ".join(said), 4):
                yield f"{episode}: {', '.join(words)}"

    @cached_property
    def _names(self) -> list[str]:
        """Those used often, lately and by the agent itself are the likeliest to be used again."""
        scores: dict[str, float] = defaultdict(float)
        for age, event in enumerate(reversed(self._events)):
            weight = 0.5 ** (age / _HALF_LIFE) * (1 if event.origin == "tool" else _OWN_USE)
            for name, count in Counter(_NAME.findall(self._text(event))).items():
                scores[name] += weight * min(count, 4) ** 0.5
        return sorted(scores, key=lambda name: -scores[name] / tokens.count(name) ** 0.5)

    def _text(self, event: Event) -> str:
        texts = (
            part.text
            for n, part in enumerate(parts(as_written(event)))
            if (event.number, n) not in self._dismissed
        )
        return "\n".join(t if len(t) < 2 * _READ else f"{t[:_READ]}\n{t[-_READ:]}" for t in texts)

    @cached_property
    def _dismissed(self) -> set[tuple[int, int]]:
        return {(item.event, item.part) for item in self._items if item.dismissed}
