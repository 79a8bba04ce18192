"""Relays a reply of the Responses API, whose stream repeats each text in four kinds of event."""

import json
import secrets
import time
from itertools import count
from typing import Any

from agent_sdk.models import Message
from hub.formats.relay import Body, ProviderError, ReplyRelay, TagHider, total_usage
from hub.formats.sse import Event, event

_OPENING = ("response.created", "response.queued", "response.in_progress")
_ENDING = ("response.completed", "response.incomplete")
_DELTA = "response.output_text.delta"
_WITHIN_A_REPLY = ("message", "reasoning")
_OFFSETS = ("start_index", "end_index", "index")
_PLACE = ("item_id", "output_index", "content_index")


class Relay(ReplyRelay):
    """The items of all turns are numbered as one list, under the id of the first turn."""

    def __init__(self, *, tags: bool) -> None:
        super().__init__(tags=tags)
        self._sequence = count()
        self._earlier_items = 0
        self._is_first = True
        self._start_turn()

    def _start_turn(self) -> None:
        self._hider = TagHider(self._tags)
        self._place: Body = {}
        self._items: list[Body] = []
        self._body: Body | None = None

    def messages(self, body: Body) -> list[Message]:
        return list(body["output"])

    def usage(self, body: Body) -> Any:
        """The provider's own tools add what they read to the count."""
        kinds = {item["type"] for item in body["output"]}
        is_plain = kinds <= {*_WITHIN_A_REPLY, "function_call", "custom_tool_call"}
        return body.get("usage") if is_plain else None

    def ended_freely(self, body: Body) -> bool:
        awaits = (i.get("call_id") or i["type"].endswith("_request") for i in body["output"])
        return body.get("status", "completed") == "completed" and not any(awaits)

    def merged(self, bodies: list[Body]) -> Body:
        """A message that held only tags stays, since the reasoning before it needs it."""
        output = [self._hidden(item) for body in bodies for item in body["output"]]
        merged = self._echo(bodies[-1]) | {"id": bodies[0].get("id"), "output": output}
        return merged | total_usage(bodies)

    def saying(self, text: str, model: str) -> list[Event]:
        part = {"type": "output_text", "text": text, "annotations": []}
        item: Body = {"type": "message", "id": f"msg_{secrets.token_hex(12)}", "role": "assistant"}
        done = item | {"status": "completed", "content": [part]}
        about: Body = {"id": f"resp_{secrets.token_hex(12)}", "object": "response", "model": model}
        about |= {"created_at": int(time.time()), "status": "in_progress", "output": []}
        place = {"item_id": item["id"], "output_index": 0, "content_index": 0}
        events: dict[str, Body] = {
            "created": {"response": about},
            "output_item.added": {"output_index": 0, "item": item | {"content": []}},
            "content_part.added": place | {"part": part | {"text": ""}},
            "output_text.delta": place | {"delta": text},
            "output_text.done": place | {"text": text},
            "content_part.done": place | {"part": part},
            "output_item.done": {"output_index": 0, "item": done},
            "completed": {"response": about | {"status": "completed", "output": [done]}},
        }
        return [event({"type": f"response.{name}"} | data) for name, data in events.items()]

    def relay(self, event: Event) -> list[Event]:
        if event.data in (None, "[DONE]"):
            return [] if event.data else [event]
        data = json.loads(event.data or "")
        if (kind := data["type"]) in ("error", "response.failed"):
            raise ProviderError(data.get("response", data).get("error") or data)
        if kind in _OPENING:
            opening = data | {"response": self._echo(data["response"])}
            return [self._numbered(opening)] if self._is_first else []
        if kind in _ENDING:
            # Some servers leave the items out here.
            self._body = data["response"] | {
                "output": data["response"].get("output") or self._items
            }
            return []
        if kind == _DELTA:
            self._place = {field: data[field] for field in _PLACE if field in data}
            return self._say(self._hider.feed(data["delta"]), data)
        if kind == "response.output_item.done":
            self._items.append(data["item"])
        if not kind.endswith(".done"):
            return [self._numbered(self._hidden(data))]
        return [*self._say(self._hider.flush(), {}), self._numbered(self._hidden(data))]

    def end_turn(self) -> tuple[list[Event], Body | None]:
        rest, body = self._say(self._hider.flush(), {}), self._body
        self._earlier_items += len(body["output"]) if body else 0
        self._is_first = False
        self._start_turn()
        return rest, body

    def closing(self, merged: Body) -> list[Event]:
        kind = _ENDING[merged.get("status") == "incomplete"]
        return [self._numbered({"type": kind, "response": merged})]

    def _echo(self, response: Body) -> Body:
        """A response repeats its instructions, to which the hub has added its guide to the tags."""
        return response | {"instructions": None} if self._tags else response

    def _hidden(self, value: Body) -> Body:
        """An event, an item or a part, without the tags in its text."""
        if value.get("type") in ("output_text", "response.output_text.done"):
            if (shown := self._shown(text := value["text"])) == text:
                return value
            cited = [self._shifted(one, text) for one in value.get("annotations") or []]
            return (
                value | {"text": shown, "logprobs": []} | ({"annotations": cited} if cited else {})
            )
        if value.get("type") == "message":
            return value | {"content": list(map(self._hidden, value.get("content") or []))}
        return value | {key: self._hidden(value[key]) for key in ("item", "part") if key in value}

    def _shifted(self, citation: Body, text: str) -> Body:
        """It counts characters, of which the tags before it had some."""
        places = (field for field in _OFFSETS if field in citation)
        return citation | {field: len(self._shown(text[: citation[field]])) for field in places}

    def _say(self, text: str, like: Body) -> list[Event]:
        own = {"type": _DELTA, "delta": text, "logprobs": []} | self._place
        return [self._numbered(like if like.get("delta") == text else own)] if text else []

    def _numbered(self, data: Body) -> Event:
        if "output_index" in data:
            data = data | {"output_index": data["output_index"] + self._earlier_items}
        return event(data | {"sequence_number": next(self._sequence)})
