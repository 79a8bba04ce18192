"""What the hub answers. Later releases may add fields, which this one ignores."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Message = dict[str, Any]
Format = Literal["openai", "anthropic"]
Role = Literal["agent", "coordinator"]
Mode = Literal["hybrid", "beam", "vector", "keyword"]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True, defer_build=True)


class Answer(Model):
    text: str


class Window(Model):
    """What to send to the model."""

    messages: list[Message]
    system: str | list[dict[str, Any]] | None = None
    """In the Anthropic format, the system prompt."""
    tokens: int
    rewritten: bool
    """Whether anything that was sent before has changed, so that a prompt cache misses."""
    cursor: str
    degraded: list[str] = []
    """Why nudges and recall had less to go on than usual, if they did."""


class TagResult(Model):
    tag: str
    ok: bool
    text: str


class Reply(Model):
    text: str
    """The model's words without their tags."""
    results: list[TagResult]
    needs_turn: bool
    """Whether the model is waiting to read a result, and should be called again."""


class History(Model):
    messages: list[Message]
    total: int


class Ingested(Model):
    added: int
    skipped: int
    pending: int = 0
    """Passages of the whole vault that so far are found by keywords only."""
    degraded: list[str] = []


class Crystal(Model):
    id: str
    version: int
    summary: str
    text: str
    keywords: list[str]
    topic: str | None
    pinned: bool
    author: str
    created: datetime
    updated: datetime


class Written(Model):
    outcome: Literal["created", "revised", "unchanged", "deleted"]
    crystal: Crystal
    neighbour: Crystal | None = None
    """A crystal that says something similar. The two are never merged."""


class Crystals(Model):
    crystals: list[Crystal]
    total: int
    offset: int = 0

    def __iter__(self) -> Iterator[Crystal]:  # type: ignore[override]
        return iter(self.crystals)


class Scratchpad(Model):
    text: str
    modified: datetime | None


class Hit(Model):
    """One crystal, or one event's best passage."""

    id: str
    kind: Literal["crystal", "event"]
    text: str
    score: float
    explanation: dict[str, float]
    """The signals that add up to the score."""
    time: datetime
    path: list[str]
    """Its topics, from the broadest down."""
    owner: str | None = None
    """The agent that shared it, if it is not the searcher's own."""
    summary: str | None = None
    matched_version: int | None = None
    """Set if an old version of the crystal matched. `text` is still the current one."""
    session: str | None = None
    episode: str | None = None
    message_id: str | None = None
    speaker: str | None = None
    abandoned: bool = False
    """Whether the event is on a branch that its session has left."""


class Hits(Model):
    hits: list[Hit]
    compared: int = 0
    """How many vectors the beam compared with the query, those of branches included."""
    degraded: list[str] = []

    def __iter__(self) -> Iterator[Hit]:  # type: ignore[override]
        return iter(self.hits)


class Topic(Model):
    node: int
    label: str
    passages: int
    branches: int
    children: list["Topic"]
    """Empty beyond the depth that was asked for."""


class Tree(Model):
    version: str
    inserted: int
    """Passages that were inserted since the last full rebuild."""
    root: Topic


class Failure(Model):
    subject: str
    job: str
    error: str
    time: datetime


class IndexStatus(Model):
    passages: int
    pending: int
    busy: bool
    problem: str | None
    """What holds indexing up, if anything does."""
    failed: int
    """How much was given up on. `failures` has the newest."""
    failures: list[Failure]


class Item(Model):
    """A heavy part of a message."""

    id: str
    kind: str
    label: str
    tokens: int
    hash: str
    decision: Literal["keep", "summary", "evicted"] | None
    remark: str
    shown: Literal["whole", "cut", "stub", "out"]


class Ledger(Model):
    items: list[Item]
    total: int


class Page(Model):
    """Part of an original. `next` is the `lines` argument that gives the rest."""

    id: str
    text: str
    lines: int
    next: str | None


class Rule(Model):
    id: str
    text: str
    pinned: bool
    in_window: bool


class Rules(Model):
    rules: list[Rule]


class Stats(Model):
    tokens: int
    budget: int
    messages: int
    messages_in_window: int
    rewrites: int
    items: int
    rules: int
    rules_in_window: int


class SessionInfo(Model):
    name: str
    messages: int
    updated: datetime
    tokens: int
    budget: int


class Sessions(Model):
    sessions: list[SessionInfo]
    total: int

    def __iter__(self) -> Iterator[SessionInfo]:  # type: ignore[override]
        return iter(self.sessions)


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


class Tools(Model):
    tools: list[dict[str, Any]]


class Jobs(Model):
    runner: Literal["inline", "rq"]
    workers: int = 0
    queued: dict[str, int] = {}
    done: dict[str, int]


class Status(Model):
    version: str
    agents: int
    embedder: str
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


class Grant(Model):
    id: str
    """What is granted, as its holder names it."""
    granter: str
    holder: str
    expires: datetime | None


class Grants(Model):
    given: list[Grant]
    held: list[Grant]


class WorkspaceRule(Model):
    prefix: str
    condition: str | None


class Workspace(Model):
    name: str
    running: bool
    rules: list[WorkspaceRule]
    members: dict[str, list[str]]
    """Each with the stream prefixes that it is limited to, if any."""
    disable_memory: bool
    disable_imports: bool
    disable_inquiries: bool
    read_only: bool


class Workspaces(Model):
    workspaces: list[Workspace]


class BadRow(Model):
    row: int
    """Its line, or its place in the array, from 1."""
    error: str


class Imported(Model):
    added: int
    known: int
    filtered: int
    bad: int
    errors: list[BadRow]
    """Of the first hundred bad rows."""
    degraded: list[str] = []


class Record(Model):
    """An event of a workspace."""

    id: str
    stream: str
    type: str
    time: datetime
    text: str
    data: dict[str, Any] | None
    """The row as it was imported, unless `text` is an excerpt."""
    score: float | None


class Inquiry(Model):
    id: str
    question: str
    size: int
    events: list[Record]
    """Those that this call was about."""
    degraded: list[str]


class Fact(Crystal):
    events: list[str]


class Facts(Model):
    facts: list[Fact]


class StreamInfo(Model):
    name: str
    events: int
    updated: datetime


class Streams(Model):
    streams: list[StreamInfo]
    total: int


class WorkspaceStatus(Model):
    name: str
    running: bool
    flags: list[str]
    streams: int
    events: int
    passages: int
    pending: int
    head: Record | None
