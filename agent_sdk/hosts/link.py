"""A host's connection to its agent, which carries on while the hub is down."""

import json
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_sdk.client import Agent, Session
from agent_sdk.errors import HubError, TooManyRequests, Unavailable
from agent_sdk.models import Format, Message

TIMEOUT = 15

_REMEMBERED = 256
_CHARACTERS_PER_TOKEN = 3
_ALLOWANCE = 4096
_HOSTS_OWN = ("hub_", "compact")  # The host has its own sub-agents, and its own command for this.

log = logging.getLogger("crystal_hub")


@dataclass(frozen=True)
class Ask:
    history: list[Message]
    budget: int
    reserve: int = 0
    format: Format = "openai"
    system: Any = None
    usage: Mapping[str, Any] | None = None


@dataclass
class _Thread:
    lock: threading.Lock = field(default_factory=threading.Lock)
    session: Session | None = None
    format: Format = "openai"
    window: list[Message] = field(default_factory=list)
    covered: list[Message] = field(default_factory=list)
    """The history that the window stands for."""
    missed: Ask | None = None
    missed_reply: str = ""


def offered(schemas: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Of the hub's tools in the OpenAI format, the functions that an adapter offers."""
    functions = (schema["function"] for schema in schemas)
    return [function for function in functions if not function["name"].startswith(_HOSTS_OWN)]


def reserve_for(tools: object, allowance: object, budget: int) -> int:
    """Hosts often allow a reply the model's whole context."""
    schemas = len(json.dumps(tools or "", default=str)) // _CHARACTERS_PER_TOKEN
    return schemas + min(allowance if isinstance(allowance, int) else _ALLOWANCE, budget // 4)


class Link:
    """No method raises. `connect` is called until it has given the agent."""

    def __init__(self, connect: Callable[[], Agent]) -> None:
        self._connect = connect
        self._agent: Agent | None = None
        self._threads: OrderedDict[str, _Thread] = OrderedDict()
        self._lock = threading.Lock()
        self._warned = False

    def window(self, name: str, ask: Ask) -> list[Message]:
        """Without the hub: the last window, and the messages that have come since."""
        thread = self._thread(name)
        with thread.lock:
            thread.missed, thread.missed_reply = ask, ""
            if not self._catch_up(name, thread):
                return _continued(thread, ask.history)
            window = list(thread.window)
        self._catch_up_with_the_others()
        return window

    def continued(self, name: str, history: list[Message]) -> list[Message]:
        """A window for a history that is no part of the session, and so is not stored."""
        return _continued(self._thread(name), history)

    def reply(self, name: str, text: str) -> None:
        """A session's last reply never comes back in a history, and so is sent by itself."""
        thread = self._thread(name)
        with thread.lock:
            thread.missed_reply = text
            self._catch_up(name, thread)

    def tools(self) -> list[dict[str, Any]]:
        try:
            return offered(self._session("tools", "openai").tools())
        except HubError as error:
            self._warn(error)
            return []

    def run_tool(self, name: str, tool: str, arguments: Mapping[str, Any]) -> str:
        try:
            return self._session(name, "openai").run_tool(tool, arguments).text
        except HubError as error:
            self._warn(error)
            return f"The memory service did not run this. {error}"

    def _catch_up(self, name: str, thread: _Thread) -> bool:
        try:
            if ask := thread.missed:
                if thread.session is None or thread.format != ask.format:
                    thread.session, thread.format = self._session(name, ask.format), ask.format
                thread.session.budget, thread.session.reserve = ask.budget, ask.reserve
                window = thread.session.window(ask.history, system=ask.system, usage=ask.usage)
                thread.window, thread.covered = window.messages, list(ask.history)
                thread.missed = None
            if thread.missed_reply:
                self._session(name, thread.format).output(thread.missed_reply)
                thread.missed_reply = ""
        except HubError as error:
            if not isinstance(error, Unavailable | TooManyRequests):  # It would be refused again.
                thread.missed, thread.missed_reply = None, ""
            self._warn(error)
            return False
        self._warned = False
        return True

    def _catch_up_with_the_others(self) -> None:
        with self._lock:
            behind = [(name, t) for name, t in self._threads.items() if t.missed or t.missed_reply]
        for name, thread in behind:
            with thread.lock:
                self._catch_up(name, thread)

    def _session(self, name: str, format: Format) -> Session:
        self._agent = self._agent or self._connect()
        return self._agent.session(name, format=format, tags=False)

    def _thread(self, name: str) -> _Thread:
        with self._lock:
            thread = self._threads.setdefault(name, _Thread())
            self._threads.move_to_end(name)
            if len(self._threads) > _REMEMBERED:
                self._threads.popitem(last=False)
            return thread

    def _warn(self, error: HubError) -> None:
        if not self._warned:
            log.warning("Going on without Crystal Hub for now. %s", error)
        self._warned = True


def _continued(thread: _Thread, history: list[Message]) -> list[Message]:
    """Hosts move their cache markers, and a provider allows only four."""
    known = len(thread.covered)
    if _unmarked(history[:known]) != _unmarked(thread.covered):
        return history
    return _unmarked(thread.window) + history[known:]


def _unmarked(messages: list[Any]) -> list[Any]:
    return [_plain(message) if isinstance(message, dict) else message for message in messages]


def _plain(message: Message) -> Message:
    plain = {key: value for key, value in message.items() if key != "cache_control"}
    if isinstance(content := plain.get("content"), list):
        plain["content"] = blocks = _unmarked(content)
        if len(blocks) == 1 and set(blocks[0]) == {"type", "text"}:  # It was text, until marked.
            plain["content"] = blocks[0]["text"]
    return plain
