"""Anthropic Messages."""

import json
import secrets
from contextlib import suppress
from typing import Any

from agent_sdk.models import Message
from hub.context.messages import Block
from hub.proxy.dialect import Body, Dialect, Veil, total_usage
from hub.proxy.sse import Event, event


class Anthropic(Dialect):
    format = "anthropic"
    path = "messages"

    def __init__(self, *, tags: bool) -> None:
        super().__init__(tags=tags)
        self._has_started = False
        self._opened = 0
        self._start_turn()

    def _start_turn(self) -> None:
        self._veil = Veil(self._tags)
        self._body: Body = {}
        self._unopened: Body | None = None
        self._blank = ""
        self._input: list[str] = []

    def message(self, body: Body) -> Message:
        return {"role": "assistant", "content": list(body["content"])}

    def ended_freely(self, body: Body) -> bool:
        return body.get("stop_reason") == "end_turn"

    def merged(self, bodies: list[Body]) -> Body:
        content = self._blocks_shown(block for body in bodies for block in body["content"])
        return bodies[-1] | {"content": content} | total_usage(bodies)

    def saying(self, text: str, model: str) -> list[Event]:
        usage = {"input_tokens": 0, "output_tokens": 0}
        message = {"id": f"msg_{secrets.token_hex(12)}", "type": "message", "role": "assistant"}
        ending = {"stop_reason": "end_turn", "stop_sequence": None}
        events: list[Body] = [
            {
                "type": "message_start",
                "message": message | {"model": model, "content": [], "usage": usage},
            },
            {
                "type": "content_block_start",
                "index": 0,
                "content_block": {"type": "text", "text": ""},
            },
            {
                "type": "content_block_delta",
                "index": 0,
                "delta": {"type": "text_delta", "text": text},
            },
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": ending, "usage": usage},
        ]
        return list(map(event, events))

    def relay(self, event: Event) -> list[Event]:
        data = json.loads(event.data or "{}")
        match data.get("type"):
            case "message_start":
                self._body = data["message"] | {"content": []}
                is_first, self._has_started = not self._has_started, True
                return [event] if is_first else []
            case "content_block_start":
                self._body["content"].append(dict(data["content_block"]))
                self._unopened, self._blank, self._input = data, "", []
                return [] if data["content_block"]["type"] == "text" else self._send()
            case "content_block_delta":
                return self._continue(self._body["content"][-1], data)
            case "content_block_stop":
                with suppress(ValueError):  # A call that was cut off at the limit has no input.
                    self._body["content"][-1]["input"] = json.loads("".join(self._input))
                return self._say(self._veil.flush()) + ([] if self._unopened else self._send(data))
            case "message_delta":
                counts = {k: v for k, v in (data.get("usage") or {}).items() if v is not None}
                self._body |= data["delta"] | {"usage": self._body.get("usage", {}) | counts}
                self._ending = data
                return []
            case "message_stop":
                return []
        return [event]

    def end_turn(self) -> tuple[list[Event], Body | None]:
        rest, body = self._say(self._veil.flush()), self._body
        self._start_turn()
        return rest, body if body.get("stop_reason") else None

    def closing(self, merged: Body) -> list[Event]:
        ending = self._ending | {"usage": merged.get("usage", {})}
        return [event(ending), event({"type": "message_stop"})]

    def _continue(self, block: Block, data: Body) -> list[Event]:
        delta: dict[str, Any] = data["delta"]
        for field in {"text", "thinking", "signature"} & delta.keys():
            block[field] = (block.get(field) or "") + delta[field]
        if "citation" in delta:
            block["citations"] = [*(block.get("citations") or []), delta["citation"]]
        self._input.append(delta.get("partial_json", ""))
        return self._say(self._veil.feed(delta["text"])) if "text" in delta else self._send(data)

    def _say(self, text: str) -> list[Event]:
        text, self._blank = self._blank + text, ""
        if self._unopened and not text.strip():
            self._blank = text
            return []
        delta = {"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}}
        return self._send(delta) if text else []

    def _send(self, *data: Body) -> list[Event]:
        """Opens the block first if need be. The blocks of all turns are numbered as one list."""
        if self._unopened:
            data, self._unopened, self._opened = (self._unopened, *data), None, self._opened + 1
        return [event(one | {"index": self._opened - 1}) for one in data]
