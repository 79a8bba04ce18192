"""Following a task that is out, and ending it."""

import time
from typing import Annotated

from pydantic import Field, FiniteFloat

from agent_sdk import models
from agent_sdk.errors import BadRequest, Conflict, Forbidden, NotFound
from hub.directory import Directory
from hub.directory.access import Access
from hub.notes.team_notes import TeamNotes, report
from hub.operations.delegation import Newest
from hub.operations.operation import AGENT, Call, HubCall, Tag, operation
from hub.retrieval.readable import ReadableVaults
from hub.text.redaction import redact
from hub.text.validation import Id, Ids, Paging, Request, text
from vaults.directory.delegations import Delegation, Outcome
from vaults.provenance import Sourced, session_source
from vaults.scope import EVERYONE
from vaults.text import shorten

_MAX_NEWS = 200


class Return(Request):
    """The result of a task."""

    result: Annotated[str, *text(100_000)]
    task: Id | None = None
    """Its id. Needed if you have several open."""
    crystals: Ids = Field(default_factory=list)
    """Your own crystals to hand back."""
    decline: bool = False
    """Whether you leave it undone. The result then says why."""


class Withdraw(Request):
    """A task that you sent."""

    task: Id
    """Its id, or the name of the sub-agent that has it."""


class Named(Request):
    """A child, by its name."""

    child: Id


class Listed(Paging):
    """A page of tasks."""

    open: bool | None = None
    """Only those that are out, or only those that have ended."""


class Wait(Request):
    """What to wait for, and how long."""

    timeout: Annotated[float, Field(ge=0, le=600)] = 0
    """Seconds to wait, if there is no news yet."""
    after: Annotated[FiniteFloat, Field(ge=0)] = 0
    """The `cursor` of an earlier answer."""


@operation(
    f"POST {AGENT}/return",
    Access.OWNER,
    writes=True,
    tag=Tag('<hub_return task="" crystals="">result</hub_return>', "result", in_guide=False),
)
def hub_return(
    call: Call, request: Return, directory: Directory, readable: ReadableVaults
) -> models.Answer:
    """Gives the result of a task to the agent that sent it, and ends the task's grants."""
    name = call.vault.name
    outcome: Outcome = "declined" if request.decline else "returned"
    crystals = list(map(call.vault.crystals.get, request.crystals))
    handed_back = {f"{name}/{crystal.id}": crystal.text for crystal in crystals}
    lines = [request.result, *(f"[{id}] {text}" for id, text in handed_back.items())]
    result, session = redact("\n".join(lines)), call.session_name
    with directory.db.transaction():
        task = _given(call, directory, request.task)
        # After a kill, the task may have ended without the receipt of this call.
        if not (task.is_assigned and (task.outcome, task.result) == (outcome, result)):
            if task.state != "out":
                raise Forbidden(f"The task {task.id} has ended: {task.state}.")
            for crystal in crystals:
                readable.pass_on(crystal.id, "", task.parent, None)
            written_in = [f"{name}/{session_source(session)}"] * bool(session and task.is_assigned)
            directory.provenance.record("task", task.id, [*handed_back, *written_in])
            directory.delegations.end(task, outcome, result)
            detail = f"{task.id}: " * task.is_assigned + shorten(result, 200)
            action = "decline" if request.decline else "return"
            directory.audit.within(call.scope).record(call.caller.name, action, task.parent, detail)
    if task.id in call.vault.deliveries.held_by(stream := call.vault.streams.find(session).id):
        call.vault.deliveries.record(task.id, stream, is_over=True)
    after = f"{task.id} is over" if task.is_assigned else "Your access has ended"
    return models.Answer(
        text=f"{'Handed back' if request.decline else 'Returned'} to {task.parent}. {after}"
    )


@operation(
    f"DELETE {AGENT}/tasks/{{task}}",
    Access.OWNER,
    writes=True,
    tag=Tag('<hub_withdraw task=""/>', "task", in_guide=False),
)
def hub_withdraw(call: Call, request: Withdraw, directory: Directory) -> models.Answer:
    """Takes back a task that you sent. Its grants end, and whoever has it is told."""
    task = directory.delegations.find(request.task.strip())
    if not task or task.parent != call.vault.name or task.user != call.scope.user:
        raise NotFound(f"You have sent no task {shorten(request.task, 80)}.")
    if (state := _take_back(call, directory, task)) in ("returned", "declined"):
        raise Conflict(f"{task.id} has been {state} already.")
    return models.Answer(text=f"{task.assignee} no longer has {task.id}")


@operation(f"DELETE {AGENT}/children/{{child}}", Access.OWNER)
def child_revoke(call: Call, request: Named, directory: Directory) -> models.Answer:
    """Ends a child's access at once, and that of its own children. Its vault stays."""
    task = directory.delegations.of_child(request.child)
    if not task or task.parent != call.vault.name:
        raise NotFound(f"{call.vault.name} has no child {shorten(request.child, 80)}.")
    _take_back(call, directory, task)
    return models.Answer(text=f"{task.id} has no access any more.")


@operation(f"GET {AGENT}/tasks", Access.OWNER, mcp=True)
def hub_tasks(call: Call, request: Newest, directory: Directory, team: TeamNotes) -> models.Answer:
    """Shows the open tasks that you were given, and those that you sent, with their results."""
    sent = directory.delegations.newest(call.vault.name, call.scope, request.limit)
    said = Sourced.join([*map(team.briefing, team.open_tasks()), *map(report, sent)])
    return models.Answer(text=said.text or "You were given no task, and have delegated none.")


@operation(f"GET {AGENT}/task-news", Access.OWNER)
def task_news(call: Call, request: Wait, directory: Directory) -> models.TaskNews:
    """Waits for a task, or the end of one, that no window has told of. For the host.

    Unless a user is named, it has those of all users.
    """
    name, scope = call.vault.name, call.scope if call.scope.user else EVERYONE
    with directory.db.transaction():  # A change that has been announced may not be committed yet.
        tasks, now = directory.delegations.involving(name, scope, request.after), time.time()
    told = call.vault.deliveries.of(task.id for task in tasks)
    out = [task for task in tasks if task.outcome is None and now < task.ends]
    given = [t for t in out if t.is_assigned and t.assignee == name and t.began > request.after]
    ended = [
        task
        for task in sorted({*tasks} - {*out}, key=lambda task: task.ends)
        if _is_news(call, task, told, request.after)
    ]
    return models.TaskNews(
        given=[_described(task) for task in given if task.id not in told],
        ended=list(map(_described, ended[-_MAX_NEWS:])),
        cursor=now,
        next_expiry=min((task.ends for task in out), default=None),
    )


@operation("GET /v1/delegations", Access.ADMIN)
def delegation_list(call: HubCall, request: Listed, directory: Directory) -> models.Delegations:
    """Says who delegated what to whom: first the tasks that are out, then the latest to end."""
    found = directory.delegations.page(request.limit, request.offset, is_open=request.open)
    return models.Delegations(delegations=list(map(_described, found)))


def _given(call: Call, directory: Directory, id: str | None) -> Delegation:
    """The task of that id, or else the only one that is open, of those that the session knows."""
    name, delegations = call.vault.name, directory.delegations
    task = delegations.find(id.strip()) if id else delegations.of_child(name)
    if task and task.assignee == name:
        if task.user != call.scope.user:
            raise Forbidden(
                f"{task.id} came from another end user's session, so its result cannot come from "
                "this one. Return it for that user."
            )
        return task
    tasks = [task for task in delegations.open_for(name) if task.user == call.scope.user]
    listed = ", ".join(f"{task.id} from {task.parent}" for task in tasks) or "none"
    if id:
        raise NotFound(f"You have no task {shorten(id, 80)}. Open are: {listed}.")
    if not tasks:
        raise Forbidden("You have no open task, so there is nobody to return to.")
    stream = call.vault.streams.find(call.session_name).id
    known = delegations.with_ids(call.vault.deliveries.known_to(stream))
    if given := {task.id for task in known if task.assignee == name}:
        tasks = [task for task in tasks if task.id in given]
    if len(tasks) != 1:
        raise BadRequest(f"Say which task this is for, with `task`. Open are: {listed}.")
    return tasks[0]


def _take_back(call: Call, directory: Directory, task: Delegation) -> models.TaskState:
    """Gives the state that it was in."""
    with directory.db.transaction():
        (task,) = directory.delegations.with_ids([task.id])
        if (state := task.state) == "out":
            directory.delegations.take_back(task)
            directory.audit.record(call.caller.name, "revoke", call.vault.name, task.id)
    return state


def _is_news(call: Call, ended: Delegation, told: dict[str, bool], after: float) -> bool:
    if ended.parent != call.vault.name:  # Its assignee may still be at work on it.
        has_heard = ended.id in told or ended.began <= after
        return ended.result is None and has_heard and not told.get(ended.id)
    if not after:
        return bool(ended.began) and not told.get(ended.id)
    # A cursor moves on, so an ending can stay news until the very session that waits has had it.
    return ended.id not in call.vault.deliveries.known_to(call.vault.streams.find(ended.session).id)


def _described(task: Delegation) -> models.Delegation:
    fields = {name: getattr(task, name, None) for name in models.Delegation.model_fields}
    return models.Delegation.model_validate(fields | {"child": task.assignee})
