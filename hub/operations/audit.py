"""Who did what."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from agent_sdk import models
from hub.access import Access
from hub.operations.operation import AGENT, Call, HubCall, operation
from hub.requests import Limit, Request
from vaults.audit import Entry
from vaults.errors import Unreadable


class Newest(Request):
    limit: Limit = 100
    offset: Annotated[int, Field(ge=0, le=100_000)] = 0


@operation(f"GET {AGENT}/audit", Access.READER)
def audit(call: Call, request: Newest) -> models.Audit:
    """Says who changed this vault and who inspected it, the newest first."""
    most = request.offset + request.limit
    own, hubs = call.vault.audit, call.runtime.agents.audit
    return _page(own.newest(most) + hubs.newest(most, call.vault.name), request)


@operation("GET /v1/audit", Access.ADMIN)
def hub_audit(call: HubCall, request: Newest) -> models.Audit:
    """Says who wrote, deleted, shared, delegated and inspected what, in all vaults."""
    entries = call.runtime.agents.audit.newest(most := request.offset + request.limit)
    for name in call.runtime.vault_names():
        with suppress(Unreadable), call.runtime.shelf.borrow(name) as vault:
            entries += (replace(e, subject=f"{name}/{e.subject}") for e in vault.audit.newest(most))
    return _page(entries, request)


def _page(entries: list[Entry], request: Newest) -> models.Audit:
    newest = sorted(entries, key=lambda entry: -entry.time)[request.offset :]
    return models.Audit.model_validate({"entries": newest[: request.limit]})
