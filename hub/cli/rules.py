"""Commands for the lasting rules, with which every new session opens."""

from typing import Annotated

import typer

from agent_sdk.models import Rule
from hub.cli.options import AgentName, Data, Project, Url, User, open_vault
from hub.cli.terminal import Json, show, table

app = typer.Typer(help="List, add and retire an agent's lasting rules.", no_args_is_help=True)


@app.command("list")
def list_rules(
    agent: AgentName,
    user: User = None,
    project: Project = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """List the lasting rules, in the order that they were given."""
    rules = open_vault(agent, url, data, user, project).rules()
    rows = ([rule.id, with_later(rule), rule.project, rule.time, rule.why] for rule in rules)
    show(rules, as_json, table(["Rule", "Text", "Project", "Said", "Why"], rows, "No rules."))


@app.command()
def add(
    agent: AgentName,
    text: Annotated[
        str, typer.Argument(help="The rule, as it is to be shown.", show_default=False)
    ],
    user: User = None,
    project: Project = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Pin a lasting rule. Without --user it holds for all users, and likewise for --project."""
    id = open_vault(agent, url, data, user, project).add_rule(text)
    show({"id": id}, as_json, f"Pinned as {id}.")


@app.command()
def retire(
    agent: AgentName,
    id: Annotated[str, typer.Argument(metavar="ID", help="Such as rule-1.", show_default=False)],
    user: User = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """End a lasting rule. Running sessions that were shown it are told."""
    open_vault(agent, url, data, user).retire_rule(id)
    show({"id": id}, as_json, f"Retired {id}.")


def with_later(rule: Rule) -> str:
    return "\n".join([rule.text, *(f"Later: {quotation.text}" for quotation in rule.later)])
