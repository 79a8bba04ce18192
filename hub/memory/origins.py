"""Tells the user's messages from all else that hosts send in the user's role."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agent_sdk.models import Message
from hub.formats import messages
from hub.memory.templates import without_template
from hub.text.validation import Moment, Request
from vaults.scope import offset_of
from vaults.sessions.events import Draft, Origin

FIRST_PASSAGE = 1
"""As `Draft.embedded`."""

_OUTPUT_WORDS = (
    r"(?:(?:tool|function|command|shell|execution|search|bash|local[-_]command)[-_ ]?"
    r"(?:results?|outputs?|responses?|returned|stdout|stderr)"
    r"|observation|return[-_ ]?code|exit[-_ ]?(?:code|status)|stdout|stderr)"
)
_TOOL_OUTPUT = re.compile(
    rf"\s*(?:<(?:{_OUTPUT_WORDS}|output|results?)[ >]|\[{_OUTPUT_WORDS}[\]: ]"
    rf"|#*\s?{_OUTPUT_WORDS}(?: of \S+)?:"
    r"|\[\w+ for '.{0,200}'\] result:|```output\b|diff --git )",
    re.IGNORECASE,
)
_NOTICE_WORDS = (
    r"(?:system(?:[-_ ](?:message|notice|note|reminder|event))?|sub-?agent|task-notification|cron)"
)
_NOTICE = re.compile(rf"\s*(?:\[{_NOTICE_WORDS}\b|{_NOTICE_WORDS}:)", re.IGNORECASE)
_SUMMARY = re.compile(
    r"\W*(?:(?:this|the|here is an?|below is an?) [^\n.]{0,60}?)?"
    r"(?:(?:conversation|session|context|history)\b[^\n]{0,80}?"
    r"\b(?:compact(?:ed|ion)|summari[sz]ed|summary|being continued)"
    r"|summary of (?:the |our )?(?:\w+ )?(?:conversation|session|history))[^?\n]*\n",
    re.IGNORECASE,
)
_COMPACTING = re.compile(r"a detailed summary of (?:the|this) conversation|CHECKPOINT COMPACTION")
_COMPACTING_PROMPT = 400  # A host's request for a summary is longer than a person's.
_WRAPPER = re.compile(
    r"<(/?)(system[-_]reminder|system|task-notification|environment_(?:context|details)"
    r"|local-command-\w+|command-(?:name|message|args)"
    r"|documents?|file|attachment|email|tool_(?:result|response|output))(?: [^<>]{0,500})?>"
)
_ACTION = re.compile(r"(?:```|</\w+>|^Action Input:.*)\s*\Z", re.MULTILINE)
_LABELLED = re.compile(r"\s*(?:output|results?):", re.IGNORECASE)
_WORDS_ONLY = re.compile(
    r"\s*(?:[-*]|\d+[.)])?\s*[^\W\d_](?:[^\W_]|[ ,'’\"()-]|`[^`]*`)*[.!?:;。！？]*\s*"
)
_BY_ROLE: dict[str, Origin] = {"assistant": "assistant", "tool": "tool", "function": "tool"}


class Heartbeats:
    """The messages that only keep a session alive: those that match a configured pattern."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = [re.compile(pattern) for pattern in patterns]

    def __contains__(self, text: str) -> bool:
        return any(pattern.fullmatch(text.strip()) for pattern in self._patterns)


class _Timed(Request):
    """A message that says when it was said."""

    time: Moment | None = None


def draft(message: Message, previous: Message | None, heartbeats: Heartbeats) -> Draft:
    """The event for `message`, which followed `previous`."""
    text = messages.readable(message)
    origin = origin_of(message, previous)
    if text in heartbeats:
        text, origin = "", "system" if origin == "user" else origin
    name = message.get("name") if origin in ("user", "assistant", "agent") else None
    speaker = name if isinstance(name, str) else None
    digest, role = messages.identity(message), messages.role(message)
    # Code and logs are found by their words, so only their start is worth a vector.
    is_work = origin == "tool" or (origin == "assistant" and messages.acts(message))
    embedded = FIRST_PASSAGE if is_work else len(text)
    new = Draft(message, digest, origin, text, speaker, role=role, embedded=embedded)
    if "time" not in message or not (when := _Timed.parse(message).time):
        return new
    # A time in UTC is how programs write any time, and says nothing of the place.
    return replace(new, time=when.timestamp(), utc_offset=offset_of(when) or None)


def typed_text(message: Message) -> str:
    """A user message's prose, less what its host wrapped up and slipped in."""
    text, kept, position, inside = messages.prose(message), [], 0, None
    for tag in _WRAPPER.finditer(text):
        if inside is None and not tag[1]:
            kept.append(text[position : tag.start()])
            position, inside = tag.start(), tag[2]
        elif tag[1] and tag[2] == inside:
            position, inside = tag.end(), None
    return without_template("\n\n".join([*kept, text[position:]])).strip()


def is_a_hosts_summary(message: Message) -> bool:
    return bool(_SUMMARY.match(typed_text(message)[:1000]))


def origin_of(message: Message, previous: Message | None) -> Origin:
    if (role := messages.role(message)) != "user":
        return _BY_ROLE.get(role, "system")
    if message.get("origin"):
        stated: Origin = message["origin"]
        return stated
    if previous and _is_tool_output(messages.prose(message), previous):
        return "tool"
    text = typed_text(message)
    if not text and messages.result_ids(message):
        return "tool"
    if len(text) > _COMPACTING_PROMPT and _COMPACTING.search(text[:2000]):
        return "system"
    if _NOTICE.match(text) or is_a_hosts_summary(message) or (not text and messages.prose(message)):
        return "system"
    return "user"


def _is_tool_output(text: str, previous: Message) -> bool:
    if messages.role(previous) == "system":
        return False
    if _TOOL_OUTPUT.match(text):
        return True
    if messages.role(previous) != "assistant" or not _ACTION.search(
        messages.spoken(previous)[-500:]
    ):
        return False
    # Unmarked output follows an action, and hardly a line of it reads as a person writes.
    lines = [line[:300] for line in text.splitlines() if line.strip()]
    written = sum(" " in line.strip() and bool(_WORDS_ONLY.fullmatch(line)) for line in lines)
    is_output = len(lines) > 2 and written < len(lines) / 4 and not _WORDS_ONLY.fullmatch(lines[-1])
    return is_output or bool(_LABELLED.match(text))
