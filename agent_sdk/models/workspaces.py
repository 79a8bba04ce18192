"""Replies about workspaces."""

from datetime import datetime
from typing import Any

from agent_sdk.models.base import Model
from agent_sdk.models.memory import Crystal


class WorkspaceRule(Model):
    """Which events a workspace takes."""

    prefix: str
    condition: str | None


class Workspace(Model):
    """A workspace's settings and members."""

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
    """A list of workspaces."""

    workspaces: list[Workspace]


class BadRow(Model):
    """A row that could not be imported."""

    row: int
    """Its line, or its place in the array, from 1."""
    error: str


class Imported(Model):
    """What came of an import."""

    added: int
    skipped: int
    """Rows that the workspace has already."""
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
    """A working set of events."""

    id: str
    question: str
    size: int
    events: list[Record]
    """Those that this call was about."""
    degraded: list[str]


class Fact(Crystal):
    """A workspace's crystal, and the events that show it."""

    events: list[str]


class Facts(Model):
    """A list of facts."""

    facts: list[Fact]


class StreamInfo(Model):
    """A stream's size, and when it last changed."""

    name: str
    events: int
    updated: datetime


class Streams(Model):
    """A list of streams."""

    streams: list[StreamInfo]
    total: int


class WorkspaceStatus(Model):
    """A workspace's state and size."""

    name: str
    running: bool
    flags: list[str]
    streams: int
    events: int
    passages: int
    pending: int
    head: Record | None


class StandingRule(Model):
    """A rule for every session of a workspace's members."""

    id: str
    text: str
    time: datetime


class StandingRules(Model):
    """A list of standing rules."""

    rules: list[StandingRule]
