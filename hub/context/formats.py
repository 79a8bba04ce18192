"""Where the providers differ: how a tool call is answered."""

from collections.abc import Callable
from dataclasses import dataclass

from agent_sdk.models import Format, Message
from hub.context.messages import Block, blocks, call_ids, parts, text_block

Wrap = Callable[[str, str], str]

_UNANSWERED = "This call got no result."
_ORPHAN = "A tool result whose call is not in this window follows."
_EMPTY = "This message had no text."


@dataclass(frozen=True)
class Line:
    """A message of the window, and the events that it shows."""

    message: Message
    events: list[int]


def made_valid(format: Format, lines: list[Line], wrap: Wrap) -> list[Line]:
    """One round as its provider demands: each call answered, and no result without a call."""
    calls = call_ids(lines[0].message)
    head, rest = (lines[:1], lines[1:]) if calls else ([], lines)
    answer = _answer_anthropic if format == "anthropic" else _answer_openai
    return [_filled(line, format, wrap) for line in head + answer(calls, rest, wrap)]


def extended(message: Message, text: str) -> Message:
    content = message.get("content")
    if isinstance(content, list):
        return {**message, "content": [*content, text_block(text)]}
    return {**message, "content": f"{content}\n\n{text}" if content else text}


def _answer_openai(waiting: list[str], lines: list[Line], wrap: Wrap) -> list[Line]:
    results, others = [], []
    for line in lines:
        if line.message["role"] != "tool":
            others.append(line)
        elif (call := line.message.get("tool_call_id")) in waiting:
            waiting.remove(call)
            results.append(line)
        else:
            text = f"{wrap('notice', _ORPHAN)}\n{parts(line.message)[0].text}"
            others.append(Line({"role": "user", "content": text}, line.events))
    placeholder = {"role": "tool", "content": wrap("notice", _UNANSWERED)}
    return results + [Line({**placeholder, "tool_call_id": call}, []) for call in waiting] + others


def _answer_anthropic(waiting: list[str], lines: list[Line], wrap: Wrap) -> list[Line]:
    """All results go into one user message, ahead of any text."""
    given = [block for line in lines for block in blocks(line.message)]
    results: list[Block] = []
    others: list[Block] = []
    for block in given:
        if block["type"] != "tool_result":
            others.append(block)
        elif block["tool_use_id"] in waiting:
            waiting.remove(block["tool_use_id"])
            results.append(block)
        else:
            text = parts({"role": "user", "content": [block]})[0].text
            others.append(text_block(f"{wrap('notice', _ORPHAN)}\n{text}"))
    placeholder = {"type": "tool_result", "content": wrap("notice", _UNANSWERED)}
    content = results + [{**placeholder, "tool_use_id": call} for call in waiting] + others
    if content == given and len(lines) == 1:
        return lines
    message = lines[0].message if lines else {"role": "user"}
    return [Line({**message, "content": content}, [n for line in lines for n in line.events])]


def _filled(line: Line, format: Format, wrap: Wrap) -> Line:
    """Anthropic refuses blank text and empty messages; OpenAI, a message with nothing at all."""
    message, content = line.message, line.message.get("content")
    if format == "anthropic":
        said = [b for b in blocks(message) if b["type"] != "text" or b["text"].strip()]
        if isinstance(content, list):
            message = {**message, "content": said}
        empty = not said
    else:
        empty = content in (None, []) and not (
            message.get("tool_calls") or message.get("function_call")
        )
        if content == [] and not empty:
            message = {**message, "content": None}
    return Line({**message, "content": wrap("notice", _EMPTY)} if empty else message, line.events)
