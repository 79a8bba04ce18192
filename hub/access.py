"""Who may do what. Every operation states its rule, and every door goes through `check`."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from agent_sdk.errors import Forbidden


@dataclass(frozen=True)
class Caller:
    name: str
    role: Literal["agent", "coordinator", "admin"]

    def owns(self, vault: str | None) -> bool:
        return self.role == "admin" or self.name.lower() == (vault or "").lower()


ADMIN = Caller("admin", "admin")


class Access(Enum):
    ANYONE = "any token"
    READER = "the vault's own agent, a coordinator or the admin"
    OWNER = "the vault's own agent or the admin"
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
            case Access.COORDINATOR:
                return caller.role != "agent"
            case Access.ADMIN:
                return caller.role == "admin"

    def check(self, caller: Caller, vault: str | None) -> None:
        if not self.allows(caller, vault):
            raise Forbidden(f"This is only for {self.value}, and the token is {caller.name}'s.")
