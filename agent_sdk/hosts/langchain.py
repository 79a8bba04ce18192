"""Middleware for LangChain's and LangGraph's agents. The graph's own history stays whole."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import Any

from langchain.agents.middleware import (
    AgentMiddleware,
    ModelRequest,
    ModelResponse,
    ToolCallRequest,
)
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.config import get_config

from agent_sdk.client import DEFAULT_BUDGET, Agent, Hub
from agent_sdk.hosts.connection import TIMEOUT, Ask, HubConnection, reserve_for
from agent_sdk.models import Message

__all__ = ["CrystalHubMiddleware"]

_ROLES = {"human": "user", "ai": "assistant", "tool": "tool", "system": "system"}
_CALL_BLOCKS = ("tool_use", "tool_call", "function_call")  # `tool_calls` has these too.
_SCOPE = ("user", "project", "timezone")
_ORIGINAL = "langchain_id"
_SESSION: ContextVar[str] = ContextVar("session")


class CrystalHubMiddleware(AgentMiddleware):
    """Makes each model call a window, and adds the hub's tools. A thread is a session.

    `agent` is an `Agent`, or the name of one on the hub that `Hub()` finds.
    """

    def __init__(self, agent: Agent | str, *, budget: int = DEFAULT_BUDGET) -> None:
        self._budget = budget
        self._hub = HubConnection(
            lambda: (
                Hub(timeout=TIMEOUT, retries=0).agent(agent) if isinstance(agent, str) else agent
            )
        )
        self.tools = [
            StructuredTool(
                name=tool["name"],
                description=tool["description"],
                args_schema=tool["parameters"],
                func=self._runner(tool["name"]),
            )
            for tool in self._hub.tools()
        ]

    def wrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]
    ) -> ModelResponse:
        response = handler(self._windowed(request))
        self._keep(request, response)
        return response

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        response = await handler(await asyncio.to_thread(self._windowed, request))
        await asyncio.to_thread(self._keep, request, response)
        return response

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> Any:
        _SESSION.set(_session(request.state["messages"]))
        return handler(request)

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> Any:
        _SESSION.set(_session(request.state["messages"]))
        return await handler(request)

    def _runner(self, tool: str) -> Callable[..., str]:
        def run(**arguments: Any) -> str:
            return self._hub.run_tool(_SESSION.get(), tool, arguments)

        return run

    def _windowed(self, request: ModelRequest) -> ModelRequest:
        prompt = [request.system_message] if request.system_message else []
        tools = [t if isinstance(t, dict) else convert_to_openai_tool(t) for t in request.tools]
        reserve = reserve_for(tools, request.model_settings.get("max_tokens"), self._budget)
        last = next((m for m in reversed(request.messages) if isinstance(m, AIMessage)), None)
        usage = (
            last and last.usage_metadata and {"prompt_tokens": last.usage_metadata["input_tokens"]}
        )
        ask = Ask(
            list(map(_for_the_hub, [*prompt, *request.messages])),
            self._budget,
            reserve,
            usage=usage or None,
            scope={name: _configured(f"crystal_hub_{name}") for name in _SCOPE},
        )
        window = self._hub.window(_session(request.state["messages"]), ask)[len(prompt) :]
        originals = {message.id: message for message in request.messages if message.id}
        return request.override(messages=list(map(partial(_for_the_model, originals), window)))

    def _keep(self, request: ModelRequest, response: ModelResponse) -> None:
        for message in response.result[-1:]:
            if isinstance(message, AIMessage) and not message.tool_calls:
                self._hub.reply(_session(request.state["messages"]), str(message.text))


def _session(messages: Sequence[AnyMessage]) -> str:
    return _configured("thread_id") or f"langchain-{messages[0].id}"


def _configured(name: str) -> str | None:
    value = get_config().get("configurable", {}).get(name)
    return None if value is None else str(value)


def _for_the_hub(message: AnyMessage) -> Message:
    content = message.content
    if isinstance(content, list):
        blocks = ({"type": "text", "text": b} if isinstance(b, str) else b for b in content)
        content = [block for block in blocks if block.get("type") not in _CALL_BLOCKS]
    plain: Message = {
        "role": _ROLES.get(message.type, "user"),
        "content": content,
        _ORIGINAL: message.id,
    }
    if isinstance(message, ToolMessage):
        plain["tool_call_id"] = message.tool_call_id
    if isinstance(message, AIMessage) and message.tool_calls:
        plain["tool_calls"] = [
            {
                "id": call["id"],
                "function": {"name": call["name"], "arguments": json.dumps(call["args"])},
            }
            for call in message.tool_calls
        ]
    return plain


def _for_the_model(originals: dict[str, AnyMessage], message: Message) -> AnyMessage:
    original, content = originals.get(message.get(_ORIGINAL, "")), message.get("content") or ""
    if original and _for_the_hub(original) == message:
        return original
    if message["role"] == "tool" and not isinstance(original, ToolMessage):
        return ToolMessage(content, tool_call_id=message["tool_call_id"])
    if message["role"] != "assistant":
        if original and _ROLES.get(original.type) == message["role"]:
            return original.model_copy(update={"content": content})
        return SystemMessage(content) if message["role"] == "system" else HumanMessage(content)
    calls = [
        {
            "type": "tool_call",
            "id": call["id"],
            "name": call["function"]["name"],
            "args": json.loads(call["function"]["arguments"]),
        }
        for call in message.get("tool_calls", [])
    ]
    if not original:
        return AIMessage(content, tool_calls=calls)
    # The provider's own copy of the calls would bring back arguments that were cut.
    extra = {k: v for k, v in original.additional_kwargs.items() if k != "tool_calls"}
    changed = {"content": content, "tool_calls": calls, "additional_kwargs": extra}
    return original.model_copy(update=changed)
