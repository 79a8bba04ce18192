"""The format of OpenAI Chat Completions."""

import json
import secrets
import time
from collections.abc import Iterator, Mapping
from itertools import takewhile
from types import MappingProxyType
from typing import Any
from urllib.parse import urlsplit

from agent_sdk.errors import BadRequest
from agent_sdk.models import Message
from hub.formats.chat import PROMPT_ROLES, ChatFormat
from hub.formats.content import Part, blocks, text_block
from hub.formats.format import EMPTY, ORPHAN, UNANSWERED, Line, Notice, Prompt
from hub.formats.relay import Body, ProviderError, ReplyRelay, TagHider, total_usage
from hub.formats.sse import Event, event

_OWN_ROLES = ("tool", "function")
_DONE = "[DONE]"
_NAMES = ("role", "type", "id", "format")  # Servers repeat these, where other text is continued.


class OpenAIChat(ChatFormat):
    """Calls are a field of the reply, and each result is a message of its own."""

    name, title, path = "openai", "OpenAI", "chat/completions"
    starts_with_user = False
    client_headers = MappingProxyType[str, str]({})
    stream_options = MappingProxyType({"stream_options": {"include_usage": True}})

    def owns(self, message: Message) -> bool:
        return message.get("role") in _OWN_ROLES or bool(message.get("tool_calls"))

    def split_prompt(
        self, messages: list[Message], system: Prompt, before: list[Message] | None
    ) -> tuple[list[Message], list[Message]]:
        if system:
            raise BadRequest("In the OpenAI format, the system prompt is the first of `messages`.")
        prompt = list(takewhile(lambda message: message["role"] in PROMPT_ROLES, messages))
        return (prompt, messages[len(prompt) :]) if before is None else (before, messages)

    def join_prompt(
        self, prompt: list[Message], messages: list[Message]
    ) -> tuple[Prompt, list[Message]]:
        return None, prompt + messages

    def made_valid(self, round: list[Line], notice: Notice) -> list[Line]:
        waiting = self._ids(round[0].message, "arguments")
        calling, results, others = round[: bool(waiting)], [], []
        for line in round[len(calling) :]:
            if line.message["role"] != "tool":
                others.append(line)
            elif (call := line.message.get("tool_call_id")) in waiting:
                waiting.remove(call)
                results.append(line)
            else:
                text = f"{notice(ORPHAN)}\n{self.parts(line.message)[0].text}"
                others.append(Line({"role": "user", "content": text}, line.events))
        placeholder = {"role": "tool", "content": notice(UNANSWERED)}
        results += (Line(placeholder | {"tool_call_id": call}, []) for call in waiting)
        return [_filled(line, notice) for line in calling + results + others]

    def tool(self, name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
        function = {"name": name, "description": description, "parameters": parameters}
        return {"type": "function", "function": function}

    def token_counts(self, usage: Mapping[str, Any]) -> list[Any]:
        return [] if usage.get("prompt_tokens") is None else [usage["prompt_tokens"]]

    def base_url(self, url: str) -> str:
        return url if urlsplit(url).path else f"{url}/v1"

    def key_header(self, key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {key}"}

    def read_request(self, request: Body) -> tuple[Prompt, Any]:
        return None, request.get("messages")

    def relay(self, *, tags: bool) -> ReplyRelay:
        return _Relay(tags=tags)

    def streamed_text(self, data: Body) -> str:
        delta = (data.get("choices") or [{}])[0].get("delta") or {}
        return str(delta.get("content") or "")

    def error_event(self, error: Body) -> Event:
        return event({"error": error})

    def _call_faults(self, message: Message) -> Iterator[str]:
        calls = message.get("tool_calls") or []
        if not isinstance(calls, list) or not all(map(_is_call, calls)):
            yield "needs a list of `tool_calls`, each with an `id` and a `function`"
        if calls and message["role"] != "assistant":
            yield "has `tool_calls`, which only the assistant makes"
        if not isinstance(message.get("tool_call_id"), str | None):
            yield "needs text as its `tool_call_id`"

    def _parts(self, message: Message) -> Iterator[Part]:
        if message["role"] == "tool":
            yield Part("result", ("content",), message.get("content"), message.get("tool_call_id"))
        else:
            yield from super()._parts(message)
        for n, call in enumerate(message.get("tool_calls") or []):
            kind, field = ("function", "arguments") if "function" in call else ("custom", "input")
            path, tool = ("tool_calls", n, kind, field), str(call[kind].get("name", ""))
            yield Part("arguments", path, call[kind].get(field), call.get("id"), tool)


FORMAT = OpenAIChat()


def _call_id() -> str:
    """Mistral takes nothing but nine letters and digits."""
    return secrets.token_hex(5)[:9]


def _is_call(call: Any) -> bool:
    has_id = isinstance(call, dict) and call.get("id") and isinstance(call["id"], str)
    return bool(has_id) and isinstance(call.get("function", call.get("custom")), dict)


def _filled(line: Line, notice: Notice) -> Line:
    """OpenAI refuses a message with nothing at all, and an empty list beside a call."""
    message = line.message
    if message.get("refusal") and not message.get("content"):
        return Line(message | {"content": message["refusal"], "refusal": None}, line.events)
    if not (message.get("tool_calls") or message.get("function_call")):
        is_empty = message.get("content") in (None, [])
        return Line(message | {"content": notice(EMPTY)}, line.events) if is_empty else line
    return Line(message | {"content": None}, line.events) if message.get("content") == [] else line


class _Relay(ReplyRelay):
    """Relays chunks, and holds back those that carry the finish reason and the usage."""

    def __init__(self, *, tags: bool) -> None:
        super().__init__(tags=tags)
        self._first: Body = {}
        self._has_spoken = False
        self._start_turn()

    def _start_turn(self) -> None:
        self._hider = TagHider(self._tags)
        self._message: Message = {"role": "assistant"}
        self._call_ids: dict[int, str] = {}
        self._usage: Any = None
        self._finish: str | None = None
        self._held: list[Body] = []
        self._gap = "\n\n" if self._has_spoken else ""

    def repaired(self, body: Body) -> Body:
        for call in super().repaired(body)["choices"][0]["message"].get("tool_calls") or []:
            call["id"] = call.get("id") or _call_id()
        return body

    def messages(self, body: Body) -> list[Message]:
        return [self._message_of(body)]

    def _message_of(self, body: Body) -> Message:
        given = body["choices"][0]["message"].items()
        said = {key: value for key, value in given if value not in (None, [])}
        return {"role": "assistant", "content": None if "tool_calls" in said else ""} | said

    def ended_freely(self, body: Body) -> bool:
        choice = body["choices"][0]
        return choice.get("finish_reason") == "stop" and not choice["message"].get("tool_calls")

    def merged(self, bodies: list[Body]) -> Body:
        choice = bodies[-1]["choices"][0]
        turns, message = list(map(self._message_of, bodies)), dict(choice["message"])
        if any(isinstance(turn["content"], list) for turn in turns):
            message["content"] = self._blocks_shown(b for turn in turns for b in blocks(turn))
        elif any(turn["content"] for turn in turns):
            message["content"] = "\n\n".join(
                filter(None, (self._shown(t["content"] or "") for t in turns))
            )
        return bodies[-1] | {"choices": [choice | {"message": message}]} | total_usage(bodies)

    def saying(self, text: str, model: str) -> list[Event]:
        about = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time())}
        about |= {"object": "chat.completion.chunk", "model": model}
        delta = {"role": "assistant", "content": text}
        return [event(about | {"choices": [{"index": 0, "delta": delta, "finish_reason": "stop"}]})]

    def relay(self, event: Event) -> list[Event]:
        if event.data == _DONE:
            if self._first and not self._finish:
                self._finish = "tool_calls" if self._message.get("tool_calls") else "stop"
                choice = {"index": 0, "delta": {}, "finish_reason": self._finish}
                self._held.insert(0, self._first | {"choices": [choice]})
            return []
        if (chunk := json.loads(event.data or "{}")).get("error"):
            raise ProviderError(chunk["error"])
        self._usage = chunk.get("usage") or self._usage
        if not chunk.get("choices"):
            return self._hold(chunk) if chunk.get("usage") else [event]
        self._first = self._first or chunk
        choice = chunk["choices"][0]
        delta = dict(choice.get("delta") or {})
        if self._first is not chunk:
            delta.pop("role", None)
        if calls := delta.get("tool_calls"):
            delta["tool_calls"] = list(map(self._numbered, calls))
        _accumulate(self._message, delta)
        if isinstance(delta.get("content"), str):
            delta["content"] = self._spaced(self._hider.feed(delta["content"]))
        if choice.get("finish_reason"):
            self._finish = choice["finish_reason"]
            self._hold(chunk | {"choices": [choice | {"delta": {}}]})
            chunk = {key: value for key, value in chunk.items() if key != "usage"}
            return [self._chunk(chunk, delta)] if delta else []
        return [self._chunk(chunk, delta)]

    def end_turn(self) -> tuple[list[Event], Body | None]:
        rest = self._spaced(self._hider.flush())
        events = [self._chunk(self._first, {"content": rest})] if rest else []
        for call in self._message.get("tool_calls") or []:
            call.pop("index", None)
        choice = {"index": 0, "message": self._message, "finish_reason": self._finish}
        whole = {"object": "chat.completion", "choices": [choice], "usage": self._usage}
        body = self._first | whole
        self._ending, is_whole = self._held, self._finish is not None
        self._start_turn()
        return events, body if is_whole else None

    def closing(self, merged: Body) -> list[Event]:
        chunks = [chunk | {"id": self._first.get("id")} for chunk in self._ending]
        totalled = (c | {"usage": merged["usage"]} if c.get("usage") else c for c in chunks)
        return [*map(event, totalled), Event(_DONE)]

    def _numbered(self, call: Body) -> Body:
        """With its index and, if it begins here, an id. Some servers leave out either."""
        ids, id, index = self._call_ids, call.get("id"), call.get("index")
        if index is None:
            is_new = id not in ids.values() if id else bool(call.get("function", {}).get("name"))
            known = (n for n in reversed(ids) if not id or ids[n] == id)
            index = len(ids) if is_new else next(known, 0)
        if index in ids:
            return call | {"index": index}
        ids[index] = id or _call_id()
        return call | {"index": index, "id": ids[index]}

    def _hold(self, chunk: Body) -> list[Event]:
        self._held.append(chunk)
        return []

    def _spaced(self, text: str) -> str:
        if text:
            text, self._gap, self._has_spoken = self._gap + text, "", True
        return text

    def _chunk(self, like: Body, delta: Body) -> Event:
        choice = like["choices"][0] | {"delta": delta, "finish_reason": None}
        return event(like | {"id": self._first.get("id"), "choices": [choice]})


def _accumulate(whole: dict[str, Any], delta: dict[str, Any]) -> None:
    """Text is continued, and the entries of a list are matched by their `index`."""
    for key, value in delta.items():
        old = whole.get(key)
        if key == "content" and old and value and type(old) is not type(value):
            whole[key] = blocks(whole) + blocks(delta)  # Some servers send thinking as blocks.
            _join_text(whole[key])
        elif isinstance(value, dict):
            whole[key] = old or {}
            _accumulate(whole[key], value)
        elif isinstance(value, list):
            whole[key] = old or []
            for entry in value:
                _accumulate_entry(whole[key], entry)
        elif isinstance(value, str) and old and key not in _NAMES:
            whole[key] = old + value
        elif not old:
            whole[key] = value


def _join_text(content: list[Body]) -> None:
    if [block["type"] for block in content[-2:]] == ["text", "text"]:
        content[-2:] = [text_block(content[-2]["text"] + content[-1]["text"])]


def _accumulate_entry(entries: list[Any], entry: Any) -> None:
    if not (isinstance(entry, dict) and "index" in entry):
        entries.append(entry)
        return
    if not (same := [old for old in entries if old.get("index") == entry["index"]]):
        entries += (same := [{}])
    _accumulate(same[0], entry)
