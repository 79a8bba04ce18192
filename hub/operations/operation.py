"""What an operation is. Its route, tag, tool schema and reference entry all come from here."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Generic, Self, TypeVar, get_type_hints

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from agent_sdk.errors import BadRequest
from agent_sdk.models import Model
from hub.access import Access, Caller
from hub.errors import explained, translated
from hub.retrieval import Retrieval
from hub.runtime import Runtime
from vaults.text import to_json, well_formed
from vaults.vault import Session, Vault

AGENT = "/v1/agents/{agent}"
SESSION = AGENT + "/sessions/{session}"

_SESSION_NAME = re.compile(r"[^\x00-\x1f\x7f]{1,200}")


def _well_formed(value: Any) -> Any:
    return well_formed(value) if isinstance(value, str) else value


def text(longest: int, shortest: int = 1) -> Any:
    """Constraints for a text field. A lone surrogate in it becomes U+FFFD."""
    return Field(min_length=shortest, max_length=longest), BeforeValidator(_well_formed)


Id = Annotated[str, *text(200)]
Remark = Annotated[str, *text(20_000, 0)]
Question = Annotated[str, *text(10_000)]
Limit = Annotated[int, Field(ge=1, le=1000)]
Offset = Annotated[int, Field(ge=0, le=10**9)]


class Request(BaseModel):
    """Unknown fields are accepted, and each door says that they were ignored."""

    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True, defer_build=True)

    @classmethod
    def parse(cls, fields: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise BadRequest(explained(error)) from None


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

    @cached_property
    def retrieval(self) -> Retrieval:
        return Retrieval(self.runtime, self.vault)

    def session(self, *, create: bool = True) -> Session:
        return self.vault.session(checked_session_name(self.session_name), create=create)

    def once(self, key: str | None, request: object, result: type[R], write: Callable[[], R]) -> R:
        """Runs `write` in a transaction, unless `key` has been seen: then replays its result."""
        with self.vault.db.transaction():
            if key is None:
                return write()
            key, asked = f"{self.session_name}\n{key}", to_json(request)
            if (stored := self.vault.receipts.find(key, asked)) is not None:
                return result.model_validate(stored)
            done = write()
            self.vault.receipts.keep(key, asked, plain(done))
            return done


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


@dataclass
class Operation(Generic[Q, R]):
    name: str
    description: str
    method: str
    path: str
    access: Access
    writes: bool
    tag: Tag | None
    request: type[Q]
    result: type[R]
    handler: Callable[[Any, Q], R]
    needs_vault: bool
    say: Callable[[R], str] = lambda result: str(getattr(result, "text", ""))
    """The result in words, for a model or a person."""

    def wording(self, say: Callable[[R], str]) -> Callable[[R], str]:
        self.say = say
        return say

    def run(self, call: Call | HubCall, request: Q) -> R:
        """The one way in: checks access, and makes a write atomic and safe to retry."""
        self.access.check(call.caller, call.vault.name if isinstance(call, Call) else None)
        with translated():
            if not (self.writes and isinstance(call, Call)):
                return self.handler(call, request)
            asked = [self.name, plain(request)]
            return call.once(call.key, asked, self.result, lambda: self.handler(call, request))


OPERATIONS: dict[str, Operation[Any, Any]] = {}


def operation(
    route: str, access: Access, *, writes: bool = False, tag: Tag | None = None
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
            request=types["request"],
            result=types["return"],
            handler=handler,
            needs_vault=types["call"] is Call,
        )
        return defined

    return define


def checked_session_name(name: str) -> str:
    if not _SESSION_NAME.fullmatch(name):
        raise BadRequest("A session's name has 1 to 200 characters, and no control characters.")
    return name


def plain(value: Any) -> Any:
    """A model as JSON-ready data. pydantic's own JSON mode would refuse a lone surrogate."""
    if isinstance(value, BaseModel):
        return {name: plain(field) for name, field in vars(value).items()}
    if isinstance(value, list) and value and isinstance(value[0], BaseModel):
        return list(map(plain, value))
    return value.isoformat() if isinstance(value, datetime) else value
