"""Codex: the hub's proxy as its model provider."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

import tomlkit
from tomlkit.exceptions import TOMLKitError

from agent_sdk.errors import BadRequest
from hub.cli.connect.plugin import NAME, Connection, Plugin, prune
from vaults.text import read_text

_KEY = "OPENAI_API_KEY"


def apply(connection: Connection | None) -> list[str]:
    """Without a connection, undoes it."""
    home = Path(os.environ.get("CODEX_HOME") or "~/.codex").expanduser().absolute()
    plugin, path = Plugin(home / NAME), home / "config.toml"
    try:
        config: Any = tomlkit.parse(read_text(path) if path.exists() else "")
    except TOMLKitError as error:
        raise BadRequest(f"{path} is not valid TOML ({error}). Nothing was changed.") from None
    before, selected = config.unwrap(), config.get("model_provider")
    providers = config.setdefault("model_providers", tomlkit.table(is_super_table=True))
    if connection:
        plugin.put({}, connection)
        plugin.remember(selected)
        replaced = providers.get(plugin.replaced() or "", {})
        if providers.get(NAME) != (provider := _provider(connection, replaced)):
            providers[NAME] = provider
            if url := replaced.get("base_url"):
                plugin.changes.append(
                    f"Codex's key for {url} now goes to the hub's upstream. "
                    f"Before you run Codex, see that the hub is served with --upstream {url}"
                )
        config["model_provider"] = NAME
    else:
        providers.pop(NAME, None)
        config["model_provider"] = (plugin.replaced() if selected == NAME else selected) or ""
        prune(config, "model_provider")
        prune(config, "model_providers")
    if config.unwrap() != before:
        what = f"model_provider is {config.get('model_provider', 'unset')}"
        plugin.save(path, tomlkit.dumps(config), what, has_token=bool(connection))
    if not connection:
        plugin.remove()
    return plugin.changes


def _provider(connection: Connection, replaced: Any) -> dict[str, Any]:
    """Codex goes on sending the key that it had, which the proxy passes on."""
    options = {name: connection[name] for name in ("budget", "project") if connection[name]}
    headers = {
        f"X-Crystal-Hub-{name.title()}": quote(str(given)) for name, given in options.items()
    }
    provider = {
        "name": "Crystal Hub",
        "base_url": f"{connection['url']}/v1",
        "wire_api": "responses",
    }
    if key := replaced.get("env_key") or (not replaced and os.environ.get(_KEY) and _KEY):
        provider["env_key"] = str(key)
    return provider | {"http_headers": {"X-Crystal-Hub-Token": connection["token"], **headers}}
