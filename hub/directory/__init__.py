"""Who may read what: agents, tokens, grants, delegations and workspaces."""

from agent_sdk.discovery import AGENT_TOKEN_PREFIX
from agent_sdk.errors import Unauthorized
from hub.directory.access import ADMIN, Caller
from vaults.directory import Stores


class Directory(Stores):
    """Answers who a caller is, and whom and what it may name."""

    def authenticate(self, token: str) -> Caller:
        is_an_agents = token.startswith(AGENT_TOKEN_PREFIX)
        if self.agents.is_admin(token) or (not is_an_agents and self.logins.knows(token)):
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
