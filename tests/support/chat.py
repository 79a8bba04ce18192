"""Builds conversations, and checks them as a provider would."""

import json
import re
from itertools import pairwise


def user(content, **fields):
    return {"role": "user", "content": content, **fields}


def assistant(content, **fields):
    return {"role": "assistant", "content": content, **fields}


def system(content):
    return {"role": "system", "content": content}


def text(content, **fields):
    return {"type": "text", "text": content, **fields}


def log(name, lines=60):
    return "\n".join(f"{name} line {n}: sensor {n * 7 % 31} reads normal" for n in range(lines))


def tool_use(key, *outputs, format="openai", arguments=None):
    """A call for each output, and then the results."""
    ids = [f"{key}-{n}" for n in range(len(outputs))]
    arguments = arguments or {"path": f"logs/{key}.txt"}
    pairs = list(zip(ids, outputs, strict=True))
    if format == "anthropic":
        calls = [{"type": "tool_use", "id": id, "name": "cat", "input": arguments} for id in ids]
        results = [{"type": "tool_result", "tool_use_id": id, "content": out} for id, out in pairs]
        return [assistant(calls), user(results)]
    function = {"name": "cat", "arguments": json.dumps(arguments)}
    calls = [{"id": id, "type": "function", "function": function} for id in ids]
    results = [{"role": "tool", "tool_call_id": id, "content": out} for id, out in pairs]
    return [assistant(None, tool_calls=calls), *results]


def chores(first, last, lines=30, format="openai"):
    """Turns of routine work, which push earlier ones out of a window."""
    return [
        message
        for n in range(first, last)
        for message in (
            user(f"Check log {n}."),
            *tool_use(f"log{n}", log(f"log{n}", lines), format=format),
            assistant("Nothing unusual."),
        )
    ]


def play(session, history, start=0, **options):
    """Asks for a window before each of the assistant's messages, and gives the last one."""
    for n in range(max(start, 1), len(history)):
        if history[n]["role"] == "assistant":
            session.window(history[:n], **options)
    return session.window(history, **options)


def read(value):
    """All the text in a window, a message or a list of messages."""
    value = getattr(value, "messages", value)
    if isinstance(value, dict):
        return read([inner for key, inner in value.items() if key not in ("role", "type")])
    if isinstance(value, list):
        return "\n".join(map(read, value))
    return value if isinstance(value, str) else ""


def run(session, tag):
    """The result of one tag, which has to succeed."""
    (result,) = session.output(tag).results
    assert result.ok, result.text
    return result.text


def assert_valid(messages, format="openai"):
    if format == "responses":
        _assert_valid_items(messages)
        return
    waiting = []
    for message in messages:
        assert not {"context_id", "origin"} & message.keys()
        if format == "openai":
            waiting = _after_openai(message, waiting)
        else:
            assert messages[0]["role"] == "user"
            waiting = _after_anthropic(message, waiting)
    assert not waiting, "a call has no result"


def assert_no_note_is_misplaced(messages):
    """Whatever the host's own history does, the hub adds nothing that a provider stumbles on."""
    for before, after in pairwise(messages):
        is_own = any(
            re.match(r"<hub-\w+ ", read(m["content"])) for m in (before, after) if m.get("content")
        )
        roles = before["role"], after["role"]
        assert not (is_own and roles in [("user", "user"), ("tool", "user"), ("system", "user")]), (
            roles
        )
    for content in (m["content"] for m in messages if isinstance(m.get("content"), list)):
        for before, after in pairwise(content):
            is_note = after.get("text", "").startswith("<hub-")
            assert not (before["type"] == "tool_result" and is_note), "a note follows a result"


def _assert_valid_items(items):
    calls, outputs = (
        [item["call_id"] for item in items if item.get("type") == kind]
        for kind in ("function_call", "function_call_output")
    )
    assert sorted(calls) == sorted(outputs), "calls and outputs do not pair up"
    for item, after in pairwise([*items, {}]):
        if item.get("type") == "reasoning":
            id = item["encrypted_content"][: len(item["encrypted_content"]) // 40]
            assert item["encrypted_content"] == id * 40, "reasoning was altered"
            assert after.get("call_id", after.get("id", "")).endswith(id), (
                "reasoning lacks its item"
            )
        if item.get("type") == "function_call":
            assert isinstance(json.loads(item["arguments"]), dict)
        own = "output_text" if item.get("role") == "assistant" else "input_text"
        blocks = item.get("content") if isinstance(item.get("content"), list) else []
        assert all(block["type"] == own for block in blocks if "text" in block), blocks


def _after_openai(message, waiting):
    assert message.get("content") is not None or message.get("tool_calls")
    if message["role"] == "tool":
        waiting.remove(message["tool_call_id"])
        return waiting
    assert not waiting, "a call has no result"
    for call in message.get("tool_calls", []):
        assert isinstance(json.loads(call["function"]["arguments"]), dict)
    return [call["id"] for call in message.get("tool_calls", [])]


def _after_anthropic(message, waiting):
    content = message["content"]
    blocks = content if isinstance(content, list) else [text(content)]
    assert blocks or message["role"] == "system"
    assert all(block["text"].strip() for block in blocks if block["type"] == "text")
    answered = [block.get("tool_use_id") for block in blocks]
    assert sorted(filter(None, answered)) == sorted(waiting)
    assert all(answered[: len(waiting)]), "text comes before a result"
    assert all(isinstance(b["input"], dict) for b in blocks if b["type"] == "tool_use")
    return [block["id"] for block in blocks if block["type"] == "tool_use"]


def undated(messages):
    """Without the note of today's date, which a day's first request gets."""
    date = re.compile(r"(?:\n\n)?<hub-\w+ date>\n.*\n</hub-\w+>")

    def plain(content):
        if isinstance(content, list):
            return [block for block in content if not date.fullmatch(block.get("text", ""))]
        return content and date.sub("", content)

    return [m | {"content": plain(m["content"])} if "content" in m else m for m in messages]


def say(session, history, text, reply="Ok."):
    """Gives the window of that turn."""
    history.append(user(text))
    window = session.window(history)
    history.append(assistant(session.output(reply).text))
    return read(window)
