"""The directory: what the hub knows of its agents, and of what passes between them."""

from vaults.audit import AuditLog
from vaults.backends import Backend
from vaults.directory.agents import Agents
from vaults.directory.delegations import Delegations
from vaults.directory.erasures import Erasures
from vaults.directory.grants import Grants
from vaults.directory.logins import Logins
from vaults.directory.publications import Publications
from vaults.directory.standing_rules import StandingRules
from vaults.directory.workspaces import Workspaces
from vaults.provenance import Provenance


class Stores:
    """One store for each table of the directory."""

    def __init__(self, backend: Backend, admin_token: str) -> None:
        self.db = db = backend.directory
        self.hubs, self.database_kind = backend.hubs, backend.kind
        self.hub_id: str = db.value("SELECT value FROM meta WHERE key = 'id'")
        self.audit = AuditLog(db)
        self.grants = Grants(db)
        self.provenance = Provenance(db)
        self.delegations = Delegations(db, self.grants, self.provenance, self.hubs)
        self.workspaces = Workspaces(db)
        self.standing_rules = StandingRules(db)
        self.agents = Agents(db, self.audit, self.grants, admin_token)
        self.publications = Publications(db)
        self.erasures = Erasures(db)
        self.logins = Logins(db, admin_token)

    def was_made(self, name: str) -> bool:
        return bool(self.db.value("SELECT 1 FROM made_vaults WHERE name = ?", name))

    def mark_made(self, name: str) -> None:
        if not self.was_made(name):
            self.db.run("INSERT OR IGNORE INTO made_vaults VALUES (?)", name)
