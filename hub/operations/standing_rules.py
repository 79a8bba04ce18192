"""A workspace's standing rules, which hold in every session of every member."""

from agent_sdk import models
from hub.directory import Directory
from hub.directory.access import Access
from hub.operations.operation import WORKSPACE, Call, operation
from hub.operations.rules import One, Pin
from hub.text.validation import Request

_PATH = f"{WORKSPACE}/standing-rules"


@operation(f"GET {_PATH}", Access.VIEWER)
def standing_list(call: Call, request: Request, directory: Directory) -> models.StandingRules:
    """Lists a workspace's standing rules, in the order that they were set."""
    rules = directory.standing_rules.of([call.vault.name])
    return models.StandingRules.model_validate({"rules": rules})


@operation(f"POST {_PATH}", Access.ADMIN)
def standing_add(call: Call, request: Pin, directory: Directory) -> models.Pinned:
    """Sets a rule for all members. A running session is told at its next window."""
    workspace = call.vault.name
    with directory.db.transaction():
        rule = directory.standing_rules.add(workspace, request.text)
        directory.audit.record(call.caller.name, "set rule", workspace, f"{rule.id}: {rule.text}")
    return models.Pinned(text=f"Set as {rule.id} of {workspace}.", id=rule.id)


@operation(f"DELETE {_PATH}/{{id}}", Access.ADMIN, writes=True)
def standing_retire(call: Call, request: One, directory: Directory) -> models.Answer:
    """Ends a standing rule. A running session is told at its next window."""
    workspace = call.vault.name
    with directory.db.transaction():
        rule = directory.standing_rules.retire(workspace, request.id)
        directory.audit.record(call.caller.name, "retire rule", workspace, rule.id)
    return models.Answer(text=f"Retired {rule.id} of {workspace}.")
