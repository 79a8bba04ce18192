"""What an agent believes has changed, and a person's corrections of its rules and links."""

from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import NotFound
from hub.directory.access import Access
from hub.memory.rules import announce_return
from hub.memory.statements.followers import Followers, quotations
from hub.operations.operation import AGENT, Call, operation
from hub.operations.rules import One
from hub.text.validation import Paging, Request

Number = Annotated[int, Field(ge=1, le=10**15)]

_LINK = f"{AGENT}/links/{{earlier}}/{{later}}"


class Pair(Request):
    """Two statements, each by the `statement` of its rule or quotation."""

    earlier: Number
    later: Number


@operation(f"GET {AGENT}/changes", Access.READER)
def change_list(call: Call, request: Paging) -> models.Changes:
    """Lists what the user said and later changed, each with what followed, in order of time."""
    store = call.vault.statements
    first = store.changed(request.limit, request.offset)
    followers = Followers(store.followers, (one.number for one in first))
    lines = (quotations([one, *followers.of(one.number)]) for one in first)
    return models.Changes(changes=[models.Change(said=said, later=later) for said, *later in lines])


@operation(f"DELETE {_LINK}", Access.ADMIN, writes=True)
def link_cut(call: Call, request: Pair) -> models.Answer:
    """Has one statement no longer shown after another. Nothing links the two again."""
    _cut(call, request, is_cut=True)
    return models.Answer(text="The link is cut.")


@operation(f"PUT {_LINK}", Access.ADMIN, writes=True)
def link_restore(call: Call, request: Pair) -> models.Answer:
    """Restores a link that was cut."""
    _cut(call, request, is_cut=False)
    return models.Answer(text="The link holds again.")


@operation(f"POST {AGENT}/rules/{{id}}/restore", Access.ADMIN, writes=True)
def rule_restore(call: Call, request: One) -> models.Answer:
    """Puts a retired or lifted rule of any session in force again."""
    announce_return(call.vault, rule := call.vault.rules.restore(request.id))
    call.vault.audit.record(call.caller.name, "restore", rule.id, rule.text)
    return models.Answer(text=f"{rule.id} holds again.")


def _cut(call: Call, pair: Pair, *, is_cut: bool) -> None:
    """`later` may follow `earlier` by way of others."""
    store = call.vault.statements
    found = {one.number: one for one in store.numbered([pair.earlier, pair.later])}
    between = Followers(store.followers, [pair.earlier]).of(pair.earlier)
    sources = [
        number
        for number in (pair.earlier, *(one.number for one in between))
        if store.link_between(number, pair.later)
    ]
    if len(found) < 2 or not sources:
        raise NotFound("Those two statements are not linked.")
    store.cut(sources, pair.later, is_cut=is_cut)
    action, detail = "cut link" if is_cut else "restore link", f"to {found[pair.later].source}"
    call.vault.audit.record(call.caller.name, action, found[pair.earlier].source, detail)
