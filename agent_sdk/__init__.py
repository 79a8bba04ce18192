"""What an agent imports to use a Crystal Hub.

This namespace and `agent_sdk.models` are the public surface. The other modules may change.
"""

from agent_sdk import models
from agent_sdk.client import (
    Agent,
    AsyncAgent,
    AsyncHub,
    AsyncSession,
    AsyncWorkspace,
    Hub,
    Session,
    Workspace,
)
from agent_sdk.errors import (
    BadRequest,
    BudgetTooSmall,
    Conflict,
    Forbidden,
    HubError,
    NotFound,
    TooLarge,
    TooManyRequests,
    Unauthorized,
    Unavailable,
)
from agent_sdk.tags import TagFilter

__all__ = [
    "Agent",
    "AsyncAgent",
    "AsyncHub",
    "AsyncSession",
    "AsyncWorkspace",
    "BadRequest",
    "BudgetTooSmall",
    "Conflict",
    "Forbidden",
    "Hub",
    "HubError",
    "NotFound",
    "Session",
    "TagFilter",
    "TooLarge",
    "TooManyRequests",
    "Unauthorized",
    "Unavailable",
    "Workspace",
    "models",
]
