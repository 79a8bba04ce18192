"""Calls about one session."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from agent_sdk import models
from agent_sdk.calls import M, segment
from agent_sdk.calls.agent import AgentCalls
from agent_sdk.errors import Conflict
from agent_sdk.models import Format
from agent_sdk.transport import Steps, call


class SessionCalls:
    def __init__(
        self, agent: AgentCalls, name: str, budget: int, format: Format, reserve: int, tags: bool
    ) -> None:
        self.name = name
        self.budget = budget
        self.reserve = reserve
        self._agent = agent
        self._format = format
        self._tags = tags
        self._cursor: str | None = None
        self._sent: list[Any] = []

    @call
    def window(
        self,
        history: Sequence[Any],
        *,
        system: str | Sequence[Any] | None = None,
        usage: Any = None,
        query: str | None = None,
    ) -> Steps[models.Window]:
        """What to send to the model. Pass the whole history; only what is new is uploaded.

        `system` is for the Anthropic format, `usage` is the provider's count for the last
        window, and `query` is the user's request if the history does not have it yet.
        """
        history, known = list(history), len(self._sent)
        fields: dict[str, Any] = {
            "budget": self.budget,
            "reserve": self.reserve,
            "format": self._format,
        }
        fields |= {"tags": self._tags, "usage": usage, "query": query}
        base = self._cursor if known and history[:known] == self._sent else None
        while True:
            new = history[known:] if base else history
            try:
                window = yield from self._ask(
                    models.Window,
                    "POST",
                    "/window",
                    messages=new,
                    base=base,
                    system=system or ("" if self._format == "anthropic" else None),
                    **fields,
                )
                break
            except Conflict:
                if not base:
                    raise
                base = None
        self._sent = (self._sent if base else []) + deepcopy(new)
        self._cursor = window.cursor
        return window

    @call
    def output(self, text: str | None, *, id: str | None = None) -> Steps[models.Reply]:
        """Runs the tags in the model's reply. The same `id` again replays the result."""
        return self._ask(models.Reply, "POST", "/output", text=text or "", id=id)

    @call
    def command(self, line: str) -> Steps[str]:
        """Answers a slash command, such as `/context show`."""
        return (yield from self._ask(models.Answer, "POST", "/command", line=line)).text

    @call
    def tools(self) -> Steps[list[dict[str, Any]]]:
        """The hub's operations as tool schemas in this session's format."""
        return (
            yield from self._agent._ask(models.Tools, "GET", "/tools", format=self._format)
        ).tools

    @call
    def run_tool(self, name: str, arguments: str | Mapping[str, Any]) -> Steps[models.TagResult]:
        """Runs one call of those tools. Give the model `text`, whether or not it is `ok`."""
        if not isinstance(arguments, str):
            arguments = json.dumps(dict(arguments))
        return self._ask(models.TagResult, "POST", "/tool", name=name, arguments=arguments)

    @call
    def history(
        self, *, limit: int | None = None, offset: int = 0, times: bool = False
    ) -> Steps[list[models.Message]]:
        """The current branch, exactly as it was sent. `times` adds each message's `time`."""
        fields = {"limit": limit, "offset": offset, "times": times}
        page = yield from self._ask(models.History, "GET", "/history", **fields)
        return page.messages

    @call
    def ledger(self) -> Steps[list[models.Item]]:
        """The session's heavy items."""
        return (yield from self._ask(models.Ledger, "GET", "/ledger")).items

    @call
    def expand(
        self, id: str, *, grep: str | None = None, lines: str | None = None
    ) -> Steps[models.Page]:
        """A page of the original of an item, event or episode."""
        return self._ask(models.Page, "POST", "/expand", id=id, grep=grep, lines=lines)

    @call
    def rules(self) -> Steps[list[models.Rule]]:
        """The user's standing rules, in the order they were given."""
        return (yield from self._ask(models.Rules, "GET", "/rules")).rules

    @call
    def turn(self, number: int) -> Steps[models.TurnDetail]:
        """The window of that number as it was sent, what the hub added and why, and what left."""
        return self._ask(models.TurnDetail, "GET", f"/turns/{number:d}")

    @call
    def stats(self) -> Steps[models.Stats]:
        """How full the window is."""
        return self._ask(models.Stats, "GET", "/stats")

    @call
    def preview(
        self, task: str, *, budget: int = 2000, ids: Sequence[str] = ()
    ) -> Steps[models.SlicePreview]:
        """The slice that `delegate` would give a child."""
        fields = {"session": self.name, "task": task, "budget": budget, "ids": ids}
        return self._agent._ask(models.SlicePreview, "POST", "/slice", **fields)

    @call
    def delegate(
        self,
        task: str,
        *,
        budget: int = 2000,
        ids: Sequence[str] = (),
        expires_in: float | None = None,
    ) -> Steps[models.Child]:
        """Makes a child for a task. Run it as `hub.agent(child.name, token=child.token)`."""
        fields = {"session": self.name, "task": task, "budget": budget, "ids": ids}
        return self._agent._ask(models.Child, "POST", "/delegate", expires_in=expires_in, **fields)

    @call
    def publish(self, workspace: str, *, stop: bool = False) -> Steps[None]:
        """Copies this session into a workspace as it grows, or stops doing so."""
        yield from self._ask(models.Answer, "POST", "/publish", workspace=workspace, stop=stop)

    def _ask(self, result: type[M], method: str, path: str, /, **fields: Any) -> Steps[M]:
        return self._agent._ask(result, method, f"/sessions/{segment(self.name)}{path}", **fields)
