import json
import sqlite3
import tomllib
from contextlib import closing

import pytest

CONFIG = """\
# My settings
model:
  default: "gpt"   # quoted on purpose
plugins:
  enabled:
    - other
context:
  engine: lcm
"""


@pytest.mark.parametrize("config", [CONFIG, "model: gpt\n"])
def test_connecting_hermes_can_be_repeated_and_undone(cli, tmp_path, monkeypatch, config):
    monkeypatch.setenv("HERMES_HOME", str(tmp_path))
    (path := tmp_path / "config.yaml").write_text(config)
    assert "context.engine is crystal-hub" in cli("connect", "hermes")
    assert "- crystal-hub" in path.read_text() and "engine: crystal-hub" in path.read_text()
    assert (tmp_path / "plugins/crystal-hub/connection.json").stat().st_mode & 0o077 == 0
    assert cli("connect", "hermes") == "Nothing had to change.\n"
    cli("connect", "hermes", "--undo")
    assert path.read_text() == config and not (tmp_path / "plugins/crystal-hub").exists()


@pytest.mark.parametrize(
    "config",
    ['model = "m"\n', '# Mine\nmodel_provider = "own"\n\n[model_providers.own]\nenv_key = "K"\n'],
)
def test_connecting_codex_can_be_repeated_and_undone(cli, hub, tmp_path, monkeypatch, config):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    (path := tmp_path / "config.toml").write_text(config)
    cli("connect", "codex")
    settings = tomllib.loads(path.read_text())
    provider = settings["model_providers"][settings["model_provider"]]
    assert provider["base_url"] == f"{hub.url}/v1" and ("env_key" in provider) == ("K" in config)
    assert cli("connect", "codex") == "Nothing had to change.\n"
    cli("connect", "codex", "--undo")
    assert path.read_text().strip() == config.strip()


@pytest.mark.parametrize(("senders", "owners"), [(["1"], ["telegram:1"]), (["1", "2"], [])])
def test_a_hosts_only_sender_keeps_the_memory_of_a_plugin_that_named_none(
    cli, tmp_path, monkeypatch, senders, owners
):
    monkeypatch.setenv("HERMES_HOME", str(tmp_path))
    (tmp_path / "config.yaml").write_text(CONFIG)
    with closing(sqlite3.connect(tmp_path / "state.db")) as db, db:
        db.execute("CREATE TABLE sessions (source, user_id)")
        db.executemany("INSERT INTO sessions VALUES ('telegram', ?)", senders)
    cli("connect", "hermes")
    path = tmp_path / "plugins/crystal-hub/connection.json"
    connection = json.loads(path.read_bytes())
    assert connection.pop("owners") == []
    path.write_text(json.dumps(connection))
    assert "telegram:1" in cli("connect", "hermes")
    assert json.loads(path.read_bytes())["owners"] == owners
