"""Every call of the SDK, written once for the blocking and the awaiting client."""

from typing import TypeVar
from urllib.parse import quote

from agent_sdk.errors import BadRequest
from agent_sdk.models import Model

M = TypeVar("M", bound=Model)


def segment(name: str) -> str:
    if not isinstance(name, str) or name in ("", ".", ".."):
        raise BadRequest(f"{name!r} cannot be used as a name or an id. Give a string.")
    return quote(name, safe="", errors="replace")
