"""The agents that the hub knows, with their roles and tokens."""

import hmac
import re
import secrets
import time
from dataclasses import dataclass

from agent_sdk.discovery import AGENT_TOKEN_PREFIX
from agent_sdk.errors import BadRequest, Conflict, NotFound
from agent_sdk.models import Role
from vaults.audit import AuditLog
from vaults.database import Database
from vaults.directory.grants import Grants
from vaults.text import digest, shorten

ADMIN_NAME = "admin"

_NAME = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,62}[A-Za-z0-9_-])?")


@dataclass(frozen=True)
class Agent:
    """An agent's name and role."""

    name: str
    role: Role
    created: float
    personal: bool
    """Whether all its unnamed sessions are one person's, so that they share their memory."""


class Agents:
    """The table of agents, and that of their tokens' hashes.

    An agent's token is derived from the admin's and a salt, so the admin can ask for it again,
    while the database alone gives nobody anything.
    """

    def __init__(self, db: Database, audit: AuditLog, grants: Grants, admin_token: str) -> None:
        self._db = db
        self._audit = audit
        self._grants = grants
        self._admin_token = admin_token

    def is_admin(self, token: str) -> bool:
        return hmac.compare_digest(digest(token), digest(self._admin_token))

    def with_token(self, token: str) -> Agent | None:
        sql = """SELECT name, role, created, personal FROM tokens JOIN agents ON name = agent
                 WHERE hash = ?"""
        return next((Agent(*row) for row in self._db.rows(sql, digest(token))), None)

    def all(self) -> list[Agent]:
        """The newest first."""
        sql = "SELECT name, role, created, personal FROM agents ORDER BY created DESC"
        return [Agent(*row) for row in self._db.rows(sql)]

    def find(self, name: str) -> Agent | None:
        rows = self._db.rows(
            "SELECT name, role, created, personal FROM agents WHERE name = ? COLLATE NOCASE", name
        )
        return Agent(*rows[0]) if rows else None

    def get(self, name: str) -> Agent:
        if agent := self.find(name):
            return agent
        raise NotFound(
            f"There is no agent {shorten(name, 80)}. List the agents to see their names."
        )

    def create(self, name: str, role: Role, actor: str = ADMIN_NAME) -> Agent:
        check_name(name)
        with self._db.transaction():
            if taken := self.find(name):
                raise Conflict(f"The agent {taken.name} exists already. Choose another name.")
            sql = "INSERT INTO agents VALUES (?, ?, ?, ?, 0)"
            self._db.run(sql, name, role, secrets.token_hex(16), time.time())
            self._audit.record(actor, "create agent", name, role)
        return self.get(name)

    def set_personal(self, agent: Agent, personal: bool) -> Agent:
        if personal != agent.personal:
            with self._db.transaction():
                self._db.run("UPDATE agents SET personal = ? WHERE name = ?", personal, agent.name)
                self._audit.record(ADMIN_NAME, "set personal", agent.name, str(personal).lower())
        return self.get(agent.name)

    def delete(self, name: str) -> None:
        """A new agent of that name inherits nothing. The audit log keeps who did what."""
        with self._db.transaction():
            for grant in self._grants.held_by(name) + self._grants.given_by(name):
                self._grants.revoke(grant)
            for sql in (
                "DELETE FROM agents WHERE name = ?",
                "DELETE FROM tokens WHERE agent = ?",
                "DELETE FROM made_vaults WHERE name = ?",
                "DELETE FROM publications WHERE agent = ?",
                "DELETE FROM delegations WHERE id = ?1 AND assignee = ?1",
                "UPDATE delegations SET assignee = '(erased)' WHERE assignee = ?",
                "DELETE FROM provenance WHERE copy = ?",
                "UPDATE delegations SET parent = '(erased)' WHERE parent = ?",
                "UPDATE audit SET detail = '' WHERE ?1 IN (subject, actor)",
            ):
                self._db.run(sql, name)

    def token_of(self, agent: Agent) -> str:
        with self._db.transaction():
            salt = self._db.value("SELECT salt FROM agents WHERE name = ?", agent.name)
            secret = hmac.new(self._admin_token.encode(), salt.encode(), "sha256").hexdigest()
            token = AGENT_TOKEN_PREFIX + secret[:48]
            self._db.run("INSERT OR IGNORE INTO tokens VALUES (?, ?)", digest(token), agent.name)
        return token

    def rotate(self, agent: Agent) -> None:
        with self._db.transaction():
            sql = "UPDATE agents SET salt = ? WHERE name = ?"
            self._db.run(sql, secrets.token_hex(16), agent.name)
            self._db.run("DELETE FROM tokens WHERE agent = ?", agent.name)
            self._audit.record(ADMIN_NAME, "rotate token", agent.name)


def check_name(name: str) -> None:
    """The name of an agent or a workspace becomes that of a folder."""
    if not _NAME.fullmatch(name) or name.lower() == ADMIN_NAME:
        raise BadRequest(
            "A name has 1 to 64 Latin letters, digits, dots, hyphens or underscores, starts with "
            "a letter or digit, does not end with a dot, and is not `admin`."
        )
