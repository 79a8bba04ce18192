"""The blocking client, and its twin for asyncio."""

from collections.abc import Callable
from copy import copy
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from agent_sdk.calls.agent import AgentCalls
from agent_sdk.calls.hub import HubCalls
from agent_sdk.calls.session import SessionCalls
from agent_sdk.calls.workspace import WorkspaceCalls
from agent_sdk.discovery import locate, start_local
from agent_sdk.models import Format, Recall, Role
from agent_sdk.transport import Awaiting, AwaitingTransport, Blocking, BlockingTransport, Connection

DEFAULT_BUDGET = 32_000


A = TypeVar("A")
S = TypeVar("S")
W = TypeVar("W")


class _Client:
    """A client that hands out others, which share its transport."""

    _transport: Any

    def _sharing(self, other: S) -> S:
        vars(other)["_transport"] = self._transport
        return other


class _Agent(AgentCalls, _Client, Generic[S, W]):
    """An agent whose sessions are of type `S`, and whose workspaces are of type `W`."""

    _session_type: Callable[..., S]
    _workspace_type: Callable[..., W]

    def session(
        self,
        name: str,
        *,
        budget: int = DEFAULT_BUDGET,
        format: Format = "openai",
        reserve: int = 0,
        tags: bool = True,
        user: str | None = None,
        project: str | None = None,
        timezone: str | None = None,
        recall: Recall | None = None,
    ) -> S:
        """A session, made on first use. `reserve` tokens of the budget are left free.

        It keeps its `user` and `project`. `recall` says when earlier words come back unasked.
        """
        agent = self.within(user=user, project=project, timezone=timezone)
        return self._sharing(self._session_type(agent, name, budget, format, reserve, tags, recall))

    def within(
        self, *, user: str | None = None, project: str | None = None, timezone: str | None = None
    ) -> Self:
        """This agent, with every call made for that end user, project and IANA time zone."""
        named = {"user": user, "project": project, "timezone": timezone}
        agent = copy(self)
        agent._scope = self._scope | {k: name for k, name in named.items() if name is not None}
        return agent

    def workspace(self, name: str) -> W:
        """Acts as this agent."""
        return self._sharing(self._workspace_type(self._credentials.exchange, name))


class _Hub(HubCalls, _Client, Generic[A, W]):
    """A hub whose agents are of type `A`, and whose workspaces are of type `W`."""

    _agent_type: Callable[..., A]
    _workspace_type: Callable[..., W]
    _transport_type: Callable[[Connection], object]

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        data: str | Path | None = None,
        timeout: float = 60,
        retries: int = 3,
        start: bool = False,
    ) -> None:
        """With `start`, a local hub is started in the background if none is running."""
        if start:
            start_local(url, data)
        self._connection = Connection(*locate(url, token, data), timeout=timeout, retries=retries)
        self._transport = self._transport_type(self._connection)

    def agent(
        self,
        name: str,
        *,
        role: Role | None = None,
        token: str | None = None,
        as_admin: bool = False,
    ) -> A:
        """Acts with that agent's token. With the admin's, its first call makes a new agent.

        `token` gives it directly, as for a child. `as_admin` keeps the admin's own rights.
        """
        return self._sharing(self._agent_type(self._connection, name, role, token, as_admin))

    def workspace(self, name: str) -> W:
        """Acts with this client's own token."""
        return self._sharing(self._workspace_type(self._connection.exchange, name))


class Session(SessionCalls, Blocking):
    """One conversation of one agent. Get it from `Agent.session`."""


class Workspace(WorkspaceCalls, Blocking):
    """A shared vault. Get it from `Agent.workspace`, or `Hub.workspace`."""


class Agent(_Agent[Session, Workspace], Blocking):
    """One agent's vault. Get it from `Hub.agent`."""

    _session_type, _workspace_type = Session, Workspace


class Hub(_Hub[Agent, Workspace], Blocking):
    """A hub. Without arguments: the one that the environment names, or else the local one."""

    _agent_type, _workspace_type, _transport_type = Agent, Workspace, BlockingTransport

    def close(self) -> None:
        self._transport.client.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncSession(SessionCalls, Awaiting):
    """`Session`, with calls to await."""


class AsyncWorkspace(WorkspaceCalls, Awaiting):
    """`Workspace`, with calls to await."""


class AsyncAgent(_Agent[AsyncSession, AsyncWorkspace], Awaiting):
    """`Agent`, with calls to await."""

    _session_type, _workspace_type = AsyncSession, AsyncWorkspace


class AsyncHub(_Hub[AsyncAgent, AsyncWorkspace], Awaiting):
    """`Hub`, with calls to await."""

    _agent_type, _workspace_type, _transport_type = AsyncAgent, AsyncWorkspace, AwaitingTransport

    async def close(self) -> None:
        await self._transport.client.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
