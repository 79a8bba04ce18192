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
