"""A kollab vault's `crystallized.md`."""

import re
from typing import Any

from hub.text.dates import written

_ENTRY = re.compile(
    r"^---[ \t]*\n\s*((?:(?:id|date|keywords|summary)[ \t]*:.*\n\s*)+)---[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_OLD_ENTRY = re.compile(r"^[-*] \[(\d{4}[-/.]\d\d?[-/.]\d\d?)\] ", re.MULTILINE)


def crystals(text: str) -> tuple[list[dict[str, Any]], list[str]]:
    """The entries as `import_crystals` takes them, and what could not be read."""
    old, *rest = _ENTRY.split(text)
    preamble, *older = _OLD_ENTRY.split(old)
    entries = [({"date": day}, body) for day, body in zip(older[::2], older[1::2], strict=True)]
    for header, body in zip(rest[::2], rest[1::2], strict=True):
        fields = (line.partition(":") for line in header.split("\n"))
        entries.append(({name.strip().lower(): value.strip() for name, _, value in fields}, body))
    if loose := re.sub(r"(?m)^#.*", "", preamble).strip():
        entries.insert(0, ({}, loose))
    found, problems = [], []
    for header, body in entries:
        day, time = header.get("date"), None
        try:
            time = day and written(day).isoformat()
        except (ValueError, OverflowError):
            problems.append(f"the date {day!r} is not written as 2025-03-01, and was left out")
        summary = header.get("summary") or None
        if not (body := body.strip() or summary or ""):
            problems.append(f"the entry {header.get('id', day)} is empty")
            continue
        keywords = header.get("keywords", "").strip("[]")
        found.append({"text": body, "summary": summary, "keywords": keywords, "time": time or None})
    return found, problems
