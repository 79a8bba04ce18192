"""Granting what is in one vault to another agent, or to a workspace."""

import time

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import Forbidden, NotFound
from hub.directory import Directory
from hub.directory.access import Access
from hub.operations.operation import AGENT, Call, Tag, operation
from hub.retrieval.readable import ReadableVaults
from hub.text.validation import Id, Lifetime, Request
from vaults.directory.grants import Grants
from vaults.text import shorten


class Share(Request):
    """A grant to give or take back."""

    id: Id
    """A crystal; as a coordinator, also owner/crys-001. With your sub-agent, any id of yours."""
    holder: Id = Field(alias="with")
    """An agent, or a workspace as @name."""
    expires_in: Lifetime | None = None
    """Seconds. By default it lasts until it is revoked."""
    revoke: bool = False
    """Whether to take the grant back."""


@operation(f"POST {AGENT}/grants", Access.OWNER, writes=True, tag=Tag('<hub_share id="" with=""/>'))
def hub_share(
    call: Call, request: Share, directory: Directory, readable: ReadableVaults
) -> models.Answer:
    """Lets another agent or a workspace read one of your crystals, or takes that back."""
    name = call.vault.name
    holder = _holder(directory, request.holder)
    with directory.db.transaction():
        if request.revoke:
            said = _revoke(directory.grants, name, request.id, holder)
        else:
            said = _give(call, request, holder, directory, readable)
        action = "revoke" if request.revoke else "share"
        directory.audit.record(call.caller.name, action, name, f"{request.id} with {holder}")
    return models.Answer(text=said)


@operation(f"GET {AGENT}/grants", Access.READER)
def grant_list(call: Call, request: Request, directory: Directory) -> models.Grants:
    """Lists the grants that an agent has given, and those that it holds."""
    grants, name = directory.grants, call.vault.name
    return models.Grants.model_validate(
        {"given": grants.given_by(name), "held": grants.held_by(name)}
    )


def _holder(directory: Directory, name: str) -> str:
    if agent := directory.agents.find(name):
        return agent.name
    if workspace := directory.workspaces.find(name):
        return workspace.vault
    raise NotFound(f"There is no agent or workspace {shorten(name, 80)}.")


def _give(
    call: Call, request: Share, holder: str, directory: Directory, readable: ReadableVaults
) -> str:
    delegations, name = directory.delegations, call.vault.name
    child = next((d for d in delegations.out(name) if d.id == holder), None)
    is_crystal = request.id.removeprefix(f"{name}/").startswith("crys-")
    if not child and (
        delegations.of_child(name) or not (is_crystal or readable.may_forward(request.id))
    ):
        raise Forbidden(
            "Only your own sub-agents can be given that. With anyone else, an agent shares its "
            "own crystals, a coordinator anyone's, and a sub-agent uses hub_return."
        )
    if holder.startswith("@"):
        (Access.VIEWER if readable.may_forward(request.id) else Access.MEMBER).check(
            call.caller, holder
        )
        directory.workspaces.get(holder).allow("memory", writing=True)
    ends = [time.time() + request.expires_in] if request.expires_in else []
    expires = min(ends + ([child.ends] if child else []), default=None)
    grant = readable.pass_on(request.id, call.session_name, holder, expires)
    return f"Shared with {holder}, who knows it as {grant.id}"


def _revoke(grants: Grants, name: str, id: str, holder: str) -> str:
    matching = [
        g for g in grants.given_by(name) if g.holder == holder and g.id in (id, f"{name}/{id}")
    ]
    if not matching:
        raise NotFound(f"{holder} holds no grant of {shorten(id, 80)} from you.")
    for grant in matching:
        grants.revoke(grant)
    return f"{holder} can no longer read {id}"
