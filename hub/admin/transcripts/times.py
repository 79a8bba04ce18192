"""The time stamps in a chat that was saved as text."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from hub.text.dates import timestamp, written

_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
_WORDED = r"\d\d? [A-Z][a-z]{2,8},? \d{4}|[A-Z][a-z]{2,8} \d\d?, \d{4}"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d{1,6})?)?(?:\s?[AaPp][Mm])?(?:Z|[+-]\d\d:?\d\d)?"
STAMP = rf"(?:{_DATE}|{_WORDED})(?:(?:T|,? ){_TIME})?|{_TIME}"

_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)\D")
# Of JavaScript's locales, those that write this form put the month first.
_AMERICAN = re.compile(r"1?\d/[1-3]?\d/\d{4}, 1?\d:\d\d:\d\d [AP]M")
_DATED = re.compile(rf"(?<![\w.-])(?=(?:{_DATE}|{_WORDED})(?:T|,? )\d\d?:)(?:{STAMP})")
_NIGHT = timedelta(hours=6)


def first_time(text: str, problems: list[str]) -> str | None:
    """The first date with a time in a header that a host wrote."""
    if not (found := _DATED.search(text)):
        return None
    if american := _AMERICAN.fullmatch(found[0]):
        with suppress(ValueError):
            return written(american[0], day_first=False).isoformat()
    return timestamp(found[0]) or StampReader([found[0]], problems).read(found[0])


class StampReader:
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
                self._last = self._time_of(stamp)
            except ValueError:
                self._problems.append(f"{stamp} is no date or time, and was left out")
        return self._last.isoformat() if self._last else None

    def _time_of(self, stamp: str) -> datetime | None:
        if re.match(f"{_DATE}|{_WORDED}", stamp):
            return written(stamp.upper(), day_first=self._day_first)
        if not self._last:
            return None
        when = written(stamp.upper(), datetime.combine(self._last.date(), time(), UTC))
        return when + timedelta(days=self._last - when > _NIGHT)
