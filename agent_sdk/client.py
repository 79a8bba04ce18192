"""The blocking client, and its twin for asyncio."""

from pathlib import Path
from typing import Self

from agent_sdk.calls.agent import AgentCalls
from agent_sdk.calls.hub import HubCalls
from agent_sdk.calls.session import SessionCalls
from agent_sdk.calls.workspace import WorkspaceCalls
from agent_sdk.discovery import locate
from agent_sdk.models import Format, Role
from agent_sdk.transport import Awaiting, AwaitingTransport, Blocking, BlockingTransport, Connection

DEFAULT_BUDGET = 32_000


class Session(SessionCalls, Blocking):
    """One conversation of one agent. Get it from `Agent.session`."""


class Agent(AgentCalls, Blocking):
    """One agent's vault. Get it from `Hub.agent`."""

    def session(
        self,
        name: str,
        *,
        budget: int = DEFAULT_BUDGET,
        format: Format = "openai",
        reserve: int = 0,
        tags: bool = True,
    ) -> Session:
        """A session, made on first use. `reserve` tokens of the budget are left free."""
        session = Session(self, name, budget, format, reserve, tags)
        session._transport = self._transport
        return session

    def workspace(self, name: str) -> "Workspace":
        """Acts as this agent."""
        workspace = Workspace(self._exchange, name)
        workspace._transport = self._transport
        return workspace


class Workspace(WorkspaceCalls, Blocking):
    """A shared vault. Get it from `Agent.workspace`, or `Hub.workspace`."""


class Hub(HubCalls, Blocking):
    """A hub. Without arguments: the one that the environment names, or else the local one."""

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        data: str | Path | None = None,
        timeout: float = 60,
        retries: int = 3,
    ) -> None:
        self._connection = Connection(*locate(url, token, data), timeout=timeout, retries=retries)
        self._transport = BlockingTransport(self._connection)

    def agent(
        self,
        name: str,
        *,
        role: Role | None = None,
        token: str | None = None,
        as_admin: bool = False,
    ) -> Agent:
        """Acts with that agent's token. With the admin's, its first call makes a new agent.

        `token` gives it directly, as for a child. `as_admin` keeps the admin's own rights.
        """
        agent = Agent(self._connection, name, role, token, as_admin)
        agent._transport = self._transport
        return agent

    def workspace(self, name: str) -> Workspace:
        """Acts with this client's own token."""
        workspace = Workspace(self._connection.exchange, name)
        workspace._transport = self._transport
        return workspace

    def close(self) -> None:
        self._transport.client.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncSession(SessionCalls, Awaiting):
    """`Session`, with calls to await."""


class AsyncAgent(AgentCalls, Awaiting):
    """`Agent`, with calls to await."""

    def session(
        self,
        name: str,
        *,
        budget: int = DEFAULT_BUDGET,
        format: Format = "openai",
        reserve: int = 0,
        tags: bool = True,
    ) -> AsyncSession:
        session = AsyncSession(self, name, budget, format, reserve, tags)
        session._transport = self._transport
        return session

    def workspace(self, name: str) -> "AsyncWorkspace":
        workspace = AsyncWorkspace(self._exchange, name)
        workspace._transport = self._transport
        return workspace


class AsyncWorkspace(WorkspaceCalls, Awaiting):
    """`Workspace`, with calls to await."""


class AsyncHub(HubCalls, Awaiting):
    """`Hub`, with calls to await."""

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        data: str | Path | None = None,
        timeout: float = 60,
        retries: int = 3,
    ) -> None:
        self._connection = Connection(*locate(url, token, data), timeout=timeout, retries=retries)
        self._transport = AwaitingTransport(self._connection)

    def agent(
        self,
        name: str,
        *,
        role: Role | None = None,
        token: str | None = None,
        as_admin: bool = False,
    ) -> AsyncAgent:
        agent = AsyncAgent(self._connection, name, role, token, as_admin)
        agent._transport = self._transport
        return agent

    def workspace(self, name: str) -> AsyncWorkspace:
        workspace = AsyncWorkspace(self._connection.exchange, name)
        workspace._transport = self._transport
        return workspace

    async def close(self) -> None:
        await self._transport.client.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
