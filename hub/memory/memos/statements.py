"""Picks the sentences of one message that a memo may want."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, cast

from agent_sdk.models import Message
from hub.formats.messages import parts, spoken
from hub.memory import origins
from hub.memory.memos import cues
from hub.memory.rules import form
from hub.text.redaction import redact
from hub.text.sentences import LONGEST_RULE, sentences
from vaults.sessions.streams import Origin

Kind = Literal["rule", "decision", "task", "risk", "fact"]

_RULE, _SURE_RULE = 0.5, 0.72
_PASTED = 1500
_CHANGES = re.compile("edit|write|create|patch|replace", re.IGNORECASE)
_CHECKBOX = re.compile(r"^\[([ xX])\] +")
_MARKUP = re.compile(r"\*\*|^#+ |^[✅✓✔☑⚠️ ]+")
_PATCH = re.compile(r"^<{5,9} SEARCH$(?:(?!^<{5,9} SEARCH$).)*?^>{5,9} REPLACE$", re.M | re.S)
_TITLE = re.compile(r"^#{1,6} ([^\n.:!?]{1,60})$(?=\n\s*+[-*\d])", re.MULTILINE)
_SYMBOL = re.compile(r"[{}()\[\]=<>|\\_$]")
_SPAN = re.compile(r"`[^`]*`|<REDACTED[^>]*>|https?://\S+")
_PLANS = {"todos": "content", "plan": "step"}


@dataclass(frozen=True)
class Statement:
    """A sentence, and what kind it is."""

    kind: Kind | Literal["done"]
    text: str
    """The whole sentence, since a part of one can say the opposite."""
    weight: float


def statements(message: Message, origin: Origin, *, strict: bool = False) -> Iterator[Statement]:
    if origin not in ("user", "assistant"):
        return iter(())
    text = origins.own_words(message) if origin == "user" else spoken(message)
    return iter((_remembered if len(text) < _PASTED else _found)(text, origin == "user", strict))


def _found(text: str, is_user: bool, strict: bool) -> tuple[Statement, ...]:
    return tuple(_statements(text, is_user, strict))


_remembered = lru_cache(maxsize=4096)(_found)  # Each rewrite reads the same messages again.


def _statements(text: str, is_user: bool, strict: bool) -> Iterator[Statement]:
    # The user's word outweighs the model's, and what was typed outweighs what was pasted.
    weight = 0.5 if not is_user else 1 if len(text) < _PASTED else 0.4
    for sentence in prose_sentences(text, strict):
        heading, _, item = sentence.rpartition(":\n")
        box, item = _CHECKBOX.match(item), _CHECKBOX.sub("", item, count=1)
        whole = " ".join((f"{heading}: {item}" if heading else item).split())
        if box:
            yield Statement("task" if box[1] == " " else "done", whole, weight)
        elif titled := next((k for k, cue in cues.HEADINGS.items() if cue.match(heading)), None):
            yield Statement(cast(Kind, titled), " ".join(item.split()), weight)
        elif kind := _kind(whole.replace("’", "'"), is_user):
            yield Statement(kind, whole, weight * (form.score(whole) if kind == "rule" else 1))


def prose_sentences(text: str, strict: bool) -> Iterator[str]:
    found = sentences(_TITLE.sub(r"\1:", redact(_PATCH.sub("", text), strict=strict)))
    return filter(_is_prose, (_MARKUP.sub("", sentence) for sentence in found))


def plan_in(message: Message) -> list[str] | None:
    """The open steps, if the message rewrites its host's own list of tasks."""
    for _, arguments in _calls(message):
        for name, field in _PLANS.items():
            if isinstance(steps := arguments.get(name), list):
                listed = (step for step in steps if isinstance(step, dict) and field in step)
                return [str(s[field]) for s in listed if s.get("status") != "completed"]
    return None


def files_changed(message: Message) -> Iterator[str]:
    for tool, arguments in _calls(message):
        if _CHANGES.search(tool) and (path := arguments.get("file_path") or arguments.get("path")):
            yield str(path)


def _calls(message: Message) -> Iterator[tuple[str, dict[str, Any]]]:
    for part in parts(message):
        if part.kind == "arguments" and isinstance(arguments := part.arguments, dict):
            yield part.tool, arguments


def _is_prose(text: str) -> bool:
    words = _SPAN.sub("x", text)
    return 2 < len(text) <= LONGEST_RULE and len(_SYMBOL.findall(words)) <= 2 + len(words) / 20


def _kind(text: str, is_user: bool) -> Kind | Literal["done"] | None:
    """A model mostly narrates its work, so only its plainest statements count."""
    if is_user and cues.REQUEST.match(text):
        return "task"
    if "?" in text[-3:] or text.startswith("/") or (not is_user and cues.CHATTER.match(text)):
        return None
    decides = cues.DECISION.search(text) or (is_user and cues.CHOICE.search(text))
    if decides and not cues.UNDECIDED.search(text):
        return "decision"
    if cues.TASK.search(text):
        return "task"
    rule = form.score(cues.ONE_OFF.sub("", text)) if is_user and " " in text else 0
    if rule >= _SURE_RULE:
        return "rule"
    if cues.RISK.search(text) or (is_user and cues.WORRY.search(text)):
        return "risk"
    if is_user and cues.ASSIGNED.search(text):
        return "task"
    if cues.LINK.search(text) or (cues.FACT if is_user else cues.FINDING).search(text):
        return "fact"
    if rule >= _RULE:
        return "rule"
    is_real = not (cues.NEGATION.search(text) or cues.NOT_QUITE.search(text))
    return "done" if is_real and cues.DONE.search(text) else None
