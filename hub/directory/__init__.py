"""Who may read what: agents, tokens, grants, delegations and workspaces, all in `hub.db`."""

from pathlib import Path

from agent_sdk.errors import Unauthorized
from hub.directory.access import ADMIN, Caller
from hub.directory.agents import Agents
from hub.directory.delegations import Delegations
from hub.directory.grants import Grants
from hub.directory.logins import Logins
from hub.directory.migrations import MIGRATIONS
from hub.directory.standing_rules import StandingRules
from hub.directory.workspaces import Workspaces
from vaults.audit import AuditLog
from vaults.database import Database
from vaults.provenance import Provenance


class Directory:
    """The stores of `hub.db`."""

    def __init__(self, path: Path, admin_token: str) -> None:
        self.db = db = Database(path, MIGRATIONS)
        self.hub_id: str = db.value("SELECT value FROM meta WHERE key = 'id'")
        self.audit = AuditLog(db)
        self.grants = Grants(db)
        self.provenance = Provenance(db)
        self.delegations = Delegations(db, self.grants, self.provenance)
        self.workspaces = Workspaces(db)
        self.standing_rules = StandingRules(db)
        self.logins = Logins()
        self.agents = Agents(db, self.audit, self.grants, admin_token)

    def authenticate(self, token: str) -> Caller:
        if self.agents.is_admin(token) or self.logins.knows(token):
            return ADMIN
        with self.db.snapshot():
            if not (agent := self.agents.with_token(token)):
                raise Unauthorized("The hub does not know this token. It may have been rotated.")
            own = self.delegations.of_child(agent.name)
            prefixes = {
                w.lower(): some for w, some in self.grants.workspaces_of(agent.name).items()
            }
        ended = own.state if own and own.state != "out" else None
        return Caller(agent.name, agent.role, prefixes, own.parent if own else None, ended)

    def colleagues(self, name: str) -> list[str]:
        """To whom an agent may assign: those in its running workspaces, or as a coordinator all."""
        if self.agents.get(name).role == "coordinator":
            others = {agent.name for agent in self.agents.all()}
        else:
            running = (w for w in self.grants.workspaces_of(name) if self.workspaces.get(w).running)
            others = {grant.holder for w in running for grant in self.grants.memberships(w)}
        return sorted(others - {name} - self.delegations.children())

    def vault_names(self) -> list[str]:
        agents, workspaces = self.agents.all(), self.workspaces.all()
        return [agent.name for agent in agents] + [workspace.vault for workspace in workspaces]

    def vault_named(self, name: str) -> str:
        """The vault of an agent, or of a workspace written `@name`, in its own spelling."""
        is_workspace = name.startswith("@")
        return self.workspaces.get(name).vault if is_workspace else self.agents.get(name).name

    def has_vault(self, name: str) -> bool:
        return bool(self.workspaces.find(name) if name.startswith("@") else self.agents.find(name))
