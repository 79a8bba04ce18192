"""What an agent is told of its vault when a session opens, and again in each recap."""

from agent_sdk import models
from hub.retrieval.hits import provisos
from hub.text import tokens
from hub.text.dates import age
from hub.text.tokens import capped
from vaults.crystals import Crystal
from vaults.errors import VaultError
from vaults.provenance import Sourced
from vaults.vault import Session, Vault

_SCRATCHPAD_SHARE = 0.12
_PINNED_SHARE = 0.15
_INDEX_SHARE = 0.08
_INDEX_LENGTH = 15
_MAX_PINNED = 500


def overview(vault: Vault, room: int) -> Sourced:
    sections = scratchpad(vault, room), pinned_crystals(vault, room), crystal_index(vault, room)
    return Sourced.join(sections)


def scratchpad(vault: Vault, room: int) -> str:
    try:
        text = vault.scratchpad.read()
    except VaultError as error:
        return f"Your scratchpad cannot be read. {error}"
    if not text.strip():
        return ""
    projects, scope = vault.scratchpad.projects(), vault.scope
    heading = f"Your scratchpad, written {age(vault.scratchpad.modified or 0)}"
    heading += "".join(map(scope.elsewhere, projects))
    if projects and not any(map(scope.is_near, projects)):
        return f"{heading}, is for another project. scratchpad_get shows it."
    if scope.project and not any(projects):
        heading += ", perhaps for another project"
    text = capped(text, int(room * _SCRATCHPAD_SHARE), "context_expand scratchpad has all.")
    return f"{heading}:\n{text}"


def pinned_crystals(vault: Vault, room: int) -> Sourced:
    """Lists the pinned crystals in full if they fit, and otherwise by their summaries."""
    pinned, total = vault.crystals.offered(_MAX_PINNED, pinned=True)
    limit = int(room * _PINNED_SHARE)
    lines = [line(crystal) for crystal in pinned]
    spare = limit - sum(tokens.count(line) + 1 for line in lines)
    for n, crystal in enumerate(pinned):
        whole = f"[{crystal.id}] {crystal.text.strip()}{provisos(crystal)}"
        if (extra := tokens.count(whole) - tokens.count(lines[n])) <= spare:
            lines[n], spare = whole, spare - extra
    return _listing("Pinned crystals", pinned, tokens.fitting(lines, limit), total)


def crystal_index(vault: Vault, room: int) -> Sourced:
    newest, total = vault.crystals.offered(_INDEX_LENGTH, pinned=False)
    lines = tokens.fitting(map(line, newest), int(room * _INDEX_SHARE))
    return _listing("Newest crystals", newest, lines, total)


def line(crystal: Crystal | models.Crystal) -> str:
    return f"[{crystal.id}] {crystal.summary}{provisos(crystal)}"


def _listing(title: str, crystals: list[Crystal], lines: list[str], total: int) -> Sourced:
    more = f" ({len(lines)} of {total}; crystal_list has all)" if len(lines) < total else ""
    text = "\n".join([f"{title}{more}:", *lines]) if total else ""
    return Sourced.of(text, (crystal.id for crystal in crystals[: len(lines)]))


def crystal_news(vault: Vault, session: Session, since: float) -> Sourced:
    """Tells a session which of the crystals that it was shown have been changed or deleted."""
    changed = vault.crystals.changed_for(session.stream.id, since) if since else []
    own = "\n".join(text for _, text in session.window.waiting()) if changed else ""
    news = [(crystal, is_gone) for crystal, is_gone in changed if crystal.id not in own]
    lines = (
        f"{one.id} was deleted, and no longer holds." if is_gone else f"Changed: {line(one)}"
        for one, is_gone in news
    )
    return Sourced.of("\n".join(lines), (one.id for one, is_gone in news if not is_gone))
