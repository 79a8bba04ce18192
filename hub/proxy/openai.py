"""OpenAI Chat Completions."""

import json
import secrets
import time
from typing import Any

from agent_sdk.models import Message
from hub.context.messages import blocks, prose, text_block
from hub.proxy.dialect import Body, Dialect, Veil, total_usage
from hub.proxy.sse import Event, event

_DONE = "[DONE]"
_NAMES = ("role", "type", "id", "format")  # Servers repeat these, where other text is continued.


class OpenAI(Dialect):
    format = "openai"
    path = "chat/completions"

    def __init__(self, *, tags: bool) -> None:
        super().__init__(tags=tags)
        self._first: Body = {}
        self._has_spoken = False
        self._start_turn()

    def _start_turn(self) -> None:
        self._veil = Veil(self._tags)
        self._message: Message = {"role": "assistant"}
        self._usage: Any = None
        self._finish: str | None = None
        self._held: list[Body] = []
        self._gap = "\n\n" if self._has_spoken else ""

    def message(self, body: Body) -> Message:
        given = body["choices"][0]["message"].items()
        said = {key: value for key, value in given if value not in (None, [])}
        return {"role": "assistant", "content": None if "tool_calls" in said else ""} | said

    def ended_freely(self, body: Body) -> bool:
        choice = body["choices"][0]
        return choice.get("finish_reason") == "stop" and not choice["message"].get("tool_calls")

    def merged(self, bodies: list[Body]) -> Body:
        choice = bodies[-1]["choices"][0]
        turns, message = list(map(self.message, bodies)), dict(choice["message"])
        if any(isinstance(turn["content"], list) for turn in turns):
            message["content"] = self._blocks_shown(b for turn in turns for b in blocks(turn))
        elif any(turn["content"] for turn in turns):
            message["content"] = "\n\n".join(filter(None, (self._shown(prose(t)) for t in turns)))
        return bodies[-1] | {"choices": [choice | {"message": message}]} | total_usage(bodies)

    def saying(self, text: str, model: str) -> list[Event]:
        about = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time())}
        choice = {
            "index": 0,
            "delta": {"role": "assistant", "content": text},
            "finish_reason": "stop",
        }
        return [
            event(about | {"object": "chat.completion.chunk", "model": model, "choices": [choice]})
        ]

    def relay(self, event: Event) -> list[Event]:
        if event.data == _DONE:
            return []
        chunk = json.loads(event.data or "{}")
        self._usage = chunk.get("usage") or self._usage
        if not chunk.get("choices"):
            return self._hold(chunk) if chunk.get("usage") else [event]
        self._first = self._first or chunk
        choice = chunk["choices"][0]
        delta = dict(choice.get("delta") or {})
        if self._first is not chunk:
            delta.pop("role", None)
        _accumulate(self._message, delta)
        if isinstance(delta.get("content"), str):
            delta["content"] = self._spaced(self._veil.feed(delta["content"]))
        if choice.get("finish_reason"):
            self._finish = choice["finish_reason"]
            self._hold(chunk | {"choices": [choice | {"delta": {}}]})
            chunk = {key: value for key, value in chunk.items() if key != "usage"}
            return [self._chunk(chunk, delta)] if delta else []
        return [self._chunk(chunk, delta)]

    def end_turn(self) -> tuple[list[Event], Body | None]:
        rest = self._spaced(self._veil.flush())
        events = [self._chunk(self._first, {"content": rest})] if rest else []
        for call in self._message.get("tool_calls") or []:
            call.pop("index", None)
        choice = {"index": 0, "message": self._message, "finish_reason": self._finish}
        body = self._first | {
            "object": "chat.completion",
            "choices": [choice],
            "usage": self._usage,
        }
        self._ending, is_whole = self._held, self._finish is not None
        self._start_turn()
        return events, body if is_whole else None

    def closing(self, merged: Body) -> list[Event]:
        same = {"id": self._first.get("id")}
        totals = [
            {"usage": merged["usage"]} if chunk.get("usage") else {} for chunk in self._ending
        ]
        return [
            *(event(c | same | t) for c, t in zip(self._ending, totals, strict=True)),
            Event(_DONE),
        ]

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
