"""Hermes: a plugin with its own copy of `agent_sdk`, enabled and selected in config.yaml."""

import io
import os
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.util import load_yaml_guess_indent

from agent_sdk.errors import BadRequest
from hub.cli.connect.plugin import NAME, SDK, Connection, Plugin, prune
from vaults.text import read_text

_ENTRY = '''\
"""Written by `crystal-hub connect hermes`."""

import sys
from pathlib import Path


def register(ctx):
    sys.path.append(str(Path(__file__).parent))
    from agent_sdk.hosts.hermes import install

    install(ctx, Path(__file__).with_name("connection.json"))
'''


def apply(connection: Connection | None) -> list[str]:
    """Without a connection, undoes it."""
    home = Path(os.environ.get("HERMES_HOME") or "~/.hermes").expanduser().absolute()
    plugin, path = Plugin(home / "plugins" / NAME), home / "config.yaml"
    yaml, config = _read(path)
    for section in ("plugins", "context"):
        config[section] = config.get(section) or {}
    enabled = config["plugins"]["enabled"] = config["plugins"].get("enabled") or []
    before = NAME in enabled, config["context"].get("engine")
    if connection:
        plugin.put(_files(), plugin.with_owners(connection, lambda: _senders(home)))
        plugin.remember(before[1])
        if NAME not in enabled:
            enabled.append(NAME)
        config["context"]["engine"] = NAME
    else:
        enabled[:] = [name for name in enabled if name != NAME]
        config["context"]["engine"] = plugin.replaced() if before[1] == NAME else before[1]
    engine = config["context"]["engine"]
    if (NAME in enabled, engine) != before:
        prune(config, "plugins", "enabled")
        prune(config, "context", "engine")
        yaml.dump(config, text := io.StringIO())
        state = "enabled" if connection else "disabled"
        plugin.save(path, text.getvalue(), f"{state} {NAME}; context.engine is {engine or 'unset'}")
    if not connection:
        plugin.remove()
    return plugin.changes


def _read(path: Path) -> tuple[YAML, Any]:
    """So that comments, quotes and indents are written back as they were."""
    text, yaml = read_text(path) if path.exists() else "", YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    try:
        _, indent, offset = load_yaml_guess_indent(text)
        yaml.indent(sequence=indent or 2, offset=offset or 0)
        config = yaml.load(text) or {}
    except YAMLError as error:
        raise BadRequest(f"{path} is not valid YAML. Nothing was changed. {error}") from None
    return yaml, config


def _senders(home: Path) -> set[str]:
    """As the plugin names them. Hermes keeps its sessions in SQLite."""
    sql = "SELECT DISTINCT source || ':' || user_id FROM sessions WHERE user_id != ''"
    if not (path := home / "state.db").exists():
        return set()
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
            return {sender for (sender,) in db.execute(sql)}
    except sqlite3.Error as error:
        raise BadRequest(f"{path} cannot be read ({error}). Name yourself with --owner.") from None


def _files() -> dict[str, str]:
    sdk = {path.relative_to(SDK.parent).as_posix(): read_text(path) for path in SDK.rglob("*.py")}
    manifest = (
        f"name: {NAME}\nversion: {version(NAME)}\ndescription: Crystal Hub's context engine\n"
    )
    return sdk | {"__init__.py": _ENTRY, "plugin.yaml": manifest}
