"""Calls about one workspace."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from agent_sdk import models
from agent_sdk.calls import M, segment
from agent_sdk.calls.vault import VaultCalls
from agent_sdk.transport import Steps, call, encode


class WorkspaceCalls(VaultCalls):
    def __init__(self, exchange: Callable[..., Steps[Any]], name: str) -> None:
        """`exchange` sends a request with the token of the hub client, or of one agent."""
        self.name = name
        self._exchange = exchange

    @call
    def configure(
        self,
        *,
        running: bool | None = None,
        rules: Sequence[Mapping[str, str | None]] | None = None,
        disable_memory: bool | None = None,
        disable_imports: bool | None = None,
        disable_inquiries: bool | None = None,
        read_only: bool | None = None,
    ) -> Steps[models.Workspace]:
        """Makes the workspace, or changes what is given. For the admin."""
        return self._ask(
            models.Workspace,
            "PUT",
            "",
            running=running,
            rules=rules,
            disable_memory=disable_memory,
            disable_imports=disable_imports,
            disable_inquiries=disable_inquiries,
            read_only=read_only,
        )

    @call
    def add_member(self, agent: str, *, prefixes: Sequence[str] = ()) -> Steps[models.Workspace]:
        """Makes an agent a member, of all streams or of some. For the admin."""
        return self._ask(models.Workspace, "PUT", f"/members/{segment(agent)}", prefixes=prefixes)

    @call
    def remove_member(self, agent: str) -> Steps[models.Workspace]:
        """Ends a membership. For the admin."""
        return self._ask(models.Workspace, "DELETE", f"/members/{segment(agent)}")

    @call
    def import_events(
        self, rows: bytes | Sequence[Mapping[str, Any]], *, wait: bool = False
    ) -> Steps[models.Imported]:
        """Imports rows, or the content of a JSON Lines or JSON file."""
        content = rows if isinstance(rows, bytes) else encode(list(rows))
        steps = self._exchange(
            "POST", self._path("/events"), {"wait": wait}, content=content, patient=True
        )
        return models.Imported.model_validate((yield from steps))

    @call
    def status(self) -> Steps[models.WorkspaceStatus]:
        """Whether it runs, how far it is indexed, and its last event."""
        return self._ask(models.WorkspaceStatus, "GET", "/status")

    @call
    def streams(
        self, query: str | None = None, *, limit: int = 20
    ) -> Steps[list[models.StreamInfo]]:
        """Streams by their names, or those that changed last."""
        return (
            yield from self._ask(models.Streams, "GET", "/streams", query=query, limit=limit)
        ).streams

    @call
    def retain(
        self, topic: str, fact: str, *, keywords: Sequence[str] = (), events: Sequence[str] = ()
    ) -> Steps[models.Fact]:
        """Saves a fact, which supersedes any on its topic."""
        return self._ask(
            models.Fact, "POST", "/facts", topic=topic, fact=fact, keywords=keywords, events=events
        )

    @call
    def recall(self, query: str, *, limit: int = 10) -> Steps[list[models.Fact]]:
        """Searches the facts, and the crystals that were shared with the workspace."""
        return (
            yield from self._ask(models.Facts, "POST", "/recall", query=query, limit=limit)
        ).facts

    @call
    def topics(self, query: str | None = None, *, limit: int = 20) -> Steps[list[models.Fact]]:
        """Topics by their names, each as its latest fact."""
        return (
            yield from self._ask(models.Facts, "POST", "/topics", query=query, limit=limit)
        ).facts

    def _ask(self, result: type[M], method: str, path: str, /, **fields: Any) -> Steps[M]:
        return result.model_validate((yield from self._exchange(method, self._path(path), fields)))

    def _path(self, rest: str) -> str:
        return f"/v1/workspaces/{segment(self.name)}{rest}"
