"""What an operation is. Its route, tag, tool schema and reference entry all come from here."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from itertools import count
from typing import Any, Concatenate, Generic, TypeVar, get_type_hints

from pydantic import BaseModel

from agent_sdk.models import Model
from hub.directory.access import Access, Caller
from hub.errors import translated
from hub.operations.sources import sources_in
from hub.retrieval.searcher import Lookups
from hub.settings import Settings
from hub.text.redaction import redacted
from hub.text.validation import Request, checked_session_name
from vaults.directory.delegations import Delegations
from vaults.scope import Scope
from vaults.text import digest, to_json
from vaults.vault import Session, Vault

AGENT = "/v1/agents/{agent}"
SESSION = AGENT + "/sessions/{session}"
WORKSPACE = "/v1/workspaces/{workspace}"

MAY_END_A_CHILD = ("hub_return", "output", "tool_run")
"""These let a child in after its access has ended, for `Call.once` to replay its last call."""


Q = TypeVar("Q", bound=Request)
R = TypeVar("R", bound=Model)


T = TypeVar("T")

Providers = Mapping[type, Callable[[Any], object]]
"""For each type that a handler may ask for, what gives it for a call."""


@dataclass(kw_only=True)
class HubCall:
    """A call that is about no one vault."""

    caller: Caller
    scope: Scope
    lookups: Lookups = field(default_factory=Lookups)
    _providers: Providers
    _provided: dict[type, Any] = field(default_factory=dict, init=False)

    def provide(self, kind: type[T]) -> T:
        """For operations and providers. A handler names what it uses as its parameters."""
        if kind not in self._provided:
            self._provided[kind] = self._providers[kind](self)
        provided: T = self._provided[kind]
        return provided


@dataclass(kw_only=True)
class Call(HubCall):
    """A call on one vault."""

    vault: Vault
    """As the call's scope sees it."""
    session_name: str = ""
    names_user: bool = False
    """Whether the call itself says whom it is for, and does not leave that to its session."""
    key: str | None = None
    """Names this request, so that a retry of it is not run again."""
    url: str = ""
    """The hub's address, as the caller knows it."""
    withheld: frozenset[str] = frozenset()
    """The tags that are not offered to this caller."""
    starts_children: bool = True
    """Whether there is a host that would run a new sub-agent."""
    is_typed: bool = False
    """Whether it is a command that came as the user's own message."""
    quoted: set[str] = field(default_factory=set)
    """The sources of what its operations have answered so far."""
    _steps: Iterator[int] = field(default_factory=count)

    def step(self) -> Call:
        """For an operation that runs within this one, such as a tag within `output`."""
        return replace(
            self, key=self.key and f"{self.session_name}\n{self.key}#{next(self._steps)}"
        )

    def within(self, scope: Scope) -> Call:
        return replace(self, scope=scope, vault=self.vault.within(scope))

    def session(self, *, create: bool = True) -> Session:
        return self.vault.session(checked_session_name(self.session_name), create=create)

    def replayed(self, request: object, result: type[R]) -> R | None:
        """The stored result, if this is a retry."""
        asked = to_json(request)
        key = _last_call(asked) if self.caller.ended else self._receipt_key
        if key and (stored := self.vault.receipts.find(key, asked)) is not None:
            return result.model_validate(stored)
        self.caller.check_active()
        return None

    def once(self, request: object, result: type[R], write: Callable[[], R]) -> R:
        """Runs `write` in a transaction, unless this is a retry: then replays its result."""
        if self.vault.db.is_writing:  # The call that began the transaction deals with retries.
            with self.vault.db.transaction():
                self.caller.check_active()
                return write()
        with self.vault.db.transaction():
            if (stored := self.replayed(request, result)) is not None:
                return stored
            done, asked = write(), to_json(request)
            last = _last_call(asked) if self._has_returned() else None
            for key in filter(None, [self._receipt_key, last]):
                self.vault.receipts.keep(key, asked, plain(done), self.quoted | sources_in(done))
            return done

    @property
    def _receipt_key(self) -> str | None:
        whose = self.caller.name + self.scope.key
        return self.key and f"{self.session_name}\n{whose}\n{self.key}"

    def _has_returned(self) -> bool:
        own = self.caller.parent and self.provide(Delegations).of_child(self.caller.name)
        return bool(own and own.outcome in ("returned", "declined"))


def _last_call(asked: str) -> str:
    """A child may repeat the call that ended its access, under any key, and no other."""
    return f"last {digest(asked)}"


@dataclass(frozen=True)
class Tag:
    """How a model calls an operation from its reply."""

    usage: str
    """How the tag guide shows it."""
    body: str | None = None
    """The field that the tag's body fills."""
    reads: bool = False
    """Whether the model waits for the result."""
    needs_window: bool = False
    """Whether it is only of use in a window that the hub makes, and so is no MCP tool."""
    in_guide: bool = True
    """If not, the note that gives occasion for it shows it."""


@dataclass
class Operation(Generic[Q, R]):
    """One capability: its route, access rule, request, handler, result and wording."""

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
    names_session: bool
    """Whether the request's field `session` is the call's own, as a session in the path is."""
    request: type[Q]
    result: type[R]
    handler: Callable[..., R]
    uses: dict[str, type]
    """The handler's parameters besides `call` and `request`."""
    needs_vault: bool
    say: Callable[[R], str] = lambda result: str(getattr(result, "text", ""))
    """The result in words, for a model or a person."""

    @property
    def is_scoped(self) -> bool:
        """Whether it reads or writes an agent's memory, and so takes a user and a project."""
        return bool(self.tag) or (self.needs_vault and not self.path.startswith(WORKSPACE))

    def wording(self, say: Callable[[R], str]) -> Callable[[R], str]:
        self.say = say
        return say

    def admit(self, caller: Caller, vault: str | None) -> None:
        self.access.check(caller, vault)
        if self.name not in MAY_END_A_CHILD:
            caller.check_active()

    def handle(self, call: HubCall, request: Q) -> R:
        """Calls the handler, and gives it what it uses."""
        parts: dict[str, Any] = {name: call.provide(kind) for name, kind in self.uses.items()}
        return self.handler(call, request, **parts)

    def run(self, call: HubCall, request: Q) -> R:
        """The one way in: checks access, and makes a write atomic and safe to retry."""
        self.admit(call.caller, call.vault.name if isinstance(call, Call) else None)
        with translated():
            if not isinstance(call, Call):
                return self.handle(call, request)
            if call.provide(Settings).redact_before_storing and not self.raw_body:
                request = redacted(request)
            handle = partial(self.handle, call, request)
            asked = [self.name, plain(request)] if self.writes else None
            result = call.once(asked, self.result, handle) if asked else handle()
            call.quoted |= sources_in(result)
            is_inspected = not self.writes and call.caller.inspects(call.vault.name)
            return redacted(result) if is_inspected else result


OPERATIONS: dict[str, Operation[Any, Any]] = {}


def operation(
    route: str,
    access: Access,
    *,
    writes: bool = False,
    tag: Tag | None = None,
    mcp: bool = False,
    raw_body: str | None = None,
    names_session: bool = False,
) -> Callable[[Callable[Concatenate[Any, Q, ...], R]], Operation[Q, R]]:
    def define(handler: Callable[Concatenate[Any, Q, ...], R]) -> Operation[Q, R]:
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
            names_session=names_session,
            request=types["request"],
            result=types["return"],
            handler=handler,
            uses={k: v for k, v in types.items() if k not in ("call", "request", "return")},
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
