"""Replies about the hub, its agents, and what passes between them."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from agent_sdk.models.base import Model, Role
from agent_sdk.models.memory import Crystal, Hit
from agent_sdk.models.turns import SessionInfo

TaskState = Literal["out", "returned", "declined", "revoked", "withdrawn", "expired"]
"""A task that its sender took back is `revoked` if it was a child's, and else `withdrawn`."""


class VaultView(Model):
    """What a coordinator sees of one agent."""

    name: str
    role: Role
    personal: bool = False
    crystals: int = 0
    subjects: list[str] = []
    recent: list[Crystal] = []
    scratchpad: str = ""
    sessions: list[SessionInfo] = []
    score: float | None = None
    evidence: list[Hit] = []
    problem: str | None = None
    """Why the vault cannot be read, if it cannot."""
    open_tasks: int = 0
    tasks: list[str] = []
    """Those of them that are for the call's user, each with its id."""
    has_other_users: bool = False
    """Whether it has named users, whose memory this view does not take in."""


class VaultViews(Model):
    """A page of vault views."""

    vaults: list[VaultView]
    total: int
    query: str | None = None
    unsearched: list[str] = []
    """The agents whose users' memory was not searched."""


class AuditEntry(Model):
    """Who did what, and when."""

    time: datetime
    actor: str
    action: str
    subject: str
    detail: str


class Audit(Model):
    """A page of the audit log."""

    entries: list[AuditEntry]


class AgentInfo(Model):
    """An agent's name and role."""

    name: str
    role: Role
    created: datetime
    personal: bool = False
    """Whether its unnamed sessions always share their memory."""


class Agents(Model):
    """A list of agents."""

    agents: list[AgentInfo]


class Credentials(Model):
    """An agent and its token."""

    name: str
    role: Role
    token: str
    personal: bool = False


class Jobs(Model):
    """Where jobs run, and how many have."""

    runner: Literal["inline", "rq"]
    workers: int = 0
    queued: dict[str, int] = {}
    done: dict[str, int]


class Status(Model):
    """A hub's version and health."""

    version: str
    agents: int
    embedder: str
    embedder_ready: bool
    jobs: Jobs | None
    """None while Redis does not answer."""
    indexing: list[str]
    """The agents whose vaults have passages that await their vectors."""
    degraded: list[str]
    reflection: list[str] = []
    """What holds up reflection, for each agent that is behind."""
    database: str = "sqlite"
    """`sqlite` or `postgresql`."""
    hubs: int = 1
    """How many hubs serve this data."""


class SliceRule(Model):
    """A rule that a child inherits."""

    text: str
    score: float
    shown: bool
    """Whether it fits the slice's budget. The others come back when they matter."""
    sources: list[str] = []
    """The ids of the rule or crystal that it copies, and of later words that it quotes."""


class SliceEntry(Model):
    """An excerpt that a child is given."""

    id: str
    text: str
    sources: list[str] = []
    """The ids of later words that it quotes."""


class Slice(Model):
    """What a child is told."""

    task: str
    rules: list[SliceRule]
    entries: list[SliceEntry]


class SlicePreview(Model):
    """A slice, as a child would read it."""

    slice: Slice
    text: str
    tokens: int


class Child(Model):
    """Who has a task, as the sender's host sees it: a sub-agent, or the agent that it named."""

    name: str
    token: str | None = Field(repr=False)
    """For the host, while the child is out. It must not reach a model."""
    session: str
    state: TaskState
    ends: datetime
    slice: Slice
    result: str | None
    id: str = ""
    """The task's. That of a sub-agent's task is its name."""
    caution: str = ""
    """Why the task may never reach its assignee, if there is a reason to fear that."""
    held_back: list[str] = []
    """The session's messages that were given in confidence, and so stayed behind."""


class Children(Model):
    """A list of children."""

    children: list[Child]


class Delegation(Model):
    """A task, and what came of it."""

    parent: str
    child: str
    session: str
    task: str
    state: TaskState
    ends: datetime
    result: str | None
    id: str = ""
    user: str = ""
    """It is delivered only to a session of this end user, or if empty, of none."""
    project: str = ""


class TaskNews(Model):
    """What no window of an agent has told it yet."""

    given: list[Delegation]
    """Open tasks for it."""
    ended: list[Delegation]
    """Tasks that it sent and that have ended, and those that were taken from it or expired."""
    cursor: float
    """As `after`, it keeps all this from being given again."""
    next_expiry: float | None = None
    """When the first of its open tasks would expire, in seconds since 1970."""


class Delegations(Model):
    """A page of delegations."""

    delegations: list[Delegation]


class Login(Model):
    """A code that signs a browser in."""

    code: str = Field(repr=False)


class Grant(Model):
    """A right to read something of another vault."""

    id: str
    """What is granted, as its holder names it."""
    granter: str
    holder: str
    expires: datetime | None


class Grants(Model):
    """The grants of one agent."""

    given: list[Grant]
    held: list[Grant]
