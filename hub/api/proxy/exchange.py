"""One request of a client: make a window, ask the model, run its tags, and again if it waits."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from aiohttp import ClientConnectionResetError, ClientError, ClientResponse, web

from agent_sdk.errors import HubError
from hub import formats
from hub.api.proxy import upstream
from hub.api.proxy.conversation import Conversation
from hub.formats import sse
from hub.formats.format import Format
from hub.formats.relay import Body, ProviderError, ReplyRelay
from hub.operations.operation import Call
from hub.text.strict_json import loads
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
    """One request of a client, and the turns of the model that answer it."""

    request: web.Request
    body: Body
    format: Format
    relay: ReplyRelay
    conversation: Conversation
    post: Callable[[Body], AbstractAsyncContextManager[ClientResponse]]
    in_vault: Callable[[Callable[[Call], Any]], Awaitable[Any]]
    most_turns: int
    prepare: Callable[[Body, int], Body]
    """Makes the last changes to a request whose window has so many tokens."""
    headers: dict[str, str] = field(default_factory=dict)
    stream: web.StreamResponse | None = None
    """Set once the client has been sent a status."""

    async def run(self) -> web.StreamResponse:
        relay, conversation = self.relay, self.conversation
        bodies = [await self._answer()] if conversation.command else await self._turns()
        merged = relay.merged(bodies)
        shown = relay.messages(merged)
        # Before the end is sent, since the client's next request may follow at once.
        await self.in_vault(lambda call: conversation.close(call, shown, str(merged.get("id"))))
        if not self.body.get("stream"):
            headers = self.headers | {"content-type": "application/json"}
            return web.Response(body=to_json(merged).encode(), headers=headers)
        return await self.send(relay.closing(merged))

    async def send(self, events: list[sse.Event]) -> web.StreamResponse:
        if self.stream is None:
            own = {"content-type": "text/event-stream", "x-accel-buffering": "no"}
            self.stream = web.StreamResponse(headers=self.headers | own)
            await self.stream.prepare(self.request)
        if events:
            await self.stream.write(b"".join(event.encode() for event in events))
        return self.stream

    async def _turns(self) -> list[Body]:
        bodies: list[Body] = []
        while True:
            window = await self.in_vault(self.conversation.window)
            self.headers[f"{upstream.OWN_HEADERS}tokens"] = str(window.tokens)
            request = self.format.with_window(self.body, window.system, window.messages)
            bodies.append(body := await self._ask(self.prepare(request, window.tokens)))
            reply, usage = self.relay.messages(body), self.relay.usage(body)
            waits = await self.in_vault(partial(self.conversation.take, reply=reply, counted=usage))
            if not (waits and self.relay.ended_freely(body)) or len(bodies) > self.most_turns:
                return bodies

    async def _ask(self, request: Body) -> Body:
        try:
            async with self.post(request) as response:
                if response.status != 200:
                    raise Refusal(await as_it_is(response))
                self.headers = upstream.passed_on(response.headers) | self.headers
                streams = request.get("stream")
                body = await self._relayed(response) if streams else loads(await response.read())
                formats.check(self.relay.messages(body := self.relay.repaired(body)), self.format)
                return body
        except ProviderError as failure:
            raise Refusal(web.json_response({"error": failure.error}, status=502)) from None
        except ClientConnectionResetError:  # It is the client that has gone.
            raise
        except (ClientError, TimeoutError) as error:
            raise UpstreamFault.of(error) from None
        except _MISSHAPEN as error:
            raise UpstreamFault(
                f"The upstream's reply is not in the {self.format.name} format "
                f"({shorten(str(error), 120)})."
            ) from None

    async def _relayed(self, response: ClientResponse) -> Body:
        decoder = sse.Decoder()
        async for chunk in response.content.iter_any():
            await self._relay(decoder.feed(chunk))
        await self._relay(decoder.flush())
        rest, body = self.relay.end_turn()
        if rest:
            await self.send(rest)
        if body is None:
            raise UpstreamFault("The upstream's stream broke off before its reply was complete.")
        return body

    async def _relay(self, events: list[sse.Event]) -> None:
        outgoing: list[sse.Event] = []
        try:
            for event in events:
                outgoing += self.relay.relay(event)
        finally:  # What came before an error is still the client's.
            if outgoing:
                await self.send(outgoing)

    async def _answer(self) -> Body:
        text = await self.in_vault(self.conversation.answer)
        events = self.relay.saying(text, str(self.body.get("model")))
        outgoing = [out for event in events for out in self.relay.relay(event)]
        rest, body = self.relay.end_turn()
        if self.body.get("stream"):
            await self.send(outgoing + rest)
        assert body
        return body


async def as_it_is(response: ClientResponse) -> web.Response:
    headers = upstream.passed_on(response.headers)
    return web.Response(status=response.status, headers=headers, body=await response.read())
