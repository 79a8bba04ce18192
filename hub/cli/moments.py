"""Times as people type them."""

import re
from datetime import UTC, datetime, timedelta

from agent_sdk import BadRequest

FORMS = "2025-03-01 (UTC unless it has a zone), today, yesterday, 24h or 7d"


def moment(text: str | None) -> datetime | None:
    if text is None:
        return None
    now, text = datetime.now(UTC).astimezone(), text.strip().lower()
    if text in ("today", "yesterday"):
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        return midnight - timedelta(days=text == "yesterday")
    if ago := re.fullmatch(r"(\d{1,5})([hd])", text):
        return now - timedelta(hours=int(ago[1]) * (24 if ago[2] == "d" else 1))
    try:
        when = datetime.fromisoformat(text.upper())
    except ValueError:
        raise BadRequest(f"Write a time as {FORMS}.") from None
    return when.replace(tzinfo=when.tzinfo or UTC)
