"""An agent's sessions."""

from agent_sdk import models
from hub.directory.access import Access
from hub.operations.operation import AGENT, Call, operation
from hub.text.validation import Paging
from hub.window.state import State
from vaults.scope import EVERYONE, Scope
from vaults.vault import Vault


@operation(f"GET {AGENT}/sessions", Access.READER)
def session_list(call: Call, request: Paging) -> models.Sessions:
    """Lists an agent's sessions, the last used first. Unless a user is named, those of all."""
    vault = call.vault if call.scope.user else call.vault.within(EVERYONE)
    sessions = session_infos(vault, request.limit, request.offset)
    return models.Sessions(sessions=sessions, total=vault.streams.count())


def session_infos(vault: Vault, limit: int, offset: int = 0) -> list[models.SessionInfo]:
    infos = []
    for activity in vault.streams.activity(limit, offset):
        state = State.of(vault.session(activity.name, create=False))
        fields = {"name": activity.name, "messages": activity.events, "updated": activity.updated}
        fields |= {"tokens": state.tokens, "budget": state.budget}
        fields |= {"user": activity.user, "project": activity.project}
        fields |= {"memory": Scope(activity.user).kind}
        infos.append(models.SessionInfo.model_validate(fields))
    return infos
