"""The hub that a program or a host starts for itself."""

import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from processes import command

from agent_sdk import Hub, Unavailable


@pytest.fixture
def data(tmp_path, monkeypatch):
    (data := tmp_path / "data").mkdir()
    (data / "hub.toml").write_text('port = 0\nembedder = "none"\n')
    monkeypatch.setenv("CRYSTAL_HUB_DATA", str(data))
    yield data
    run("stop")


def run(*words):
    done = command(list(words), dict(os.environ))
    assert done.returncode == 0, done.stderr
    return done.stdout


def address(_=None):
    with Hub(start=True) as hub:
        assert hub.status().version
        return hub.url


def test_racing_programs_start_one_hub_which_stop_ends(data):
    with ThreadPoolExecutor() as threads:
        assert len(set(threads.map(address, range(3)))) == 1
    os.kill(int((data / "hub.pid").read_text()), signal.SIGKILL)
    assert address() and "has stopped" in run("stop") and "No hub" in run("stop")


def test_a_hub_that_cannot_start_says_why(data):
    (data / "hub.toml").write_text('port = "high"\n')
    with pytest.raises(Unavailable, match=r"did not start.*port"):
        Hub(start=True)


def test_a_connected_host_starts_the_hub(data, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    run("start")
    run("connect", "claude-code")
    run("stop")
    hook = json.loads((tmp_path / "settings.json").read_bytes())["hooks"]["SessionStart"][0][
        "hooks"
    ][0]
    payload = {"session_id": "s", "hook_event_name": "SessionStart", "source": "startup"}
    said = subprocess.check_output(
        hook["command"], shell=True, input=json.dumps(payload), text=True
    )
    assert "Today is" in said
