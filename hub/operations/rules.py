"""A session's rules and pins, and how full its window is."""

from typing import Annotated

from pydantic import AfterValidator

from agent_sdk import models
from agent_sdk.errors import BadRequest, Forbidden
from hub.directory.access import ADMIN, Access
from hub.memory.rules import standing
from hub.memory.rules.standing import RULE
from hub.operations.operation import SESSION, Call, operation
from hub.text.validation import Id, Request, text
from hub.window.state import State, frames_of, shown_text
from vaults.crystals import Change


class Pin(Request):
    """A text to pin."""

    text: Annotated[str, *text(2000), AfterValidator(str.strip)]


class Unpin(Request):
    """A rule or a pin to retire."""

    id: Id
    """A rule (rule-1) or a pinned crystal (crys-001)."""


@operation(f"GET {SESSION}/rules", Access.READER)
def rules(call: Call, request: Request) -> models.Rules:
    """Lists the session's rules and pins, in the order that they were given."""
    session = call.session(create=False)
    shown = shown_text(frames_of(session))
    return models.Rules(
        rules=[
            models.Rule(id=r.id, text=r.text, pinned=bool(r.pinned_by), in_window=r.is_in(shown))
            for r in session.rules.scoring(RULE)
        ]
    )


@operation(f"POST {SESSION}/rules", Access.OWNER, writes=True)
def pin(call: Call, request: Pin) -> models.Answer:
    """Makes a text one of the session's rules, ahead of all that were found in messages."""
    if not request.text:
        raise BadRequest("Give the text to pin.")
    session = call.session()
    rule = session.rules.pin(request.text, call.caller.name)
    standing.announce_pin(session, rule)
    call.vault.audit.record(call.caller.name, "pin", rule.id, rule.text)
    return models.Answer(text=f"Pinned as {rule.id}.")


@operation(f"DELETE {SESSION}/rules/{{id}}", Access.OWNER, writes=True)
def unpin(call: Call, request: Unpin) -> models.Answer:
    """Retires a rule, or unpins a crystal. An agent's token can only retire its own pins."""
    session = call.session()
    if request.id.startswith("crys-"):
        call.vault.crystals.edit(request.id, Change(pinned=False), call.caller.name)
    else:
        rule = session.rules.get(request.id)
        if call.caller != ADMIN and rule.pinned_by != call.caller.name:
            raise Forbidden(f"{rule.id} is the user's rule. Only the admin can unpin it.")
        session.rules.unpin(rule)
        session.window.withdraw(("pin", "rules"), rule.text)
        call.vault.audit.record(call.caller.name, "unpin", rule.id, rule.text)
    state = State.of(session)
    state.ask_to_render()
    state.save(session)
    return models.Answer(text=f"Unpinned {request.id}.")


@operation(f"GET {SESSION}/stats", Access.READER)
def stats(call: Call, request: Request) -> models.Stats:
    """Says how full the window is, and how much of the session it shows."""
    session = call.session(create=False)
    state, head = State.of(session), session.stream.head()
    standing = rules.handle(call, request).rules
    return models.Stats(
        tokens=state.tokens,
        budget=state.budget,
        messages=head.position if head else 0,
        messages_in_window=sum(
            len(shown) for frame in session.window.frames() for shown in frame["events"]
        ),
        rewrites=state.rewrites,
        items=len(session.ledger.listed()),
        rules=len(standing),
        rules_in_window=sum(rule.in_window for rule in standing),
    )


@rules.wording
def _say_rules(found: models.Rules) -> str:
    lines = (
        f"{rule.id}{' (pinned)' * rule.pinned}"
        f"{'' if rule.in_window else ' (out of the window)'}: {rule.text}"
        for rule in found.rules
    )
    return "\n".join(lines) or "The session has no rules."


@stats.wording
def _say_stats(stats: models.Stats) -> str:
    return (
        f"Window: {stats.tokens} of {stats.budget} tokens, rewritten {stats.rewrites} times\n"
        f"Messages: {stats.messages}, of which {stats.messages_in_window} are in the window\n"
        f"Ledger items: {stats.items}\n"
        f"Rules: {stats.rules_in_window} in the window, "
        f"{stats.rules - stats.rules_in_window} more recalled when relevant"
    )
