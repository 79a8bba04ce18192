"""What the user has said of themselves and of their project."""

from agent_sdk import models
from hub.directory.access import Access
from hub.memory.statements.followers import quotations
from hub.notes import profile as profiles
from hub.operations.operation import AGENT, Call, operation
from hub.text.validation import Request


@operation(f"GET {AGENT}/profile", Access.READER, mcp=True)
def profile(call: Call, request: Request) -> models.Profile:
    """Gives the most telling things that the user has said of themselves and of this project."""
    with call.vault.db.snapshot():
        chosen = profiles.lines(call.vault, profiles.TOKENS)
    each = (quotations([line.said, *line.later]) for line in chosen)
    return models.Profile(
        lines=[models.Change(said=said, later=later) for said, *later in each],
        text=profiles.worded(call.vault, chosen).text or "The user has told nothing yet.",
    )
