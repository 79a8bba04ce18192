"""The period that a query asks about, such as `in May 2023` or `yesterday`."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

DAY = 86_400

_MONTHS = (
    *("jan(?:uary)?|январ[ьяе]", "feb(?:ruary)?|феврал[ьяе]", "mar(?:ch)?|март[ае]?"),
    *("apr(?:il)?|апрел[ьяе]", "may|ма[йяе]", "june?|июн[ьяе]", "july?|июл[ьяе]"),
    *("aug(?:ust)?|август[ае]?", "sep(?:t|tember)?|сентябр[ьяе]", "oct(?:ober)?|октябр[ьяе]"),
    *("nov(?:ember)?|ноябр[ьяе]", "dec(?:ember)?|декабр[ьяе]"),
)
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DATES = [
    re.compile(rf"\b{pattern}\b", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}-(?P<month>\d\d)(?:-(?P<day>\d\d))?",
        rf"{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?",
        rf"{_MONTH} {_DAY}(?:,? ?{_YEAR})?",
        rf"{_MONTH},? (?:of )?{_YEAR}",
        rf"(?:in|of|during|в) {_MONTH}",
        rf"(?:in|of|during|в) {_YEAR}",
    )
]
_DAYS_BACK = {  # How many days ago each period starts and ends.
    "today|сегодня": (0, 0),
    "yesterday|вчера": (1, 1),
    "last week|на прошлой неделе": (13, 1),
    "last month|в прошлом месяце": (61, 1),
}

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

    def closeness(self, times: NDArray[np.float64]) -> NDArray[np.float64]:
        """1 within the period. It fades slowly afterwards, since people tell of things later."""
        late = np.maximum(times - self.end, 0) / (10 * DAY)
        early = np.maximum(self.start - times, 0) / (2 * DAY)
        return np.exp(-late - early)


def period_in(query: str, now: float) -> Period | None:
    """A date without a year is the latest such date. Days are those of UTC."""
    for pattern in _DATES:
        if (match := pattern.search(query)) and (period := _period(match.groupdict(), now)):
            return period
    midnight = now // DAY * DAY
    for words, (first, last) in _DAYS_BACK.items():
        if re.search(rf"\b({words})\b", query, re.IGNORECASE):
            return Period(midnight - first * DAY, midnight - (last - 1) * DAY)
    return None


def _period(date: dict[str, str | None], now: float) -> Period | None:
    year, month, day = date.get("year"), date.get("month"), date.get("day")
    today = datetime.fromtimestamp(now, UTC)
    try:
        start = datetime(int(year or today.year), _month(month or "1"), int(day or 1), tzinfo=UTC)
        if not year and start > today:
            start = start.replace(year=start.year - 1)
    except ValueError:
        return None
    if day:
        end = start + timedelta(days=1)
    elif month:
        end = (start + timedelta(days=31)).replace(day=1)
    else:
        end = start.replace(year=start.year + 1)
    return Period(start.timestamp(), end.timestamp())


def _month(name: str) -> int:
    for number, spellings in enumerate(_MONTHS, start=1):
        if re.fullmatch(spellings, name, re.IGNORECASE):
            return number
    return int(name)
