"""Every capability of the hub, each written once. Importing a module registers its operations."""

from importlib import import_module

from hub.operations.operation import OPERATIONS

for _module in (
    *("status", "agents", "sessions", "audit", "crystals", "scratchpad", "search", "ingest"),
    *("index", "window", "tags", "tools", "commands", "ledger", "rules", "review"),
    *("team", "delegation", "tasks", "sharing", "workspaces", "standing_rules", "events"),
    *("facts", "inquiries", "documents", "contexto", "housekeeping", "hooks", "reflection"),
    *("beliefs", "profile", "withholding", "all_users"),
):
    import_module(f"{__name__}.{_module}")

__all__ = ["OPERATIONS"]
