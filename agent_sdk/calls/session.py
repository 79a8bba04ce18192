"""Calls about one session."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from agent_sdk import models
from agent_sdk.calls import Calls, endpoint, segment
from agent_sdk.calls.agent import AgentCalls
from agent_sdk.errors import Conflict
from agent_sdk.models import Format, Recall
from agent_sdk.transport import Steps, call


class SessionCalls(Calls):
    """The calls of `Session` and `AsyncSession`."""

    def __init__(
        self,
        agent: AgentCalls,
        name: str,
        budget: int,
        format: Format,
        reserve: int,
        tags: bool,
        recall: Recall | None,
    ) -> None:
        self.name = name
        self.budget = budget
        self.reserve = reserve
        self._agent = agent
        self._format = format
        self._options = {"format": format, "tags": tags, "recall": recall}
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

        `system` is Anthropic's, or the `instructions` of Responses. `usage` is the provider's
        count for the last window, and `query` the user's request if the history lacks it.
        """
        history, known = list(history), len(self._sent)
        fields: dict[str, Any] = {"budget": self.budget, "reserve": self.reserve, "usage": usage}
        fields |= self._options | {"query": query}
        fields["system"] = system or ""  # With `base`, none at all would keep the last one.
        base = self._cursor if known and history[:known] == self._sent else None
        while True:
            new = history[known:] if base else history
            try:
                reply = yield from self._ask("POST /window", messages=new, base=base, **fields)
                break
            except Conflict:
                if not base:
                    raise
                base = None
        window = models.Window.model_validate(reply)
        self._sent = (self._sent if base else []) + deepcopy(new)
        self._cursor = window.cursor
        return window

    @call
    def output(self, text: str | None, *, id: str | None = None) -> Steps[models.Reply]:
        """Runs the tags in the model's reply. The same `id` again replays the result."""
        reply = yield from self._ask("POST /output", text=text or "", id=id)
        return models.Reply.model_validate(reply)

    @endpoint("POST /command", "text")
    def command(self, line: str) -> str:
        """Answers a slash command, such as `/context show`."""

    @call
    def tools(self) -> Steps[list[dict[str, Any]]]:
        """The hub's operations as tool schemas in this session's format."""
        return list((yield from self._agent._ask("GET /tools", format=self._format))["tools"])

    @call
    def run_tool(self, name: str, arguments: str | Mapping[str, Any]) -> Steps[models.TagResult]:
        """Runs one call of those tools. Give the model `text`, whether or not it is `ok`."""
        if not isinstance(arguments, str):
            arguments = json.dumps(dict(arguments))
        reply = yield from self._ask("POST /tool", name=name, arguments=arguments)
        return models.TagResult.model_validate(reply)

    @endpoint("GET /history", "messages")
    def history(
        self, *, limit: int | None = None, offset: int = 0, times: bool = False
    ) -> list[models.Message]:
        """The current branch, exactly as it was sent. `times` adds each message's `time`."""

    @endpoint("GET /ledger", "items")
    def ledger(self) -> list[models.Item]:
        """The session's heavy items."""

    @endpoint("POST /expand")
    def expand(self, id: str, *, grep: str | None = None, lines: str | None = None) -> models.Page:
        """A page of the original of an item, event or episode."""

    @endpoint("GET /rules", "rules")
    def rules(self) -> list[models.Rule]:
        """The user's standing rules, in the order they were given."""

    @call
    def turn(self, number: int) -> Steps[models.TurnDetail]:
        """The window of that number as it was sent, what the hub added and why, and what left."""
        return models.TurnDetail.model_validate((yield from self._ask(f"GET /turns/{number:d}")))

    @endpoint("GET /stats")
    def stats(self) -> models.Stats:
        """How full the window is."""

    @call
    def preview(
        self, task: str, *, budget: int = 2000, ids: Sequence[str] = ()
    ) -> Steps[models.SlicePreview]:
        """The slice that `delegate` would give a child."""
        fields: dict[str, Any] = {"session": self.name, "task": task, "budget": budget, "ids": ids}
        reply = yield from self._agent._ask("POST /slice", **fields)
        return models.SlicePreview.model_validate(reply)

    @call
    def delegate(
        self,
        task: str,
        *,
        budget: int = 2000,
        ids: Sequence[str] = (),
        expires_in: float | None = None,
        to: str | None = None,
    ) -> Steps[models.Child]:
        """Assigns a task `to` an agent, or makes a child for it, which has its own `token`."""
        fields: dict[str, Any] = {"session": self.name, "task": task, "budget": budget, "ids": ids}
        reply = yield from self._agent._ask(
            "POST /delegate", expires_in=expires_in, to=to, **fields
        )
        return models.Child.model_validate(reply)

    @endpoint("POST /publish")
    def publish(self, workspace: str, *, stop: bool = False) -> None:
        """Copies this session into a workspace as it grows, or stops doing so."""

    def _ask(self, route: str, /, **fields: Any) -> Steps[Any]:
        return self._agent._ask(route.replace(" ", f" /sessions/{segment(self.name)}"), **fields)
