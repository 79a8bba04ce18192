"""Removing things from a vault: what is old or doubled, and what has to be erased."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import BadRequest, NotFound
from hub.admin.erasure import Erasure
from hub.admin.expiry import expire
from hub.directory import Directory
from hub.directory.access import ADMIN, Access
from hub.index.indexing import BackgroundIndexing
from hub.operations.operation import HubCall, operation
from hub.settings import Settings
from hub.text.validation import Id, Request, text
from vaults.pool import VaultPool
from vaults.scope import Scope
from vaults.sessions.streams import DOCUMENT, own_name
from vaults.text import shorten

_VAULT = "/v1/vaults/{name}"


class Named(Request):
    """A vault, by its name."""

    name: Id


class Cleanup(Named):
    """What to clean up."""

    days: Annotated[float, Field(gt=0, le=100_000)] | None = None
    """The age at which events expire. By default the setting `expire_after_days`."""
    dry_run: bool = False


class Forget(Named):
    """What to erase."""

    kind: Literal["session", "document", "crystal", "withheld", "user", "agent"]
    id: Annotated[str, *text(4096)] | None = None
    """The session's name, the document's path, the id of the crystal or subject, or the user."""
    user: Annotated[str, *text(512)] | None = None
    """Whose document it is."""


class Person(Request):
    """An end user."""

    user: Annotated[str, *text(512)]


@operation(f"POST {_VAULT}/cleanup", Access.ADMIN)
def cleanup(
    call: HubCall,
    request: Cleanup,
    directory: Directory,
    pool: VaultPool,
    settings: Settings,
    indexing: BackgroundIndexing,
) -> models.Cleaned:
    """Applies expiry, and takes the passages that a session repeats out of the index."""
    name = directory.vault_named(request.name)
    days = request.days or settings.expire_after_days
    with pool.borrow(name) as vault, vault.db.transaction():
        duplicates = vault.passages.duplicates()
        if duplicates and not request.dry_run:
            for passage in duplicates:
                vault.passages.remove_one("event", passage)
            vault.tree.mark_stale()
            vault.audit.record(ADMIN.name, "clean up", "passages", f"{len(duplicates)} duplicates")
    with pool.borrow(name) as vault:
        expired = expire(vault, days, dry_run=request.dry_run) if days else 0
    indexing.wake(name)
    return models.Cleaned(expired=expired, duplicates=len(duplicates))


@operation(f"POST {_VAULT}/forget", Access.ADMIN)
def erase(call: HubCall, request: Forget, directory: Directory, erasure: Erasure) -> models.Erased:
    """Erases a session, document, crystal, withheld subject, user or agent for good."""
    name = directory.vault_named(request.name)
    if request.user and request.kind != "document":
        raise BadRequest("To erase a user, give `kind` as user, and the user as `id`.")
    match request.kind, request.id:
        case "user", str(user):
            return erasure.run("user", name, user)
        case "agent", None if request.name.startswith("@"):
            raise BadRequest("A workspace cannot be erased whole. Name its streams and facts.")
        case "agent", None:
            return erasure.run("agent", name)
        case "crystal" | "withheld" as kind, str(id):
            return erasure.run(kind, name, id)
        case "session", str(id):
            return erasure.run("stream", name, id)
        case "document", str(id):
            return erasure.run("stream", name, own_name(DOCUMENT + id, Scope(request.user)))
    raise BadRequest("Give the `id` of what is to be erased, and none for an agent.")


@operation("POST /v1/users/forget", Access.ADMIN)
def erase_user(
    call: HubCall, request: Person, directory: Directory, erasure: Erasure
) -> models.Erased:
    """Erases an end user for good, from the vault of every agent."""
    done = []
    for agent in directory.agents.all():
        with suppress(NotFound):  # It has nothing of theirs.
            done.append(erasure.run("user", agent.name, request.user))
    if not done:
        raise NotFound(f"No agent has anything of the user {shorten(request.user, 200)}.")
    return models.Erased(
        events=sum(one.events for one in done),
        crystals=sum(one.crystals for one in done),
        damaged=sorted({name for one in done for name in one.damaged}),
    )
