"""What the admin can read across the memories of all users at once. No agent can."""

from dataclasses import replace

from agent_sdk import models
from hub.directory.access import Access
from hub.operations.index import Branch, Node, topic_read, tree
from hub.operations.operation import AGENT, Call, HubCall, operation
from hub.operations.search import Search, search
from hub.operations.team import Survey, hub_vaults


@operation(f"POST {AGENT}/all-users/search", Access.ADMIN)
def all_users_search(call: Call, request: Search) -> models.Hits:
    """Searches the crystals and events of every user. Each hit names its `user`."""
    return search.handle(_widened(call), request)


@operation(f"GET {AGENT}/all-users/tree", Access.ADMIN)
def all_users_tree(call: Call, request: Branch) -> models.Tree:
    """Gives the topic tree with what every user has said."""
    return tree.handle(_widened(call), request)


@operation(f"GET {AGENT}/all-users/tree/{{node}}", Access.ADMIN)
def all_users_topic(call: Call, request: Node) -> models.Excerpts:
    """Gives the way to a topic and, if it is a leaf, the passages of every user in it."""
    return topic_read.handle(_widened(call), request)


@operation("GET /v1/all-users/vaults", Access.ADMIN)
def all_users_vaults(call: HubCall, request: Survey) -> models.VaultViews:
    """Lists all vaults, or those that know most about a query, whichever user it came from."""
    return hub_vaults.handle(replace(call, scope=replace(call.scope, user=None)), request)


def _widened(call: Call) -> Call:
    """A vault without users is left as it is, since it then has its topics' labels ready."""
    return call.within(replace(call.scope, user=None)) if call.vault.people.has_users() else call
