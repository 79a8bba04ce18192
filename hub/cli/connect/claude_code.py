"""Claude Code: hooks in the user's settings, and the hub as an MCP server."""

import json
import os
import shlex
import sys
from copy import deepcopy
from pathlib import Path
from typing import Any

from hub.cli.connect.plugin import NAME, SDK, Connection, Plugin, prune, settings_in
from vaults.text import read_text

_EVENTS = (
    "SessionStart",
    "UserPromptSubmit",
    "SubagentStart",
    "SubagentStop",
    "PreCompact",
    "Stop",
    "StopFailure",
    "SessionEnd",
)


def apply(connection: Connection | None) -> list[str]:
    """Without a connection, undoes it."""
    custom = os.environ.get("CLAUDE_CONFIG_DIR")
    home = Path(custom or "~/.claude").expanduser().absolute()
    hooks_file = home / "settings.json"
    servers_file = (home if custom else home.parent) / ".claude.json"
    plugin = Plugin(home / NAME)
    old_hooks, old_servers = settings_in(hooks_file), settings_in(servers_file)
    script, hooks, servers = plugin.folder / "hook.py", deepcopy(old_hooks), deepcopy(old_servers)
    for event in _EVENTS:
        _set_hook(hooks, event, script, is_wanted=bool(connection))
    servers.setdefault("mcpServers", {}).pop(NAME, None)
    if connection:
        plugin.put({script.name: read_text(SDK / "hosts/claude_code.py")}, connection)
        headers = {"Authorization": f"Bearer {connection['token']}"}
        url = f"{connection['url']}/mcp"
        servers["mcpServers"][NAME] = {"type": "http", "url": url, "headers": headers}
    elif old_servers.get("mcpServers") != {}:
        prune(servers, "mcpServers")
    verb = "added" if connection else "removed"
    if hooks != old_hooks:
        plugin.save(hooks_file, _formatted(hooks), f"{verb} hooks for {', '.join(_EVENTS)}")
    if servers != old_servers:
        what = f"{verb} the MCP server {NAME}"
        plugin.save(servers_file, _formatted(servers), what, has_token=bool(connection))
    if not connection:
        plugin.remove()
    return plugin.changes


def _set_hook(settings: dict[str, Any], event: str, script: Path, *, is_wanted: bool) -> None:
    groups = settings.setdefault("hooks", {}).setdefault(event, [])
    # Python exits with 2 if the script is gone, and to Claude Code that means "block".
    command = shlex.join([sys.executable, "-I", "-S", str(script)])
    own = {"type": "command", "command": f"{command} || true"}
    if is_wanted and any(own in group.get("hooks", []) for group in groups):
        return
    for group in list(groups):
        hooks = group.get("hooks", [])
        others = [h for h in hooks if shlex.quote(str(script)) not in h.get("command", "")]
        if others != hooks:
            group["hooks"] = others
            if not others:
                groups.remove(group)
    if is_wanted:
        groups.append({"hooks": [own]})
    prune(settings, "hooks", event)


def _formatted(settings: dict[str, Any]) -> str:
    return json.dumps(settings, indent=2, ensure_ascii=False) + "\n"
