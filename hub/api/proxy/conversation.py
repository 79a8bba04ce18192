"""A client's history, which lacks the tags and the inner turns that the model's has."""

import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from agent_sdk.errors import BadRequest, BudgetTooSmall, HubError
from agent_sdk.models import Message, Window
from agent_sdk.tags import Tag, scan
from hub import formats
from hub.directory import Directory
from hub.formats.format import Format
from hub.formats.messages import call_ids, identity, prose, reply_identity, result_ids, role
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
from vaults.sessions.relays import UNFINISHED, Relay
from vaults.text import digest, to_json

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
        _, said = format.split_prompt(self._ask.messages, self._ask.system, continues=False)
        self._prompt, self._said = self._ask.messages[: len(self._ask.messages) - len(said)], said
        self._keys = list(map(_key, said))
        self._chains = list(accumulate(self._keys, lambda chain, key: digest(chain + key)))
        self._prompt_key = digest(to_json([system, self._prompt]))
        self._history: list[Message] = []
        self._turns: list[int] = []
        self._withheld: frozenset[str] | None = None
        self.session = session
        self.command = _command_in(said[-1]) if said else None

    def open(self, call: Call) -> None:
        relays = call.vault.relays
        self.session = (
            self.session
            or relays.session_of(self._chains, self._prompt_key)
            or f"proxy-{secrets.token_hex(6)}"
        )
        known = relays.of(self._within(call).session(create=False).stream.id)
        by_chain = {relay.chain: relay.events for relay in known}
        by_pair = {relay.pair: relay.events for relay in known}
        self._history = list(self._prompt)
        for n, message in enumerate(self._said):
            before = self._said[n - 1] if n else None
            is_reply = role(message) == "assistant"
            if _command_in(message) or (is_reply and before and _command_in(before)):
                continue
            pair = _pair(self._keys[max(n - 1, 0) : n], self._keys[n])
            events = by_chain.get(self._chains[n], by_pair.get(pair))
            self._history += _restored(call, message, events) if events and is_reply else [message]
        if self._said and role(self._said[-1]) != "assistant":
            # The retry of an unfinished exchange goes on from there, so no tag runs twice.
            taken = call.vault.streams.numbered(by_chain.get(self._chains[-1], []))
            self._turns = sorted(taken)
            self._history += (taken[number].body for number in self._turns)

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

    def take(self, call: Call, reply: Message, counted: Body | None) -> bool:
        """Runs a reply's tags and stores it. Says whether the model has yet to give its answer."""
        call = self._within(call)
        reply = redacted(reply) if self._redacts else reply
        finish = start_reply(call, prose(reply), self._heartbeats) if self._ask.tags else None
        with call.vault.db.transaction():
            done, session = finish() if finish else None, call.session()
            draft = origins.draft(reply, None, self._heartbeats)
            stored = session.stream.append(draft, reply_digest=reply_identity(reply))
            self._turns.append(stored.number)
            state = State.of(session)
            with suppress(BadRequest):  # A server may count in a way of its own.
                usage.correct(
                    state, usage.input_tokens(counted), self._ask.budget, self._ask.reserve
                )
            state.save(session)
            # A tag that was only mentioned is not worth a turn.
            has_tags = any(isinstance(piece, Tag) for piece in scan(prose(reply)))
            waits = done is not None and has_tags and (done.needs_turn or not done.text.strip())
            if waits and self._chains:
                self._remember(call, Relay(self._chains[-1], UNFINISHED, self._turns))
        self._history.append(reply)
        return waits

    def close(self, call: Call, shown: Message) -> None:
        """`shown` is the reply as the client gets it."""
        key, turns = _key(shown), len(self._turns)
        is_altered = turns > 1 or (turns == 1 and prose(shown) != prose(self._history[-1]))
        chain, pair = digest("".join([*self._chains[-1:], key])), _pair(self._keys[-1:], key)
        self._remember(call, Relay(chain, pair, self._turns if is_altered else []))

    def _remember(self, call: Call, relay: Relay) -> None:
        call.vault.relays.add(self._within(call).session().stream.id, relay, self._prompt_key)

    def _within(self, call: Call) -> Call:
        if self._withheld is None:
            is_alone = not call.provide(Directory).colleagues(call.vault.name)
            self._withheld = _DELEGATION if is_alone else frozenset()
        call = replace(call, withheld=self._withheld, starts_children=False)
        return replace(call, session_name=self.session, key=None)


def _key(message: Message) -> str:
    """Clients join and split a reply's text in their own ways."""
    if role(message) == "assistant":
        return digest(" ".join([reply_identity(message), *call_ids(message)]))
    return identity(message)


def _pair(before: list[str], key: str) -> str:
    return digest("".join([*before, key]))


def _command_in(message: Message) -> str | None:
    is_typed = role(message) == "user" and not result_ids(message)
    text = origins.typed_text(message) if is_typed and not message.get("origin") else ""
    return text if _COMMAND.match(text) else None


def _restored(call: Call, shown: Message, events: list[int]) -> list[Message]:
    found = call.vault.streams.numbered(events)
    messages = [found[number].body for number in events if number in found]
    if len(messages) < len(events) or any(m["content"] == PLACEHOLDER for m in messages):
        return [shown]
    for place, marker in cache_markers.of(shown):
        messages[-1] = cache_markers.marked(messages[-1], place, marker)
    return messages
