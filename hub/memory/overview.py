"""What an agent is told of its vault when a session opens, and again in each recap."""

from agent_sdk import models
from hub.search.hits import provisos
from hub.text import tokens
from hub.text.dates import age
from hub.text.tokens import capped
from vaults.crystals import Crystal
from vaults.errors import VaultError
from vaults.provenance import Sourced
from vaults.vault import Vault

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
    text = capped(text, int(room * _SCRATCHPAD_SHARE), "context_expand scratchpad has all.")
    return f"Your scratchpad, written {age(vault.scratchpad.modified or 0)}:\n{text}"


def pinned_crystals(vault: Vault, room: int) -> Sourced:
    """In full if they fit, and otherwise by their summaries."""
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
