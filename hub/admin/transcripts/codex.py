"""Codex rollouts. Their `event_msg` records repeat what the response items say."""

import re

from agent_sdk.models import Message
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

NAME = "Codex"

_OWN_TYPES = ("session_meta", "turn_context", "response_item", "event_msg", "function_call")
_BY_THE_HOST = re.compile(r"\s*(?:<(?:user_instructions|turn_aborted|skill)\b|# AGENTS\.md)")


def recognises(record: Record) -> bool:
    return record.get("type") in _OWN_TYPES


def read(record: Record, transcript: Transcript) -> None:
    """Early versions wrote the items bare, as a list of Responses items has them."""
    kind, item = record.get("type"), record.get("payload", record)
    if (kind == "response_item" or item is record) and (message := _message(item)):
        transcript.add(message, record.get("timestamp") or record.get("created_at"))
    elif kind == "compacted" and item.get("message"):
        transcript.add(aside(item["message"]), record.get("timestamp"))
    else:
        if kind == "session_meta":
            transcript.turn_to(item.get("id"))
        transcript.pass_over(kind, kind == "response_item" and item.get("type"))


def _message(item: Record) -> Message | None:
    kind, id = str(item.get("type", "message")), item.get("call_id")
    if kind == "message" and "role" in item:
        text = text_of(item.get("content") or item.get("message"))
        return aside(text) if _BY_THE_HOST.match(text) else {"role": item["role"], "content": text}
    if kind == "agent_message":
        return aside(text_of(item.get("content")), "agent")
    if kind == "reasoning" and (thought := text_of(item.get("summary"))):
        return thinking(thought)
    if kind.endswith("_call"):
        name = item.get("name") or item.get("function", {}).get("name") or kind[: -len("_call")]
        return calling(call(id, name, _first(item, "arguments", "input", "action")))
    if kind.endswith(("_output", "_result")):
        return result(id, _first(item, "output", "result", "tools"))
    return None


def _first(item: Record, *fields: str) -> object:
    return next((item[field] for field in fields if field in item), None)
