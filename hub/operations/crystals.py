"""The Crystal Vault: what an agent knows."""

from typing import Annotated

from pydantic import AfterValidator

from agent_sdk import models
from agent_sdk.errors import BadRequest, Conflict
from hub.directory import Directory
from hub.directory.access import Access
from hub.memory.forgetting import cite_the_turn, confine_rules, mute_sources, remember_again
from hub.notes.overview import line
from hub.operations.operation import AGENT, Call, Tag, operation
from hub.retrieval.hits import provisos
from hub.retrieval.readable import ReadableVaults, as_shared
from hub.text.validation import Id, Ids, Limit, Moment, Offset, Remark, Request, text
from vaults.crystals import LONGEST_SUMMARY, Change, Crystal
from vaults.index.filters import Filter
from vaults.index.terms import content_terms
from vaults.text import counted, shorten

_SIMILAR = 0.5  # The share of a new crystal's words that a neighbour has.
_COMPARED = 400


def _not_blank(value: str) -> str:
    if not value.strip():
        raise ValueError("is blank, and a crystal needs text")
    return value


Body = Annotated[str, *text(100_000, 0), AfterValidator(_not_blank)]
Line = Annotated[str, *text(4 * LONGEST_SUMMARY, 0), AfterValidator(lambda s: " ".join(s.split()))]


class Metadata(Request):
    """All of a crystal but its text."""

    keywords: Ids | None = None
    """Words that bring this crystal up whenever a request has them."""
    topic: Line | None = None
    """Writing to the same topic again makes a new version."""
    summary: Line | None = None
    """What lists show. By default, the first line."""
    pin: bool | None = None
    """Whether every session opens with it."""

    def change(self, text: str | None) -> Change:
        return Change(text, self.summary, self.keywords, self.topic, self.pin)


class Write(Metadata):
    """A crystal to save."""

    text: Body


class Dated(Write):
    """A crystal from elsewhere."""

    time: Moment | None = None


class Many(Request):
    """Crystals to import."""

    crystals: list[Dated]
    """Each as `vault_write` takes it, and perhaps with the `time` when it was first written."""


class One(Request):
    """A crystal, by its id."""

    id: Id
    """Such as crys-001. Another vault's is read as owner/crys-001."""


class Edit(Metadata, One):
    """Changes to a crystal."""

    text: Body | None = None
    version: int | None = None
    """Refuse if this is no longer the current version."""


class Delete(One):
    """A crystal to delete."""

    reason: Remark = ""


class Paging(Request):
    """A page of crystals."""

    limit: Limit = 20
    offset: Offset = 0


@operation(
    f"POST {AGENT}/crystals",
    Access.OWNER,
    writes=True,
    tag=Tag('<vault_write keywords="a,b" topic="t" pin="false">lasting fact</vault_write>', "text"),
)
def vault_write(call: Call, request: Write) -> models.Written:
    """Saves a lasting fact as a crystal. Similar crystals are never merged."""
    crystal, outcome = call.vault.crystals.write(request.change(request.text), call.caller.name)
    cite_the_turn(call.vault, crystal, call.vault.streams.find(call.session_name))
    neighbour = _neighbour(call, crystal) if outcome == "created" else None
    return _written(outcome, crystal, neighbour)


@operation(f"POST {AGENT}/crystal-import", Access.OWNER, writes=True)
def crystal_import(call: Call, request: Many) -> models.Ingested:
    """Saves crystals from elsewhere, with dates. One that is known or superseded is skipped."""
    added = 0
    for given in request.crystals:
        when = given.time.timestamp() if given.time else None
        _, outcome = call.vault.crystals.write(given.change(given.text), call.caller.name, when)
        added += outcome != "unchanged"
    return models.Ingested(added=added, skipped=len(request.crystals) - added)


@operation(
    f"GET {AGENT}/crystals/{{id}}",
    Access.READER,
    tag=Tag('<crystal_read id=""/>', "id", reads=True),
)
def crystal_read(call: Call, request: One, readable: ReadableVaults) -> models.Crystal:
    """Gives one crystal in full."""
    if "/" not in request.id:
        return models.Crystal.model_validate(call.vault.crystals.get(request.id))
    with readable.open(request.id, "") as (vault, subject):
        return models.Crystal.model_validate(as_shared(vault.crystals.get(subject.id), vault))


@operation(f"GET {AGENT}/crystals", Access.READER, tag=Tag("<crystal_list/>", reads=True))
def crystal_list(call: Call, request: Paging) -> models.Crystals:
    """Lists crystals, the newest first."""
    crystals = call.vault.crystals
    return _page(crystals.newest(request.limit, request.offset), crystals.count(), request.offset)


@operation(
    f"PATCH {AGENT}/crystals/{{id}}",
    Access.OWNER,
    writes=True,
    tag=Tag('<crystal_edit id="">text</crystal_edit>', "text"),
)
def crystal_edit(call: Call, request: Edit) -> models.Written:
    """Changes a crystal's text, its metadata or both. Its old versions stay."""
    change = request.change(request.text)
    if change == Change():
        raise BadRequest("Give new text, or one of keywords, topic, summary and pin.")
    if request.version not in (None, current := call.vault.crystals.get(request.id).version):
        raise Conflict(f"{request.id} is at version {current} by now. Read it again.")
    crystal, outcome = call.vault.crystals.edit(request.id, change, call.caller.name)
    cite_the_turn(call.vault, crystal, call.vault.streams.find(call.session_name))
    return _written(outcome, crystal)


@operation(
    f"DELETE {AGENT}/crystals/{{id}}",
    Access.OWNER,
    writes=True,
    tag=Tag('<crystal_delete id="" reason=""/>', "reason"),
)
def crystal_delete(call: Call, request: Delete, directory: Directory) -> models.Written:
    """Takes a crystal out of lists, search and nudges. Its turn is no longer recalled unasked."""
    vault, actor = call.vault, call.caller.name
    mute_sources(vault, crystal := vault.crystals.delete(request.id, request.reason, actor))
    confine_rules(vault, crystal, vault.streams.find(call.session_name).last_from("user"), actor)
    return _unshared(directory, vault.name, crystal)


@operation(f"POST {AGENT}/crystals/{{id}}/retract", Access.ADMIN, writes=True)
def crystal_retract(call: Call, request: One, directory: Directory) -> models.Written:
    """Deletes a crystal that was added by mistake. Messages and rules that say the same stay."""
    crystal = call.vault.crystals.delete(request.id, "added by mistake", call.caller.name)
    return _unshared(directory, call.vault.name, crystal)


@operation(f"GET {AGENT}/deleted-crystals", Access.READER)
def crystal_bin(call: Call, request: Paging) -> models.Crystals:
    """Lists the crystals that were deleted, the last first."""
    return _page(*call.vault.crystals.deleted(request.limit, request.offset), request.offset)


@operation(f"POST {AGENT}/crystals/{{id}}/restore", Access.OWNER, writes=True)
def crystal_restore(call: Call, request: One) -> models.Written:
    """Brings a deleted crystal back, and its turns into recall. It has to be shared anew."""
    remember_again(call.vault, call.vault.crystals.versions(request.id)[0])
    return _written("revised", call.vault.crystals.restore(request.id, call.caller.name))


@operation(f"GET {AGENT}/crystals/{{id}}/versions", Access.READER)
def crystal_versions(call: Call, request: One) -> models.Crystals:
    """Gives every version of a crystal, the newest first, even if it was deleted."""
    versions = call.vault.crystals.versions(request.id)
    return _page(versions, len(versions), 0)


@vault_write.wording
@crystal_edit.wording
@crystal_delete.wording
def _say_written(written: models.Written) -> str:
    crystal, neighbour = written.crystal, written.neighbour
    said = {
        "created": f"Created entry {crystal.id}",
        "revised": f"Updated entry {crystal.id} to version {crystal.version}",
        "unchanged": f"Entry {crystal.id} says this already",
        "deleted": f"Deleted entry {crystal.id}",
    }[written.outcome]
    return f"{said}. Similar, and kept apart: {line(neighbour)}" if neighbour else said


@crystal_read.wording
def _say_crystal(crystal: models.Crystal) -> str:
    facts = [
        f"version {crystal.version} of {crystal.updated.date()}",
        crystal.topic and f"topic: {crystal.topic}",
        crystal.keywords and f"keywords: {', '.join(crystal.keywords)}",
        crystal.pinned and "pinned",
        crystal.summary.rstrip("…") not in " ".join(crystal.text.split())
        and f"summary: {crystal.summary}",
    ]
    about = "; ".join(str(fact) for fact in facts if fact) + provisos(crystal)
    return f"[{crystal.id}] {about}\n{crystal.text}"


@crystal_list.wording
def _say_page(page: models.Crystals) -> str:
    lines, end = list(map(line, page.crystals)), page.offset + len(page.crystals)
    if end < page.total:
        lines.append(f'{page.total - end} more from offset="{end}".')
    return "\n".join(lines) or f"None here. The vault has {counted(page.total, 'crystal')}."


def _unshared(directory: Directory, owner: str, deleted: Crystal) -> models.Written:
    for grant in directory.grants.on(owner):
        if grant.subject.id == deleted.id:
            directory.grants.revoke(grant)
    return _written("deleted", deleted)


def _neighbour(call: Call, crystal: Crystal) -> Crystal | None:
    """By keywords alone, so that a write never waits for a model."""
    vault, wanted = call.vault, content_terms(shorten(crystal.text, _COMPARED))
    filter = vault.passages.narrowed(Filter("crystal"), vault.scope)
    ids = vault.keywords.matching("crystal", wanted, filter, 4)
    for other in sorted(vault.pieces.passages(ids, filter), key=lambda one: ids.index(one.id)):
        shared = set(other.terms.split()).intersection(wanted)
        if other.source != crystal.number and len(shared) >= _SIMILAR * len(wanted):
            return vault.crystals.numbered([other.source]).get(other.source)
    return None


def _written(outcome: str, crystal: Crystal, neighbour: Crystal | None = None) -> models.Written:
    return models.Written.model_validate(
        {"outcome": outcome, "crystal": crystal, "neighbour": neighbour}
    )


def _page(crystals: list[Crystal], total: int, offset: int) -> models.Crystals:
    return models.Crystals.model_validate({"crystals": crystals, "total": total, "offset": offset})
