"""Who the hub knows: agents, their roles and their tokens, in `hub.db`."""

import hmac
import re
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from agent_sdk.discovery import AGENT_TOKEN_PREFIX
from agent_sdk.errors import BadRequest, Conflict, NotFound, Unauthorized
from agent_sdk.models import Role
from hub.access import ADMIN, Caller
from hub.logins import Logins
from hub.schema import MIGRATIONS
from hub.team.delegations import Delegations
from hub.team.grants import Grants
from vaults.audit import AuditLog
from vaults.database import Database
from vaults.text import digest, shorten

_NAME = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,62}[A-Za-z0-9_-])?")


@dataclass(frozen=True)
class Agent:
    name: str
    role: Role
    created: float


class Agents:
    """Only hashes of tokens are stored.

    An agent's token is derived from the admin's and a salt, so the admin can ask for it again,
    while the database alone gives nobody anything.
    """

    def __init__(self, path: Path, admin_token: str) -> None:
        self.db = Database(path, MIGRATIONS)
        self.hub_id: str = self.db.value("SELECT value FROM meta WHERE key = 'id'")
        self.audit = AuditLog(self.db)
        self.grants = Grants(self.db)
        self.delegations = Delegations(self.db, self.grants)
        self.logins = Logins()
        self._admin_token = admin_token

    def authenticate(self, token: str) -> Caller:
        if hmac.compare_digest(digest(token), digest(self._admin_token)) or self.logins.knows(
            token
        ):
            return ADMIN
        sql = "SELECT name, role FROM tokens JOIN agents ON name = agent WHERE hash = ?"
        with self.db.snapshot():
            for name, role in self.db.rows(sql, digest(token)):
                own = self.delegations.of_child(name)
                ended = own.state if own and own.state != "out" else None
                return Caller(
                    name, role, self.memberships(name), own.parent if own else None, ended
                )
        raise Unauthorized("The hub does not know this token. It may have been rotated.")

    def memberships(self, name: str) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for grant in self.grants.held_by(name):
            if grant.stream_prefix is not None:
                found[grant.owner.lower()] = (
                    *found.get(grant.owner.lower(), ()),
                    grant.stream_prefix,
                )
        return found

    def all(self) -> list[Agent]:
        """The newest first."""
        sql = "SELECT name, role, created FROM agents ORDER BY created DESC"
        return [Agent(*row) for row in self.db.rows(sql)]

    def find(self, name: str) -> Agent | None:
        rows = self.db.rows("SELECT name, role, created FROM agents WHERE name = ?", name)
        return Agent(*rows[0]) if rows else None

    def get(self, name: str) -> Agent:
        if agent := self.find(name):
            return agent
        raise NotFound(
            f"There is no agent {shorten(name, 80)}. List the agents to see their names."
        )

    def create(self, name: str, role: Role, actor: str = ADMIN.name) -> Agent:
        check_name(name)
        with self.db.transaction():
            if taken := self.find(name):
                raise Conflict(f"The agent {taken.name} exists already. Choose another name.")
            sql = "INSERT INTO agents VALUES (?, ?, ?, ?)"
            self.db.run(sql, name, role, secrets.token_hex(16), time.time())
            self.audit.record(actor, "create agent", name, role)
        return self.get(name)

    def delete(self, name: str) -> None:
        """A new agent of that name inherits nothing. The audit log keeps who did what."""
        with self.db.transaction():
            for grant in self.grants.held_by(name) + self.grants.given_by(name):
                self.grants.revoke(grant)
            for sql in (
                "DELETE FROM agents WHERE name = ?",
                "DELETE FROM tokens WHERE agent = ?",
                "DELETE FROM publications WHERE agent = ?",
                "DELETE FROM delegations WHERE child = ?",
                "UPDATE delegations SET parent = '(erased)' WHERE parent = ?",
                "UPDATE audit SET detail = '' WHERE ?1 IN (subject, actor)",
            ):
                self.db.run(sql, name)

    def token_of(self, agent: Agent) -> str:
        with self.db.transaction():
            salt = self.db.value("SELECT salt FROM agents WHERE name = ?", agent.name)
            secret = hmac.new(self._admin_token.encode(), salt.encode(), "sha256").hexdigest()
            token = AGENT_TOKEN_PREFIX + secret[:48]
            self.db.run("INSERT OR IGNORE INTO tokens VALUES (?, ?)", digest(token), agent.name)
        return token

    def rotate(self, agent: Agent) -> str:
        with self.db.transaction():
            sql = "UPDATE agents SET salt = ? WHERE name = ?"
            self.db.run(sql, secrets.token_hex(16), agent.name)
            self.db.run("DELETE FROM tokens WHERE agent = ?", agent.name)
            self.audit.record(ADMIN.name, "rotate token", agent.name)
            return self.token_of(agent)


def check_name(name: str) -> None:
    """The name of an agent or a workspace becomes that of a folder."""
    if not _NAME.fullmatch(name) or name.lower() == ADMIN.name:
        raise BadRequest(
            "A name has 1 to 64 Latin letters, digits, dots, hyphens or underscores, starts with "
            "a letter or digit, does not end with a dot, and is not `admin`."
        )
