"""The format of OpenAI's Responses API."""

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import pairwise, takewhile, zip_longest
from types import MappingProxyType
from typing import Any
from urllib.parse import urlsplit

from agent_sdk.errors import BadRequest
from agent_sdk.models import Message
from hub.formats import content
from hub.formats.chat import PROMPT_ROLES, ChatFormat
from hub.formats.content import Part, blocks, replaced, with_text
from hub.formats.format import EMPTY, ORPHAN, UNANSWERED, Line, Notice, Prompt
from hub.formats.relay import Body, ReplyRelay
from hub.formats.responses_relay import Relay
from hub.formats.sse import Event, event

_OWN_BLOCKS = ("input_text", "output_text", "input_image", "input_file")
_CHAT_BLOCKS = ("text", "image_url")
# Where each kind of call has what may be long.
_CALLS = {
    "function_call": ("arguments",),
    "custom_tool_call": ("input",),
    "shell_call": ("action", "commands"),
    "local_shell_call": ("action", "command"),
    "apply_patch_call": ("operation", "diff"),
}
_SHELL_RESULT, _PATCH_RESULT = "shell_call_output", "apply_patch_call_output"
_FORM = ("id", "status")  # Clients drop these, or fill them in.
_RESULTS = {f"{kind}_output" for kind in _CALLS}
_ANSWER = ("_output", "_response")  # How the type of every item ends that the host sends back.
_INSTRUCTIONS = "instructions"
_SEALED = "reasoning.encrypted_content"
_ENCRYPTED_PER_TOKEN = 6
# Codex opens with these in the user's role, and its model needs them for as long as its prompt.
_SETTING = re.compile(r"\s*(?:<environment_context>|<user_instructions>|# AGENTS\.md instructions)")


class OpenAIResponses(ChatFormat):
    """A history is a list of items. Reasoning, each call and each result is one, with no role."""

    name, title, path = "responses", "Responses", "responses"
    starts_with_user, can_continue = False, True
    client_headers = MappingProxyType[str, str]({})
    stream_options = MappingProxyType[str, Any]({})
    text_blocks = ("input_text", "output_text")

    def owns(self, message: Message) -> bool:
        if "role" not in message:
            return isinstance(message.get("type"), str) and message["type"] != "message"
        given = message.get("content") if isinstance(message.get("content"), list) else None
        return any(isinstance(b, dict) and b.get("type") in _OWN_BLOCKS for b in given or ())

    def faults(self, message: Message) -> Iterator[str]:
        if "role" in message or not self.owns(message):
            yield from super().faults(message)
        elif (kind := message["type"]) == "item_reference":
            yield "refers to an item that only the provider has. Send the item itself"
        elif kind in (*_CALLS, *_RESULTS) and not _is_text(message.get("call_id")):
            yield f"is a {kind} without its `call_id`"
        elif kind in _RESULTS and not _has_output(message):
            yield "needs text or a list of blocks as its `output`"
        elif not isinstance(given := message.get("content") or [], list) or not all(
            isinstance(block, dict) and _is_text(block.get("type")) for block in given
        ):
            yield "has a content block without a `type`"

    def role(self, message: Message) -> str:
        return message.get("role") or ("tool" if message["type"].endswith(_ANSWER) else "assistant")

    def parts(self, message: Message) -> list[Part]:
        if "role" in message:
            return super().parts(message)
        kind, call = message["type"], message.get("call_id")
        output = message.get("output")
        if path := _CALLS.get(kind):
            tool = str(message.get("name", kind.removesuffix("_call")))
            return [Part("arguments", path, _at(message, path), call, tool)]
        if kind == "mcp_call" and _is_text(output):  # The provider has run it.
            return [Part("attachment", ("output",), content.text_block(str(output)))]
        return [Part("result", ("output",), output, call)] if kind in _RESULTS else []

    def weigh(self, message: Message) -> int:
        sealed = str(message.get("encrypted_content") or "")
        plain = {k: v for k, v in message.items() if k not in ("encrypted_content", *_FORM)}
        if message.get("type") == "image_generation_call":
            plain["result"] = {"type": "input_image"}
        return content.weigh(plain) + len(sealed) // _ENCRYPTED_PER_TOKEN

    def payload(self, message: Message) -> Any:
        if message.get("type") == "reasoning":
            return _thoughts(message) or message.get("id")
        if _is_message(message) or message["type"] in _RESULTS:
            return None
        if path := _CALLS.get(message["type"]):
            return _at(message, (*path[:-1], "path")) if path[1:] else None
        return {k: v for k, v in message.items() if k not in _FORM and v is not None}

    def with_part(self, message: Message, part: Part, text: str) -> Message:
        if "role" in message:
            return super().with_part(message, part, text)
        value: Any = text
        if message["type"] == "function_call":
            value = self._in_place_of(part, text)
        elif message["type"] == _SHELL_RESULT:
            value = [last | {"stdout": text, "stderr": ""} for last in part.value[-1:]]
        elif part.kind == "arguments" and isinstance(part.value, list):
            value = [text]
        return dict(replaced(message, part.path, value))

    def with_prose(self, message: Message, text: str) -> Message:
        if not isinstance(message.get("content"), list):
            return super().with_prose(message, text)
        others = [block for block in message["content"] if block["type"] != "output_text"]
        said = {"type": "output_text", "text": text, "annotations": []}
        return message | {"content": [said, *others]}

    def carries_notes(self, message: Message) -> bool:
        return message.get("role") == "user" or message.get("type") in _RESULTS

    def with_note(self, message: Message, text: str) -> Message:
        if "role" in message:
            return super().with_note(message, text)
        if message["type"] == _SHELL_RESULT:
            *earlier, last = message["output"] or [_printed("")]
            noted = last | {"stdout": with_text(last.get("stdout"), text)}
            return message | {"output": [*earlier, noted]}
        return message | {"output": with_text(message.get("output"), text, "input_text")}

    def is_last_word(self, message: Message) -> bool:
        is_closed = self.role(message) == "tool" and not self.carries_notes(message)
        return is_closed or super().is_last_word(message)

    def without_thinking(self, message: Message) -> Message:
        """Reasoning is bound to the item after it, and to nothing before."""
        return message

    def split_prompt(
        self, messages: list[Message], system: Prompt, before: list[Message] | None
    ) -> tuple[list[Message], list[Message]]:
        if not isinstance(system, str | None):
            raise BadRequest("The `instructions` of the Responses format are text.")
        given = [{"role": "system", "content": system, _INSTRUCTIONS: True}] if system else []
        if before is None:
            leading = list(takewhile(_is_prompt, messages))
            return given + leading, messages[len(leading) :]
        leading = [message for message in before if _INSTRUCTIONS not in message]
        return before if system is None else given + leading, messages

    def join_prompt(
        self, prompt: list[Message], messages: list[Message]
    ) -> tuple[Prompt, list[Message]]:
        if prompt and _INSTRUCTIONS in prompt[0]:
            return prompt[0]["content"], prompt[1:] + messages
        return None, prompt + messages

    def rounds(self, messages: list[Message]) -> list[range]:
        """All of one reply, the answers to its calls, and whatever the host put among those."""
        starts: list[int] = []
        waiting: set[Any] = set()
        reply = 0
        for n, message in enumerate(messages):
            role, call = self.role(message), message.get("call_id", message.get("id"))
            if role == "assistant":
                if not (n and self.role(messages[n - 1]) == role):
                    starts.append(n)
                    waiting = set()
                waiting.add(str(call))
                reply = len(starts)
            elif message.get("type") in _RESULTS and call in waiting:
                waiting.remove(call)
                del starts[reply:]
            elif role != "tool" or message.get("type") in _RESULTS or not starts:
                starts.append(n)  # An answer of a kind that the hub does not know starts none.
        return [range(*pair) for pair in pairwise([*starts, len(messages)])]

    def made_valid(self, round: list[Line], notice: Notice) -> list[Line]:
        waiting = {m["call_id"]: m["type"] for m in _messages(round) if m.get("type") in _CALLS}
        lines, orphans = [], []
        for line, following in zip_longest(round, round[1:]):
            message = line.message
            is_followed = following and self.role(following.message) == "assistant"
            if message.get("type") in _RESULTS and not waiting.pop(message["call_id"], None):
                text = f"{notice(ORPHAN)}\n{self.parts(message)[0].text}"
                orphans.append(Line({"role": "user", "content": text}, line.events))
            elif message.get("type") == "reasoning" and not is_followed:  # It was cut off there.
                lines.append(Line({"role": "assistant", "content": notice(EMPTY)}, line.events))
            elif _is_message(message) and message.get("content") in (None, []):
                lines.append(Line(message | {"content": notice(EMPTY)}, line.events))
            else:
                lines.append(line)
        for call, kind in waiting.items():
            lines.append(Line(_result(f"{kind}_output", call, notice(UNANSWERED)), []))
        return lines + orphans

    def tool(self, name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
        about = {"name": name, "description": description, "parameters": parameters}
        return {"type": "function", "strict": False} | about

    def token_counts(self, usage: Mapping[str, Any]) -> list[Any]:
        return [] if usage.get("input_tokens") is None else [usage["input_tokens"]]

    def base_url(self, url: str) -> str:
        return url if urlsplit(url).path else f"{url}/v1"

    def key_header(self, key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {key}"}

    def read_request(self, request: Body) -> tuple[Prompt, Any]:
        for field in filter(request.get, ("conversation", "background")):
            raise BadRequest(
                f"The hub cannot serve `{field}`, by which the provider keeps the history. "
                "Send the whole `input`, or a `previous_response_id`."
            )
        given = request.get("input", [])
        items = [{"role": "user", "content": given}] if isinstance(given, str) else given
        return request.get(_INSTRUCTIONS) or "", items

    def continued_reply(self, request: Body) -> str | None:
        return str(id) if (id := request.get("previous_response_id")) else None

    def with_window(self, request: Body, system: Prompt, messages: list[Message]) -> Body:
        whole = {
            field: value for field, value in request.items() if field != "previous_response_id"
        }
        if request.get("store") is False:  # The provider then knows reasoning only by its content.
            messages = [m for m in messages if m.get("type") != "reasoning" or _thoughts(m)]
            if request.get("reasoning") and isinstance(asked := request.get("include") or [], list):
                whole["include"] = asked + [_SEALED] * (_SEALED not in asked)
        return whole | {"input": messages} | ({_INSTRUCTIONS: system} if system else {})

    def relay(self, *, tags: bool) -> ReplyRelay:
        return Relay(tags=tags)

    def streamed_text(self, data: Body) -> str:
        return str(data["delta"]) if data.get("type") == "response.output_text.delta" else ""

    def error_event(self, error: Body) -> Event:
        """OpenAI's clients raise on `error`, and Codex on a failed response."""
        failed = {"object": "response", "status": "failed", "error": error, "output": []}
        return event({"type": "response.failed", "response": failed, "error": error})

    def _call_faults(self, message: Message) -> Iterator[str]:
        if any(block["type"] in _CHAT_BLOCKS for block in _listed(message)):
            yield "has a block of Chat Completions. Here they are `input_text` and `input_image`"


FORMAT = OpenAIResponses()


def _is_text(value: Any) -> bool:
    return bool(value) and isinstance(value, str)


def _listed(message: Message) -> list[Body]:
    return message["content"] if isinstance(message.get("content"), list) else []


def _messages(round: list[Line]) -> Iterator[Message]:
    return (line.message for line in round)


def _is_message(item: Message) -> bool:
    """Other items, such as a list of further tools, may have a role too."""
    return str(item.get("type", "message")) == "message"


def _at(item: Any, path: tuple[str, ...]) -> Any:
    return reduce(
        lambda inner, key: inner.get(key) if isinstance(inner, dict) else None, path, item
    )


def _has_output(result: Message) -> bool:
    output = result.get("output")
    if result["type"] == _SHELL_RESULT:
        return isinstance(output, list) and all(isinstance(one, dict) for one in output)
    return isinstance(output, str | list) or (result["type"] == _PATCH_RESULT and output is None)


def _printed(text: str) -> Body:
    return {"stdout": text, "stderr": "", "outcome": {"type": "exit", "exit_code": 1}}


def _result(kind: str, call: str, text: str) -> Message:
    """Of a call that has failed."""
    output = [_printed(text)] if kind == _SHELL_RESULT else text
    status = {"status": "failed"} if kind == _PATCH_RESULT else {}
    return {"type": kind, "call_id": call, "output": output} | status


def _thoughts(reasoning: Message) -> str:
    said = (Part("reasoning", (), reasoning.get(field)).text for field in ("summary", "content"))
    return str(reasoning.get("encrypted_content") or "".join(said))


def _is_prompt(message: Message) -> bool:
    texts = (str(block.get("text")) for block in blocks(message))
    is_setting = (
        message.get("role") == "user" and blocks(message) and all(map(_SETTING.match, texts))
    )
    return message.get("role") in PROMPT_ROLES or bool(is_setting)
