"""Replies about what a vault holds, and its index."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from agent_sdk.models.base import Answer, Listing, Model, Name


class Ingested(Model):
    """What came of storing messages or crystals."""

    added: int
    skipped: int
    pending: int = 0
    """Passages of the whole vault that so far are found by keywords only."""
    degraded: list[str] = []


class Crystal(Model):
    """One version of a crystal."""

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
    user: Name = None
    project: Name = None
    abandoned: bool = False
    """Whether it comes only from turns that the user has edited away."""
    given_summary: str | None = None
    """The summary, if someone wrote it."""


class Written(Model):
    """What came of changing a crystal."""

    outcome: Literal["created", "revised", "unchanged", "deleted"]
    crystal: Crystal
    neighbour: Crystal | None = None
    """A crystal that says something similar. The two are never merged."""


class Crystals(Listing[Crystal]):
    """A page of crystals."""

    crystals: list[Crystal]
    total: int
    offset: int = 0


class Scratchpad(Model):
    """An agent's scratchpad."""

    text: str
    modified: datetime | None
    version: str
    """Changes with the text."""


class Saved(Answer):
    """A scratchpad that was overwritten."""

    version: str = ""


class Quotation(Model):
    """A sentence of the user's own."""

    id: str
    """That of its event."""
    text: str
    time: datetime
    statement: int | None = None
    project: Name = None


class Change(Model):
    """A statement, and the later ones that the hub has linked to it."""

    said: Quotation
    later: list[Quotation]


class Profile(Model):
    """What the user has said of themselves and of a project, each with what later changed it."""

    lines: list[Change]
    text: str
    """As a new session is told it."""


class WithheldPart(Model):
    """A sentence, crystal, rule or line of the scratchpad, with the id of its source."""

    id: str
    text: str


class Withheld(Model):
    """A subject that the model is shown no more."""

    id: str | None
    """None if nothing was withheld."""
    subject: str
    time: datetime | None = None
    parts: list[WithheldPart]


class Withholdings(Model):
    """All that is withheld for one user."""

    withheld: list[Withheld]


class Changes(Model):
    """A page of changed statements."""

    changes: list[Change]


class Said(Model):
    """One event, as text."""

    id: str
    speaker: str
    time: datetime
    text: str
    is_cut: bool


class Surroundings(Model):
    """An event within its conversation."""

    session: str | None
    """None for a document, or another stream that is no session."""
    turn: int | None
    """The first window that was made after it."""
    abandoned: bool
    events: list[Said]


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
    """The agent or workspace that has it, if it is not the searcher's own."""
    author: str | None = None
    """Who wrote a crystal's current version."""
    summary: str | None = None
    matched_version: int | None = None
    """Set if an old version of the crystal matched. `text` is still the current one."""
    session: str | None = None
    user: Name = None
    project: Name = None
    episode: str | None = None
    message_id: str | None = None
    speaker: str | None = None
    abandoned: bool = False
    """Whether it is from a branch that its session has left."""
    file: str | None = None
    """For a section of a document, which has a `line` or else a `page`."""
    line: int | None = None
    page: int | None = None
    metadata: dict[str, Any] = {}
    later: list[Quotation] = []
    """From `recall`: what the user later said on the same subject."""


class Branch(Model):
    """A leaf of the topic tree that the beam reached."""

    node: int
    path: list[str]
    passages: int
    similarity: float
    label: str = ""
    anchor: str = ""


class Hits(Listing[Hit]):
    """The results of a search."""

    hits: list[Hit]
    branches: list[Branch] = []
    """With `trace`, where the beam went, the most promising first."""
    compared: int = 0
    """How many vectors the beam compared with the query, those of branches included."""
    degraded: list[str] = []
    text: str = ""
    """From `recall`: what was said, by sentence and in order of time, as a model is told it."""


class Excerpt(Model):
    """A passage of a topic."""

    id: str
    stream: str
    text: str
    user: Name = None


class Topic(Model):
    """A node of the topic tree."""

    node: int
    label: str
    """For a leaf, its most central request. For a branch, the `words` of its largest parts."""
    words: str = ""
    """What a hit's `path` calls it."""
    anchor: str = ""
    """Finds it again after a rebuild."""
    passages: int
    branches: int
    conversations: list[Excerpt] = []
    """A telling sentence from each of its most central sessions and documents."""
    children: list["Topic"]
    """Empty beyond the depth that was asked for."""


class Tree(Model):
    """A vault's topic tree."""

    version: str
    inserted: int
    """Passages that were inserted since the last full rebuild."""
    root: Topic


class Excerpts(Model):
    """A topic's place, and its passages."""

    path: list[Topic]
    """The topics from the root down to this one."""
    excerpts: list[Excerpt]


class Failure(Model):
    """A background job that was given up on."""

    subject: str
    job: str
    error: str
    time: datetime


class IndexStatus(Model):
    """How far a vault is indexed."""

    passages: int
    pending: int
    busy: bool
    problem: str | None
    """What holds indexing up, if anything does."""
    failed: int
    """How much was given up on. `failures` has the newest."""
    failures: list[Failure]


class Document(Model):
    """An indexed file."""

    path: str
    sha256: str
    sections: int


class Documents(Model):
    """A list of documents."""

    documents: list[Document]


class Cleaned(Model):
    """What a cleanup removed."""

    expired: int
    duplicates: int


class Erased(Model):
    """What an erasure removed."""

    events: int
    crystals: int
    damaged: list[str] = Field(default_factory=list)
    """The vaults that could not be read, and so may still hold a copy."""


class ReflectionPlan(Model):
    """What is left to reflect on."""

    stretches: int
    """Each is one request to the model."""
    tokens: int
    """An estimate of all that would be sent."""
    answer_tokens: int
    """The most that the answers may take."""


class Reflected(Model):
    """The outcome of one attempt at reflection."""

    more: bool
    """Whether it is worth calling again."""
    marks: int = 0
    """How many of the things that the model pointed at held."""
    problem: str | None = None
