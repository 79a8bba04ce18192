"""Decides whether a request recalls anything unasked, and from which sessions."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from hub import fitted
from hub.memory.recall.quotes import Quote
from hub.search.query import Query

_NEXT_BEST = 3
_LOOKS_BACK = re.compile(
    r"\b(?:did (?:we|i|you)|(?:we|i|you) (?:did|were|was|said|\w+ed)|w(?:ere|as) (?:we|i)|happened"
    r"|мы|было)\b",
    re.IGNORECASE,
)
_FIRST_PERSON = re.compile(
    r"\b(?:i|my|mine|we|ours?|я|меня|мо[йяеёию]\w{0,2}|мы|нас|наш\w{0,3})\b", re.IGNORECASE
)
_ASKS = re.compile(r"\b(?:what|remind|recap|summar\w+|что|чем|напомни\w*)\b", re.IGNORECASE)


def worth_showing(query: Query, quotes: list[Quote], among: int, stream: int) -> list[Quote]:
    """None, unless the best is too close for chance `among` so many, and no session's routine."""
    quotes = [quote for quote in quotes if not _is_boilerplate(quote, query.text)]
    best = max((quote.closeness for quote in quotes), default=0)
    bar = fitted.RECALL_GATE
    bar += fitted.RECALL_GATE_GROWTH * math.log(among + 1)
    as_good = (quote.event for quote in quotes if quote.closeness >= fitted.AS_GOOD * best)
    is_routine = len({e.number for e in as_good if e.stream == stream}) >= fitted.ROUTINE_MATCHES
    if best >= bar and not is_routine:
        about = (query.text, *(quote.text for quote in quotes if quote.closeness == best))
        is_personal = bool(query.speakers) or any(map(_FIRST_PERSON.search, about))
        return quotes if is_personal else _of_close_sessions(quotes, bar)
    if (period := query.period) and _ASKS.search(query.text) and _LOOKS_BACK.search(query.text):
        then = (quote for quote in quotes if period.start <= quote.event.time < period.end)
        return [replace(quote, closeness=bar) for quote in then if quote.statement]
    return [replace(quote, closeness=bar) for quote in quotes if quote.is_named]


def _is_boilerplate(quote: Quote, request: str) -> bool:
    """A sentence that this request repeats among others says nothing of its subject."""
    return len(quote.text) < len(request) / 2 and quote.text in request


def _of_close_sessions(quotes: list[Quote], bar: float) -> list[Quote]:
    """Unless people tell of themselves, as over many days, one close session vouches for none."""
    close = {quote.event.stream for quote in quotes if quote.closeness >= bar}
    bar += fitted.RECALL_ON_ITS_OWN
    close |= {lead.event.stream for lead in leads_of(quotes) if lead.closeness >= bar}
    return [quote for quote in quotes if quote.event.stream in close or quote.is_named]


def leads_of(quotes: Iterable[Quote]) -> list[Quote]:
    """Each session's best quote, which gains from the next best of its other messages."""
    sessions: dict[int, dict[int, Quote]] = defaultdict(dict)
    for quote in sorted(quotes, key=lambda quote: -quote.closeness):
        sessions[quote.event.stream].setdefault(quote.event.number, quote)
    leads = []
    for lead, *others in map(dict.values, sessions.values()):
        gain = sum(max(quote.closeness - fitted.RECALL_FLOOR, 0) for quote in others[:_NEXT_BEST])
        leads.append(replace(lead, closeness=lead.closeness + fitted.RECALL_WHOLE_SESSION * gain))
    return sorted(leads, key=lambda lead: -lead.closeness)
