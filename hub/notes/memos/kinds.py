"""Says under which heading of a memo a sentence belongs."""

import re
from collections.abc import Iterator
from typing import Any, Literal, cast

from agent_sdk.models import Message
from hub.formats.messages import parts
from hub.memory.labels import RULE_KINDS, Label
from hub.notes.memos import cues
from hub.text.redaction import redact
from hub.text.sentences import LONGEST_SENTENCE, sentences

Kind = Literal["rule", "decision", "task", "risk", "fact"]

_CHANGES = re.compile("edit|write|create|patch|replace", re.IGNORECASE)
_CHECKBOX = re.compile(r"^\[([ xX])\] +")
_MARKUP = re.compile(r"\*\*|^#+ |^[✅✓✔☑⚠️ ]+")
_PATCH = re.compile(r"^<{5,9} SEARCH$(?:(?!^<{5,9} SEARCH$).)*?^>{5,9} REPLACE$", re.M | re.S)
_TITLE = re.compile(r"^#{1,6} ([^\n.:!?]{1,60})$(?=\n\s*+[-*\d])", re.MULTILINE)
_SYMBOL = re.compile(r"[{}()\[\]=<>|\\_$]")
_SPAN = re.compile(r"`[^`]*`|<REDACTED[^>]*>|https?://\S+")
_PLANS = {"todos": "content", "plan": "step"}


def sorted_in(sentence: str, label: Label | None) -> tuple[Kind | Literal["done"] | None, str]:
    """Its kind, and its text for the memo. Only the user's own sentences have a `label`."""
    heading, _, item = sentence.rpartition(":\n")
    box, item = _CHECKBOX.match(item), _CHECKBOX.sub("", item, count=1)
    whole = " ".join((f"{heading}: {item}" if heading else item).split())
    if box:
        return "task" if box[1] == " " else "done", whole
    titled = next((kind for kind, cue in cues.HEADINGS.items() if cue.match(heading)), None)
    if titled and (label or titled != "rule"):
        return cast(Kind, titled), " ".join(item.split())
    return _kind(whole.replace("’", "'"), label), whole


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
    return 2 < len(text) <= LONGEST_SENTENCE and len(_SYMBOL.findall(words)) <= 4 + len(words) / 20


def _kind(text: str, label: Label | None) -> Kind | Literal["done"] | None:
    """A model mostly narrates its work, so only its plainest statements count."""
    is_user, is_rule = bool(label), label and label.kind in RULE_KINDS
    if is_user and cues.REQUEST.match(text):
        return "task"
    if (
        ("?" in text[-3:] and not is_rule)
        or text.startswith("/")
        or (not is_user and cues.CHATTER.match(text))
    ):
        return None
    decides = cues.DECISION.search(text) or (is_user and cues.CHOICE.search(text))
    if decides and not cues.UNDECIDED.search(text):
        return "decision"
    if is_rule:
        return "rule"
    if cues.TASK.search(text):
        return "task"
    if cues.RISK.search(text) or (is_user and cues.WORRY.search(text)):
        return "risk"
    if is_user and cues.ASSIGNED.search(text):
        return "task"
    if cues.LINK.search(text) or (cues.FACT if is_user else cues.FINDING).search(text):
        return "fact"
    is_real = not (cues.NEGATION.search(text) or cues.NOT_QUITE.search(text))
    return "done" if is_real and cues.DONE.search(text) else None
