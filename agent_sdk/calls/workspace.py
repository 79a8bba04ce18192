"""Calls about one workspace."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from agent_sdk import models
from agent_sdk.calls import endpoint, segment
from agent_sdk.calls.vault import VaultCalls
from agent_sdk.transport import Steps, call, encode


class WorkspaceCalls(VaultCalls):
    """The calls of `Workspace` and `AsyncWorkspace`."""

    def __init__(self, exchange: Callable[..., Steps[Any]], name: str) -> None:
        """`exchange` sends a request with the token of the hub client, or of one agent."""
        self.name = name
        self._home = f"/v1/workspaces/{segment(name)}"
        self._exchange = exchange

    @endpoint("PUT")
    def configure(
        self,
        *,
        running: bool | None = None,
        rules: Sequence[Mapping[str, str | None]] | None = None,
        disable_memory: bool | None = None,
        disable_imports: bool | None = None,
        disable_inquiries: bool | None = None,
        read_only: bool | None = None,
    ) -> models.Workspace:
        """Makes the workspace, or changes what is given. For the admin."""

    @endpoint("PUT /members/{agent}")
    def add_member(self, agent: str, *, prefixes: Sequence[str] = ()) -> models.Workspace:
        """Makes an agent a member, of all streams or of some. For the admin."""

    @endpoint("DELETE /members/{agent}")
    def remove_member(self, agent: str) -> models.Workspace:
        """Ends a membership. For the admin."""

    @endpoint("GET /standing-rules", "rules")
    def standing_rules(self) -> list[models.StandingRule]:
        """The rules that hold in every session of every member."""

    @endpoint("POST /standing-rules", "id")
    def add_standing_rule(self, text: str) -> str:
        """Sets such a rule, and gives its id. For the admin."""

    @endpoint("DELETE /standing-rules/{id}")
    def retire_standing_rule(self, id: str) -> None:
        """Ends such a rule. For the admin."""

    @call
    def import_events(
        self, rows: bytes | Sequence[Mapping[str, Any]], *, wait: bool = False
    ) -> Steps[models.Imported]:
        """Imports rows, or the content of a JSON Lines or JSON file."""
        content = rows if isinstance(rows, bytes) else encode(list(rows))
        steps = self._exchange(
            "POST", f"{self._home}/events", {"wait": wait}, content=content, no_timeout=True
        )
        return models.Imported.model_validate((yield from steps))

    @endpoint("GET /status")
    def status(self) -> models.WorkspaceStatus:
        """Whether it runs, how far it is indexed, and its last event."""

    @endpoint("GET /streams", "streams")
    def streams(self, query: str | None = None, *, limit: int = 20) -> list[models.StreamInfo]:
        """Streams by their names, or those that changed last."""

    @endpoint("POST /facts")
    def retain(
        self, topic: str, fact: str, *, keywords: Sequence[str] = (), events: Sequence[str] = ()
    ) -> models.Fact:
        """Saves a fact, which supersedes any on its topic."""

    @endpoint("POST /recall", "facts")
    def recall(self, query: str, *, limit: int = 10) -> list[models.Fact]:
        """Searches the facts, and the crystals that were shared with the workspace."""

    @endpoint("POST /topics", "facts")
    def topics(self, query: str | None = None, *, limit: int = 20) -> list[models.Fact]:
        """Topics by their names, each as its latest fact."""
