"""The command that has a model reflect on an agent's history."""

import time
from typing import Annotated

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from agent_sdk import BadRequest, Hub
from hub.cli.options import AgentName, Data, Url, open_hub
from hub.cli.terminal import Json, errors, fail_on, show
from vaults.text import counted

_PAUSE = 2
_FAULTS_IN_A_ROW = 5


def reflect(
    agent: AgentName,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the tokens.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back all that it marked.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Undo, and then start over.")] = False,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Have the reflection model point at the rules and changes in an agent's history."""
    hub = open_hub(url, data)
    if dry_run + undo + again > 1:
        raise BadRequest("Give only one of --dry-run, --undo and --again.")
    if undo or again:
        text = hub.undo_reflection(agent, again=again)
        if undo:
            return show({"text": text}, as_json, text)
    plan = hub.reflection_plan(agent)
    if dry_run:
        cost = f"about {plan.tokens:,} tokens, and at most {plan.answer_tokens:,} for the answers"
        return show(plan, as_json, f"It would take {counted(plan.stretches, 'request')}: {cost}.")
    done, marks, problem = _run(hub, agent, plan.stretches)
    text = f"Made {done} of {counted(plan.stretches, 'request')}, for {counted(marks, 'mark')}."
    show({"stretches": done, "marks": marks}, as_json, text)
    return fail_on([problem] if problem else [])


def _run(hub: Hub, agent: str, total: int) -> tuple[int, int, str | None]:
    """How many stretches were done, how many marks they gave, and what stopped the rest."""
    done = marks = faults = 0
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=errors) as progress:
        task, step = progress.add_task(agent, total=total), hub.reflect(agent, retry=True)
        while step.more and (faults := faults + 1 if step.problem else 0) < _FAULTS_IN_A_ROW:
            done, marks = done + (not step.problem), marks + step.marks
            progress.update(task, completed=done)
            time.sleep(_PAUSE * faults)
            step = hub.reflect(agent)
    return done, marks, step.problem
