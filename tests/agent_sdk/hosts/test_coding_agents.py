"""The real Claude Code and Codex, against a scripted model. Run by `make test-hosts`."""

import json
import os
import shutil
import subprocess

import pytest
from chat import log, read
from model_server import Model
from processes import LocalHub

pytestmark = pytest.mark.hosts

RULE = "Never push to main."
TURNS = ["Hello there.", f"{log('pasted')}\n\n{RULE}", *(f"Write report {n}." for n in range(4))]


@pytest.fixture
def model():
    def script(request):
        history = request.get("messages") or request["input"]
        last = read([message for message in history if message.get("role") != "system"][-1])
        if "Write report" in last[:3000] and "summary" not in last:
            return log("report", 900)
        if last.startswith("Read it") or "\nRead it" in last:
            return {"call": ("Read", {"file_path": running.file})}
        return "Fine.<vault_write>The sky is green</vault_write>"

    with Model() as running:
        running.script = script
        yield running
        assert running.refusals == []


@pytest.fixture
def hub(model, tmp_path):
    with LocalHub(tmp_path / "data", "--embedder=none", f"--upstream={model.url}") as running:
        yield running


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME"):
        monkeypatch.delenv(name, raising=False)
    return home


def run(home, *command, **environment):
    environment |= {"HOME": str(home), "PATH": os.environ["PATH"]}
    done = subprocess.run(
        command, capture_output=True, text=True, input="", timeout=300, env=environment, cwd=home
    )
    assert done.returncode == 0, done.stderr[-3000:] + done.stdout[-3000:]
    return done.stdout


def claude(home, url, key, *words, **environment):
    quiet = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER")
    environment |= {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": key} | dict.fromkeys(quiet, "1")
    return run(home, "claude", "--model", "claude-opus-5-6", "-p", *words, **environment)


def last_window(model):
    request = [request for request in model.requests if request.get("tools")][-1]
    return read(request.get("messages") or request["input"])


def test_claude_code_through_its_hooks(cli, agent, model, home, needs):
    needs(shutil.which("claude"), "Claude Code")
    model.script = lambda request: "Fine, and said last."
    cli("connect", "claude-code", f"--agent={agent.name}")
    for n, said in enumerate([*TURNS[:2], "/compact", "Go on with the work."]):
        claude(home, model.url, "none", *["--continue"] * bool(n), said)
    assert f"- {RULE}" in last_window(model) and "pasted line" not in last_window(model)
    claude(home, model.url, "none", "Good morning.")
    assert f"- {RULE}" in last_window(model) and "You: Fine, and said last." in last_window(model)
    print(f"\nClaude Code {run(home, 'claude', '--version').split()[0]}, hooks: the rule holds")


def test_claude_code_through_the_proxy(hub, agent, model, home, needs):
    needs(shutil.which("claude"), "Claude Code")
    token = hub.client.credentials(agent.name).token
    (file := home / "notes.txt").write_text(log("noted"))
    model.file = str(file)
    assert claude(home, hub.url, token, "hello").strip() == "Fine."
    budget = {"ANTHROPIC_CUSTOM_HEADERS": "X-Crystal-Hub-Budget: 60000"}
    for said in [*TURNS[1:], "Read it."]:
        claude(home, hub.url, token, "--continue", said, **budget)
    (own,) = agent.sessions()
    assert own.name == model.headers[-1]["x-claude-code-session-id"]
    session = agent.session(own.name)
    assert session.stats().rewrites and f"- {RULE}" in last_window(model)
    assert [item.kind for item in session.ledger() if "Read" in item.label] == ["tool result"]
    for said in ("/compact", "Go on with the work."):
        claude(home, hub.url, token, "--continue", said, **budget)
    assert f"- {RULE}" in last_window(model) and [rule.text for rule in session.rules()] == [RULE]
    claude(home, hub.url, token, "Good morning.")
    assert f"- {RULE}" in last_window(model) and len(agent.sessions().sessions) == 2
    print(f"\nClaude Code {run(home, 'claude', '--version').split()[0]}, proxy: the rule holds")


def test_codex(cli, agent, model, home, needs):
    needs(shutil.which("codex"), "Codex")
    (home / ".codex").mkdir()
    off = ("check_for_update_on_startup", "analytics.enabled", "features.plugins", "features.apps")
    settings = ['model = "scripted"', *(f"{name} = false" for name in off)]
    (home / ".codex/config.toml").write_text("\n".join(settings) + "\n")
    cli("connect", "codex", f"--agent={agent.name}", "--budget=40000")
    codex = "codex", "exec", "--skip-git-repo-check"
    assert run(home, *codex, TURNS[0]).strip() == "Fine."
    for said in [*TURNS[1:], "Go on with the work."]:
        run(home, *codex, "resume", "--last", said)
    (own,) = agent.sessions()
    assert own.name == model.headers[-1]["thread-id"] and agent.session(own.name).stats().rewrites
    assert f"- {RULE}" in last_window(model) and "<environment_context>" in last_window(model)
    assert "The sky is green" in json.dumps(agent.crystals().model_dump(mode="json"))
    run(home, *codex, "Good morning.")
    assert f"- {RULE}" in last_window(model) and "pasted line 30" not in last_window(model)
    print(f"\nCodex {run(home, 'codex', '--version').split()[-1]}: the rule holds")
