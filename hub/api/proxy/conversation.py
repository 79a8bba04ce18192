"""A client's history, which lacks the tags and the inner turns that the model's has."""

import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from agent_sdk.errors import BadRequest, BudgetTooSmall, HubError, NotFound
from agent_sdk.models import Message, Window
from agent_sdk.tags import Tag, scan
from hub import formats
from hub.api.proxy import errands
from hub.directory import Directory
from hub.formats.format import Format
from hub.formats.messages import (
    call_ids,
    identity,
    is_reply,
    prose,
    reply_identity,
    result_ids,
    role,
    spoken,
)
from hub.formats.relay import Body
from hub.memory import origins
from hub.memory.origins import Heartbeats
from hub.operations import commands
from hub.operations.operation import Call
from hub.operations.tags import start_reply
from hub.operations.window import WindowRequest, window
from hub.settings import Settings
from hub.text.redaction import redacted
from hub.window import cache_markers, usage
from hub.window.state import State
from vaults.expiry import PLACEHOLDER
from vaults.scope import Scope
from vaults.sessions.relays import NAMED, UNFINISHED, Relay
from vaults.text import digest, shorten, to_json

_COMMAND = re.compile(r"/context(\s|$)", re.IGNORECASE)
_DELEGATION = frozenset({"hub_delegate", "hub_withdraw"})


class Conversation:
    """One request's history. Its methods block, and each takes the call that it runs within."""

    def __init__(
        self,
        request: Body,
        format: Format,
        session: str,
        options: Mapping[str, object],
        settings: Settings,
    ) -> None:
        """`options` are fields of its windows. Without a `session`, the history tells which."""
        self._heartbeats = Heartbeats(settings.heartbeats)
        self._redacts = settings.redact_before_storing
        system, messages = format.read_request(request)
        fields = {"messages": messages, "system": system, "format": format.name}
        self._ask = WindowRequest.parse({**fields, **options})
        formats.check(self._ask.messages, format)
        self._format, self._continued = format, format.continued_reply(request)
        _, said = format.split_prompt(self._ask.messages, system, [] if self._continued else None)
        self._prompt = self._ask.messages[: len(self._ask.messages) - len(said)]
        self._said = _steps(said)
        self._keys = list(map(_key, self._said))
        start = [digest(self._continued)] if self._continued else []
        chains = accumulate([*start, *self._keys], lambda chain, key: digest(chain + key))
        self._chains = list(chains)[len(start) :]
        self._prompt_key = digest(to_json([system, self._prompt]))
        self._history: list[Message] = []
        self._turns: list[int] = []
        self._last_reply = 0
        self._withheld: frozenset[str] | None = None
        self.share_read = 1.0
        """The provider's count of the last window, over the hub's estimate."""
        self._is_named = bool(session)
        self.session = session or f"proxy-{secrets.token_hex(6)}"
        self.memory = Scope()
        """Whose memory the session has, once it is open."""
        self.command = _command_in(said[-1]) if said else None

    def find(self, call: Call) -> None:
        """Takes the name of the session that the history belongs to, if there is one."""
        relays = call.vault.relays
        if self._continued:
            found = relays.reply(self._continued)
            if not found or (self._is_named and self.session != found[0]):
                raise NotFound(
                    f"The hub has no response {shorten(self._continued, 80)} for this agent, user "
                    "and session. It knows only those that it relayed. Send the whole `input`."
                )
            self.session, self._last_reply = found
        elif not self._is_named:
            self.session = relays.session_of(self._chains, self._prompt_key) or self.session

    def is_an_errand(self, call: Call) -> bool:
        """Whether it is a host's own request about a conversation, such as for its title."""
        is_one_off = not self._continued and all(
            role(step[0]) != "assistant" for step in self._said
        )
        return (
            is_one_off
            and not self.command
            and errands.is_about_a_chat(call.vault, self._ask.messages)
        )

    def open(self, call: Call) -> None:
        if call.scope.kind == "stranger" and call.vault.people.is_settled(self.session) is False:
            call.session()  # Opening it makes it this stranger's, who can then read it.
        self.memory = call.scope
        self._history = self._stored(call) if self._continued else list(self._prompt)
        known = call.vault.relays.of(self._within(call).session(create=False).stream.id)
        by_chain = {relay.chain: relay.events for relay in known}
        by_pair = {relay.pair: relay.events for relay in known}
        for n, step in enumerate(self._said):
            is_own = role(step[0]) == "assistant"
            if _command_in(step[0]) or (is_own and n and _command_in(self._said[n - 1][0])):
                continue
            pair = _pair(self._keys[max(n - 1, 0) : n], self._keys[n])
            events = by_chain.get(self._chains[n], by_pair.get(pair))
            self._history += _restored(call, step, events) if events and is_own else step
        if self._said and role(self._said[-1][0]) != "assistant":
            # The retry of an unfinished exchange goes on from there, so no tag runs twice.
            taken = call.vault.streams.numbered(by_chain.get(self._chains[-1], []))
            self._turns = sorted(taken)
            self._history += (taken[number].body for number in self._turns)

    def _stored(self, call: Call) -> list[Message]:
        """The history up to the reply that the request goes on from."""
        session = call.vault.session(self.session, create=False)
        _, prompt = self._format.join_prompt(State.of(session).system, [])
        history = [event.body for event in session.stream.leading_to(self._last_reply)]
        if any(message.get("content") == PLACEHOLDER for message in history):
            raise NotFound("The history before that response has expired. Send the whole `input`.")
        return prompt + history

    def answer(self, call: Call) -> str:
        try:
            return commands.answer(replace(self._within(call), is_typed=True), self.command or "")
        except HubError as error:
            return str(error)

    def window(self, call: Call) -> Window:
        ask = self._ask.model_copy(update={"messages": self._history})
        try:
            return window.run(self._within(call), ask)
        except BudgetTooSmall as error:
            advice = "`max_tokens` and the tools are what is reserved, of the upstream's `budget`."
            raise BudgetTooSmall(f"{error} {advice}") from None

    def take(self, call: Call, reply: list[Message], counted: Body | None) -> bool:
        """Runs a reply's tags and stores it. Says whether the model has yet to give its answer."""
        call = self._within(call)
        reply = list(map(redacted, reply)) if self._redacts else reply
        text = _text_of(reply)
        finish = start_reply(call, text, self._heartbeats) if self._ask.tags else None
        with call.vault.db.transaction():
            done, session = finish() if finish else None, call.session()
            for message in reply:
                draft = origins.draft(message, None, self._heartbeats)
                words = reply_identity(message) if is_reply(message) else None
                self._turns.append(session.stream.append(draft, reply_digest=words).number)
            session.stream.abandon_awaited()
            state = State.of(session)
            with suppress(BadRequest):  # A server may count in a way of its own.
                reported = usage.input_tokens(counted)
                self.share_read = reported / state.estimate if reported else 1
                usage.correct(state, reported, self._ask.budget, self._ask.reserve)
            state.save(session)
            # A tag that was only mentioned is not worth a turn.
            has_tags = any(isinstance(piece, Tag) for piece in scan(text))
            waits = done is not None and has_tags and (done.needs_turn or not done.text.strip())
            if waits and self._chains:
                self._remember(call, Relay(self._chains[-1], UNFINISHED, self._turns))
        self._history += reply
        return waits

    def close(self, call: Call, shown: list[Message], id: str) -> None:
        """`shown` is the reply as the client gets it, and `id` what the client may call it."""
        key, said = _key(shown), self._history[len(self._history) - len(self._turns) :]
        is_altered = len(said) > 1 or _text_of(shown) != _text_of(said)
        chain, pair = digest("".join([*self._chains[-1:], key])), _pair(self._keys[-1:], key)
        self._remember(call, Relay(chain, pair, self._turns if is_altered else []))
        if self._format.can_continue:
            head = self._within(call).session().stream.head()
            last = self._turns[-1:] or [head.number if head else 0]
            self._remember(call, Relay(NAMED + id, NAMED + id, last))

    def _remember(self, call: Call, relay: Relay) -> None:
        call.vault.relays.add(self._within(call).session().stream.id, relay, self._prompt_key)

    def _within(self, call: Call) -> Call:
        if self._withheld is None:
            is_alone = not call.provide(Directory).colleagues(call.vault.name)
            self._withheld = _DELEGATION if is_alone else frozenset()
        call = replace(call, withheld=self._withheld, starts_children=False)
        return replace(call, session_name=self.session, key=None)


def _steps(messages: list[Message]) -> list[list[Message]]:
    """Each message by itself, but the items of one reply together."""
    steps: list[list[Message]] = []
    for message in messages:
        if steps and role(message) == role(steps[-1][0]) == "assistant":
            steps[-1].append(message)
        else:
            steps.append([message])
    return steps


def _text_of(reply: list[Message]) -> str:
    return "\n".join(filter(None, map(prose, reply)))


def _key(step: list[Message]) -> str:
    """Clients join and split a reply's text in their own ways."""
    if step and role(step[0]) != "assistant":
        return identity(step[0])
    words = reply_identity({"role": "assistant", "content": "".join(map(spoken, step))})
    return digest(" ".join([words, *(call for message in step for call in call_ids(message))]))


def _pair(before: list[str], key: str) -> str:
    return digest("".join([*before, key]))


def _command_in(message: Message) -> str | None:
    is_typed = role(message) == "user" and not result_ids(message)
    text = origins.typed_text(message) if is_typed and not message.get("origin") else ""
    return text if _COMMAND.match(text) else None


def _restored(call: Call, shown: list[Message], events: list[int]) -> list[Message]:
    found = call.vault.streams.numbered(events)
    messages = [found[number].body for number in events if number in found]
    if len(messages) < len(events) or any(m.get("content") == PLACEHOLDER for m in messages):
        return shown
    for place, marker in cache_markers.of(shown[-1]):
        messages[-1] = cache_markers.marked(messages[-1], place, marker)
    return messages
