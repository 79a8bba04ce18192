"""The period that a query asks about, such as `in May 2023` or `yesterday`."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np
from dateutil.relativedelta import MO, relativedelta
from numpy.typing import NDArray

DAY = 86_400

_MONTHS = (
    *("jan(?:uary)?|январ[ьяе]", "feb(?:ruary)?|феврал[ьяе]", "mar(?:ch)?|март[ае]?"),
    *("apr(?:il)?|апрел[ьяе]", "may|ма[йяе]", "june?|июн[ьяе]", "july?|июл[ьяе]"),
    *("aug(?:ust)?|август[ае]?", "sep(?:t|tember)?|сентябр[ьяе]", "oct(?:ober)?|октябр[ьяе]"),
    *("nov(?:ember)?|ноябр[ьяе]", "dec(?:ember)?|декабр[ьяе]"),
)
# Unless one of these follows, "22 may" and "of 2048" go on as "be closed" and "bits".
_ENDED = (
    r"(?=\s*(?:$|[^\w\s]|\d|(?-i:[A-ZА-Я])|(?:i|we|you|he|she|they|and|or|but|when|that|at|in|on"
    r"|to|for|with|about|of|last|this|did|was|were|год\w*|г)\b))"
)
_ALSO_A_WORD = r"(?-i:may|march|mar|dec|oct|sep)\b"
_MONTH = (
    rf"(?:(?!{_ALSO_A_WORD}|may (?:be|have|not)\b)|(?=\w+{_ENDED}))"
    rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DATES = [
    re.compile(rf"(?<![\w.:-]){pattern}\b", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}-(?P<month>\d\d)(?:-(?P<day>\d\d))?",
        rf"{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?",
        rf"{_MONTH} {_DAY}(?:,? ?{_YEAR})?",
        rf"{_MONTH},? (?:of )?{_YEAR}",
        rf"(?:in|of|during|last|в) {_MONTH}",
        rf"(?:in|of|during|в) {_YEAR}{_ENDED}",
    )
]
_WEEKDAYS = (
    *("monday|понедельник", "tuesday|вторник", "wednesday|среду", "thursday|четверг"),
    *("friday|пятницу", "saturday|субботу", "sunday|воскресенье"),
)
_NUMBERS = ("a|one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AGO = re.compile(
    rf"\b(\d{{1,3}}|{'|'.join(_NUMBERS)}) (day|week|month|year)s? ago\b", re.IGNORECASE
)
_BACK = {  # The unit of the calendar, and how many of them ago.
    "day before yesterday|позавчера": ("day", 2),
    "yesterday|last night|вчера": ("day", 1),
    "today|this (?:morning|afternoon)|сегодня": ("day", 0),
    "last week|на прошлой неделе": ("week", 1),
    "this week|на этой неделе": ("week", 0),
    "last month|в прошлом месяце": ("month", 1),
    "this month|в этом месяце": ("month", 0),
    "last year|в прошлом году": ("year", 1),
}
_STARTS = {
    "day": relativedelta(),
    "week": relativedelta(weekday=MO(-1)),
    "month": relativedelta(day=1),
    "year": relativedelta(month=1, day=1),
}
_LENGTHS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_AROUND_A_RELATIVE_ONE = 0.3

ASKS_WHEN = re.compile(
    r"\W*(when|how long|(what|which) (year|month|date|day|time)|когда)\b", re.IGNORECASE
)
TELLS_WHEN = re.compile(
    r"\b(yesterday|today|tonight|tomorrow|ago|recently|last|next|since|week(end)?s?|months?|years?"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)day|(19|20)\d\d|вчера|сегодня|завтра|назад)\b"
)


@dataclass(frozen=True)
class Period:
    """A stretch of time, in seconds since 1970."""

    start: float
    end: float
    around: float = 1
    """How much the times around it count. Who asks of "yesterday" means no other day."""

    def closeness(self, times: NDArray[np.float64]) -> NDArray[np.float64]:
        """1 within the period. It fades slowly afterwards, since people tell of things later."""
        late = np.maximum(times - self.end, 0) / (10 * DAY)
        early = np.maximum(self.start - times, 0) / (2 * DAY)
        return np.exp(-late - early) * np.where(late + early > 0, self.around, 1)


def period_in(query: str, now: datetime) -> Period | None:
    """Days are those of the zone of `now`. A date without a year is the latest such date."""
    for pattern in _DATES:
        if (match := pattern.search(query)) and (period := _dated(match.groupdict(), now)):
            return period
    relative = _relative(query, now)
    return relative and replace(_calendar(now, *relative), around=_AROUND_A_RELATIVE_ONE)


def _relative(query: str, now: datetime) -> tuple[str, int] | None:
    if ago := _AGO.search(query):
        return ago[2].lower(), _number(ago[1], _NUMBERS)
    for words, back in _BACK.items():
        if re.search(rf"\b(?:{words})\b", query, re.IGNORECASE):
            return back
    for weekday, names in enumerate(_WEEKDAYS):
        if re.search(rf"\b(?:last|on|во?(?: прошл\w+)?) (?:{names})\b", query, re.IGNORECASE):
            return "day", (now.weekday() - weekday) % 7 or 7
    return None


def _dated(date: dict[str, str | None], now: datetime) -> Period | None:
    """Nothing has been said yet in a period that is still to come."""
    year, month, day = date.get("year"), date.get("month"), date.get("day")
    fields = int(year or now.year), _number(month or "1", _MONTHS), int(day or 1)
    try:
        start = datetime(*fields, tzinfo=now.tzinfo)
        if not year and start > now:
            start = start.replace(year=start.year - 1)
    except ValueError:
        return None
    return None if start > now else _calendar(start, "day" if day else "month" if month else "year")


def _calendar(moment: datetime, unit: str, back: int = 0) -> Period:
    """The day, week, month or year of `moment`, or one of those before it."""
    start = moment.replace(hour=0, minute=0, second=0, microsecond=0) + _STARTS[unit]
    one = _LENGTHS[unit]
    return Period((start - one * back).timestamp(), (start - one * (back - 1)).timestamp())


def _number(name: str, names: tuple[str, ...]) -> int:
    for number, spellings in enumerate(names, start=1):
        if re.fullmatch(spellings, name, re.IGNORECASE):
            return number
    return int(name)
