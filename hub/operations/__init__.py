"""Every capability of the hub, each written once. Importing a module registers its operations."""

from importlib import import_module

from hub.operations.operation import OPERATIONS

for _module in (
    *("agents", "crystals", "scratchpad", "search", "index", "ledger", "rules", "turns", "team"),
    *("delegation", "sharing", "workspaces", "streams", "facts", "inquiries"),
    *("documents", "contexto", "housekeeping", "hooks", "review"),
):
    import_module(f"{__name__}.{_module}")

__all__ = ["OPERATIONS"]
