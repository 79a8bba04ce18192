"""Claude Code: one record for each block of a message, linked by `parentUuid`."""

from collections import defaultdict
from collections.abc import Iterator

from agent_sdk.models import Message
from hub.admin.transcripts.transcript import Record, Transcript, text_of
from hub.formats.messages import prose

NAME = "Claude Code"
PARENT = "claude_code_parent"
"""In a prompt's metadata, the record that it follows. Two prompts share one after a rewind."""
BY_THE_HOST = ("<command-", "<local-command-", "<bash-", "[Request interrupted")
"""How the messages start that Claude Code writes in the user's role."""

_OWN_TYPES = ("summary", "file-history-snapshot", "queue-operation")


def recognises(record: Record) -> bool:
    kind = record.get("type")
    is_message = kind in ("user", "assistant") and isinstance(record.get("message"), dict)
    return is_message or kind in _OWN_TYPES


def ordered(records: list[tuple[str, Record]]) -> Iterator[tuple[str, Record]]:
    """As in the file, except that a record which was written early waits for its parent."""
    to_come = {str(record["uuid"]) for _, record in records if "uuid" in record}
    waiting: dict[str, list[tuple[str, Record]]] = defaultdict(list)
    for entry in records:
        if (parent := str(entry[1].get("parentUuid"))) in to_come:
            waiting[parent].append(entry)
            continue
        ready = [entry]
        while ready:
            yield (entry := ready.pop())
            to_come.discard(id := str(entry[1].get("uuid")))
            ready += reversed(waiting.pop(id, []))
    yield from (entry for circle in waiting.values() for entry in circle)


def read(record: Record, transcript: Transcript) -> None:
    kind, attachment = record.get("type"), record.get("attachment") or {}
    if kind in ("user", "assistant"):
        message: Message = {"role": kind, "content": record["message"]["content"]}
    elif attachment.get("type") == "queued_command":
        message = {"role": "user", "content": text_of(attachment["prompt"])}
    else:
        return transcript.pass_over(kind, record.get("subtype") or attachment.get("type"))
    is_the_hosts = record.get("isMeta") or record.get("isCompactSummary")
    if message["role"] == "user" and (words := prose(message).lstrip()):
        if is_the_hosts or words.startswith(BY_THE_HOST):
            message["origin"] = "system"
        elif record.get("isSidechain"):
            message["origin"] = "agent"
        elif kind == "user" and record.get("parentUuid"):
            message["metadata"] = {PARENT: str(record["parentUuid"])}
    if session := record.get("sessionId"):
        child = record.get("isSidechain") and (record.get("agentId") or "sidechain")
        transcript.turn_to(f"{session}-{child}" if child else session)
    return transcript.add(message, record.get("timestamp"), record.get("uuid"))


def without_rewound(messages: list[Message]) -> list[Message]:
    kept: list[Message] = []
    places: dict[str, int] = {}
    for message in messages:
        if parent := message.get("metadata", {}).get(PARENT):
            del kept[places.setdefault(parent, len(kept)) :]
        kept.append(message)
    return kept
