"""Forgetting a subject, and what a person may do with what is withheld."""

from typing import Annotated

from agent_sdk import models
from hub.directory.access import Access
from hub.memory import withholding
from hub.notes.pleas import told
from hub.operations.operation import AGENT, Call, Tag, operation, plain
from hub.retrieval.searcher import Searcher
from hub.retrieval.subjects import Sweep
from hub.text.validation import Id, Request, text
from vaults.vault import Vault
from vaults.withholdings import Part, Withholding


class Subject(Request):
    """Something that the user wants forgotten."""

    subject: Annotated[str, *text(2000)]
    """A few words that name it, such as "my old address"."""
    dry_run: bool = False
    """Whether only to say what would be withheld."""


class One(Request):
    """A withheld subject, by its id."""

    id: Id
    """Such as withheld-1."""


@operation(
    f"POST {AGENT}/withheld",
    Access.OWNER,
    tag=Tag("<forget>subject</forget>", "subject", reads=True),
)
def forget(call: Call, request: Subject, searcher: Searcher) -> models.Withheld:
    """Withholds all on a subject that the user wants forgotten. A person can restore it."""
    vault, asked = call.vault, ["forget", plain(request)]
    if stored := call.replayed(asked, models.Withheld):
        return stored
    parts = Sweep(vault, searcher).parts(request.subject)
    if request.dry_run or not parts:
        return models.Withheld(id=None, subject=request.subject, parts=_quoted(parts))

    def write() -> models.Withheld:
        turn = vault.streams.find(call.session_name).last_from("user")
        one = vault.withholdings.add(request.subject, "", turn.number if turn else None)
        withholding.withhold(vault, one, parts, call.caller.name)
        vault.audit.record(call.caller.name, "withhold", one.id)
        return _described(vault, one)

    return call.once(asked, models.Withheld, write)


@forget.wording
def _say_withheld(done: models.Withheld) -> str:
    return told([(part.id, part.text) for part in done.parts], is_done=done.id is not None)


@operation(f"GET {AGENT}/withheld", Access.ADMIN)
def withheld_list(call: Call, request: Request) -> models.Withholdings:
    """Lists the subjects that are withheld, each with its words."""
    listed = [_described(call.vault, one) for one in call.vault.withholdings.all()]
    return models.Withholdings(withheld=listed)


@operation(f"POST {AGENT}/withheld/{{id}}/restore", Access.ADMIN, writes=True)
def withheld_restore(call: Call, request: One) -> models.Answer:
    """Puts a withheld subject back into memory."""
    withholding.restore(call.vault, call.vault.withholdings.get(request.id), call.caller.name)
    call.vault.audit.record(call.caller.name, "restore", request.id)
    return models.Answer(text=f"{request.id} is restored.")


def _described(vault: Vault, one: Withholding) -> models.Withheld:
    parts, time = _quoted(vault.withholdings.parts(one)), vault.scope.moment(one.time)
    return models.Withheld(id=one.id, subject=one.subject, time=time, parts=parts)


def _quoted(parts: list[Part]) -> list[models.WithheldPart]:
    return [models.WithheldPart(id=part.id, text=part.text) for part in parts]
