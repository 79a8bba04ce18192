"""Calls about the hub as a whole."""

from collections.abc import Mapping
from typing import Any, Literal

from agent_sdk import models
from agent_sdk.calls import Calls, endpoint, segment
from agent_sdk.models import Role
from agent_sdk.transport import Connection, Steps, call


class HubCalls(Calls):
    """The calls of `Hub` and `AsyncHub`."""

    _connection: Connection

    @property
    def url(self) -> str:
        return self._connection.url

    @endpoint("GET /v1/status")
    def status(self) -> models.Status:
        """The hub's version and health."""

    @endpoint("GET /v1/agents", "agents")
    def agents(self) -> list[models.AgentInfo]:
        """Every agent. For the admin."""

    @endpoint("POST /v1/agents")
    def create_agent(
        self, name: str, *, role: Role = "agent", personal: bool = False
    ) -> models.Credentials:
        """Makes an agent, or raises `Conflict` if it exists. For the admin.

        The unnamed sessions of a `personal` agent are all one person's, and share their memory.
        """

    @endpoint("PATCH /v1/agents/{name}")
    def change_agent(self, name: str, *, personal: bool) -> models.AgentInfo:
        """Makes an agent personal, or no longer so. For the admin."""

    @endpoint("PUT /v1/agents/{name}")
    def credentials(self, name: str) -> models.Credentials:
        """An agent's token. The agent is made if need be. For the admin."""

    @endpoint("GET /v1/workspaces", "workspaces")
    def workspaces(self) -> list[models.Workspace]:
        """The workspaces that this token may look into."""

    @endpoint("GET /v1/audit", "entries")
    def audit(self, *, limit: int = 100) -> list[models.AuditEntry]:
        """Who did what in all vaults, newest first. For the admin."""

    @endpoint("POST /v1/agents/{name}/token")
    def rotate_token(self, name: str) -> models.Credentials:
        """Gives an agent a new token, and ends its old one. For the admin."""

    @endpoint("GET /v1/vaults", "vaults")
    def vaults(
        self, query: str | None = None, *, limit: int = 50, offset: int = 0
    ) -> list[models.VaultView]:
        """Every vault, or with `query` those that know most about it. For coordinators."""

    @call
    def login_link(self) -> Steps[str]:
        """A link that signs one browser in to the dashboard. For the admin."""
        login = yield from self._ask("POST /v1/logins")
        return f"{self.url}/#/login/{login['code']}"

    @endpoint("POST /v1/vaults/{vault}/cleanup", no_timeout=True)
    def cleanup(
        self, vault: str, *, days: float | None = None, dry_run: bool = False
    ) -> models.Cleaned:
        """Applies expiry to an agent or `@workspace`, and drops duplicates. For the admin."""

    @endpoint("GET /v1/vaults/{vault}/reflection", no_timeout=True)
    def reflection_plan(self, vault: str) -> models.ReflectionPlan:
        """What is left to reflect on in an agent's vault. For the admin."""

    @endpoint("POST /v1/vaults/{vault}/reflection", no_timeout=True)
    def reflect(self, vault: str, *, retry: bool = False) -> models.Reflected:
        """Reflects on its next stretch of turns. For the admin."""

    @endpoint("DELETE /v1/vaults/{vault}/reflection", "text")
    def undo_reflection(self, vault: str, *, again: bool = False) -> str:
        """Takes back all that reflection has marked there. For the admin."""

    @call
    def forget(
        self,
        vault: str,
        kind: Literal["session", "document", "crystal", "withheld", "user", "agent"],
        id: str = "",
        *,
        user: str | None = None,
    ) -> Steps[models.Erased]:
        """Erases for good, from every index and file. `user` says whose document it is."""
        route = f"POST /v1/vaults/{segment(vault)}/forget"
        reply = yield from self._ask(route, kind=kind, id=id or None, user=user, no_timeout=True)
        return models.Erased.model_validate(reply)

    @call
    def forget_user(self, user: str) -> Steps[models.Erased]:
        """Erases an end user for good, from the vault of every agent."""
        reply = yield from self._ask("POST /v1/users/forget", user=user, no_timeout=True)
        return models.Erased.model_validate(reply)

    def _exchange(
        self, method: str, path: str, fields: Mapping[str, Any], **options: Any
    ) -> Steps[Any]:
        return self._connection.exchange(
            method, path, fields, repeatable=method == "GET", **options
        )
