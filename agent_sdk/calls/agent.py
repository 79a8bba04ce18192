"""Calls about one agent's vault."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal

from agent_sdk import models
from agent_sdk.calls import endpoint, segment
from agent_sdk.calls.vault import VaultCalls
from agent_sdk.discovery import AGENT_TOKEN_PREFIX
from agent_sdk.errors import Unauthorized
from agent_sdk.models import Mode, Role
from agent_sdk.transport import Connection, Steps, call


class AgentToken:
    """An agent's token, which is fetched on first use, and again if it was rotated."""

    def __init__(
        self, connection: Connection, home: str, role: Role | None, token: str | None
    ) -> None:
        self._connection = connection
        self._home = home
        self._role = role
        self._token = token
        self._is_given = token is not None

    def exchange(
        self, method: str, path: str, fields: Mapping[str, Any], **options: Any
    ) -> Steps[Any]:
        exchange, is_old = self._connection.exchange, self._token is not None
        if self._token is None:
            self._token = (yield from exchange("PUT", self._home, {"role": self._role}))["token"]
        try:
            return (yield from exchange(method, path, fields, token=self._token, **options))
        except Unauthorized:
            if self._is_given or not is_old:
                raise
        self._token = (yield from exchange("GET", f"{self._home}/token", {}))["token"]
        return (yield from exchange(method, path, fields, token=self._token, **options))


class AgentCalls(VaultCalls):
    """The calls of `Agent` and `AsyncAgent`."""

    def __init__(
        self,
        connection: Connection,
        name: str,
        role: Role | None,
        token: str | None,
        as_admin: bool,
    ) -> None:
        self.name = name
        self._home = f"/v1/agents/{segment(name)}"
        if not token and (as_admin or connection.token.startswith(AGENT_TOKEN_PREFIX)):
            token = connection.token
        self._credentials = AgentToken(connection, self._home, role, token or None)
        self._scope: dict[str, str] = {}

    @endpoint("POST /crystals")
    def write(
        self,
        text: str,
        *,
        keywords: Sequence[str] | None = None,
        topic: str | None = None,
        summary: str | None = None,
        pin: bool | None = None,
    ) -> models.Written:
        """Saves a crystal. The same topic makes a new version of the crystal that has it."""

    @endpoint("GET /crystals/{id}")
    def read(self, id: str) -> models.Crystal:
        """One crystal in full."""

    @endpoint("PATCH /crystals/{id}")
    def edit(
        self,
        id: str,
        text: str | None = None,
        *,
        keywords: Sequence[str] | None = None,
        topic: str | None = None,
        summary: str | None = None,
        pin: bool | None = None,
        version: int | None = None,
    ) -> models.Written:
        """Makes a new version of a crystal. Raises `Conflict` if `version` is not the current."""

    @endpoint("DELETE /crystals/{id}")
    def delete(self, id: str, *, reason: str = "") -> models.Written:
        """Takes a crystal out of lists, search and nudges."""

    @endpoint("GET /crystals")
    def crystals(self, *, limit: int = 20, offset: int = 0) -> models.Crystals:
        """A page of crystals, newest first."""

    @endpoint("GET /crystals/{id}/versions", "crystals")
    def versions(self, id: str) -> list[models.Crystal]:
        """Every version of a crystal, newest first."""

    @endpoint("GET /scratchpad")
    def scratchpad(self) -> models.Scratchpad:
        """The scratchpad, and when it last changed."""

    @call
    def write_scratchpad(
        self, text: str, *, append: bool = False, version: str | None = None
    ) -> Steps[None]:
        """Overwrites the scratchpad, unless it has changed from `version`, or adds a line to it."""
        method = "POST" if append else "PUT"
        yield from self._ask(f"{method} /scratchpad", text=text, version=version)

    @endpoint("POST /search")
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
        trace: bool = False,
    ) -> models.Hits:
        """Searches crystals and events. A `question` has the best hits reranked toward it."""

    @endpoint("POST /ingest")
    def ingest(
        self, session: str, messages: Sequence[Any], *, wait: bool = False
    ) -> models.Ingested:
        """Stores messages without making a window. `wait` returns once the vault is indexed."""

    @endpoint("POST /crystal-import")
    def import_crystals(self, crystals: Sequence[Mapping[str, Any]]) -> models.Ingested:
        """Saves crystals at one stroke. Each has the fields of `write`, and may have a `time`."""

    @call
    def share(self, id: str, holder: str, *, expires_in: float | None = None) -> Steps[None]:
        """Lets an agent, or a workspace written `@name`, read a crystal."""
        yield from self._ask("POST /grants", id=id, expires_in=expires_in, **{"with": holder})

    @call
    def unshare(self, id: str, holder: str) -> Steps[None]:
        """Takes a grant back at once, with all that was passed on from it."""
        yield from self._ask("POST /grants", id=id, revoke=True, **{"with": holder})

    @endpoint("GET /profile")
    def profile(self) -> models.Profile:
        """The most telling things that the user has said of themselves and of the project."""

    @endpoint("POST /withheld")
    def forget(self, subject: str, *, dry_run: bool = False) -> models.Withheld:
        """Withholds all on a subject from later windows and searches, and says what that is."""

    @endpoint("GET /withheld", "withheld")
    def withheld(self) -> list[models.Withheld]:
        """The subjects that are withheld. It takes the admin's rights."""

    @endpoint("POST /withheld/{id}/restore")
    def restore_withheld(self, id: str) -> None:
        """Puts one back into memory. It takes the admin's rights."""

    @endpoint("GET /rules", "rules")
    def rules(self) -> list[models.Rule]:
        """The lasting rules, which hold in every session, in the order that they were given."""

    @endpoint("POST /rules", "id")
    def add_rule(self, text: str) -> str:
        """Pins a lasting rule, and gives its id."""

    @endpoint("DELETE /rules/{id}")
    def retire_rule(self, id: str) -> None:
        """Ends a lasting rule. One that the agent did not pin itself takes the admin's rights."""

    @endpoint("GET /grants")
    def grants(self) -> models.Grants:
        """The grants that this agent has given, and those that it holds."""

    @endpoint("GET /v1/vaults", "vaults")
    def vaults(
        self, query: str | None = None, *, limit: int = 50, offset: int = 0
    ) -> list[models.VaultView]:
        """As a coordinator: every vault, or with `query` those that know most about it."""

    @endpoint("GET /children", "children")
    def children(self, *, limit: int = 50) -> list[models.Child]:
        """The children that are out, with their tokens, and then those that ended last."""

    @endpoint("DELETE /children/{name}")
    def revoke_child(self, name: str) -> None:
        """Ends a child's access, and that of its own children."""

    @endpoint("POST /return")
    def finish(self, result: str, *, crystals: Sequence[str] = (), task: str | None = None) -> None:
        """Returns a result, which ends a child's access. With several open, name the `task`."""

    @endpoint("POST /return", decline=True)
    def decline(self, result: str, *, task: str | None = None) -> None:
        """Hands a task back undone. The `result` says why."""

    @endpoint("DELETE /tasks/{task}")
    def withdraw(self, task: str) -> None:
        """Takes back a task that this agent sent, by its id."""

    @endpoint("GET /task-news", no_timeout=True)
    def wait(self, timeout: float = 30, *, after: float | None = None) -> models.TaskNews:
        """Waits so many seconds for a task or the end of one. `after` is an earlier `cursor`."""

    @endpoint("GET /tree")
    def tree(self, *, node: int = 0, depth: int = 2) -> models.Tree:
        """The topic tree, or the branch of it below `node`."""

    @endpoint("GET /sessions")
    def sessions(self, *, limit: int = 50, offset: int = 0) -> models.Sessions:
        """A page of sessions, the last used first."""

    @endpoint("GET /audit", "entries")
    def audit(self, *, limit: int = 100) -> list[models.AuditEntry]:
        """Who changed or inspected this vault, newest first."""

    def _exchange(
        self, method: str, path: str, fields: Mapping[str, Any], **options: Any
    ) -> Steps[Any]:
        return self._credentials.exchange(method, path, {**fields, **self._scope}, **options)
