"""Rules and pins, and how full a session's window is."""

from typing import Annotated

from pydantic import AfterValidator

from agent_sdk import models
from agent_sdk.errors import BadRequest, Forbidden
from hub.directory.access import ADMIN, Access
from hub.directory.people import explanation
from hub.memory.rules import announce_ending, announce_pin, lift
from hub.memory.statements.followers import quotations
from hub.memory.statements.quotations import quoted
from hub.notes.rules import RuleList
from hub.operations.operation import AGENT, SESSION, Call, Tag, operation
from hub.text.validation import Id, Request, text
from hub.window.state import State, frames_of, shown_text
from vaults.crystals import Change
from vaults.rules import Lifetime, Rule
from vaults.vault import Session, Vault


def _stripped(text: str) -> str:
    if not text.strip():
        raise ValueError("is blank. Give the text to pin")
    return text.strip()


class Pin(Request):
    """A text to pin."""

    text: Annotated[str, *text(2000), AfterValidator(_stripped)]


class Listed(Request):
    """Which rules to list."""

    ended: bool = False
    """Those that were retired or lifted, in place of those in force."""


class OfSession(Listed):
    """Which rules of a session to list."""

    carried: bool = False
    """Whether to add the lasting rules that it carries from other sessions."""


class One(Request):
    """A rule, by its id."""

    id: Id
    """Such as rule-1."""


class Unpin(Request):
    """A rule or a pin to retire."""

    id: Id
    """A rule (rule-1) or a pinned crystal (crys-001)."""


class Add(Request):
    """Words of the user's that should keep holding."""

    quotation: Annotated[str, *text(2000)]
    """The user's exact words, from this session."""
    lifetime: Lifetime = "lasting"
    """For this session and its sub-agents, or for later sessions too."""


class Lift(Request):
    """A rule, and the user's words that end it."""

    id: Id
    """Such as rule-1."""
    quotation: Annotated[str, *text(2000)]
    """The user's exact words that lift it, from this session."""


@operation(f"GET {AGENT}/rules", Access.READER)
def lasting_rules(call: Call, request: Listed) -> models.Rules:
    """Lists the rules that hold in every session, in the order that they were given."""
    store = call.vault.rules
    found = store.past(lasting=True) if request.ended else store.lasting()
    return _described(call.vault, found, _shown(call))


@operation(f"POST {AGENT}/rules", Access.OWNER, writes=True)
def lasting_pin(call: Call, request: Pin) -> models.Pinned:
    """Makes a text a rule of every session: for its user and its project, or else for all."""
    vault = call.vault
    rules = vault.session(vault.streams.pins().name, create=False).rules
    return _pinned(call, rules.pin(request.text, call.caller.name, "lasting"))


@operation(f"DELETE {AGENT}/rules/{{id}}", Access.OWNER, writes=True)
def lasting_unpin(call: Call, request: One) -> models.Answer:
    """Retires a lasting rule. An agent's token can only retire its own pins."""
    _retire(call, call.vault.session("", create=False), request.id)
    return models.Answer(text=f"Unpinned {request.id}.")


@operation(
    f"POST {SESSION}/rule-add",
    Access.OWNER,
    writes=True,
    tag=Tag(
        '<rule_add lifetime="lasting|task">user\'s exact words</rule_add>',
        "quotation",
        needs_window=True,
    ),
)
def rule_add(call: Call, request: Add) -> models.Rules:
    """Makes a rule of something that the user said, and that should keep holding."""
    session, actor = call.session(), call.caller.name
    said = quoted(call.vault, session, request.quotation, State.of(session).heard_positions)
    numbers = [session.rules.add(one, request.lifetime, f"named by {actor}", 1) for one in said]
    if not (
        added := [rule for rule in session.rules.own() if rule.text in {one.text for one in said}]
    ):
        raise Forbidden(
            f"rule-{numbers[0]} was lifted or retired, and stays so until the user says it again."
        )
    for rule in added:
        call.vault.audit.record(actor, "add rule", rule.id, rule.text)
    return _described(call.vault, added, shown_text(frames_of(session)))


@operation(
    f"POST {SESSION}/rule-lift",
    Access.OWNER,
    writes=True,
    tag=Tag('<rule_lift id="">user\'s exact words</rule_lift>', "quotation", needs_window=True),
)
def rule_lift(call: Call, request: Lift) -> models.Answer:
    """Ends a rule, by quoting what the user later said to end it."""
    session = call.session()
    rule = session.rules.get(request.id.strip())
    if rule.pinned_by or rule.time is None:
        raise Forbidden(f"No quotation lifts {rule.id}: it is {_why(rule)}.")
    said = quoted(call.vault, session, request.quotation, State.of(session).heard_positions)
    if (said[0].time, said[0].number) <= rule.order[:2]:
        raise BadRequest(
            f"The user did not say that after {rule.id}. Quote the words that lift it."
        )
    lift(call.vault, session, rule, said, but=session.stream.id)
    # The lifting is named by its id, since the log outlasts the erasure of another session.
    call.vault.audit.record(call.caller.name, "lift rule", rule.id, f"by {said[0].source}")
    return models.Answer(text=f"Lifted {rule.id}")


@operation(f"GET {SESSION}/rules", Access.READER)
def rules(call: Call, request: OfSession) -> models.Rules:
    """Lists the session's rules and pins, in the order that they were given."""
    session = call.session(create=False)
    if request.ended:
        found = session.rules.past(lasting=False)
    else:
        found = session.rules.in_force() if request.carried else session.rules.own()
    return _described(call.vault, found, shown_text(frames_of(session)))


@operation(f"POST {SESSION}/rules", Access.OWNER, writes=True)
def pin(call: Call, request: Pin) -> models.Pinned:
    """Makes a text one of the session's rules, ahead of all that were found in messages."""
    session = call.session()
    rule = session.rules.pin(request.text, call.caller.name)
    announce_pin(session, rule)
    return _pinned(call, rule)


@operation(f"DELETE {SESSION}/rules/{{id}}", Access.OWNER, writes=True)
def unpin(call: Call, request: Unpin) -> models.Answer:
    """Retires a rule, or unpins a crystal. An agent's token can only retire its own pins."""
    session = call.session()
    if request.id.startswith("crys-"):
        call.vault.crystals.edit(request.id, Change(pinned=False), call.caller.name)
    else:
        _retire(call, session, request.id)
    state = State.of(session)
    state.ask_to_render()
    state.save(session)
    return models.Answer(text=f"Unpinned {request.id}.")


@operation(f"GET {SESSION}/stats", Access.READER)
def stats(call: Call, request: Request) -> models.Stats:
    """Says how full the window is, and how much of the session it shows."""
    session = call.session(create=False)
    state, head = State.of(session), session.stream.head()
    standing = rules.handle(call, OfSession(carried=True)).rules
    return models.Stats(
        tokens=state.tokens,
        budget=state.budget,
        messages=head.position if head else 0,
        messages_in_window=sum(
            len(shown) for frame in frames_of(session) for shown in frame.events
        ),
        rewrites=state.rewrites,
        items=len(session.ledger.listed()),
        rules=len(standing),
        rules_in_window=sum(rule.in_window for rule in standing),
        memory=call.scope.kind,
        memory_note=explanation(call.scope, call.vault.name),
    )


@rules.wording
@lasting_rules.wording
def _say_rules(found: models.Rules) -> str:
    lines = []
    for rule in found.rules:
        about = " (pinned)" * rule.pinned + " (out of the window)" * (not rule.in_window)
        lines += [f"{rule.id}{about}: {rule.text}", f"  {rule.lifetime}: {rule.why}"]
        lines += (f"  later, in {quotation.id}: {quotation.text}" for quotation in rule.later)
    return "\n".join(lines) or "There are no rules."


@rule_add.wording
def _say_added(found: models.Rules) -> str:
    return "\n".join(f"Added {rule.id} ({rule.lifetime}): {rule.text}" for rule in found.rules)


@stats.wording
def _say_stats(stats: models.Stats) -> str:
    return (
        f"Window: {stats.tokens} of {stats.budget} tokens, rewritten {stats.rewrites} times\n"
        f"Messages: {stats.messages}, of which {stats.messages_in_window} are in the window\n"
        f"Ledger items: {stats.items}\n"
        f"Rules: {stats.rules_in_window} in the window, "
        f"{stats.rules - stats.rules_in_window} more recalled when relevant\n"
        f"Memory: {stats.memory_note}"
    )


def _pinned(call: Call, rule: Rule) -> models.Pinned:
    call.vault.audit.record(call.caller.name, "pin", rule.id, rule.text)
    return models.Pinned(text=f"Pinned as {rule.id}.", id=rule.id)


def _retire(call: Call, session: Session, id: str) -> None:
    """Users may retire what they said themselves, by a command in their own message."""
    rule, caller = session.rules.get(id), call.caller
    if rule.workspace:
        raise Forbidden(f"{rule.id} is {_why(rule)}. The admin can retire it there.")
    if not (caller == ADMIN or rule.pinned_by == caller.name or (call.is_typed and rule.time)):
        raise Forbidden(f"{rule.id} is the user's rule. Only the admin can unpin it.")
    session.rules.unpin(rule)
    session.window.withdraw(("pin", "rules"), rule.text)
    # A session is rid of its own rules by a rewrite, but another's stand in its opening note.
    announce_ending(
        call.vault, rule, [], but=rule.stream if rule.stream == session.stream.id else 0
    )
    call.vault.audit.record(caller.name, "unpin", rule.id, rule.text)


def _why(rule: Rule) -> str:
    if rule.workspace:
        return f"a standing rule of {rule.workspace}"
    if rule.source is not None:
        return f"from the sender of {rule.task}" if rule.task else "from the parent"
    return f"pinned by {rule.pinned_by}" if rule.pinned_by else rule.reason


def _shown(call: Call) -> str:
    return shown_text(frames_of(call.vault.session(call.session_name, create=False)))


def _described(vault: Vault, rules: list[Rule], shown: str) -> models.Rules:
    known = RuleList(vault, 0, rules)
    described = [
        models.Rule(
            id=rule.id,
            text=rule.text,
            pinned=bool(rule.pinned_by),
            in_window=rule.is_in(shown),
            lifetime=rule.lifetime,
            why=_why(rule),
            session=None
            if rule.pinned_by and rule.lifetime == "lasting"
            else vault.streams.name_of(rule.stream),
            time=vault.scope.moment(rule.time, rule.utc_offset) if rule.time else None,
            later=quotations(known.later(rule)),
            user=rule.user,
            project=rule.project,
            event=f"evt-{rule.event}" if rule.event else None,
            statement=rule.statement,
        )
        for rule in rules
    ]
    return models.Rules(rules=described)
