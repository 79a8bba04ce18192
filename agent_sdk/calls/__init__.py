"""Every call of the SDK, written once for the blocking and the awaiting client."""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, Concatenate, get_type_hints
from urllib.parse import quote

from pydantic import TypeAdapter

from agent_sdk.errors import BadRequest
from agent_sdk.transport import P, Steps, T, call


class Calls:
    """The calls about one thing, such as an agent or a session."""

    _home = ""
    """The path of that thing."""
    _exchange: Callable[..., Steps[Any]]
    """As `Connection.exchange`, with the right token."""

    def _ask(self, route: str, /, **fields: Any) -> Steps[Any]:
        """A path that does not start with /v1 is below `_home`."""
        method, _, path = route.partition(" ")
        path = path if path.startswith("/v1/") else self._home + path
        no_timeout = fields.pop("no_timeout", False) or fields.get("wait", False)
        return self._exchange(method, path, fields, no_timeout=no_timeout)


def endpoint(
    route: str, field: str | None = None, **fixed: Any
) -> Callable[[Callable[Concatenate[Any, P], T]], call[P, T]]:
    """Makes a call of a signature, whose parameters fill the route and the request's fields.

    The call gives the reply, or that `field` of it, as the signature's return type.
    """

    def define(declared: Callable[Concatenate[Any, P], T]) -> call[P, T]:
        signature = inspect.signature(declared)
        returns = cache(lambda: TypeAdapter(get_type_hints(declared)["return"]))

        @wraps(declared)
        def steps(calls: Calls, /, *args: P.args, **kwargs: P.kwargs) -> Steps[Any]:
            bound = signature.bind(calls, *args, **kwargs)
            bound.apply_defaults()
            _, *given = bound.arguments.items()
            in_path = {name: segment(value) for name, value in given if f"{{{name}}}" in route}
            fields = {name: value for name, value in given if name not in in_path}
            reply = yield from calls._ask(route.format(**in_path), **fields, **fixed)
            if signature.return_annotation is None:
                return None
            return returns().validate_python(reply[field] if field else reply)

        return call(steps)

    return define


def segment(name: str) -> str:
    if not isinstance(name, str) or name in ("", ".", ".."):
        raise BadRequest(f"{name!r} cannot be used as a name or an id. Give a string.")
    return quote(name, safe="", errors="replace")
