"""Dates and times as chat programs and people write them."""

import re
from datetime import UTC, date, datetime, time, timedelta

_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
_WORDED = r"\d\d? [A-Z][a-z]{2,8},? \d{4}|[A-Z][a-z]{2,8} \d\d?, \d{4}"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d{1,6})?)?(?:\s?[AaPp][Mm])?(?:Z|[+-]\d\d:?\d\d)?"
STAMP = rf"(?:{_DATE}|{_WORDED})(?:(?:T|,? ){_TIME})?|{_TIME}"

_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)\D")
_NIGHT = timedelta(hours=6)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"


class Clock:
    """Reads the stamps of one file in order. A time alone falls on the last day that was named."""

    def __init__(self, stamps: list[str], problems: list[str]) -> None:
        self._problems = problems
        self._last: datetime | None = None
        pairs = list(filter(None, map(_DAY_AND_MONTH.match, stamps)))
        self._day_first = any(int(pair[1]) > 12 or pair[2] == "." for pair in pairs)
        doubtful = next((pair.string for pair in pairs if int(pair[1]) != int(pair[3])), None)
        self._is_ambiguous = bool(
            doubtful and not self._day_first and all(int(pair[3]) <= 12 for pair in pairs)
        )
        if self._is_ambiguous:
            problems.append(
                f"{doubtful} could have its day or its month first, so the times were left out. "
                "Write dates as 2025-03-01"
            )

    def read(self, stamp: str | None) -> str | None:
        if stamp and not self._is_ambiguous:
            try:
                day, clock = re.match(f"{_DATE}|{_WORDED}", stamp), re.search(f"{_TIME}$", stamp)
                if on := self._date(day[0]) if day else self._last and self._last.date():
                    at = _time(clock[0]) if clock else time()
                    when = datetime.combine(on, at, at.tzinfo or UTC)
                    is_past_midnight = not day and self._last and self._last - when > _NIGHT
                    self._last = when + timedelta(days=bool(is_past_midnight))
            except ValueError:
                self._problems.append(f"{stamp} is no date or time, and was left out")
        return self._last.isoformat() if self._last else None

    def _date(self, text: str) -> date:
        numbers = list(map(int, re.findall(r"\d+", text)))
        if month := re.search("[A-Za-z]{3}", text):
            return date(numbers[1], _MONTHS.split().index(month[0].lower()) + 1, numbers[0])
        first, second, third = numbers
        if first > 31:
            return date(first, second, third)
        year = third + 2000 if third < 100 else third
        return date(year, second, first) if self._day_first else date(year, first, second)


def _time(text: str) -> time:
    hour, _, rest = text.upper().partition(":")
    half = re.search(r"\s?([AP])M", rest)
    hours = int(hour) % 12 + 12 * (half[1] == "P") if half else int(hour)
    return time.fromisoformat(f"{hours:02}:{rest.replace(half[0], '') if half else rest}")
