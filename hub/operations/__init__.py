"""Every capability of the hub, each written once. Importing a module registers its operations."""

from hub.operations import agents, crystals, index, ledger, rules, scratchpad, search, team, turns
from hub.operations.operation import OPERATIONS

__all__ = [
    "OPERATIONS",
    "agents",
    "crystals",
    "index",
    "ledger",
    "rules",
    "scratchpad",
    "search",
    "team",
    "turns",
]
