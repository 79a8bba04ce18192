"""The index of what left the window: its episodes, items, files and identifiers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from hub import fitted
from hub.formats.messages import parts
from hub.index.tree.labels import telling_words
from hub.memory.subjects import as_written
from hub.text import tokens
from hub.window import items
from vaults.index.keywords import Keywords
from vaults.sessions.events import Event
from vaults.vault import Session

_HORIZON = 400  # Events that are looked back over. Older ones are found by recall.
_READ = 12_000  # Characters read from each end of a part.
_NAMES_SHARE, _EPISODES_SHARE, _ITEMS_SHARE = 0.06, 0.012, 0.012
_NAME = re.compile(
    r"(?<![\w./-])(?:[\w.-]{1,60}/){1,12}[\w-]{1,60}\.[a-z]{1,5}\b"
    r"|\b(?=\w{6,60}\b)(?:_*[A-Za-z][A-Za-z0-9]*_\w+|[A-Za-z0-9]*[a-z][A-Z]\w+)"
    r"|\b[A-Z]{2,8}-?\d[A-Z\d]{1,10}\b",
    re.ASCII,
)


class RecapIndex:
    """Indexes the newest events of a session, for any point at which its window may start."""

    def __init__(self, keywords: Keywords, session: Session, head: int, room: int) -> None:
        self._keywords = keywords
        self._room = room
        self._opening = session.stream.first_from("user")
        self._events = session.stream.events(after=max(0, head - _HORIZON))
        self._items = session.ledger.of_events([event.number for event in self._events])

    def sections(self, through: int, shown: str) -> list[str]:
        """The index for a window that starts after `through`, and otherwise reads `shown`."""
        gone = [i for i in reversed(self._items) if i.position <= through and not i.decision]
        # The opening task stays, wherever it is.
        gone = [i for i in gone if not (self._opening and i.event == self._opening.number)]
        episodes = tokens.fitting(self._episodes(through), int(self._room * _EPISODES_SHARE) + 20)
        described = tokens.fitting(map(items.described, gone), int(self._room * _ITEMS_SHARE))
        seen = set(_NAME.findall(shown))  # Spares a search of the whole window for each of those.
        unseen = (name for name in self._names if name not in seen and name not in shown)
        names = tokens.fitting(unseen, int(self._room * _NAMES_SHARE))
        sections = {
            "Episodes that left:\n": "\n".join(reversed(episodes)),
            "Items that left:\n": "\n".join(reversed(described)),
            "Files and identifiers seen: ": " ".join(names),
        }
        return [title + body for title, body in sections.items() if body]

    def _episodes(self, through: int) -> Iterator[str]:
        gone = [event for event in self._events if event.position <= through]
        for episode, events in groupby(reversed(gone), key=lambda event: event.episode):
            said = [self._text(e)[:600] for e in events if e.origin in ("user", "assistant")]
            if words := telling_words(self._keywords, " ".join(said), 4):
                yield f"{episode}: {', '.join(words)}"

    @cached_property
    def _names(self) -> list[str]:
        """Ranks identifiers. One used often, lately or by the agent is likely to be used again."""
        scores: dict[str, float] = defaultdict(float)
        for age, event in enumerate(reversed(self._events)):
            weight = 0.5 ** (age / fitted.NAME_HALF_LIFE) * (
                1 if event.origin == "tool" else fitted.NAME_OWN_USE
            )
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
