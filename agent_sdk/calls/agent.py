"""Calls about one agent's vault."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal

from agent_sdk import models
from agent_sdk.calls import M, segment
from agent_sdk.calls.vault import VaultCalls
from agent_sdk.discovery import AGENT_TOKEN_PREFIX
from agent_sdk.errors import Unauthorized
from agent_sdk.models import Mode, Role
from agent_sdk.transport import Connection, Steps, call


class AgentCalls(VaultCalls):
    def __init__(
        self,
        connection: Connection,
        name: str,
        role: Role | None,
        token: str | None,
        as_admin: bool,
    ) -> None:
        self.name = name
        self._connection = connection
        self._home = f"/v1/agents/{segment(name)}"
        self._role = role
        self._fetches_token = not (
            token or as_admin or connection.token.startswith(AGENT_TOKEN_PREFIX)
        )
        self._token = None if self._fetches_token else token or connection.token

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
        return self._ask(models.Crystal, "GET", f"/crystals/{segment(id)}")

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
        version: int | None = None,
    ) -> Steps[models.Written]:
        """Makes a new version of a crystal. Raises `Conflict` if `version` is not the current."""
        fields = {"keywords": keywords, "topic": topic, "summary": summary, "pin": pin}
        path = f"/crystals/{segment(id)}"
        return self._ask(models.Written, "PATCH", path, text=text, version=version, **fields)

    @call
    def delete(self, id: str, *, reason: str = "") -> Steps[models.Written]:
        """Takes a crystal out of lists, search and nudges."""
        return self._ask(models.Written, "DELETE", f"/crystals/{segment(id)}", reason=reason)

    @call
    def crystals(self, *, limit: int = 20, offset: int = 0) -> Steps[models.Crystals]:
        """A page of crystals, newest first."""
        return self._ask(models.Crystals, "GET", "/crystals", limit=limit, offset=offset)

    @call
    def versions(self, id: str) -> Steps[list[models.Crystal]]:
        """Every version of a crystal, newest first."""
        path = f"/crystals/{segment(id)}/versions"
        return (yield from self._ask(models.Crystals, "GET", path)).crystals

    @call
    def scratchpad(self) -> Steps[models.Scratchpad]:
        """The scratchpad, and when it last changed."""
        return self._ask(models.Scratchpad, "GET", "/scratchpad")

    @call
    def write_scratchpad(
        self, text: str, *, append: bool = False, version: str | None = None
    ) -> Steps[None]:
        """Overwrites the scratchpad, unless it has changed from `version`, or adds a line to it."""
        method = "POST" if append else "PUT"
        yield from self._ask(models.Answer, method, "/scratchpad", text=text, version=version)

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
        trace: bool = False,
    ) -> Steps[models.Hits]:
        """Searches crystals and events. A `question` has the best hits reranked toward it."""
        filters = {"kind": kind, "session": session, "since": since, "until": until}
        options: dict[str, Any] = {
            "limit": limit,
            "mode": mode,
            "metadata": metadata,
            "min_score": min_score,
        }
        options |= {"rerank": rerank, "question": question, "trace": trace}
        return self._ask(models.Hits, "POST", "/search", query=query, **filters, **options)

    @call
    def ingest(
        self, session: str, messages: Sequence[Any], *, wait: bool = False
    ) -> Steps[models.Ingested]:
        """Stores messages without making a window. `wait` returns once the vault is indexed."""
        fields = {"session": session, "messages": list(messages), "wait": wait}
        return self._ask(models.Ingested, "POST", "/ingest", **fields)

    @call
    def import_crystals(self, crystals: Sequence[Mapping[str, Any]]) -> Steps[models.Ingested]:
        """Saves crystals at one stroke. Each has the fields of `write`, and may have a `time`."""
        return self._ask(models.Ingested, "POST", "/crystal-import", crystals=list(crystals))

    @call
    def share(self, id: str, holder: str, *, expires_in: float | None = None) -> Steps[None]:
        """Lets an agent, or a workspace written `@name`, read a crystal."""
        yield from self._ask(
            models.Answer, "POST", "/grants", id=id, expires_in=expires_in, **{"with": holder}
        )

    @call
    def unshare(self, id: str, holder: str) -> Steps[None]:
        """Takes a grant back at once, with all that was passed on from it."""
        yield from self._ask(
            models.Answer, "POST", "/grants", id=id, revoke=True, **{"with": holder}
        )

    @call
    def grants(self) -> Steps[models.Grants]:
        """The grants that this agent has given, and those that it holds."""
        return self._ask(models.Grants, "GET", "/grants")

    @call
    def vaults(
        self, query: str | None = None, *, limit: int = 50, offset: int = 0
    ) -> Steps[list[models.VaultView]]:
        """As a coordinator: every vault, or with `query` those that know most about it."""
        fields = {"query": query, "limit": limit, "offset": offset}
        reply = yield from self._exchange("GET", "/v1/vaults", fields)
        return models.VaultViews.model_validate(reply).vaults

    @call
    def children(self, *, limit: int = 50) -> Steps[list[models.Child]]:
        """The children that are out, with their tokens, and then those that ended last."""
        return (yield from self._ask(models.Children, "GET", "/children", limit=limit)).children

    @call
    def revoke_child(self, name: str) -> Steps[None]:
        """Ends a child's access, and that of its own children."""
        yield from self._ask(models.Answer, "DELETE", f"/children/{segment(name)}")

    @call
    def finish(self, result: str, *, crystals: Sequence[str] = ()) -> Steps[None]:
        """As a child, returns a result to the parent. That ends this agent's access."""
        yield from self._ask(models.Answer, "POST", "/return", result=result, crystals=crystals)

    @call
    def tree(self, *, node: int = 0, depth: int = 2) -> Steps[models.Tree]:
        """The topic tree, or the branch of it below `node`."""
        return self._ask(models.Tree, "GET", "/tree", node=node, depth=depth)

    @call
    def sessions(self, *, limit: int = 50, offset: int = 0) -> Steps[models.Sessions]:
        """A page of sessions, the last used first."""
        return self._ask(models.Sessions, "GET", "/sessions", limit=limit, offset=offset)

    @call
    def audit(self, *, limit: int = 100) -> Steps[list[models.AuditEntry]]:
        """Who changed or inspected this vault, newest first."""
        return (yield from self._ask(models.Audit, "GET", "/audit", limit=limit)).entries

    def _ask(self, result: type[M], method: str, path: str, /, **fields: Any) -> Steps[M]:
        patient = fields.get("wait", False)
        reply = yield from self._exchange(method, self._home + path, fields, patient=patient)
        return result.model_validate(reply)

    def _exchange(
        self, method: str, path: str, fields: Mapping[str, Any], **options: Any
    ) -> Steps[Any]:
        """With this agent's token, which is fetched again if it was rotated."""
        exchange, is_old = self._connection.exchange, self._token is not None
        if self._token is None:
            self._token = (yield from exchange("PUT", self._home, {"role": self._role}))["token"]
        try:
            return (yield from exchange(method, path, fields, token=self._token, **options))
        except Unauthorized:
            if not (is_old and self._fetches_token):
                raise
        self._token = (yield from exchange("GET", f"{self._home}/token", {}))["token"]
        return (yield from exchange(method, path, fields, token=self._token, **options))
