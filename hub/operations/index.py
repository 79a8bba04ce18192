"""A vault's topic tree, and the state of its index."""

from typing import Annotated

from pydantic import Field

from agent_sdk import models
from agent_sdk.errors import NotFound
from hub.directory.access import Access
from hub.index.embedding_model import EmbeddingModel
from hub.index.indexing import BackgroundIndexing
from hub.index.tree.labels import VisibleTree, visible_tree
from hub.index.tree.titles import (
    anchor_of,
    conversations_in,
    excerpt,
    node_at,
    title_of,
    visible_children,
)
from hub.operations.operation import AGENT, WORKSPACE, Call, operation
from hub.text.validation import Id, Request
from vaults.index.filters import Filter
from vaults.vault import Vault

_FAILURES = 20


class Branch(Request):
    """Part of the tree."""

    node: Annotated[int, Field(ge=0, le=10**9)] = 0
    """Where to start. 0 is the root. A rebuild numbers the nodes anew."""
    anchor: Id | None = None
    """Where to start, by a topic's `anchor`, which outlasts a rebuild."""
    depth: Annotated[int, Field(ge=1, le=16)] = 2


class Node(Request):
    """One topic, by its number."""

    node: Annotated[int, Field(ge=0, le=10**9)]


@operation(f"GET {AGENT}/tree", Access.READER)
def tree(call: Call, request: Branch) -> models.Tree:
    """Gives the topic tree, with the largest branches first."""
    with visible_tree(vault := call.vault) as seen:
        # The tree in memory may be ahead of this snapshot, so it counts its own insertions.
        version = vault.tree.revision().version
        node = node_at(seen, request.anchor) if request.anchor else request.node
        root = _topic(vault, seen, node, request.depth)
        return models.Tree(version=version, inserted=seen.tree.added, root=root)


@operation(f"GET {AGENT}/tree/{{node}}", Access.READER)
def topic_read(call: Call, request: Node) -> models.Excerpts:
    """Gives the way to a topic and, if it is a leaf, its passages."""
    vault = call.vault
    with visible_tree(vault) as seen:
        nodes, own = seen.tree, _topic(vault, seen, request.node, 0)
        filter = vault.passages.narrowed(Filter("event"), vault.scope)
        above = [_topic(vault, seen, node, 0) for node in [*nodes.lineage(request.node), 0][:0:-1]]
        passages = vault.pieces.passages(nodes.passages[request.node], filter)
        excerpts = [excerpt(vault, passage, passage.text) for passage in passages]
    return models.Excerpts(path=[*above, own], excerpts=excerpts)


@operation(f"GET {AGENT}/index", Access.READER)
def index_status(
    call: Call, request: Request, indexing: BackgroundIndexing, model: EmbeddingModel
) -> models.IndexStatus:
    """Says how far the vault is indexed, and what was given up on."""
    return models.IndexStatus(
        busy=call.vault.name in indexing.busy(),
        passages=call.vault.passages.count(),
        pending=call.vault.vectors.pending(),
        failed=call.vault.failures.count(),
        failures=list(map(models.Failure.model_validate, call.vault.failures.newest(_FAILURES))),
        problem=model.degradation or indexing.faults().get(call.vault.name),
    )


@operation(f"POST {AGENT}/reindex", Access.OWNER)
def reindex(call: Call, request: Request, indexing: BackgroundIndexing) -> models.IndexStatus:
    """Starts to build the vault's index and tree anew, and retries what was given up on."""
    indexing.reindex(call.vault)
    return index_status.handle(call, request)


@operation(f"GET {WORKSPACE}/index", Access.ADMIN)
def workspace_index_status(call: Call, request: Request) -> models.IndexStatus:
    """Says how far the workspace is indexed, and what was given up on."""
    return index_status.handle(call, request)


@operation(f"POST {WORKSPACE}/reindex", Access.ADMIN)
def workspace_reindex(call: Call, request: Request) -> models.IndexStatus:
    """Starts to build the workspace's index and tree anew."""
    return reindex.handle(call, request)


def _topic(vault: Vault, seen: VisibleTree, node: int, depth: int) -> models.Topic:
    if node >= len(seen.labels):
        raise NotFound(f"The tree has no node {node}. Start again from the root.")
    below = visible_children(seen, node)
    conversations = conversations_in(vault, seen, node) if node else []
    return models.Topic(
        node=node,
        label=title_of(seen, node, conversations) if node else vault.name,
        words=seen.labels[node],
        anchor=anchor_of(seen, node),
        passages=seen.sizes[node],
        conversations=conversations,
        branches=len(below),
        children=[_topic(vault, seen, child, depth - 1) for child in below] if depth else [],
    )
