"""Decides whose memory a call works on, and says so in words. See docs/scopes.md."""

from dataclasses import replace
from enum import Enum, auto

from hub.directory import Directory
from vaults.scope import Scope
from vaults.vault import Vault


class Door(Enum):
    """How a call reaches its session, which says who an unnamed person is likely to be."""

    CALL = auto()
    """Any call but one for a window. It takes a session that exists as it finds it."""
    WINDOW = auto()
    PROXY = auto()
    """Anybody may be behind a proxied client."""
    PERSONAL_HOST = auto()
    """A host that serves one person, such as Claude Code."""


def scope_of_call(
    directory: Directory, vault: Vault, session: str, named: Scope, door: Door
) -> Scope:
    """What the call names, what its session or task adds, and else a stranger if it may be one."""
    if task := directory.delegations.of_child(vault.name):
        named = task.scope.continued_as(named, "The sub-agent's task")
    is_workspace = vault.name.startswith("@")
    scope = vault.streams.scope_for(session, named)
    scope = replace(scope, in_session=bool(session) and not is_workspace)
    if scope.user or not scope.in_session or task or door is Door.PERSONAL_HOST:
        return scope
    is_settled = vault.people.is_settled(session)
    if is_settled or (is_settled is not None and door is Door.CALL):
        return scope
    serves_many = door is Door.PROXY or vault.people.has_named_users()
    if serves_many and not directory.agents.get(vault.name).personal:
        return replace(scope, user=vault.people.stranger_in(session))
    return scope


def explanation(scope: Scope, agent: str) -> str:
    """Which memory a session has and, where that may be a surprise, how to change it."""
    return {
        "own": "This session shares the agent's own memory with its other unnamed sessions.",
        "user": "This session has the memory of its user, and what is common to all users.",
        "stranger": (
            "This session names no user, so it shares no memory with any other. Name the user or, "
            f"if one person uses this agent, run: crystal-hub agents set {agent} --personal"
        ),
    }[scope.kind]
