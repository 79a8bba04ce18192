"""Every call of the SDK, written once for the blocking and the awaiting client."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from datetime import datetime
from typing import Any, Literal, TypeVar
from urllib.parse import quote

from agent_sdk import models
from agent_sdk.discovery import AGENT_TOKEN_PREFIX
from agent_sdk.errors import BadRequest, Conflict, Unauthorized
from agent_sdk.models import Format, Mode, Role
from agent_sdk.transport import Connection, Steps, call

M = TypeVar("M", bound=models.Model)


class HubCalls:
    _connection: Connection

    @property
    def url(self) -> str:
        return self._connection.url

    @call
    def status(self) -> Steps[models.Status]:
        """The hub's version and health."""
        return self._ask(models.Status, "GET", "/v1/status")

    @call
    def agents(self) -> Steps[list[models.AgentInfo]]:
        """Every agent. For the admin."""
        return (yield from self._ask(models.Agents, "GET", "/v1/agents")).agents

    @call
    def create_agent(self, name: str, *, role: Role = "agent") -> Steps[models.Credentials]:
        """Makes an agent, or raises `Conflict` if it exists. For the admin."""
        return self._ask(models.Credentials, "POST", "/v1/agents", name=name, role=role)

    @call
    def rotate_token(self, name: str) -> Steps[models.Credentials]:
        """Gives an agent a new token, and ends its old one. For the admin."""
        return self._ask(models.Credentials, "POST", f"/v1/agents/{_segment(name)}/token")

    @call
    def vaults(
        self, query: str | None = None, *, limit: int = 50, offset: int = 0
    ) -> Steps[list[models.VaultView]]:
        """Every vault, or with `query` those that know most about it. For coordinators."""
        fields = {"query": query, "limit": limit, "offset": offset}
        return (yield from self._ask(models.VaultViews, "GET", "/v1/vaults", **fields)).vaults

    def _ask(self, result: type[M], method: str, path: str, /, **fields: Any) -> Steps[M]:
        steps = self._connection.exchange(method, path, fields, repeatable=method == "GET")
        return result.model_validate((yield from steps))


class AgentCalls:
    def __init__(
        self, connection: Connection, name: str, role: Role | None, as_admin: bool
    ) -> None:
        self.name = name
        self._connection = connection
        self._role = role
        self._fetches_token = not (as_admin or connection.token.startswith(AGENT_TOKEN_PREFIX))
        self._token = None if self._fetches_token else connection.token

    @call
    def write(
        self,
        text: str,
        *,
        keywords: Sequence[str] | None = None,
        topic: str | None = None,
        summary: str | None = None,
        pin: bool | None = None,
    ) -> Steps[models.Written]:
        """Saves a crystal. The same topic makes a new version of the crystal that has it."""
        fields = {"keywords": keywords, "topic": topic, "summary": summary, "pin": pin}
        return self._ask(models.Written, "POST", "/crystals", text=text, **fields)

    @call
    def read(self, id: str) -> Steps[models.Crystal]:
        """One crystal in full."""
        return self._ask(models.Crystal, "GET", f"/crystals/{_segment(id)}")

    @call
    def edit(
        self,
        id: str,
        text: str | None = None,
        *,
        keywords: Sequence[str] | None = None,
        topic: str | None = None,
        summary: str | None = None,
        pin: bool | None = None,
    ) -> Steps[models.Written]:
        """Makes a new version of a crystal."""
        fields = {"keywords": keywords, "topic": topic, "summary": summary, "pin": pin}
        return self._ask(models.Written, "PATCH", f"/crystals/{_segment(id)}", text=text, **fields)

    @call
    def delete(self, id: str, *, reason: str = "") -> Steps[models.Written]:
        """Takes a crystal out of lists, search and nudges."""
        return self._ask(models.Written, "DELETE", f"/crystals/{_segment(id)}", reason=reason)

    @call
    def crystals(self, *, limit: int = 20, offset: int = 0) -> Steps[models.Crystals]:
        """A page of crystals, newest first."""
        return self._ask(models.Crystals, "GET", "/crystals", limit=limit, offset=offset)

    @call
    def versions(self, id: str) -> Steps[list[models.Crystal]]:
        """Every version of a crystal, newest first."""
        path = f"/crystals/{_segment(id)}/versions"
        return (yield from self._ask(models.Crystals, "GET", path)).crystals

    @call
    def scratchpad(self) -> Steps[models.Scratchpad]:
        """The scratchpad, and when it last changed."""
        return self._ask(models.Scratchpad, "GET", "/scratchpad")

    @call
    def write_scratchpad(self, text: str, *, append: bool = False) -> Steps[None]:
        """Overwrites the scratchpad, or adds a line to it."""
        yield from self._ask(models.Answer, "POST" if append else "PUT", "/scratchpad", text=text)

    @call
    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        mode: Mode = "hybrid",
        kind: Literal["crystal", "event"] | None = None,
        session: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        metadata: Mapping[str, str | float | bool] | None = None,
        min_score: float | None = None,
        rerank: bool = False,
        question: str | None = None,
    ) -> Steps[models.Hits]:
        """Searches crystals and events. A `question` has the best hits reranked toward it."""
        filters = {"kind": kind, "session": session, "since": since, "until": until}
        options: dict[str, Any] = {
            "limit": limit,
            "mode": mode,
            "metadata": metadata,
            "min_score": min_score,
        }
        options |= {"rerank": rerank, "question": question}
        return self._ask(models.Hits, "POST", "/search", query=query, **filters, **options)

    @call
    def ingest(
        self, session: str, messages: Sequence[Any], *, wait: bool = False
    ) -> Steps[models.Ingested]:
        """Stores messages without making a window. `wait` returns once the vault is indexed."""
        fields = {"session": session, "messages": list(messages), "wait": wait}
        return self._ask(models.Ingested, "POST", "/ingest", **fields)

    @call
    def tree(self, *, node: int = 0, depth: int = 2) -> Steps[models.Tree]:
        """The topic tree, or the branch of it below `node`."""
        return self._ask(models.Tree, "GET", "/tree", node=node, depth=depth)

    @call
    def index_status(self) -> Steps[models.IndexStatus]:
        """How far the vault is indexed, and what was given up on."""
        return self._ask(models.IndexStatus, "GET", "/index")

    @call
    def reindex(self) -> Steps[models.IndexStatus]:
        """Starts to build the index and the tree anew."""
        return self._ask(models.IndexStatus, "POST", "/reindex")

    @call
    def sessions(self, *, limit: int = 50, offset: int = 0) -> Steps[models.Sessions]:
        """A page of sessions, the last used first."""
        return self._ask(models.Sessions, "GET", "/sessions", limit=limit, offset=offset)

    @call
    def audit(self, *, limit: int = 100) -> Steps[list[models.AuditEntry]]:
        """Who changed or inspected this vault, newest first."""
        return (yield from self._ask(models.Audit, "GET", "/audit", limit=limit)).entries

    def _ask(self, result: type[M], method: str, path: str, /, **fields: Any) -> Steps[M]:
        home, known = f"/v1/agents/{_segment(self.name)}", self._token
        if known is None:
            made = yield from self._connection.exchange("PUT", home, {"role": self._role})
            self._token = made["token"]
        try:
            reply = yield from self._connection.exchange(
                method, home + path, fields, token=self._token, patient=fields.get("wait", False)
            )
        except Unauthorized:
            if not (known and self._fetches_token):
                raise
            self._token = None  # It was rotated.
            return (yield from self._ask(result, method, path, **fields))
        return result.model_validate(reply)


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
    def history(self, *, limit: int | None = None, offset: int = 0) -> Steps[list[models.Message]]:
        """The current branch, exactly as it was sent."""
        page = yield from self._ask(models.History, "GET", "/history", limit=limit, offset=offset)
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
    def stats(self) -> Steps[models.Stats]:
        """How full the window is."""
        return self._ask(models.Stats, "GET", "/stats")

    def _ask(self, result: type[M], method: str, path: str, /, **fields: Any) -> Steps[M]:
        return self._agent._ask(result, method, f"/sessions/{_segment(self.name)}{path}", **fields)


def _segment(name: str) -> str:
    if not isinstance(name, str) or name in ("", ".", ".."):
        raise BadRequest(f"{name!r} cannot be used as a name or an id. Give a string.")
    return quote(name, safe="", errors="replace")
