"""A context engine for Hermes. `crystal-hub connect hermes` installs it.

Where Hermes lets a plugin rewrite each request, every request is a window, and Hermes keeps its
whole history. For other providers' APIs, the hub's window replaces the history when that is full.
"""

import json
import threading
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from agent.context_engine import ContextEngine

from agent_sdk.client import Hub
from agent_sdk.hosts.connection import TIMEOUT, Ask, HubConnection, reserve_for
from agent_sdk.models import Format, Message

_FORMATS: dict[str, Format] = {"chat_completions": "openai", "anthropic_messages": "anthropic"}


def install(ctx: Any, connection_file: Path) -> None:
    connection = json.loads(connection_file.read_bytes())
    hub = Hub(connection["url"], connection["token"], timeout=TIMEOUT, retries=0)
    agent = hub.agent(connection["agent"]).within(project=connection.get("project"))
    engine = Engine(HubConnection(lambda: agent, connection.get("start")), connection)

    def rewrite(request: dict[str, Any], session_id: str = "", api_mode: str = "", **_: Any) -> Any:
        own = engine.by_session.get(session_id)
        return (
            {"request": own.rewritten(request, _FORMATS[api_mode])}
            if own and api_mode in _FORMATS
            else None
        )

    def after_turn(session_id: str = "", **turn: Any) -> None:
        if (own := engine.by_session.get(session_id)) and not _is_a_review():
            own.finish(turn.get("conversation_history") or [], turn.get("assistant_response") or "")

    def before_turn(
        session_id: str = "", platform: str = "", sender_id: str = "", **_: Any
    ) -> None:
        if own := engine.by_session.get(session_id):
            own.hear_from(platform, sender_id)

    def hand_down(parent_session_id: str = "", child_session_id: str = "", **_: Any) -> None:
        parent, child = map(engine.by_session.get, (parent_session_id, child_session_id))
        if parent and child:
            child.user = parent.user

    ctx.register_context_engine(engine)
    ctx.register_hook("pre_llm_call", before_turn)
    ctx.register_hook("subagent_start", hand_down)
    ctx.register_middleware("llm_request", rewrite)
    ctx.register_hook("post_llm_call", after_turn)


def _is_a_review() -> bool:
    """Hermes reviews a session in the background under its id, with a prompt that no user wrote."""
    return threading.current_thread().name == "bg-review"


class Engine(ContextEngine):  # type: ignore[misc]
    """The context engine of one Hermes agent."""

    name = "crystal-hub"

    def __init__(self, hub: HubConnection, connection: dict[str, Any]) -> None:
        self.by_session: WeakValueDictionary[str, Engine] = WeakValueDictionary()
        self._hub = hub
        self._connection = connection
        self._session, self._session_id = "hermes", ""
        self._api_mode = self._chat = ""
        self.user: str | None = None
        self._usage: dict[str, Any] | None = None
        self.compression_count = 0

    def __deepcopy__(self, _: object) -> "Engine":
        """Hermes copies the engine for each of its agents, which all share the connection."""
        return copy(self)

    def on_session_start(self, session_id: str, **details: Any) -> None:
        self.by_session[session_id], self._session_id = self, session_id
        self._chat = details.get("conversation_id") or self._chat
        if details.get("boundary_reason") != "compression":
            self._session, self._usage = session_id, None

    def hear_from(self, platform: str, sender: str) -> None:
        """Notes whose the session is. Others read a group's replies, so it is a user of its own."""
        _, _, *chat = self._chat.split(":") if ":" in self._chat else ("", "")
        if platform == "cron":  # Anybody may have set the job up. Its id is `cron_JOB_DATE_TIME`.
            self.user = f"cron:{self._session.removeprefix('cron_').rsplit('_', 2)[0]}"
        elif chat[1:] and chat[1] != "dm":
            self.user = ":".join(chat)
        elif sender:
            name = f"{platform}:{sender}"
            self.user = None if name in self._connection["owners"] else name

    def bind_session_state(self, session_db: Any = None, session_id: str = "") -> None:
        """After /new, /resume and /branch, this is all that Hermes calls."""
        if session_id and session_id != self._session_id:
            self.on_session_start(session_id)

    def update_model(self, model: str, context_length: int, **details: Any) -> None:
        super().update_model(model, context_length)
        self._api_mode = details.get("api_mode", "")

    def update_from_response(self, usage: dict[str, Any]) -> None:
        self.last_prompt_tokens = usage.get("prompt_tokens", 0)
        self.last_completion_tokens = usage.get("completion_tokens", 0)
        self.last_total_tokens = usage.get("total_tokens", 0)
        self._usage = {"prompt_tokens": self.last_prompt_tokens}

    def should_compress(self, prompt_tokens: int | None = None) -> bool:
        is_full = (
            prompt_tokens or self.last_prompt_tokens
        ) >= self._budget * self.threshold_percent
        return bool(is_full) and self._api_mode not in _FORMATS

    def compress(
        self,
        messages: list[Message],
        current_tokens: int | None = None,
        focus_topic: str | None = None,
        force: bool = False,
        **_: Any,
    ) -> list[Message]:
        self.compression_count += 1
        self._hub.run_tool(self._session, "compact", {"note": focus_topic or ""}, self._scope)
        if self._api_mode in _FORMATS and force:  # The user's /compress.
            return messages
        # After an overflow, Hermes tries again only if its own history has shrunk.
        return self._hub.window(self._session, self._ask(messages, self._budget // 2))

    def get_tool_schemas(self) -> list[dict[str, Any]]:
        return list(self._connection["tools"])

    def handle_tool_call(self, name: str, args: dict[str, Any], **_: Any) -> str:
        return json.dumps(
            {"result": self._hub.run_tool(self._session, name, args, self._scope)},
            ensure_ascii=False,
        )

    def rewritten(self, request: dict[str, Any], format: Format) -> dict[str, Any]:
        if _is_a_review():
            return request | {"messages": self._hub.continued(self._session, request["messages"])}
        allowance = request.get("max_tokens") or request.get("max_completion_tokens")
        reserve = reserve_for(request.get("tools"), allowance, self._budget)
        system = request.get("system") if format == "anthropic" else None
        ask = self._ask(request["messages"], reserve, format, system, self._usage)
        return request | {"messages": self._hub.window(self._session, ask)}

    def finish(self, history: list[Message], reply: str) -> None:
        if self._api_mode in _FORMATS:
            self._hub.reply(self._session, reply)
        else:
            self._hub.window(self._session, self._ask(history))

    def _ask(self, history: list[Message], *details: Any) -> Ask:
        return replace(Ask(history, self._budget, *details), scope=self._scope)

    @property
    def _scope(self) -> dict[str, str | None]:
        return {"user": self.user}

    @property
    def _budget(self) -> int:
        return int(min(self._connection["budget"] or self.context_length, self.context_length))
