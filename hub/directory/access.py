"""Who may do what. Every operation states its rule, and every call goes through `check`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from agent_sdk.errors import Forbidden
from vaults.directory.agents import ADMIN_NAME


@dataclass(frozen=True)
class Caller:
    """Whose token a request has, and what that allows."""

    name: str
    role: Literal["agent", "coordinator", "admin"]
    memberships: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The stream prefixes that it was granted, by workspace vault in lower case."""
    parent: str | None = None
    ended: str | None = None
    """For a child whose access has ended, how."""

    def owns(self, vault: str | None) -> bool:
        return self.role == "admin" or self.name.lower() == (vault or "").lower()

    def is_member(self, vault: str | None) -> bool:
        return (vault or "").lower() in self.memberships

    def inspects(self, vault: str) -> bool:
        """Whether it looks in from outside, as a coordinator does."""
        return not (self.owns(vault) or self.is_member(vault))

    def prefixes_in(self, vault: str) -> tuple[str, ...]:
        return self.memberships.get(vault.lower(), () if self.role == "agent" else ("",))

    def check_active(self) -> None:
        if self.ended:
            raise Forbidden(
                f"The task of {self.name} has ended ({self.ended}), and so has its access."
            )


ADMIN = Caller(ADMIN_NAME, "admin")


class Access(Enum):
    """Who may call an operation."""

    ANYONE = "any token"
    READER = "the vault's own agent, a coordinator or the admin"
    OWNER = "the vault's own agent or the admin"
    SELF = "an agent, in its own vault"
    VIEWER = "the workspace's members, a coordinator or the admin"
    MEMBER = "the workspace's members or the admin"
    COORDINATOR = "a coordinator or the admin"
    ADMIN = "the admin"

    def allows(self, caller: Caller, vault: str | None) -> bool:
        match self:
            case Access.ANYONE:
                return True
            case Access.READER:
                return caller.owns(vault) or caller.role == "coordinator"
            case Access.OWNER:
                return caller.owns(vault)
            case Access.SELF:
                return caller.role != "admin"
            case Access.VIEWER:
                return caller.is_member(vault) or caller.role != "agent"
            case Access.MEMBER:
                return caller.is_member(vault) or caller.role == "admin"
            case Access.COORDINATOR:
                return caller.role != "agent"
            case Access.ADMIN:
                return caller.role == "admin"

    def check(self, caller: Caller, vault: str | None) -> None:
        if not self.allows(caller, vault):
            raise Forbidden(f"This is only for {self.value}, and the token is {caller.name}'s.")
