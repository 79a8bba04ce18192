"""pi, and OpenClaw, which is built on it."""

from agent_sdk.models import Message
from hub.admin.transcripts.transcript import Record, Transcript, aside, call, result, text_of

NAME = "pi or OpenClaw"


def recognises(record: Record) -> bool:
    kind = record.get("type")
    return kind == "session" or (kind == "message" and isinstance(record.get("message"), dict))


def read(record: Record, transcript: Transcript) -> None:
    kind, time = record.get("type"), record.get("timestamp")
    if kind == "message":
        inner = record["message"]
        transcript.add(chat_message(inner), time or inner.get("timestamp"), record.get("id"))
    elif kind in ("custom_message", "compaction", "branch_summary"):
        text = text_of(record.get("content") or record.get("summary"))
        transcript.add(aside(text), time, record.get("id"))
    else:
        if kind == "session":
            transcript.turn_to(record.get("id"))
        transcript.pass_over(kind)


def chat_message(message: Record) -> Message:
    """One of the host's messages in the OpenAI format."""
    role, content = message["role"], message.get("content")
    if role == "toolResult":
        return result(message.get("toolCallId"), content)
    if role == "bashExecution":
        return aside(f"$ {message['command']}\n{message.get('output', '')}", "tool")
    if role not in ("user", "assistant", "system"):
        return aside(text_of(content or message.get("summary")))
    blocks = content if isinstance(content, list) else [{"type": "text", "text": content or ""}]
    said = [block for block in blocks if block.get("type") not in ("thinking", "toolCall")]
    extras = {
        "reasoning_content": "\n".join(b["thinking"] for b in blocks if b.get("thinking")),
        "tool_calls": [
            call(block.get("id"), block.get("name"), block.get("arguments"))
            for block in blocks
            if block.get("type") == "toolCall"
        ],
    }
    return {"role": role, "content": text_of(said)} | {k: v for k, v in extras.items() if v}
