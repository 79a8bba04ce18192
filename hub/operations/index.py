"""A vault's topic tree, and the state of its index."""

from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import NotFound
from hub.access import Access
from hub.operations.operation import AGENT, Call, operation
from hub.requests import Request

_FAILURES = 20


class Branch(Request):
    node: Annotated[int, Field(ge=0, le=10**9)] = 0
    """Where to start. 0 is the root. A rebuild numbers the nodes anew."""
    depth: Annotated[int, Field(ge=1, le=16)] = 2


@operation(f"GET {AGENT}/tree", Access.READER)
def tree(call: Call, request: Branch) -> models.Tree:
    """Gives the topic tree, with the largest branches first."""
    with call.vault.topics.current() as (nodes, labels):

        def topic(node: int, depth: int) -> models.Topic:
            below = sorted(nodes.children[node], key=lambda child: -nodes.sizes[child])
            return models.Topic(
                node=node,
                label=labels[node] if node else call.vault.name,
                passages=nodes.sizes[node],
                branches=len(below),
                children=[topic(child, depth - 1) for child in below] if depth else [],
            )

        if request.node >= len(labels):
            raise NotFound(f"The tree has no node {request.node}. Start again from the root.")
        edition = call.vault.topics.edition()
        return models.Tree(
            version=edition.version,
            inserted=edition.placed,
            root=topic(request.node, request.depth),
        )


@operation(f"GET {AGENT}/index", Access.READER)
def index_status(call: Call, request: Request) -> models.IndexStatus:
    """Says how far the vault is indexed, and what was given up on."""
    vault, upkeep = call.vault, call.runtime.upkeep
    return models.IndexStatus.model_validate(
        {
            "busy": vault.name in upkeep.busy(),
            "passages": vault.passages.count(),
            "pending": vault.vectors.pending(),
            "failed": vault.failures.count(),
            "failures": vault.failures.newest(_FAILURES),
            "problem": call.runtime.model.degradation or upkeep.faults().get(vault.name),
        }
    )


@operation(f"POST {AGENT}/reindex", Access.OWNER)
def reindex(call: Call, request: Request) -> models.IndexStatus:
    """Starts to build the vault's index and tree anew, and retries what was given up on."""
    call.runtime.upkeep.reindex(call.vault)
    return index_status.handler(call, request)
