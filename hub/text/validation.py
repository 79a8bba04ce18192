"""What requests are made of: the base class, and the field types that many share."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Self
from zoneinfo import available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    ValidationError,
)

from agent_sdk.errors import BadRequest
from hub.errors import explained
from vaults.scope import Scope
from vaults.text import shorten, well_formed

_SESSION_NAME = re.compile(r"[^\x00-\x1f\x7f]{1,200}")


def _well_formed(value: Any) -> Any:
    return well_formed(value) if isinstance(value, str) else value


def text(longest: int, shortest: int = 1) -> Any:
    """Constraints for a text field. A lone surrogate in it becomes U+FFFD."""
    return Field(min_length=shortest, max_length=longest), BeforeValidator(_well_formed)


def listed(given: Any) -> Any:
    """A list of names, which a tag gives as one text with commas."""
    names = given.split(",") if isinstance(given, str) else given
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        return given
    return list(dict.fromkeys(filter(None, (" ".join(name.split()) for name in names))))


def _not_bare_digits(given: Any) -> Any:
    """20250301 is a date to its writer, and a second in 1970 to pydantic."""
    if isinstance(given, str | int) and re.fullmatch(r"\d{1,8}", str(given).strip()):
        raise ValueError("could be a date or a count of seconds. Write it as 2025-03-01")
    return given


def _in_utc(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 9000:
        raise ValueError("must be between the years 1900 and 9000")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


Id = Annotated[str, *text(200)]
Ids = Annotated[list[Id], Field(max_length=100), BeforeValidator(listed)]
Moment = Annotated[datetime, BeforeValidator(_not_bare_digits), AfterValidator(_in_utc)]
Lifetime = Annotated[float, Field(gt=0, le=10**9)]
Remark = Annotated[str, *text(20_000, 0)]
Question = Annotated[str, *text(10_000)]
Limit = Annotated[int, Field(ge=1, le=1000)]
Offset = Annotated[int, Field(ge=0, le=10**9)]


class Request(BaseModel):
    """A validated request. A route refuses unknown fields, and a tag's result names them."""

    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True, defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        """A list is refused at its first fault. Each that is reported takes a kilobyte."""
        pending: list[Any] = [schema := handler(source)]
        for node in pending:
            if isinstance(node, dict):
                if node.get("type") == "list":
                    node["fail_fast"] = True
                pending += node.values()
            elif isinstance(node, list):
                pending += node
        return schema

    @classmethod
    def refuse_unknown(cls, given: Iterable[str], others: Iterable[str] = ()) -> None:
        """A misspelt `user` that was merely ignored would share that user's words."""
        known = [*(field.alias or name for name, field in cls.model_fields.items()), *others]
        for name in (name for name in given if name not in known):
            spelling = name[:80].lower()
            nearest = [one for one in known if one in spelling] or known
            close = get_close_matches(spelling, nearest, 1, cutoff=0.5)
            advice = (
                f"Did you mean `{close[0]}`?" if close else f"It has: {', '.join(known) or 'none'}."
            )
            raise BadRequest(f"This request has no field `{shorten(name, 80)}`. {advice}")

    @classmethod
    def parse(cls, fields: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise BadRequest(explained(error)) from None


class Paging(Request):
    """A request for one page of a list."""

    limit: Limit = 50
    offset: Offset = 0


def _known_zone(name: str) -> str:
    if not (zone := _zones().get(name.lower())):
        raise ValueError("must be an IANA name, such as Europe/Lisbon or UTC")
    return zone


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


class Scoped(Request):
    """Whom a call is for. It is the host's to say, and no tag or tool can."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    user: Annotated[str, *text(512)] | None = None
    """The end user. Without one, that of the call's session, or else no user's memory."""
    project: Annotated[str, *text(4096)] | None = None
    """Such as a repository's folder. Another project's memory is not shown unasked."""
    timezone: Annotated[Id, AfterValidator(_known_zone)] | None = None
    """An IANA name. By default the last that was named for this user, or else the hub's own."""

    @property
    def scope(self) -> Scope:
        return Scope(self.user or "", self.project or "", self.timezone or "")


def checked_session_name(name: str) -> str:
    if not _SESSION_NAME.fullmatch(name):
        raise BadRequest("The name of a session or a stream has 1 to 200 printable characters.")
    return name
