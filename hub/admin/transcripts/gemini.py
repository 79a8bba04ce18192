"""Gemini CLI's sessions: one JSON object, or a header and then a line for each change."""

from collections.abc import Iterator
from typing import Any

from agent_sdk.errors import BadRequest
from agent_sdk.models import Message
from hub.admin.transcripts.claude_code import PARENT
from hub.admin.transcripts.transcript import (
    Record,
    Transcript,
    aside,
    call,
    calling,
    result,
    text_of,
    thinking,
)
from vaults.text import shorten

NAME = "Gemini CLI"

_BY_THE_HOST = ("<session_context>", "<hook_context>", "<state_snapshot>")
_NOTICES = ("info", "warning", "error")
_Placed = tuple[str, Record]


def recognises(record: Record) -> bool:
    listed = record.get("messages")
    entries = [record, *listed] if isinstance(listed, list) else [record]
    has_a_reply = any(isinstance(e, dict) and e.get("type") == "gemini" for e in entries)
    is_a_list = any(isinstance(e, dict) and "role" in e for e in entries)
    return not is_a_list and (has_a_reply or {"sessionId", "projectHash"} <= record.keys())


def read_all(records: list[_Placed], transcript: Transcript) -> None:
    # A tool's call and its result may each be there twice: in `toolCalls`, and as a part.
    steps: set[str] = set()
    for place, entry in _entries(records, transcript):
        with transcript.reading(place):
            transcript.turn_to(entry["session"])
            id, time = entry["id"], entry.get("timestamp")
            if (kind := entry["type"].strip().lower()) not in ("user", "gemini", *_NOTICES):
                raise BadRequest(f"the type {shorten(kind, 40)!r} does not say who speaks.")
            if kind == "gemini":
                steps.clear()
            if not (pieces := [] if kind in _NOTICES else list(_pieces(entry, kind))):
                transcript.pass_over(kind)
            for piece, message in pieces:
                if piece not in steps:
                    transcript.add(message, time, f"{id}{piece}")
                if message["role"] == "tool" or "tool_calls" in message:
                    steps.add(piece)


def _entries(records: list[_Placed], transcript: Transcript) -> list[_Placed]:
    """Each message once. It is written anew as it gains calls, so its last line counts."""
    entries: dict[str, _Placed] = {}
    session = rewound = None
    for place, record in records:
        with transcript.reading(place):
            # A snapshot is the model's context, in which old results are masked.
            snapshot = record.get("$set", record).get("messages", [])
            session = session or record.get("sessionId")
            if "id" in record:
                id = record["id"]
                # The prompt after a rewind takes the place of the one that was rewound to.
                slot = entries[id][1]["slot"] if id in entries else rewound or id
                entries[id] = place, record | {"session": session, "slot": slot}
                rewound = None if record["type"] == "user" else rewound
            elif (target := record.get("$rewindTo")) in entries:
                rewound = entries[target][1]["slot"]
            for n, entry in enumerate(snapshot, start=1):
                with transcript.reading(inner := f"{place}, message {n}"):
                    known = entry | {"session": session, "slot": entry["id"]}
                    entries.setdefault(entry["id"], (inner, known))
            if "id" not in record:
                transcript.pass_over(next((key for key in record if key[:1] == "$"), "session"))
    return list(entries.values())


def _pieces(entry: Record, kind: str) -> Iterator[tuple[str, Message]]:
    """Each with an ending for its id, which stays the same when the entry gains others."""
    parts = _parts(entry.get("content"))
    text = _text(parts)
    thoughts = [[t.get("subject"), t.get("description")] for t in entry.get("thoughts") or []]
    if thought := text_of(
        [*thoughts, *(part.get("text") for part in parts if part.get("thought"))]
    ):
        yield "-thought", thinking(thought)
    if kind == "gemini" and text:
        yield "", {"role": "assistant", "content": text}
    elif text.startswith(_BY_THE_HOST):
        yield "", aside(text)
    elif text:
        # Where the two differ, `content` has the files that the user only mentioned.
        typed = _text(_parts(entry.get("displayContent"))) or text
        yield "", {"role": "user", "content": typed, "metadata": {PARENT: str(entry["slot"])}}
        if added := text.removeprefix(typed).strip():
            yield "-added", aside(added, "tool")
    asked = [part["functionCall"] for part in parts if "functionCall" in part]
    for n, tool in enumerate(entry.get("toolCalls") or asked):
        id = tool.get("id") or f"{tool['name']}-{n}"
        yield f"-call-{id}", calling(call(id, tool["name"], tool.get("args")))
        if outcome := _parts(tool.get("result") or tool.get("resultDisplay")):
            own = [answer for of, answer in _answers(outcome) if of == id or not tool.get("id")]
            answers = own or [answer for _, answer in _answers(outcome)]
            yield f"-result-{id}", result(id, [*answers, _text(outcome)])
    for id, answer in _answers(parts):
        yield f"-result-{id}", result(id, answer)


def _parts(content: Any) -> list[Record]:
    listed = content if isinstance(content, list) else [content]
    return [{"text": part} if isinstance(part, str) else part for part in listed if part]


def _text(parts: list[Record]) -> str:
    """All but thoughts, calls and results. Media is only named."""
    said = []
    for part in parts:
        if media := part.get("inlineData") or part.get("fileData"):
            said.append(f"[{media.get('mimeType', 'file')}]")
        elif not any(map(part.get, ("thought", "functionCall", "functionResponse"))):
            said.append(text_of(part))
    return text_of(said).strip()


def _answers(parts: list[Record]) -> Iterator[tuple[str, Any]]:
    for n, answer in enumerate(filter(None, (part.get("functionResponse") for part in parts))):
        response = answer.get("response") or {}
        output = response["output"] if response.keys() == {"output"} else response
        yield answer.get("id") or f"{answer.get('name')}-{n}", output
