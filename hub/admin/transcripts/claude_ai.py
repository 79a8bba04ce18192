"""Claude.ai's export: each conversation lists its messages, those of every branch, by time."""

from collections.abc import Iterator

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

NAME = "Claude.ai"

_ROLES = {"human": "user", "user": "user", "assistant": "assistant"}


def recognises(record: Record) -> bool:
    return isinstance(record.get("chat_messages"), list)


def read(record: Record, transcript: Transcript) -> None:
    name = f"claude-{record.get('uuid') or record['created_at']}"
    transcript.turn_to(name)
    if not record["chat_messages"]:
        transcript.pass_over("empty conversation")
    for n, entry in enumerate(record["chat_messages"], start=1):
        with transcript.reading(f"message {n} of {name}"):
            if not (messages := [*_said(entry, transcript), *_attached(entry)]):
                transcript.pass_over("empty message")
            for message in messages:
                metadata = {"title": str(record.get("name") or "")}
                is_the_prompt = message is messages[0] and message["role"] == "user"
                if is_the_prompt and (parent := entry.get("parent_message_uuid")):
                    metadata[PARENT] = str(parent)
                time = entry.get("created_at") or record.get("created_at")
                transcript.add(message | {"metadata": metadata}, time, entry.get("uuid"))


def _said(entry: Record, transcript: Transcript) -> Iterator[Message]:
    """One reply holds its tools' results too. `text` only repeats the blocks, if there are any."""
    role = _ROLES[entry["sender"].lower()]
    files = (entry.get("files") or []) + (entry.get("attachments") or [])
    names = dict.fromkeys(f"[file {f['file_name']}]" for f in files if f.get("file_name"))
    blocks = entry.get("content") or []
    words: list[str] = [] if blocks else [entry.get("text") or ""]
    for block in blocks:
        if step := _step(block):
            yield from _speech(role, words)
            yield step
            words = []
        elif isinstance(block.get("text"), str):
            words.append(block["text"])
        else:
            transcript.pass_over("block", block.get("type"))
    yield from _speech(role, [*words, *names])


def _step(block: Record) -> Message | None:
    kind, name = block.get("type"), block.get("name")
    if kind == "thinking" and block.get("thinking"):
        return thinking(block["thinking"])
    if kind == "tool_use":
        return calling(call(block.get("id") or name, name, block.get("input")))
    if kind == "tool_result":
        return result(block.get("tool_use_id") or name, block.get("content"))
    return None


def _speech(role: str, words: list[str]) -> Iterator[Message]:
    if text := text_of(words).strip():
        yield {"role": role, "content": text}


def _attached(entry: Record) -> Iterator[Message]:
    for file in entry.get("attachments") or []:
        if text := file.get("extracted_content"):
            yield aside(text, "tool")
