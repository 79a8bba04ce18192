"""Dates and times as programs write them, and as people type them."""

import re
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from dateutil import parser

from agent_sdk.errors import BadRequest
from vaults.text import counted

FORMS = "2025-03-01 (UTC unless it has a zone), today, yesterday, 24h or 7d"

_MILLISECONDS = 10**11  # As seconds, this would be the year 5138.
_SOME_YEARS = datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 1, 1, tzinfo=UTC)
_NAMED_ZONE = re.compile(r":\d\d(?: ?[AP]M)? ?(?![AP]M\b|(?:UTC|GMT)$)[A-Z]{2,5}(?:[+-][\d:]+)?$")
_AGES = (("day", 86_400), ("hour", 3600), ("minute", 60))


class AmbiguousDate(ValueError):
    """A date could have its day or its month first."""


def written(text: str, day: datetime | None = None, day_first: bool | None = None) -> datetime:
    """A date, or a time on `day`, in any usual spelling. One without a zone is UTC."""
    if _NAMED_ZONE.search(text):
        raise ValueError(f"{text} names a zone, whose offset is uncertain")
    if re.match(r"\d{4}", text):
        day_first = False
    read = partial(parser.parse, text, default=day or _SOME_YEARS[0], dayfirst=day_first)
    when: datetime = read()
    if not day and when != read(default=_SOME_YEARS[1]):
        raise ValueError(f"{text} has no year")
    if day_first is None and when != read(dayfirst=True):
        raise AmbiguousDate(f"{text} could have its day or its month first")
    return when


def moment(text: str | None) -> datetime | None:
    """A time that was given on the command line."""
    if text is None:
        return None
    now, word = datetime.now(UTC).astimezone(), text.strip().lower()
    if word in ("today", "yesterday"):
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        return midnight - timedelta(days=word == "yesterday")
    if ago := re.fullmatch(r"(\d{1,5})([hd])", word):
        return now - timedelta(hours=int(ago[1]) * (24 if ago[2] == "d" else 1))
    try:
        return written(word.upper())
    except (ValueError, OverflowError) as error:
        cause = f"{error}. " if isinstance(error, AmbiguousDate) else ""
        raise BadRequest(f"{cause}Write a time as {FORMS}.") from None


def timestamp(value: object) -> str | None:
    """ISO 8601, from that or from seconds or milliseconds. A time without a zone is UTC."""
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(value, str) and re.fullmatch(r"\d{9,13}(\.\d+)?", value):
            value = float(value)
        if isinstance(value, str):
            when = datetime.fromisoformat(value.strip())
        elif isinstance(value, int | float) and value > 0:
            when = datetime.fromtimestamp(value / (1000 if value > _MILLISECONDS else 1), UTC)
        else:
            return None
        if 1970 <= when.year <= 9000:
            return when.replace(tzinfo=when.tzinfo or UTC).isoformat()
    return None


def age(moment: float) -> str:
    for unit, seconds in _AGES:
        if (count := int(time.time() - moment) // seconds) > 0:
            return f"{counted(count, unit)} ago"
    return "less than a minute ago"
