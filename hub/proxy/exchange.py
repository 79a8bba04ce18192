"""One request of a client: make a window, ask the model, run its tags, and again if it waits."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from aiohttp import ClientConnectionResetError, ClientError, ClientResponse, web

from agent_sdk.errors import HubError
from hub.context import shapes
from hub.operations.operation import Call
from hub.proxy import sse, upstream
from hub.proxy.conversation import Conversation
from hub.proxy.dialect import Body, Dialect
from hub.strict_json import loads
from vaults.text import shorten, to_json

_MISSHAPEN = (HubError, AttributeError, LookupError, TypeError, ValueError)


class UpstreamFault(Exception):
    """The provider did not answer, or not as its protocol has it."""

    @classmethod
    def of(cls, error: Exception) -> "UpstreamFault":
        """Without the error's own words, which may repeat an address with a key in it."""
        return cls(f"The upstream did not answer ({type(error).__name__}). Is its `url` right?")


class Refusal(Exception):
    """The provider's own error, which the client gets as it is."""

    def __init__(self, response: web.Response) -> None:
        self.response = response


@dataclass
class Exchange:
    request: web.Request
    body: Body
    dialect: Dialect
    conversation: Conversation
    post: Callable[[Body], AbstractAsyncContextManager[ClientResponse]]
    in_vault: Callable[[Callable[[Call], Any]], Awaitable[Any]]
    most_turns: int
    headers: dict[str, str] = field(default_factory=dict)
    stream: web.StreamResponse | None = None
    """Set once the client has been sent a status."""

    async def run(self) -> web.StreamResponse:
        dialect, conversation = self.dialect, self.conversation
        bodies = [await self._answer()] if conversation.command else await self._turns()
        merged = dialect.merged(bodies)
        # Before the end is sent, since the client's next request may follow at once.
        await self.in_vault(lambda call: conversation.close(call, dialect.message(merged)))
        if not self.body.get("stream"):
            headers = self.headers | {"content-type": "application/json"}
            return web.Response(body=to_json(merged).encode(), headers=headers)
        return await self.send(dialect.closing(merged))

    async def send(self, events: list[sse.Event]) -> web.StreamResponse:
        if self.stream is None:
            headers = self.headers | {
                "content-type": "text/event-stream",
                "x-accel-buffering": "no",
            }
            self.stream = web.StreamResponse(headers=headers)
            await self.stream.prepare(self.request)
        if events:
            await self.stream.write(b"".join(event.encode() for event in events))
        return self.stream

    async def _turns(self) -> list[Body]:
        bodies: list[Body] = []
        while True:
            window = await self.in_vault(self.conversation.window)
            self.headers[f"{upstream.OWN_HEADERS}tokens"] = str(window.tokens)
            system = {"system": window.system} if window.system else {}
            bodies.append(
                body := await self._ask(self.body | {"messages": window.messages} | system)
            )
            reply, usage = self.dialect.message(body), body.get("usage")
            waits = await self.in_vault(partial(self.conversation.take, reply=reply, counted=usage))
            if not (waits and self.dialect.ended_freely(body)) or len(bodies) > self.most_turns:
                return bodies

    async def _ask(self, request: Body) -> Body:
        try:
            async with self.post(request) as response:
                if response.status != 200:
                    raise Refusal(await as_it_is(response))
                self.headers = upstream.passed_on(response.headers) | self.headers
                body = (
                    await self._relayed(response)
                    if request.get("stream")
                    else loads(await response.read())
                )
                shapes.check([self.dialect.message(body)], self.dialect.format)
                return dict(body)
        except ClientConnectionResetError:  # It is the client that has gone.
            raise
        except (ClientError, TimeoutError) as error:
            raise UpstreamFault.of(error) from None
        except _MISSHAPEN as error:
            raise UpstreamFault(
                f"The upstream's reply is not in the {self.dialect.format} format "
                f"({shorten(str(error), 120)})."
            ) from None

    async def _relayed(self, response: ClientResponse) -> Body:
        decoder = sse.Decoder()
        async for chunk in response.content.iter_any():
            await self._relay(decoder.feed(chunk))
        await self._relay(decoder.flush())
        rest, body = self.dialect.end_turn()
        if rest:
            await self.send(rest)
        if body is None:
            raise UpstreamFault("The upstream's stream broke off before its reply was complete.")
        return body

    async def _relay(self, events: list[sse.Event]) -> None:
        if outgoing := [out for event in events for out in self.dialect.relay(event)]:
            await self.send(outgoing)

    async def _answer(self) -> Body:
        text = await self.in_vault(self.conversation.answer)
        events = self.dialect.saying(text, str(self.body.get("model")))
        outgoing = [out for event in events for out in self.dialect.relay(event)]
        rest, body = self.dialect.end_turn()
        if self.body.get("stream"):
            await self.send(outgoing + rest)
        assert body
        return body


async def as_it_is(response: ClientResponse) -> web.Response:
    headers = upstream.passed_on(response.headers)
    return web.Response(status=response.status, headers=headers, body=await response.read())
