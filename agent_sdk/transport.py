"""Lets each call be written once, without I/O, and then be run either blocking or awaited.

A call is a generator. It yields a request to send or a number of seconds to wait, and is sent
what came of it. The `call` decorator turns it into a plain method on a blocking client, and
into a coroutine on an awaiting one.
"""

import json
import ssl
import time
import uuid
from collections.abc import Callable, Coroutine, Generator, Iterable, Mapping, Set
from datetime import date
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

import httpx

from agent_sdk.discovery import is_local
from agent_sdk.errors import BY_STATUS, BadRequest, HubError, Unavailable

P = ParamSpec("P")
T = TypeVar("T")

Outcome = httpx.Response | httpx.TransportError | None
Steps = Generator[httpx.Request | float, Outcome, T]

_FIRST_PAUSE = 0.2
_PASSING_FAULTS = {429, 502, 503, 504}


class Connection:
    """Builds requests, and decides when to send one again."""

    def __init__(self, url: str, token: str, *, timeout: float, retries: int) -> None:
        self.url = url
        self.token = token
        self.timeout = timeout
        self._retries = retries

    def exchange(
        self,
        method: str,
        path: str,
        fields: Mapping[str, Any],
        *,
        token: str | None = None,
        content: bytes | None = None,
        repeatable: bool = True,
        no_timeout: bool = False,
    ) -> Steps[Any]:
        """Gives the reply's JSON. A call that is not `repeatable` is retried only if unsent."""
        request = self._request(method, path, fields, content, token or self.token, no_timeout)
        attempt = 0
        while True:
            outcome = yield request
            if isinstance(outcome, httpx.Response) and outcome.status_code not in _PASSING_FAULTS:
                return reply_of(outcome)
            unsent = isinstance(outcome, httpx.ConnectError | httpx.ConnectTimeout)
            if attempt == self._retries or not (repeatable or unsent):
                if isinstance(outcome, httpx.Response):
                    return reply_of(outcome)
                raise Unavailable(
                    f"The hub at {self.url} did not answer ({str(outcome) or 'timed out'}). "
                    "Is `crystal-hub serve` running?"
                ) from outcome
            yield _FIRST_PAUSE * 2**attempt
            attempt += 1

    def _request(
        self,
        method: str,
        path: str,
        fields: Mapping[str, Any],
        content: bytes | None,
        token: str,
        no_timeout: bool,
    ) -> httpx.Request:
        given = {name: value for name, value in fields.items() if value is not None}
        in_query = method == "GET" or content is not None
        timeout = httpx.Timeout(self.timeout, read=None if no_timeout else self.timeout)
        return httpx.Request(
            method,
            self.url + path,
            params=given if in_query else None,
            content=content if in_query else encode(given),
            headers={
                "Authorization": f"Bearer {token}",
                "Content-Type": "application/json",
                "Idempotency-Key": uuid.uuid4().hex,
            },
            extensions={"timeout": timeout.as_dict()},
        )


class BlockingTransport:
    """Runs a call on the caller's thread."""

    def __init__(self, connection: Connection) -> None:
        self.client = httpx.Client(**client_options(connection.url))

    def run(self, steps: Steps[T]) -> T:
        outcome: Outcome = None
        while True:
            try:
                step = steps.send(outcome)
            except StopIteration as finished:
                result: T = finished.value
                return result
            try:
                if isinstance(step, httpx.Request):
                    outcome = self.client.send(step)
                else:
                    time.sleep(step)
            except httpx.TransportError as fault:
                outcome = fault


class AwaitingTransport:
    """Runs a call on the event loop."""

    def __init__(self, connection: Connection) -> None:
        self.client = httpx.AsyncClient(**client_options(connection.url))

    async def run(self, steps: Steps[T]) -> T:
        import asyncio

        outcome: Outcome = None
        while True:
            try:
                step = steps.send(outcome)
            except StopIteration as finished:
                result: T = finished.value
                return result
            try:
                if isinstance(step, httpx.Request):
                    outcome = await self.client.send(step)
                else:
                    await asyncio.sleep(step)
            except httpx.TransportError as fault:
                outcome = fault


class Blocking:
    """A client whose calls block."""

    _transport: BlockingTransport


class Awaiting:
    """A client whose calls are awaited."""

    _transport: AwaitingTransport


class call(Generic[P, T]):
    """A generator as a method of either kind of client."""

    def __init__(self, steps: Callable[Concatenate[Any, P], Steps[T]]) -> None:
        self._steps = steps

    @overload
    def __get__(self, client: Blocking, _: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: Awaiting, _: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: Blocking | Awaiting | None, _: type) -> Callable[..., Any]:
        if client is None:
            return self._steps

        steps = self._steps.__get__(client)
        transport: Any = client._transport

        def blocking(*args: P.args, **kwargs: P.kwargs) -> Any:
            return transport.run(steps(*args, **kwargs))

        async def awaiting(*args: P.args, **kwargs: P.kwargs) -> Any:
            return await transport.run(steps(*args, **kwargs))

        return wraps(steps)(blocking if isinstance(client, Blocking) else awaiting)


def client_options(url: str) -> dict[str, Any]:
    """A client's options. A local hub needs no proxy, but its certificate may be a private one."""
    if url.lower().startswith("https"):
        return {"trust_env": not is_local(url), "verify": httpx.create_ssl_context()}
    # Reading the trusted certificates takes longer than a call, and plain HTTP needs none.
    return {"trust_env": not is_local(url), "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def encode(value: Any) -> bytes:
    """With ASCII escapes, which can carry a lone surrogate."""
    return json.dumps(value, default=_plain).encode()


def reply_of(response: httpx.Response) -> Any:
    try:
        body = json.loads(response.content)
        if response.is_success:
            return body
        message = body["error"]["message"]
    except (ValueError, KeyError, TypeError):
        message = f"{response.url} answered {response.status_code}, and not as a hub does."
    raise BY_STATUS.get(response.status_code, HubError)(message)


def _plain(value: Any) -> Any:
    """Lets a history hold the message objects of the OpenAI and Anthropic clients."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", exclude_none=True)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Set):
        return sorted(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return dict(value) if isinstance(value, Mapping) else list(value)
    raise BadRequest(f"A {type(value).__name__} cannot be sent as JSON.")
