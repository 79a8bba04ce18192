"""Writes the memo of some messages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from posixpath import commonpath, dirname

from agent_sdk.models import Message
from hub.formats.messages import spoken
from hub.memory import origins
from hub.memory.statements.authorship import own_text
from hub.memory.statements.followers import one_line
from hub.notes.memos.extraction import Entry, extract
from hub.notes.memos.kinds import Kind, files_changed, prose_sentences
from hub.text.dates import timestamp
from hub.text.redaction import redact
from vaults.sessions.events import Origin
from vaults.statements import Statement
from vaults.text import counted, shorten

_HEADINGS: dict[Kind, str] = {
    "rule": "Rules",
    "decision": "Decisions",
    "task": "Open tasks",
    "risk": "Risks",
    "fact": "Facts & links",
}
_QUOTED = 300
_FILES = 8


def memo(
    messages: Sequence[Message],
    source: str,
    *,
    max_items: int,
    strict: bool,
    since: datetime | None,
) -> str:
    """With `since`, what is older is still read, but only what was said since is shown."""
    said = list(_with_origins(messages))
    times = [
        datetime.fromisoformat(t) if (t := timestamp(m.get("time"))) else None for m in messages
    ]
    shown = {n for n, time in enumerate(times) if not (since and time and time < since)}
    later = extract(said, strict=strict)
    entries = [entry for entry in later if entry.source in shown]
    entries += _changes([(n, messages[n]) for n in sorted(shown)])
    days = sorted({time.date() for n in shown if (time := times[n])})
    span = ", " + " to ".join(map(str, dict.fromkeys([days[0], days[-1]]))) if days else ""
    extent = counted(len(shown), "message") + span
    lines = [
        "# Handoff memo",
        "",
        f"- Version: crystal-hub {version('crystal-hub')}",
        f"- Date: {datetime.now(UTC).date()}",
        f"- Source: {_inert(shorten(redact(source), 200))} ({extent})",
        *([f"- Since: {since.isoformat(' ', 'minutes')}"] if since else []),
        *_bookends([entry for entry in said if entry[0] in shown], strict),
    ]
    for kind, heading in _HEADINGS.items():
        listed = _listed(
            [entry for entry in entries if entry.kind == kind], max_items, messages, later
        )
        lines += ["", f"## {heading}", "", *listed]
    return "\n".join(lines) + "\n"


def _with_origins(messages: Sequence[Message]) -> Iterator[tuple[int, Message, Origin]]:
    for n, message in enumerate(messages):
        yield n, message, origins.origin_of(message, messages[n - 1] if n else None)


def _changes(messages: list[tuple[int, Message]]) -> list[Entry]:
    changed = Counter(path for _, message in messages for path in files_changed(message))
    most = [path for path, _ in changed.most_common(_FILES)]
    folder = _common_folder(most)
    named = [f"`{shorten(path.removeprefix(f'{folder}/'), 200)}`" for path in most]
    place = f" in `{shorten(folder, 200)}`" if folder else ""
    more = f", and {len(changed) - _FILES} more" if len(changed) > _FILES else ""
    text = redact(f"Files changed most{place}: {', '.join(named)}{more}.")
    return [Entry("fact", text, 2, messages[-1][0])] if changed else []


def _common_folder(paths: list[str]) -> str:
    try:
        return commonpath(list(map(dirname, paths))).rstrip("/")
    except ValueError:  # There are none, or only some are absolute.
        return ""


def _bookends(said: list[tuple[int, Message, Origin]], strict: bool) -> Iterator[str]:
    """What the work was about, and where it stopped."""
    asked = (m for _, m, origin in said if origin == "user" and not _is_standing(m))
    requests = [own_text(origins.typed_text(m)) for m in asked]
    requests = [text for text in requests if len(text.split()) > 1]
    replies = [spoken(message) for _, message, origin in said if origin == "assistant"]
    quoted = set()
    for label, texts in (
        ("First message", requests),
        ("Last message", requests[::-1]),
        ("Last reply", replies[::-1]),
    ):
        text = next(filter(None, (_opening(text, strict) for text in texts)), None)
        if text and text not in quoted:
            quoted.add(text)
            yield f"- {label}: {_inert(text)}"


def _is_standing(message: Message) -> bool:
    """ChatGPT sends the user's standing instructions as a message."""
    return isinstance(metadata := message.get("metadata"), dict) and "instructions" in metadata


def _opening(text: str, strict: bool) -> str:
    """Its first sentences, each whole."""
    opening = ""
    for sentence in prose_sentences(text, strict):
        heading, _, item = sentence.rpartition("\n")
        sentence = item if heading in opening else sentence
        if opening and len(opening) + len(sentence) > _QUOTED:
            return f"{opening} […]"
        opening = " ".join([*opening.split(), *sentence.split()])
    return opening


def _listed(
    entries: list[Entry],
    most: int,
    messages: Sequence[Message],
    later: dict[Entry, list[Statement]],
) -> list[str]:
    """The weightiest, and of those the latest, in the order that they were said."""
    chosen = set(sorted(entries, key=lambda entry: (-entry.weight, -entry.source))[:most])
    lines = []
    for entry in filter(chosen.__contains__, entries):
        message = messages[entry.source]
        speaker = f" ({shorten(str(message['name']), 60)})" if message.get("name") else ""
        lines.append(f"- {_inert(entry.text + speaker)}")
        listed = {other.statement for other in chosen}
        followers = (one for one in later.get(entry, []) if one.number not in listed)
        lines += (f"  - Later: {_inert(one_line(one.text))}" for one in followers)
    if more := len(entries) - len(chosen):
        lines += ["", f"{more} more. Raise `--max-items` to see them."]
    return lines or ["None found."]


def _inert(text: str) -> str:
    """Outside code spans, nobody's words may become HTML or an image."""
    pieces = text.split("`")
    for n in {*range(0, len(pieces), 2), len(pieces) - 1}:
        escaped = pieces[n].replace("<", "\\<").replace("![", "!\\[")
        pieces[n] = escaped.replace("\\<REDACTED: ", "<REDACTED: ")
    return "`".join(pieces)
