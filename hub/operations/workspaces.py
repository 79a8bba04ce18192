"""Managing workspaces and their members."""

import shlex
from collections import defaultdict
from typing import Annotated

from pydantic import Field

from agent_sdk import models
from hub.admin.publishing import Publisher
from hub.directory import Directory
from hub.directory.access import ADMIN, Access
from hub.operations.operation import WORKSPACE, Call, HubCall, operation
from hub.text.validation import Id, Request
from vaults.directory.grants import STREAMS, Subject
from vaults.directory.workspaces import FilterRule, Workspace
from vaults.text import to_json

_MEMBER = f"{WORKSPACE}/members/{{member}}"


class Named(Request):
    """A workspace, by its name."""

    workspace: Id


class Change(Named):
    """What is left out stays as it is."""

    running: bool | None = None
    """A new workspace runs. A stopped one keeps its data, and refuses its members."""
    rules: Annotated[list[FilterRule], Field(max_length=100)] | None = None
    """Each has a stream `prefix`, and may have a JMESPath `condition`. With none, all is taken."""
    disable_memory: bool | None = None
    disable_imports: bool | None = None
    disable_inquiries: bool | None = None
    read_only: bool | None = None


class Member(Named):
    """An agent in a workspace."""

    member: Id


class Membership(Member):
    """A member and its streams."""

    prefixes: Annotated[list[Id], Field(max_length=100)] = Field(default_factory=list)
    """The member sees and feeds only streams that start with one of these. By default, all."""


@operation("GET /v1/workspaces", Access.ANYONE)
def workspace_list(call: HubCall, request: Request, directory: Directory) -> models.Workspaces:
    """Lists the workspaces that the caller may look into."""
    visible = (w for w in directory.workspaces.all() if Access.VIEWER.allows(call.caller, w.vault))
    return models.Workspaces(workspaces=[_described(directory, workspace) for workspace in visible])


@operation(f"PUT {WORKSPACE}", Access.ADMIN)
def workspace_set(
    call: HubCall, request: Change, directory: Directory, publisher: Publisher
) -> models.Workspace:
    """Makes a workspace, or changes one. New rules apply to events from then on."""
    changes = request.model_dump(include=set(Workspace.model_fields), exclude_none=True)
    with directory.db.transaction():
        old = directory.workspaces.find(request.workspace) or Workspace(name=request.workspace)
        directory.workspaces.save(new := Workspace.model_validate(old.model_dump() | changes))
        directory.audit.record(ADMIN.name, "configure", new.vault, to_json(changes))
    publisher.wake_all()
    return _described(directory, new)


@operation(f"PUT {_MEMBER}", Access.ADMIN)
def member_add(
    call: HubCall, request: Membership, directory: Directory, publisher: Publisher
) -> models.Workspace:
    """Makes an agent a member, or changes which streams it has."""
    return _admit(
        directory,
        publisher,
        request,
        [prefix.removesuffix("*") for prefix in request.prefixes] or [""],
    )


@operation(f"DELETE {_MEMBER}", Access.ADMIN)
def member_remove(
    call: HubCall, request: Member, directory: Directory, publisher: Publisher
) -> models.Workspace:
    """Ends a membership at once."""
    return _admit(directory, publisher, request, [])


@operation(f"GET {WORKSPACE}/management-help", Access.ADMIN, mcp=True)
def ws_management(call: Call, request: Request) -> models.Answer:
    """Gives ready-to-run commands that manage the workspace. For admins only."""
    name, url = call.vault.name.removeprefix("@"), f"--url {shlex.quote(call.url)}"
    commands = [
        "list",
        f"set {name} --start",
        f"set {name} --stop",
        f"set {name} --filter orders/ --filter 'logs/ level == `\"error\"`'",
        f"set {name} --read-only",
        f"set {name} --disable-memory --disable-imports --disable-inquiries",
        f"add {name} AGENT --prefix orders/",
        f"remove {name} AGENT",
    ]
    lines = (f"crystal-hub workspace {command} {url}" for command in commands)
    return models.Answer(text="\n".join(["With the admin's token in CRYSTAL_HUB_TOKEN:", *lines]))


def _admit(
    directory: Directory, publisher: Publisher, request: Member, prefixes: list[str]
) -> models.Workspace:
    workspace = directory.workspaces.get(request.workspace)
    member = directory.agents.get(request.member).name
    with directory.db.transaction():
        for grant in directory.grants.memberships(workspace.vault):
            if grant.holder == member and grant.stream_prefix not in prefixes:
                directory.grants.revoke(grant)
        for prefix in prefixes:
            directory.grants.give(ADMIN.name, member, workspace.vault, Subject(STREAMS + prefix))
        action = "add member" if prefixes else "remove member"
        directory.audit.record(ADMIN.name, action, workspace.vault, member)
    publisher.wake_all()
    return _described(directory, workspace)


def _described(directory: Directory, workspace: Workspace) -> models.Workspace:
    members: dict[str, list[str]] = defaultdict(list)
    for grant in directory.grants.memberships(workspace.vault):
        members[grant.holder] += filter(None, [grant.stream_prefix])
    return models.Workspace.model_validate(workspace.model_dump() | {"members": members})
