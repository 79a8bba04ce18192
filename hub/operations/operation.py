"""What an operation is. Its route, tag, tool schema and reference entry all come from here."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import count
from typing import Any, Generic, TypeVar, get_type_hints

from pydantic import BaseModel

from agent_sdk.models import Model
from hub.access import Access, Caller
from hub.errors import translated
from hub.redaction import redacted
from hub.requests import Request, checked_session_name
from hub.retrieval import Retrieval
from hub.runtime import Runtime
from hub.team.reach import Reach
from hub.team.ties import Ties
from vaults.text import digest, to_json
from vaults.vault import Session, Vault

AGENT = "/v1/agents/{agent}"
SESSION = AGENT + "/sessions/{session}"
WORKSPACE = "/v1/workspaces/{workspace}"

MAY_END_A_CHILD = ("hub_return", "output", "tool_run")
"""These let a child in after its access has ended, for `Call.once` to replay its last call."""


Q = TypeVar("Q", bound=Request)
R = TypeVar("R", bound=Model)


@dataclass
class Call:
    """Who is calling, and on what."""

    runtime: Runtime
    caller: Caller
    vault: Vault
    session_name: str = ""
    key: str | None = None
    """Names this request, so that a retry of it is not run again."""
    url: str = ""
    """The hub's address, as the caller knows it."""
    withheld: frozenset[str] = frozenset()
    """The tags that this door does not offer."""
    outer: Call | None = None
    """The call that this one is a step of, and which deals with retries."""
    _steps: Iterator[int] = field(default_factory=count)

    def step(self) -> Call:
        """For an operation that runs within this one, such as a tag within `output`."""
        key = self.key and f"{self.session_name}\n{self.key}#{next(self._steps)}"
        return replace(self, key=key, outer=self)

    @cached_property
    def retrieval(self) -> Retrieval:
        return Retrieval(self.runtime, self.vault, self.outer.retrieval if self.outer else None)

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.runtime, self.caller, self.vault, self.retrieval)

    @property
    def ties(self) -> Ties:
        return Ties(self.runtime.agents.delegations, self.vault, self.reach)

    def session(self, *, create: bool = True) -> Session:
        return self.vault.session(checked_session_name(self.session_name), create=create)

    def once(self, request: object, result: type[R], write: Callable[[], R]) -> R:
        """Runs `write` in a transaction, unless this is a retry: then replays its result."""
        receipts, asked = self.vault.receipts, to_json(request)
        key = None
        if self.key and not self.outer:
            key = f"{self.session_name}\n{self.caller.name}\n{self.key}"
        # A child may repeat the call that ended its access, under any key, and no other.
        farewell = f"last {digest(asked)}"
        with self.vault.db.transaction():
            known_as = farewell if self.caller.ended else key
            if known_as and (stored := receipts.find(known_as, asked)) is not None:
                return result.model_validate(stored)
            self.caller.check_active()
            done = write()
            if key:
                receipts.keep(key, asked, plain(done))
            if self.caller.parent and self._has_returned():
                receipts.keep(farewell, asked, plain(done))
            return done

    def _has_returned(self) -> bool:
        own = self.runtime.agents.delegations.of_child(self.caller.name)
        return own is not None and own.outcome == "returned"


@dataclass(frozen=True)
class HubCall:
    """A call that is about no one vault."""

    runtime: Runtime
    caller: Caller


@dataclass(frozen=True)
class Tag:
    usage: str
    """How the tag guide shows it."""
    body: str | None = None
    """The field that the tag's body fills."""
    reads: bool = False
    """Whether the model waits for the result."""
    needs_window: bool = False
    """Whether it is only of use in a window that the hub makes, and so is no MCP tool."""


@dataclass
class Operation(Generic[Q, R]):
    name: str
    description: str
    method: str
    path: str
    access: Access
    writes: bool
    tag: Tag | None
    mcp: bool
    raw_body: str | None
    """The field that takes the HTTP body as text, if the body is not a JSON object."""
    request: type[Q]
    result: type[R]
    handler: Callable[[Any, Q], R]
    needs_vault: bool
    say: Callable[[R], str] = lambda result: str(getattr(result, "text", ""))
    """The result in words, for a model or a person."""

    def wording(self, say: Callable[[R], str]) -> Callable[[R], str]:
        self.say = say
        return say

    def admit(self, caller: Caller, vault: str | None) -> None:
        self.access.check(caller, vault)
        if self.name not in MAY_END_A_CHILD:
            caller.check_active()

    def run(self, call: Call | HubCall, request: Q) -> R:
        """The one way in: checks access, and makes a write atomic and safe to retry."""
        self.admit(call.caller, call.vault.name if isinstance(call, Call) else None)
        with translated():
            if not isinstance(call, Call):
                return self.handler(call, request)
            if call.runtime.settings.redact_before_storing and not self.raw_body:
                request = redacted(request)
            if self.writes:
                asked = [self.name, plain(request)]
                return call.once(asked, self.result, lambda: self.handler(call, request))
            result = self.handler(call, request)
            return redacted(result) if call.caller.inspects(call.vault.name) else result


OPERATIONS: dict[str, Operation[Any, Any]] = {}


def operation(
    route: str,
    access: Access,
    *,
    writes: bool = False,
    tag: Tag | None = None,
    mcp: bool = False,
    raw_body: str | None = None,
) -> Callable[[Callable[[Any, Q], R]], Operation[Q, R]]:
    def define(handler: Callable[[Any, Q], R]) -> Operation[Q, R]:
        method, path = route.split()
        types = get_type_hints(handler)
        defined = OPERATIONS[handler.__name__] = Operation(
            name=handler.__name__,
            description=" ".join((inspect.getdoc(handler) or "").split()),
            method=method,
            path=path,
            access=access,
            writes=writes,
            tag=tag,
            mcp=mcp or bool(tag and not tag.needs_window),
            raw_body=raw_body,
            request=types["request"],
            result=types["return"],
            handler=handler,
            needs_vault=types["call"] is Call,
        )
        return defined

    return define


def plain(value: Any) -> Any:
    """A model as JSON-ready data. pydantic's own JSON mode would refuse a lone surrogate."""
    if isinstance(value, BaseModel):
        return {name: plain(inner) for name, inner in vars(value).items()}
    if isinstance(value, list) and value and isinstance(value[0], BaseModel):
        return list(map(plain, value))
    return value.isoformat() if isinstance(value, datetime) else value
