"""The scratchpad: what an agent is doing."""

from typing import Annotated

from agent_sdk import models
from agent_sdk.errors import Conflict
from hub.directory.access import Access
from hub.operations.operation import AGENT, Call, Tag, operation
from hub.text.validation import Id, Request, text
from vaults.scratchpad import LARGEST_SCRATCHPAD
from vaults.text import digest

_PATH = f"{AGENT}/scratchpad"


class Text(Request):
    """Text for the scratchpad."""

    text: Annotated[str, *text(LARGEST_SCRATCHPAD, 0)]


class Overwrite(Text):
    """The scratchpad's new text."""

    version: Id | None = None
    """Refuse if the scratchpad has changed from this version."""


@operation(
    f"PUT {_PATH}",
    Access.OWNER,
    writes=True,
    tag=Tag("<scratchpad>current work</scratchpad>", "text"),
)
def scratchpad(call: Call, request: Overwrite) -> models.Saved:
    """Overwrites the scratchpad, which every new session and every recap shows."""
    if request.version and request.version != digest(call.vault.scratchpad.read()):
        raise Conflict("The scratchpad has changed since you read it. Read it again.")
    call.vault.scratchpad.write(request.text, call.caller.name)
    return models.Saved(text="Scratchpad written", version=digest(call.vault.scratchpad.read()))


@operation(
    f"POST {_PATH}",
    Access.OWNER,
    writes=True,
    tag=Tag("<scratchpad_append>line</scratchpad_append>", "text"),
)
def scratchpad_append(call: Call, request: Text) -> models.Answer:
    """Adds a line to the scratchpad."""
    call.vault.scratchpad.append(request.text, call.caller.name)
    return models.Answer(text="Added to the scratchpad")


@operation(f"GET {_PATH}", Access.READER, tag=Tag("<scratchpad_get/>", reads=True))
def scratchpad_get(call: Call, request: Request) -> models.Scratchpad:
    """Reads the scratchpad."""
    notes, modified = call.vault.scratchpad.read(), call.vault.scratchpad.modified
    return models.Scratchpad.model_validate(
        {"text": notes, "modified": modified, "version": digest(notes)}
    )


@operation(f"DELETE {_PATH}", Access.OWNER, writes=True, tag=Tag("<scratchpad_clear/>"))
def scratchpad_clear(call: Call, request: Request) -> models.Answer:
    """Empties the scratchpad."""
    call.vault.scratchpad.write("", call.caller.name)
    return models.Answer(text="Scratchpad cleared")


@scratchpad_get.wording
def _say_scratchpad(pad: models.Scratchpad) -> str:
    return pad.text if pad.text.strip() else "The scratchpad is empty."
