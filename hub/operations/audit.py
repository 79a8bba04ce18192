"""Who did what."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from agent_sdk import models
from hub.directory import Directory
from hub.directory.access import Access
from hub.operations.operation import AGENT, Call, HubCall, operation
from hub.text.validation import Limit, Request
from vaults.audit import Entry
from vaults.errors import Unreadable
from vaults.pool import VaultPool


class Newest(Request):
    """A page of the audit log."""

    limit: Limit = 100
    offset: Annotated[int, Field(ge=0, le=100_000)] = 0


@operation(f"GET {AGENT}/audit", Access.READER)
def audit(call: Call, request: Newest, directory: Directory) -> models.Audit:
    """Says who changed this vault and who inspected it, the newest first."""
    most = request.offset + request.limit
    own, hubs = call.vault.audit, directory.audit.within(call.scope)
    return _page(own.newest(most) + hubs.newest(most, call.vault.name), request)


@operation("GET /v1/audit", Access.ADMIN)
def hub_audit(
    call: HubCall, request: Newest, directory: Directory, pool: VaultPool
) -> models.Audit:
    """Says who wrote, deleted, shared, delegated and inspected what, in all vaults."""
    entries = directory.audit.newest(most := request.offset + request.limit)
    for name in directory.vault_names():
        with suppress(Unreadable), pool.borrow(name) as vault:
            entries += (replace(e, subject=f"{name}/{e.subject}") for e in vault.audit.newest(most))
    return _page(entries, request)


def _page(entries: list[Entry], request: Newest) -> models.Audit:
    newest = sorted(entries, key=lambda entry: -entry.time)[request.offset :]
    return models.Audit.model_validate({"entries": newest[: request.limit]})
