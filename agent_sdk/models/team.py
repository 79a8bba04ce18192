"""Replies about the hub, its agents, and what passes between them."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from agent_sdk.models.base import Model, Role
from agent_sdk.models.memory import Crystal, Hit
from agent_sdk.models.turns import SessionInfo


class VaultView(Model):
    """What a coordinator sees of one agent."""

    name: str
    role: Role
    crystals: int = 0
    subjects: list[str] = []
    recent: list[Crystal] = []
    scratchpad: str = ""
    sessions: list[SessionInfo] = []
    score: float | None = None
    evidence: list[Hit] = []
    problem: str | None = None
    """Why the vault cannot be read, if it cannot."""


class VaultViews(Model):
    vaults: list[VaultView]
    total: int
    query: str | None = None


class AuditEntry(Model):
    time: datetime
    actor: str
    action: str
    subject: str
    detail: str


class Audit(Model):
    entries: list[AuditEntry]


class AgentInfo(Model):
    name: str
    role: Role
    created: datetime


class Agents(Model):
    agents: list[AgentInfo]


class Credentials(Model):
    name: str
    role: Role
    token: str


class Jobs(Model):
    runner: Literal["inline", "rq"]
    workers: int = 0
    queued: dict[str, int] = {}
    done: dict[str, int]


class Status(Model):
    version: str
    agents: int
    embedder: str
    embedder_ready: bool
    jobs: Jobs | None
    """None while Redis does not answer."""
    indexing: list[str]
    """The agents whose vaults have passages that await their vectors."""
    degraded: list[str]


class SliceRule(Model):
    text: str
    score: float
    shown: bool
    """Whether it fits the slice's budget. The others come back when they matter."""


class SliceEntry(Model):
    id: str
    text: str


class Slice(Model):
    """What a child is told."""

    task: str
    rules: list[SliceRule]
    entries: list[SliceEntry]


class SlicePreview(Model):
    slice: Slice
    text: str
    tokens: int


class Child(Model):
    name: str
    token: str | None = Field(repr=False)
    """For the host, while the child is out. It must not reach a model."""
    session: str
    state: Literal["out", "returned", "revoked", "expired"]
    ends: datetime
    slice: Slice
    result: str | None


class Children(Model):
    children: list[Child]


class Delegation(Model):
    parent: str
    child: str
    session: str
    task: str
    state: Literal["out", "returned", "revoked", "expired"]
    ends: datetime
    result: str | None


class Delegations(Model):
    delegations: list[Delegation]


class Login(Model):
    code: str = Field(repr=False)


class Grant(Model):
    id: str
    """What is granted, as its holder names it."""
    granter: str
    holder: str
    expires: datetime | None


class Grants(Model):
    given: list[Grant]
    held: list[Grant]
