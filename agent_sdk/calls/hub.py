"""Calls about the hub as a whole."""

from typing import Any, Literal

from agent_sdk import models
from agent_sdk.calls import M, segment
from agent_sdk.models import Role
from agent_sdk.transport import Connection, Steps, call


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
    def credentials(self, name: str) -> Steps[models.Credentials]:
        """An agent's token. The agent is made if need be. For the admin."""
        return self._ask(models.Credentials, "PUT", f"/v1/agents/{segment(name)}")

    @call
    def workspaces(self) -> Steps[list[models.Workspace]]:
        """The workspaces that this token may look into."""
        return (yield from self._ask(models.Workspaces, "GET", "/v1/workspaces")).workspaces

    @call
    def audit(self, *, limit: int = 100) -> Steps[list[models.AuditEntry]]:
        """Who did what in all vaults, newest first. For the admin."""
        return (yield from self._ask(models.Audit, "GET", "/v1/audit", limit=limit)).entries

    @call
    def rotate_token(self, name: str) -> Steps[models.Credentials]:
        """Gives an agent a new token, and ends its old one. For the admin."""
        return self._ask(models.Credentials, "POST", f"/v1/agents/{segment(name)}/token")

    @call
    def vaults(
        self, query: str | None = None, *, limit: int = 50, offset: int = 0
    ) -> Steps[list[models.VaultView]]:
        """Every vault, or with `query` those that know most about it. For coordinators."""
        fields: dict[str, Any] = {"query": query, "limit": limit, "offset": offset}
        return (yield from self._ask(models.VaultViews, "GET", "/v1/vaults", **fields)).vaults

    @call
    def login_link(self) -> Steps[str]:
        """A link that signs one browser in to the dashboard. For the admin."""
        login = yield from self._ask(models.Login, "POST", "/v1/logins")
        return f"{self.url}/#/login/{login.code}"

    @call
    def cleanup(
        self, vault: str, *, days: float | None = None, dry_run: bool = False
    ) -> Steps[models.Cleaned]:
        """Applies expiry to an agent or `@workspace`, and drops duplicates. For the admin."""
        path = f"/v1/vaults/{segment(vault)}/cleanup"
        return self._ask(models.Cleaned, "POST", path, days=days, dry_run=dry_run, patient=True)

    @call
    def forget(
        self, vault: str, kind: Literal["session", "document", "crystal", "agent"], id: str = ""
    ) -> Steps[models.Erased]:
        """Erases for good, from every index and file. For the admin."""
        path = f"/v1/vaults/{segment(vault)}/forget"
        return self._ask(models.Erased, "POST", path, kind=kind, id=id or None, patient=True)

    def _ask(
        self, result: type[M], method: str, path: str, /, *, patient: bool = False, **fields: Any
    ) -> Steps[M]:
        is_read = method == "GET"
        steps = self._connection.exchange(method, path, fields, repeatable=is_read, patient=patient)
        return result.model_validate((yield from steps))
