"""A host's connection to its agent, which carries on while the hub is down."""

import json
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from agent_sdk.client import Agent, Session
from agent_sdk.discovery import run_start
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
    """A request for a window."""

    history: list[Message]
    budget: int
    reserve: int = 0
    format: Format = "openai"
    system: Any = None
    usage: Mapping[str, Any] | None = None
    scope: Mapping[str, str | None] = field(default_factory=dict)
    """The `user`, `project` and `timezone`, where they differ from the agent's."""


@dataclass
class _Tracked:
    """One session's last window, and what the hub has missed of it."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    session: Session | None = None
    format: Format = "openai"
    scope: Mapping[str, str | None] = field(default_factory=dict)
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


class HubConnection:
    """A connection whose methods never raise. `connect` is called until it gives the agent."""

    def __init__(self, connect: Callable[[], Agent], start: Sequence[str] | None = None) -> None:
        """`start` is the command that starts the hub. It is run once in each outage."""
        self._start = start
        self._connect = connect
        self._agent: Agent | None = None
        self._by_name: OrderedDict[str, _Tracked] = OrderedDict()
        self._lock = threading.Lock()
        self._warned = False

    def window(self, name: str, ask: Ask) -> list[Message]:
        """Without the hub: the last window, and the messages that have come since."""
        tracked = self._tracked(name)
        with tracked.lock:
            tracked.missed, tracked.missed_reply = ask, ""
            may_start = not self._warned
            if not (self._catch_up(name, tracked) or (may_start and self._started(name, tracked))):
                return _continued(tracked, ask.history)
            window = list(tracked.window)
        self._catch_up_with_the_others()
        return window

    def continued(self, name: str, history: list[Message]) -> list[Message]:
        """A window for a history that is no part of the session, and so is not stored."""
        return _continued(self._tracked(name), history)

    def reply(self, name: str, text: str) -> None:
        """A session's last reply never comes back in a history, and so is sent by itself."""
        tracked = self._tracked(name)
        with tracked.lock:
            tracked.missed_reply = text
            self._catch_up(name, tracked)

    def tools(self) -> list[dict[str, Any]]:
        try:
            return offered(self._session("tools", "openai", {}).tools())
        except HubError as error:
            self._warn(error)
            log.warning("The agent has no memory tools until it is made again.")
            return []

    def run_tool(
        self,
        name: str,
        tool: str,
        arguments: Mapping[str, Any],
        scope: Mapping[str, str | None] | None = None,
    ) -> str:
        """Without a `scope`, it runs for the user of the session's last window."""
        try:
            session = self._session(name, "openai", scope or self._tracked(name).scope)
            return session.run_tool(tool, arguments).text
        except HubError as error:
            self._warn(error)
            return f"The memory service did not run this. {error}"

    def _catch_up(self, name: str, tracked: _Tracked) -> bool:
        try:
            if ask := tracked.missed:
                if tracked.session is None or (ask.format, ask.scope) != (
                    tracked.format,
                    tracked.scope,
                ):
                    tracked.format, tracked.scope = ask.format, ask.scope
                    tracked.session = self._session(name, ask.format, ask.scope)
                tracked.session.budget, tracked.session.reserve = ask.budget, ask.reserve
                window = tracked.session.window(ask.history, system=ask.system, usage=ask.usage)
                tracked.window, tracked.covered = window.messages, list(ask.history)
                tracked.missed = None
            if tracked.missed_reply:
                self._session(name, tracked.format, tracked.scope).output(tracked.missed_reply)
                tracked.missed_reply = ""
        except HubError as error:
            if not isinstance(error, Unavailable | TooManyRequests):  # It would be refused again.
                tracked.missed, tracked.missed_reply = None, ""
            self._warn(error)
            return False
        self._warned = False
        return True

    def _started(self, name: str, tracked: _Tracked) -> bool:
        if not (self._start and tracked.missed):
            return False
        with suppress(HubError):
            run_start(self._start)
            return self._catch_up(name, tracked)
        return False

    def _catch_up_with_the_others(self) -> None:
        with self._lock:
            behind = [(name, t) for name, t in self._by_name.items() if t.missed or t.missed_reply]
        for name, tracked in behind:
            with tracked.lock:
                self._catch_up(name, tracked)

    def _session(self, name: str, format: Format, scope: Mapping[str, str | None]) -> Session:
        self._agent = self._agent or self._connect()
        return self._agent.within(**scope).session(name, format=format, tags=False)

    def _tracked(self, name: str) -> _Tracked:
        with self._lock:
            tracked = self._by_name.setdefault(name, _Tracked())
            self._by_name.move_to_end(name)
            if len(self._by_name) > _REMEMBERED:
                self._by_name.popitem(last=False)
            return tracked

    def _warn(self, error: HubError) -> None:
        if not self._warned:
            log.warning("Going on without Crystal Hub for now. %s", error)
        self._warned = True


def _continued(tracked: _Tracked, history: list[Message]) -> list[Message]:
    """Hosts move their cache markers, and a provider allows only four."""
    known = len(tracked.covered)
    if _unmarked(history[:known]) != _unmarked(tracked.covered):
        return history
    return _unmarked(tracked.window) + history[known:]


def _unmarked(messages: list[Any]) -> list[Any]:
    return [_plain(message) if isinstance(message, dict) else message for message in messages]


def _plain(message: Message) -> Message:
    plain = {key: value for key, value in message.items() if key != "cache_control"}
    if isinstance(content := plain.get("content"), list):
        plain["content"] = blocks = _unmarked(content)
        if len(blocks) == 1 and set(blocks[0]) == {"type", "text"}:  # It was text, until marked.
            plain["content"] = blocks[0]["text"]
    return plain
