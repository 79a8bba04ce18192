"""Enters the heavy parts of messages in the ledger, and words what is shown in their place."""

import re

from agent_sdk.models import Message
from hub.formats.content import Part
from hub.formats.messages import parts, prose
from hub.memory.subjects import as_written
from hub.text import tokens
from hub.window.layout import Layout
from vaults.sessions.events import Event
from vaults.sessions.ledger import Item, Ledger
from vaults.statements import Statement
from vaults.text import digest, shorten

HEAVY = 200
"""Tokens from which a tool's arguments or result, or an attachment, is an item."""
HEAVY_PROSE = 400

_SAID_SHARE = 0.03
_LABEL, _LABEL_TOKENS = 72, 32
_CODE = re.compile(r"```\w*\n(.+)")
_MARKUP = re.compile(r"</?\w+>")


def enter(ledger: Ledger, event: Event, causes: list[Message]) -> None:
    """`causes` are the model's last reply before the event, which says what a result is of."""
    message = as_written(event)
    pieces = parts(message)
    weights = [part.tokens for part in pieces]
    heaviest = weights.index(max(weights)) if weights else None
    for n, (part, weight) in enumerate(zip(pieces, weights, strict=True)):
        id = part.context_id or (message.get("context_id") if n == heaviest else None)
        kind = _kind(part, event)
        if id or weight >= (HEAVY_PROSE if kind in ("paste", "analysis") else HEAVY):
            label = _label(part, kind, causes)
            label = shorten(label, len(tokens.head(shorten(label, _LABEL), _LABEL_TOKENS)) or 1)
            hash = digest(part.original)
            ledger.add(event.number, n, id=id, kind=kind, label=label, tokens=weight, hash=hash)


def described(item: Item) -> str:
    return f"{item.id}: {item.kind}, {item.tokens} tokens, {item.label}"


def stub(layout: Layout, item: Item) -> str:
    if item.decision == "summary":
        return layout.wrap("summary", f"{item.id}: {item.remark}")
    if item.decision == "evicted":
        return layout.wrap("evicted", f"{item.id}: {shorten(item.remark, 200) or item.kind}")
    return layout.wrap("stub", described(item))


def cut(layout: Layout, text: str, id: str, limit: int) -> str:
    """Head and tail of `text` in about `limit` tokens, and a note on where the rest is."""
    head = tokens.head(text, limit * 2 // 3)
    tail = tokens.tail(text[len(head) :], limit // 3)
    missing = len(text) - len(head) - len(tail)
    gap = f"{missing} characters" if missing else "Attachments"
    note = layout.wrap("cut", f"{gap} left out. context_expand {id} has all.")
    return f"{layout.disarm(head)}\n{note}\n{layout.disarm(tail)}".strip("\n")


def said_in(layout: Layout, part: Part, shown: str, followers: list[Statement]) -> str:
    """What a shortened part says about earlier statements, which may still be in view."""
    lost = (one.text for one in followers if one.text in part.text and one.text not in shown)
    lines = tokens.fitting(list(lost)[::-1], layout.share(_SAID_SHARE))[::-1]
    return "\n" + layout.wrap("said", "\n".join(["In it, the user said:", *lines])) if lines else ""


def _kind(part: Part, event: Event) -> str:
    if part.kind == "attachment" and not part.call:
        return "file" if part.value["type"] in ("file", "input_file", "document") else "attachment"
    if part.kind == "arguments":
        return "tool arguments"
    if part.kind in ("result", "attachment") or event.origin == "tool":
        return "tool result"
    return "analysis" if event.origin == "assistant" else "paste"


def _label(part: Part, kind: str, causes: list[Message]) -> str:
    if part.kind == "arguments":
        return f"{part.tool} {part.text}"
    if kind == "tool result" and causes:
        for call in (part for cause in causes for part in parts(cause)):
            if call.kind == "arguments" and call.call == part.call:
                return f"{call.tool} {call.text}"
        if commands := _CODE.findall(prose(causes[-1])):
            return str(commands[-1])
    if part.kind == "attachment":
        file = part.value.get("file")
        name = (
            part.value.get("title")
            or part.value.get("filename")
            or (isinstance(file, dict) and file.get("filename"))
        )
        return str(name or part.value["type"])
    return _MARKUP.sub("", part.text[:500]).strip().partition("\n")[0]
