"""Running reflection on request, taking it back, and showing what it marked."""

from agent_sdk import models
from agent_sdk.errors import BadRequest, TooManyRequests, Unavailable
from hub.directory import Directory
from hub.directory.access import Access
from hub.memory.statements.followers import one_line
from hub.memory.statements.marked import ties
from hub.operations.housekeeping import Named
from hub.operations.operation import SESSION, Call, HubCall, operation
from hub.reflection import marking
from hub.reflection.job import ANSWER_TOKENS
from hub.reflection.reflector import Reflector
from hub.text.validation import Request
from vaults.pool import VaultPool
from vaults.text import counted

_PATH = "/v1/vaults/{name}/reflection"


class Step(Named):
    """An agent whose next stretch is to be reflected on."""

    retry: bool = False
    """Whether the sessions that were given up on get new attempts."""


class Undo(Named):
    """An agent whose marks are to be taken back."""

    again: bool = False
    """Whether its sessions are then to be reflected on anew, such as by another model."""


@operation(f"GET {_PATH}", Access.ADMIN)
def reflection_plan(
    call: HubCall, request: Named, directory: Directory, reflector: Reflector
) -> models.ReflectionPlan:
    """Says how much is left to reflect on, and sends nothing."""
    sizes = [stretch.tokens for stretch in reflector.ahead(_agent(directory, request))]
    return models.ReflectionPlan(
        stretches=len(sizes), tokens=sum(sizes), answer_tokens=len(sizes) * ANSWER_TOKENS
    )


@operation(f"POST {_PATH}", Access.ADMIN)
def reflect(
    call: HubCall, request: Step, directory: Directory, pool: VaultPool, reflector: Reflector
) -> models.Reflected:
    """Reflects on an agent's next stretch of turns, imported or not."""
    name = _agent(directory, request)
    if request.retry:
        with pool.borrow(name) as vault:
            vault.reflections.try_again()
    try:
        held = reflector.step(name)
    except (Unavailable, TooManyRequests) as error:
        return models.Reflected(more=isinstance(error, Unavailable), problem=str(error))
    problem = reflector.problems().get(name) if held is None else None
    return models.Reflected(more=held is not None, marks=held or 0, problem=problem)


@operation(f"DELETE {_PATH}", Access.ADMIN)
def reflection_undo(
    call: HubCall, request: Undo, directory: Directory, pool: VaultPool
) -> models.Answer:
    """Takes back all that reflection has marked in an agent's vault."""
    with pool.borrow(_agent(directory, request)) as vault, vault.db.transaction():
        count = marking.undo(vault, call.caller.name)
        if request.again:
            vault.reflections.start_over()
    return models.Answer(text=f"Took back {counted(count, 'mark')}.")


@operation(f"GET {SESSION}/marks", Access.READER)
def marks(call: Call, request: Request) -> models.Answer:
    """Says what reflection has marked in a session. A rule says so itself."""
    store, stream = call.vault.statements, call.session(create=False).stream.id
    said = {one.number: one for one in store.of_stream(stream)}
    found = call.vault.reflections.marks(said)
    earlier = {one.number: one.text for one in store.numbered(mark.other for mark in found)}
    pairs = [
        (mark, "changes", earlier[mark.other])
        for mark in found
        if mark.kind in ("link", "changes") and mark.other in earlier
    ]
    pairs += ((mark, "lifts", f"rule-{mark.other}") for mark in found if mark.kind == "lifts")
    verbs = {"accepts": "accepts", "done": "is done, by"}
    pairs += ((mark, verbs[mark.kind], text) for mark, _, text in ties(call.vault, found))
    lines = [
        f"[{one.source}] “{one_line(one.text)}” {verb}: {one_line(other)}"
        for mark, verb, other in sorted(pairs)
        for one in [said[mark.statement]]
    ]
    return models.Answer(text="\n".join(["Marked in reflection:", *lines]) if lines else "")


def _agent(directory: Directory, request: Named) -> str:
    if request.name.startswith("@"):
        raise BadRequest("A workspace has only copies of sessions. Name an agent.")
    return directory.vault_named(request.name)
