"""The format of Anthropic Messages."""

import json
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Any

from agent_sdk.errors import BadRequest
from agent_sdk.models import Message
from hub.formats.chat import PROMPT_ROLES, ChatFormat
from hub.formats.content import (
    THINKING_BLOCKS,
    Block,
    Part,
    blocks,
    replaced,
    text_block,
    with_text,
)
from hub.formats.format import EMPTY, ORPHAN, UNANSWERED, Line, Notice, Prompt
from hub.formats.relay import Body, ProviderError, ReplyRelay, TagHider, total_usage
from hub.formats.sse import Event, event
from vaults.text import to_json

_ID_FIELDS = {"tool_use": "id", "tool_result": "tool_use_id"}
_CONTINUED = ("text", "thinking", "signature", "content", "encrypted_content")
_ALONE = ("tool_reference", "search_result")  # No text may be in a result with these.
_CACHED = ("cache_creation_input_tokens", "cache_read_input_tokens")  # Not in `input_tokens`.


class AnthropicMessages(ChatFormat):
    """Calls and results are blocks, and the system prompt stands apart."""

    name, title, path = "anthropic", "Anthropic", "messages"
    starts_with_user = True
    client_headers = MappingProxyType({"anthropic-version": "2023-06-01"})
    stream_options = MappingProxyType[str, Any]({})

    def owns(self, message: Message) -> bool:
        if not isinstance(content := message.get("content"), list):
            return False
        return any(isinstance(b, dict) and str(b.get("type")) in _ID_FIELDS for b in content)

    def carries_notes(self, message: Message) -> bool:
        inner = (_last_result(message) or {}).get("content")
        kinds = (
            (b.get("type") for b in inner if isinstance(b, dict)) if isinstance(inner, list) else ()
        )
        return super().carries_notes(message) and not any(kind in _ALONE for kind in kinds)

    def with_note(self, message: Message, text: str) -> Message:
        """Text after a result teaches the model to expect its user there, and to say nothing."""
        if not (result := _last_result(message)):
            return super().with_note(message, text)
        noted = result | {"content": with_text(result.get("content"), text)}
        return message | {"content": [*message["content"][:-1], noted]}

    def is_last_word(self, message: Message) -> bool:
        """A reply that ends in one of the provider's own tools is paused, and not over."""
        is_paused = any(
            b["type"].endswith(("_tool_use", "_tool_result")) for b in blocks(message)[-1:]
        )
        return is_paused or super().is_last_word(message)

    def split_prompt(
        self, messages: list[Message], system: Prompt, before: list[Message] | None
    ) -> tuple[list[Message], list[Message]]:
        if messages and messages[0]["role"] in PROMPT_ROLES and before is None:
            raise BadRequest("In the Anthropic format, the system prompt goes in `system`.")
        prompt = [{"role": "system", "content": system}] if system else []
        return before if before is not None and system is None else prompt, messages

    def join_prompt(
        self, prompt: list[Message], messages: list[Message]
    ) -> tuple[Prompt, list[Message]]:
        return prompt[0]["content"] if prompt else "", messages

    def rounds(self, messages: list[Message]) -> list[range]:
        """One of the provider's own tools may give its result only in the next reply."""
        rounds: list[range] = []
        for one in super().rounds(messages):
            first = messages[one.start]
            if rounds and _own_results(first) - {str(block.get("id")) for block in blocks(first)}:
                one = range(rounds.pop().start, one.stop)
            rounds.append(one)
        return rounds

    def made_valid(self, round: list[Line], notice: Notice) -> list[Line]:
        answered = {call for line in round for call in _own_results(line.message)}
        steps, lines = super().rounds([line.message for line in round]), []
        for step in steps:
            first, *rest = round[step.start : step.stop]
            if step != steps[-1]:
                first = Line(_without_own_calls(first.message, but=answered), first.events)
            if waiting := self._ids(first.message, "arguments"):
                lines += [first, self._answered(waiting, rest, notice)]
            else:
                lines.append(self._answered([], [first, *rest], notice))
        return [_filled(line, notice) for line in lines]

    def tool(self, name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
        return {"name": name, "description": description, "input_schema": parameters}

    def token_counts(self, usage: Mapping[str, Any]) -> list[Any]:
        """With the provider's own tools, the top counts add up all their iterations."""
        iterations, used = usage.get("iterations"), usage.get("server_tool_use")
        if isinstance(iterations, list) and iterations and isinstance(first := iterations[0], dict):
            return self.token_counts(first) if first.get("type") == "message" else [0]
        if isinstance(used, dict) and any(used.values()):
            return [0]
        cached = [usage.get(name) or 0 for name in _CACHED]
        return [] if usage.get("input_tokens") is None else [usage["input_tokens"], *cached]

    def base_url(self, url: str) -> str:
        return f"{url.removesuffix('/v1')}/v1"

    def key_header(self, key: str) -> dict[str, str]:
        return {"x-api-key": key}

    def read_request(self, request: Body) -> tuple[Prompt, Any]:
        return request.get("system"), request.get("messages")

    def with_caching(self, request: Body) -> Body:
        """The prompt has a marker of its own, since it outlasts a rewrite."""
        if not request["messages"] or '"cache_control":' in to_json(request):
            return request
        *earlier, last = request["messages"]
        prompt = _marked({"content": request.get("system")})["content"]
        return self.with_window(request, prompt, [*earlier, _marked(last)])

    def relay(self, *, tags: bool) -> ReplyRelay:
        return _Relay(tags=tags)

    def streamed_text(self, data: Body) -> str:
        return str(data.get("delta", {}).get("text", ""))

    def error_event(self, error: Body) -> Event:
        return event({"error": error, "type": "error"})

    def _call_faults(self, message: Message) -> Iterator[str]:
        if message["role"] == "developer":
            yield "has the role developer, which only the OpenAI formats have"
        for block in blocks(message):
            if field := _ID_FIELDS.get(kind := block["type"]):
                if not (block.get(field) and isinstance(block[field], str)):
                    yield f"has a {kind} block without its `{field}`"
                if message["role"] != ("assistant" if kind == "tool_use" else "user"):
                    yield f"has a {kind} block, which the role {message['role']} cannot have"

    def _part(self, block: Block, n: int) -> Part | None:
        if not (field := _ID_FIELDS.get(block["type"])):
            return super()._part(block, n)
        call, id = block.get(field), block.get("context_id")
        if block["type"] == "tool_result":
            return Part("result", ("content", n, "content"), block.get("content"), call, "", id)
        tool = str(block.get("name", ""))
        return Part("arguments", ("content", n, "input"), block.get("input"), call, tool, id)

    def _answered(self, waiting: list[str], lines: list[Line], notice: Notice) -> Line:
        """All results go into one user message, ahead of any text."""
        given = [block for line in lines for block in blocks(line.message)]
        results, others = [], []
        for block in given:
            if block["type"] != "tool_result":
                others.append(block)
            elif block["tool_use_id"] in waiting:
                waiting.remove(block["tool_use_id"])
                results.append(block)
            else:
                (result,) = self.parts({"content": [block]})
                others.append(text_block(f"{notice(ORPHAN)}\n{result.text}"))
        placeholder = {"type": "tool_result", "content": notice(UNANSWERED)}
        content = results + [placeholder | {"tool_use_id": call} for call in waiting] + others
        if content == given and len(lines) == 1:
            return lines[0]
        message = lines[0].message if lines else {"role": "user"}
        return Line(message | {"content": content}, [n for line in lines for n in line.events])


FORMAT = AnthropicMessages()


def _last_result(message: Message) -> Block | None:
    return next((block for block in blocks(message)[-1:] if block["type"] == "tool_result"), None)


def _own_results(message: Message) -> set[str]:
    """The ids of the calls that the provider has answered itself."""
    return {
        str(b.get("tool_use_id")) for b in blocks(message) if b["type"].endswith("_tool_result")
    }


def _without_own_calls(message: Message, but: set[str]) -> Message:
    """Such a call cannot stay once a stub stands for its result."""
    for n, block in enumerate(blocks(message)):
        if block["type"].endswith("_tool_use") and str(block.get("id")) not in but:
            message = replaced(message, ("content", n), text_block(f"[{block['type']}]"))
    return message


def _marked(message: Message) -> Message:
    if not (content := blocks(message)) or content[-1]["type"] in THINKING_BLOCKS:
        return message
    marked = content[-1] | {"cache_control": {"type": "ephemeral"}}
    return message | {"content": [*content[:-1], marked]}


def _filled(line: Line, notice: Notice) -> Line:
    """Anthropic refuses blank text and empty messages. A blank after a text joins that."""
    if line.message["role"] == "system":  # It may only change a setting.
        return line
    said: list[Block] = []
    for block in blocks(line.message):
        if block["type"] != "text" or block["text"].strip():
            said.append(block)
        elif said and said[-1]["type"] == "text":
            said[-1] = said[-1] | {"text": said[-1]["text"] + block["text"]}
    if said and not isinstance(line.message["content"], list):
        return line
    return Line(line.message | {"content": said or notice(EMPTY)}, line.events)


def _text_delta(text: str) -> Body:
    return {"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}}


class _Relay(ReplyRelay):
    """Relays blocks, and opens a text block only once it has text to show."""

    def __init__(self, *, tags: bool) -> None:
        super().__init__(tags=tags)
        self._has_started = False
        self._opened = 0
        self._start_turn()

    def _start_turn(self) -> None:
        self._hider = TagHider(self._tags)
        self._body: Body = {}
        self._unopened: Body | None = None
        self._blank = ""
        self._input: list[str] = []

    def messages(self, body: Body) -> list[Message]:
        return [{"role": "assistant", "content": list(body["content"])}]

    def ended_freely(self, body: Body) -> bool:
        return body.get("stop_reason") == "end_turn"

    def merged(self, bodies: list[Body]) -> Body:
        content = self._blocks_shown(block for body in bodies for block in body["content"])
        return bodies[-1] | {"content": content} | total_usage(bodies)

    def saying(self, text: str, model: str) -> list[Event]:
        usage = {"input_tokens": 0, "output_tokens": 0}
        message = {"id": f"msg_{secrets.token_hex(12)}", "type": "message", "role": "assistant"}
        ending = {"stop_reason": "end_turn", "stop_sequence": None}
        started = message | {"model": model, "content": [], "usage": usage}
        delta = {"type": "text_delta", "text": text}
        events: list[Body] = [
            {"type": "message_start", "message": started},
            {"type": "content_block_start", "index": 0, "content_block": text_block("")},
            {"type": "content_block_delta", "index": 0, "delta": delta},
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
                events = self._say(self._hider.flush())
                if self._blank and self._blank == self._body["content"][-1]["text"]:
                    events = self._send(_text_delta(self._blank))  # It held no tag.
                self._blank = ""
                return events + ([] if self._unopened else self._send(data))
            case "message_delta":
                counts = {k: v for k, v in (data.get("usage") or {}).items() if v is not None}
                self._body |= data["delta"] | {"usage": self._body.get("usage", {}) | counts}
                self._ending = data
                return []
            case "message_stop":
                return []
            case "error":
                raise ProviderError(data["error"])
        return [event]

    def end_turn(self) -> tuple[list[Event], Body | None]:
        rest, body = self._say(self._hider.flush()), self._body
        self._start_turn()
        return rest, body if body.get("stop_reason") else None

    def closing(self, merged: Body) -> list[Event]:
        ending = self._ending | {"usage": merged.get("usage", {})}
        return [event(ending), event({"type": "message_stop"})]

    def _continue(self, block: Block, data: Body) -> list[Event]:
        delta: dict[str, Any] = data["delta"]
        for field in filter(delta.get, _CONTINUED):
            block[field] = (block.get(field) or "") + delta[field]
        if "citation" in delta:
            block["citations"] = [*(block.get("citations") or []), delta["citation"]]
        self._input.append(delta.get("partial_json", ""))
        return self._say(self._hider.feed(delta["text"])) if "text" in delta else self._send(data)

    def _say(self, text: str) -> list[Event]:
        text, self._blank = self._blank + text, ""
        if self._unopened and not text.strip():
            self._blank = text
            return []
        return self._send(_text_delta(text)) if text else []

    def _send(self, *data: Body) -> list[Event]:
        """Opens the block first if need be. The blocks of all turns are numbered as one list."""
        if self._unopened:
            data, self._unopened, self._opened = (self._unopened, *data), None, self._opened + 1
        return [event(one | {"index": self._opened - 1}) for one in data]
