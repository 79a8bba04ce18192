"""What an agent is told of its vault when a session opens, and again in each recap."""

import time

from agent_sdk import models
from hub.context import tokens
from hub.context.rendering import capped
from vaults.crystals import Crystal
from vaults.errors import VaultError
from vaults.text import counted
from vaults.vault import Vault

_SCRATCHPAD_SHARE = 0.12
_PINNED_SHARE = 0.15
_INDEX_SHARE = 0.08
_INDEX_LENGTH = 15
_MOST_PINNED = 500
_AGES = (("day", 86_400), ("hour", 3600), ("minute", 60))


def rebirth_note(vault: Vault, room: int) -> str:
    sections = [scratchpad(vault, room), pinned_crystals(vault, room), crystal_index(vault, room)]
    return "\n\n".join(filter(None, sections))


def scratchpad(vault: Vault, room: int) -> str:
    try:
        text = vault.scratchpad.read()
    except VaultError as error:
        return f"Your scratchpad cannot be read. {error}"
    if not text.strip():
        return ""
    text = capped(text, int(room * _SCRATCHPAD_SHARE), "context_expand scratchpad has all.")
    return f"Your scratchpad, written {age(vault.scratchpad.modified or 0)}:\n{text}"


def pinned_crystals(vault: Vault, room: int) -> str:
    """In full if they fit, and otherwise by their summaries."""
    pinned = vault.crystals.newest(_MOST_PINNED, pinned=True)
    limit = int(room * _PINNED_SHARE)
    lines = [line(crystal) for crystal in pinned]
    spare = limit - sum(tokens.count(line) + 1 for line in lines)
    for n, crystal in enumerate(pinned):
        whole = f"[{crystal.id}] {crystal.text.strip()}"
        if (extra := tokens.count(whole) - tokens.count(lines[n])) <= spare:
            lines[n], spare = whole, spare - extra
    return _listing("Pinned crystals", tokens.fitting(lines, limit), len(pinned))


def crystal_index(vault: Vault, room: int) -> str:
    newest = map(line, vault.crystals.newest(_INDEX_LENGTH, pinned=False))
    lines = tokens.fitting(newest, int(room * _INDEX_SHARE))
    return _listing("Newest crystals", lines, vault.crystals.count(pinned=False))


def line(crystal: Crystal | models.Crystal) -> str:
    return f"[{crystal.id}] {crystal.summary}"


def age(moment: float) -> str:
    for unit, seconds in _AGES:
        if (count := int(time.time() - moment) // seconds) > 0:
            return f"{counted(count, unit)} ago"
    return "less than a minute ago"


def _listing(title: str, lines: list[str], total: int) -> str:
    more = f" ({len(lines)} of {total}; crystal_list has all)" if len(lines) < total else ""
    return "\n".join([f"{title}{more}:", *lines]) if total else ""
