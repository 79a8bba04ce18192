"""ChatGPT's export: each conversation is a tree, of which `current_node` ends the shown branch."""

import re

from agent_sdk.models import Message
from hub.admin.transcripts.transcript import Record, Transcript, call, calling, result, text_of

NAME = "ChatGPT"

_CITATION = re.compile("\ue200[^\ue200\ue201]{0,500}\ue201|[\ue200-\ue206]")


def recognises(record: Record) -> bool:
    return isinstance(record.get("mapping"), dict)


def read(record: Record, transcript: Transcript) -> None:
    nodes, id = record["mapping"], record.get("conversation_id") or record.get("id")
    name = f"chatgpt-{id or record['create_time']}"
    shown: dict[str, None] = {}
    key: str = record.get("current_node") or next(reversed(nodes), "")
    while key in nodes and key not in shown:
        shown[key] = None
        key = nodes[key].get("parent")
    others = [key for key in nodes if key not in shown]
    for session, keys in ((name, list(reversed(shown))), (f"{name}-other-branches", others)):
        transcript.turn_to(session)
        for key in keys:
            with transcript.reading(f"node {key}"):
                entry = nodes[key].get("message")
                if entry and (message := _message(entry)):
                    message.setdefault("metadata", {})["title"] = str(record.get("title") or "")
                    time = entry.get("create_time") or record.get("create_time")
                    transcript.add(message, time, key)
                else:
                    transcript.pass_over("empty node")


def _message(entry: Record) -> Message | None:
    role, content = entry["author"]["role"], entry["content"]
    fields = ("parts", "text", "result", "user_profile", "user_instructions", "content")
    text = _CITATION.sub("", text_of([content.get(field) for field in fields]))
    if content.get("content_type") == "user_editable_context":
        text = "\n".join(text.split("```")[1::2]) or text  # ChatGPT wraps the user's own words.
        return {"role": role, "content": text, "metadata": {"instructions": True}}
    if thoughts := text_of([thought.get("content") for thought in content.get("thoughts", [])]):
        return {"role": "assistant", "content": text, "reasoning_content": thoughts}
    if role == "tool":
        return result(entry["author"].get("name"), text)
    if role == "assistant" and (tool := entry.get("recipient")) not in (None, "all"):
        return calling(call(tool, tool, {"input": text}))
    return {"role": role, "content": text} if text.strip() else None
