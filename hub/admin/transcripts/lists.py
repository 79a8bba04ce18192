"""OpenAI and Anthropic messages: in a list, one a line, or in requests that have `messages`."""

from hub.admin.transcripts.transcript import Record, Transcript, text_of
from hub.text.dates import timestamp

NAME = "message list"

_TIMES = ("time", "timestamp", "created_at")


def recognises(record: Record) -> bool:
    return "role" in record or isinstance(record.get("messages"), list)


def read(record: Record, transcript: Transcript) -> None:
    if "role" in record:
        _add(record, transcript)
    elif "messages" in record:
        system = [{"role": "system", "content": record["system"]}] if record.get("system") else []
        messages = [*system, *record["messages"]]
        # Many conversations open with the same system prompt.
        opening = messages[:2] if messages[0].get("role") == "system" else messages[:1]
        known = transcript.go_on_with(messages, opening)
        for n, message in enumerate(messages[known:], start=known + 1):
            with transcript.reading(f"message {n}"):
                _add(message, transcript)
    else:
        transcript.pass_over(record.get("type"))


def _add(given: Record, transcript: Transcript) -> None:
    time = next((given[field] for field in _TIMES if given.get(field)), None)
    message = {k: v for k, v in given.items() if k not in (*_TIMES, "id", "metadata")}
    message["role"] = message["role"].lower()
    if time and not timestamp(time):
        transcript.problems.append(f"the time {str(time)[:40]!r} is not ISO 8601, and was left out")
    if not ("content" in message or "tool_calls" in message):
        message["content"] = text_of(given.get("text") or given["message"])
    transcript.add(message, time, given.get("id"))
