"""The period that a query asks about, such as `in May 2023`, `ayer` or `上周`.

The words of each language are dateparser's. Its own search is not used: it takes many a verb or
number for a date, and gives a moment where a query means a day, a week or a month.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from importlib import import_module
from typing import NamedTuple

import numpy as np
from dateutil.relativedelta import MO, relativedelta
from numpy.typing import NDArray

DAY = 86_400
LANGUAGES = "en ar de es fr hi id it ja ko nl pl pt ru sv th tr uk vi zh zh-Hant"

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_STARTS = {
    "day": relativedelta(),
    "week": relativedelta(weekday=MO(-1)),
    "month": relativedelta(day=1),
    "year": relativedelta(month=1, day=1),
}
_AGO = re.compile(r"(\d|\\1) (day|week|month|year) ago")
_NEXT = re.compile(r"in 1 (day|week|month|year)")
_TOKEN = re.compile(
    r"[\u0e00-\u0e7f\u3040-\u9fff]|\d+|(?:[^\W\d\u0e00-\u0e7f\u3040-\u9fff]|[\u0900-\u0963])+|\S"
)
_LONGEST = 8  # Tokens of a phrase.
_COUNT = "#"
# Each is a month or "yesterday" in one language, and an everyday word in the same or another.
_AMBIGUOUS = re.compile(r"[a-z]{3}|march|mars|hier")
_ISO = re.compile(
    r"(?<![\w.:-])((?:19|20)\d\d)(?:-|年 ?)(\d\d?)(?:(?:-|月 ?)(\d\d?))?(?![\d-])", re.A
)
_YEAR = re.compile(r"(?<![\d.:#-])(?<!\bof )((?:19|20)\d\d)(?: ?[年년]| г| *(?:[?!,;？]|\.?$))")
_DAY_BEFORE = re.compile(r"(?<![.:] )\b(\d\d?)(?: (?:st|nd|rd|th|er|\.))?(?: (?:of|de))?$")
_DAY_AND_YEAR = re.compile(
    r"(?:(\d\d?)\b(?: (?:st|nd|rd|th|日))? ?)?(?:(?:,|of|de) )?((?:19|20)\d\d\b)?"
)


@dataclass(frozen=True)
class Period:
    """A stretch of time, in seconds since 1970."""

    start: float
    end: float
    afterwards: float = 3 * DAY
    """For how long people still tell of it. Who asks of "yesterday" means no other day, though."""

    def closeness(self, times: NDArray[np.float64]) -> NDArray[np.float64]:
        """1 within the period, and less the longer after it."""
        late = np.maximum(times - self.end, 0) / (3 * self.afterwards + 1)
        return np.asarray(np.exp(-late) * (times >= self.start))


class _Meaning(NamedTuple):
    """What a phrase says: a `month` or `weekday` by its number, or so many of a unit ago."""

    unit: str
    number: int | None
    """None if it stands in the phrase."""
    is_named: bool = False


def period_in(query: str, now: datetime) -> Period | None:
    """Days are those of the zone of `now`. A date without a year is the latest such date."""
    if (iso := _ISO.search(query)) and (period := _dated(now, iso[1], int(iso[2]), iso[3])):
        return period
    found = list(filter(None, _phrases(_TOKEN.findall(query), now)))
    if found:
        return min(found, key=lambda period: not period.afterwards)
    year = _YEAR.search(query)
    return _dated(now, year[1], None, None) if year else None


def end_in(text: str, said: datetime) -> float:
    """When the span ends that a rule names, as "this week" or "until Friday" do.

    A weekday or a month is the next of that name. A span that names no time lasts a month.
    """
    ends = [p.end for p in _phrases(_TOKEN.findall(text), said, is_ahead=True) if p]
    now = said.timestamp()
    return max((end for end in ends if end > now), default=now + 31 * DAY)


def _phrases(
    written: list[str], now: datetime, *, is_ahead: bool = False
) -> Iterator[Period | None]:
    phrases, beginnings, numbers = vocabulary()
    words, start = [word.casefold() for word in written], 0
    counts = [word if word.isdecimal() and len(word) < 4 else numbers.get(word) for word in words]
    counted = [_COUNT if count else word for word, count in zip(words, counts, strict=True)]
    while start < len(words):
        ends = range(min(start + _LONGEST, len(words)), start, -1)
        is_begun = words[start] in beginnings or counted[start] in beginnings
        keys = (tuple(some[start:end]) for end in ends for some in (words, counted) if is_begun)
        if not (key := next((key for key in keys if key in phrases), None)):
            start += 1
            continue
        (unit, number, is_named), end = phrases[key], start + len(key)
        before, after = " ".join(words[max(start - 4, 0) : start]), " ".join(words[end : end + 5])
        is_proper = start and written[start][0].isupper() and (len(key[0]) > 3 or key[0] == "may")
        is_ambiguous = _AMBIGUOUS.fullmatch(" ".join(key)) and (is_named or key[0] == "hier")
        if is_ambiguous and not is_proper and after[:1].isalpha():
            start = end
            continue
        if unit == "month" and is_named:
            day, year = next(_DAY_AND_YEAR.finditer(after)).groups()
            earlier = _DAY_BEFORE.search(before)
            latest = now + relativedelta(years=1, days=-now.day) if is_ahead else now
            yield _dated(latest, year, number, day or (earlier and earlier[1]))
        else:
            back = int(next(filter(None, counts[start:end]))) if number is None else number
            back = (now.weekday() - back) % 7 or 7 if is_named else back
            back = back - 7 if is_named and is_ahead else back
            if is_ahead or back >= 0:
                yield replace(_calendar(now, unit, back), afterwards=0)
        start = end


@cache
def vocabulary() -> tuple[dict[tuple[str, ...], _Meaning], set[str], dict[str, str]]:
    """The phrases by their words, the words that begin one, and the words for small numbers."""
    meanings: dict[str, _Meaning] = {}
    numbers: dict[str, str] = {}
    for language in reversed(LANGUAGES.split()):
        info = import_module(f"dateparser.data.date_translation_data.{language}").info
        for number, name in enumerate(_MONTHS.split(), start=1):
            meanings |= dict.fromkeys(_unabbreviated(info[name]), _Meaning("month", number, True))
        for number, name in enumerate(_WEEKDAYS.split()):
            meanings |= dict.fromkeys(_unabbreviated(info[name]), _Meaning("day", number, True))
        for meaning, spellings in (info["relative-type"] | info["relative-type-regex"]).items():
            if ago := _AGO.fullmatch(meaning):
                said = (re.sub(r"\(\\d.*?\)", f" {_COUNT} ", one) for one in spellings)
                back = int(ago[1]) if ago[1].isdecimal() else None
                meanings |= dict.fromkeys(said, _Meaning(ago[2], back))
            elif ahead := _NEXT.fullmatch(meaning):
                meanings |= dict.fromkeys(spellings, _Meaning(ahead[1], -1))
        for rule in info.get("simplifications", []):
            numbers |= {word: str(n) for word, n in rule.items() if str(n).isdecimal()}
    phrases = {tuple(_TOKEN.findall(text.casefold())): one for text, one in meanings.items()}
    return phrases, {key[0] for key in phrases}, numbers


def _unabbreviated(names: list[str]) -> list[str]:
    """An abbreviation, such as `ago` for August, is too often a word of another language."""
    longest = max(map(len, names))
    return [name for name in names if len(name) >= min(longest, 5) - (not name.isascii())]


def _dated(now: datetime, year: str | None, month: int | None, day: str | None) -> Period | None:
    """Nothing has been said yet in a period that is still to come."""
    try:
        start = datetime(int(year or now.year), month or 1, int(day or 1), tzinfo=now.tzinfo)
        if not year and start > now:
            start = start.replace(year=start.year - 1)
    except ValueError:
        return None
    return None if start > now else _calendar(start, "day" if day else "month" if month else "year")


def _calendar(moment: datetime, unit: str, back: int = 0) -> Period:
    """The day, week, month or year of `moment`, or one of those before it."""
    start = moment.replace(hour=0, minute=0, second=0, microsecond=0) + _STARTS[unit]
    one = relativedelta(**{f"{unit}s": 1})
    return Period((start - one * back).timestamp(), (start - one * (back - 1)).timestamp())
