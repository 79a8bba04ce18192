"""A plugin's folder in its host's home, and the host's own settings files."""

import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import agent_sdk
from agent_sdk.errors import BadRequest
from vaults.text import read_text, write_text

NAME = "crystal-hub"
SDK = Path(agent_sdk.__file__).parent

Connection = Mapping[str, Any]
"""The hub's `url`, the `agent` and its `token`, its `tools`, any `budget`, `project` and `owners`,

and any command to `start` it."""

_UNDO = "undo.json"


class Plugin:
    """Notes what it changes, for the user to read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.changes: list[str] = []

    def put(self, files: Mapping[str, str], connection: Connection) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        files = {**files, "connection.json": json.dumps(connection, indent=2)}
        if sum(_write(self.folder / name, text) for name, text in files.items()):
            self.changes.append(f"{self.folder}: wrote the plugin, and its agent's token")

    def with_owners(self, connection: Connection, senders: Callable[[], set[str]]) -> Connection:
        """With the senders who share the agent's own memory: as given, or else as they were.

        A plugin that named no senders kept all their words as the agent's own. If the host has
        had only one sender, they are that person's.
        """
        before = settings_in(self.folder / "connection.json")
        owners = connection["owners"] or before.get("owners", [])
        if before and "owners" not in before and not owners:
            found = sorted(senders())
            owners = found if len(found) == 1 else []
            if found:
                self.changes.append(
                    f"{found[0]} is the only sender so far, and keeps the agent's memory"
                    if owners
                    else f"Each sender now has a memory of their own: {', '.join(found[:10])}. "
                    "To keep the old one, with the words of them all, name yourself with --owner"
                )
        return {**connection, "owners": owners}

    def remove(self) -> None:
        if self.folder.exists():
            shutil.rmtree(self.folder)
            self.changes.append(f"{self.folder}: removed")

    def save(self, path: Path, text: str, what: str, *, has_token: bool = False) -> None:
        """Writes a file of the host's. A link, as into a dotfiles repository, stays one."""
        mode = path.stat().st_mode if path.exists() else None
        if _write(path.resolve(), text):
            self.changes.append(f"{path}: {what}")
            path.chmod(mode if mode and not has_token else 0o600)

    def remember(self, replaced: object) -> None:
        """What the host had selected. Connecting again must not overwrite that."""
        if replaced != NAME:
            _write(self.folder / _UNDO, json.dumps(replaced))

    def replaced(self) -> Any:
        path = self.folder / _UNDO
        return json.loads(read_text(path)) if path.exists() else None


def settings_in(path: Path) -> dict[str, Any]:
    try:
        settings = json.loads((path.exists() and read_text(path).strip()) or "{}")
    except ValueError as error:
        raise BadRequest(f"{path} is not valid JSON ({error}). Nothing was changed.") from None
    if not isinstance(settings, dict):
        raise BadRequest(f"{path} holds no JSON object. Nothing was changed.")
    return settings


def prune(settings: Any, *keys: str) -> None:
    """Deletes a nested setting if it is empty, and each one around it that then is."""
    if keys[0] in settings:
        if keys[1:]:
            prune(settings[keys[0]], *keys[1:])
        if not settings[keys[0]]:
            del settings[keys[0]]


def _write(path: Path, text: str) -> bool:
    if path.exists() and read_text(path) == text:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, text)
    return True
