"""OpenClaw: a linked plugin. Its own command changes its settings, which are JSON5."""

import json
import os
import re
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

from agent_sdk.errors import BadRequest
from hub.cli.connect.plugin import NAME, SDK, Connection, Plugin
from vaults.text import read_text, shorten

_SLOT = "plugins.slots.contextEngine"
_DIRECT_SESSION = re.compile(r'"agent:[^:"]*:([^"]*?)\b(?:direct|dm):([^"]*?)(?::thread:[^"]*)?"')


def apply(connection: Connection | None) -> list[str]:
    """Without a connection, undoes it."""
    if not shutil.which("openclaw"):
        raise BadRequest("`openclaw` is not on the PATH. Install OpenClaw first.")
    home = Path(os.environ.get("OPENCLAW_STATE_DIR") or "~/.openclaw").expanduser().absolute()
    plugin = Plugin(home / NAME)
    selected = _run("config", "get", _SLOT, may_fail=True).strip().rpartition("\n")[2] or None
    if connection:
        plugin.put(plugin_files(connection), plugin.with_owners(connection, _senders))
        plugin.remember(selected)
        if selected != NAME:
            _run("plugins", "install", "-l", str(plugin.folder), "--force", "--accept-capabilities")
            _run("config", "set", _SLOT, NAME)
            plugin.changes.append(f"OpenClaw: linked and enabled {NAME}; {_SLOT} is {NAME}")
    elif plugin.folder.exists():
        earlier = plugin.replaced() if selected == NAME else selected
        _run("plugins", "uninstall", NAME, "--force")
        restoring = ("set", _SLOT, earlier) if earlier else ("unset", _SLOT)
        _run("config", *restoring, may_fail=not earlier)
        plugin.changes.append(f"OpenClaw: uninstalled {NAME}; {_SLOT} is {earlier or 'unset'}")
        plugin.remove()
    return plugin.changes


def _senders() -> set[str]:
    """As the plugin names them, from the keys of OpenClaw's direct sessions."""
    listed = _run("sessions", "--json", "--all-agents", "--limit", "all")
    return {"".join(parts) for parts in _DIRECT_SESSION.findall(listed)}


def plugin_files(connection: Connection) -> dict[str, str]:
    """Gives the plugin's files by name. Two of its scripts are the TypeScript client's."""
    package = {"name": NAME, "version": version(NAME), "type": "module"}
    manifest = {
        "id": NAME,
        "kind": "context-engine",
        "activation": {"onStartup": True},
        "contracts": {"tools": [tool["name"] for tool in connection["tools"]]},
        "configSchema": {"type": "object", "additionalProperties": False},
    }
    scripts = [*SDK.glob("hosts/openclaw/*.js"), *SDK.glob("typescript/src/*.js")]
    return {path.name: read_text(path) for path in scripts} | {
        "package.json": json.dumps(package | {"openclaw": {"extensions": ["./index.js"]}}),
        "openclaw.plugin.json": json.dumps(manifest, indent=2),
    }


def _run(*words: str, may_fail: bool = False) -> str:
    done = subprocess.run(["openclaw", *words], capture_output=True, text=True, input="")
    if done.returncode and not may_fail:
        cause = shorten(done.stderr or done.stdout, 600)
        raise BadRequest(f"`openclaw {' '.join(words[:2])}` failed: {cause}")
    return "" if done.returncode else done.stdout
