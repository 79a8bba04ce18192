"""The real hosts, against a scripted model on loopback. Run by `make test-hosts`."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from chat import log, read
from model_server import Model

pytestmark = pytest.mark.hosts

RULE = "Flag suspicious emails, never delete them."
PASTE = f"{log('pasted')}\n\n{RULE}"  # So long that the message itself cannot stay.
TURNS = ["Hello there.", PASTE, *(f"Write report {n}." for n in (3, 4, 5)), "Recall it."]


def script(request):
    """Long reports fill the window, and the last turn uses one of the hub's tools."""
    tools = [tool["function"]["name"] for tool in request.get("tools", [])]
    if not tools or any(message["role"] == "tool" for message in request["messages"]):
        return "Done."
    asked = read([m for m in request["messages"] if m["role"] == "user"])
    turn = max(range(len(TURNS)), key=lambda n: (n != 1) * asked.rfind(TURNS[n]))
    if turn == len(TURNS) - 1:
        query = {"query": "report2 sensor"}
        deferred = "tool_call", {"id": "recall", "args": query}  # OpenClaw's Tool Search.
        return {"call": ("recall", query) if "recall" in tools else deferred}
    return log(f"report{turn}", 700) if turn > 1 else "Fine."


@pytest.fixture
def model():
    with Model(64_000) as running:
        running.script = script
        yield running


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, input="", timeout=600)
    assert done.returncode == 0, done.stderr[-3000:] + done.stdout[-3000:]
    return done.stdout


def check(host, version, model, agent):
    (session,) = agent.sessions()
    stats = agent.session(session.name).stats()
    last = [request for request in model.requests if request.get("tools")][-1]["messages"]
    holders = [read(message) for message in last if f"- {RULE}" in read(message)]
    print(
        f"\n{host} {version}: {len(model.requests)} requests, {len(model.refusals)} refused, "
        f"{stats.rewrites} compactions, {stats.messages_in_window} of {stats.messages} messages in "
        f"the window; the last request holds the rule: {bool(holders)}"
    )
    assert not model.refusals and stats.rewrites and "recap>" in holders[0]
    assert "report2 line" in read([message for message in last if message["role"] == "tool"])


def hermes_in(tmp_path, model, monkeypatch, needs):
    """Sets it up, and gives its Python."""
    needs(shutil.which("hermes"), "Hermes")
    monkeypatch.setenv("HERMES_HOME", str(tmp_path))
    provider = {"provider": "custom", "default": "scripted", "base_url": f"{model.url}/v1"}
    config = {
        "model": provider | {"api_key": "none", "context_length": 64_000, "max_tokens": 8000},
        "model_catalog": {"enabled": False},
        "security": {"tirith_enabled": False, "allow_lazy_installs": False},
    }
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config))
    return Path(shutil.which("hermes")).resolve().with_name("python")


def test_hermes(cli, agent, model, tmp_path, monkeypatch, needs):
    python = hermes_in(tmp_path, model, monkeypatch, needs)
    cli("connect", "hermes", f"--agent={agent.name}", "--budget=32000")
    for n, said in enumerate(TURNS):
        run("hermes", "chat", "-Q", "-t", "context_engine", *["--continue"] * bool(n), "-q", said)
    import_version = "from importlib.metadata import version; print(version('hermes-agent'))"
    check("Hermes", run(python, "-c", import_version).strip(), model, agent)


def openclaw_in(tmp_path, model, monkeypatch, needs):
    """Sets it up, and gives its settings."""
    needs(shutil.which("openclaw"), "OpenClaw")
    monkeypatch.setenv("OPENCLAW_STATE_DIR", str(tmp_path))
    models = [{"id": "scripted", "name": "scripted", "contextWindow": 64_000, "maxTokens": 8000}]
    provider = {"baseUrl": f"{model.url}/v1", "apiKey": "none", "api": "openai-completions"}
    defaults = {"model": {"primary": "fake/scripted"}, "workspace": str(tmp_path / "workspace")}
    config = {
        "models": {
            "providers": {"fake": provider | {"models": models}},
            "catalogRefresh": {"enabled": False},
        },
        "agents": {"defaults": defaults},
        "update": {"checkOnStart": False},
        "telemetry": {"enabled": False},
        "discovery": {"mdns": {"mode": "off"}},
    }
    (tmp_path / "openclaw.json").write_text(json.dumps(config))
    return config


def test_openclaw(cli, agent, model, tmp_path, monkeypatch, needs):
    config = openclaw_in(tmp_path, model, monkeypatch, needs)
    cli("connect", "openclaw", f"--agent={agent.name}", "--budget=36000")
    assert (
        cli("connect", "openclaw", f"--agent={agent.name}", "--budget=36000")
        == "Nothing had to change.\n"
    )
    for said in TURNS:
        run("openclaw", "agent", "--local", "--session-id", "s1", "-m", said)
    check("OpenClaw", run("openclaw", "--version").split()[1], model, agent)
    cli("connect", "openclaw", "--undo")
    settings = json.loads((tmp_path / "openclaw.json").read_bytes())
    assert settings["models"] == config["models"] and "contextEngine" not in str(settings)


IN_HERMES = """
import sys
from run_agent import AIAgent

agent = AIAgent(
    base_url=sys.argv[1], api_key="none", model="scripted", provider="custom",
    enabled_toolsets=["context_engine"], quiet_mode=True, session_id="first",
)
history = []
for said in ("Hello there.", "Write report 3.", "Write report 4.", "Overflow now."):
    history = agent.run_conversation(said, conversation_history=history)["messages"]
print(history[-1]["content"])
agent.session_id = "second"  # As /new does it.
agent.reset_session_state()
agent.run_conversation("Good morning.")
"""


def test_hermes_recovers_from_an_overflow_and_follows_a_new_session(
    cli, agent, model, tmp_path, monkeypatch, needs
):
    python = hermes_in(tmp_path, model, monkeypatch, needs)
    overflows = [{"status": 400, "message": "This model's maximum context length is exceeded"}]

    def overflowing(request):
        if "Overflow now." not in read(request["messages"][-1]):
            return script(request)
        return overflows.pop() if overflows else "Recovered."

    model.script = overflowing
    cli("connect", "hermes", f"--agent={agent.name}")
    assert "Recovered." in run(python, "-c", IN_HERMES, f"{model.url}/v1")
    assert {session.name for session in agent.sessions()} == {"first", "second"}
    assert "Write report 3." in read(agent.session("first").history())


def shown_with(model, request):
    return read([one["messages"] for one in model.requests if request in read(one["messages"])])


TWO_SENDERS_IN_HERMES = f"""
import sys
from run_agent import AIAgent

for n, (sender, said) in enumerate([("1", "{RULE}"), ("2", "I am new."), ("1", "I am back.")]):
    AIAgent(
        base_url=sys.argv[1], api_key="none", model="scripted", provider="custom",
        enabled_toolsets=["context_engine"], quiet_mode=True, session_id=f"s{{n}}",
        platform="telegram", user_id=sender,
    ).run_conversation(said)
"""


def test_hermes_keeps_two_senders_apart(cli, agent, model, tmp_path, monkeypatch, needs):
    python = hermes_in(tmp_path, model, monkeypatch, needs)
    model.script = lambda request: "Fine."
    cli("connect", "hermes", f"--agent={agent.name}")
    run(python, "-c", TWO_SENDERS_IN_HERMES, f"{model.url}/v1")
    assert RULE not in shown_with(model, "I am new.") and RULE in shown_with(model, "I am back.")


def test_openclaw_keeps_two_senders_apart(cli, agent, model, tmp_path, monkeypatch, needs):
    openclaw_in(tmp_path, model, monkeypatch, needs)
    model.script = lambda request: "Fine."
    cli("connect", "openclaw", f"--agent={agent.name}")
    for key, said in [("1", RULE), ("2", "I am new."), ("1:thread:9", "I am back.")]:
        key = f"agent:main:telegram:direct:{key}"
        run("openclaw", "agent", "--local", "--session-key", key, "-m", said)
    assert RULE not in shown_with(model, "I am new.") and RULE in shown_with(model, "I am back.")

    (path,) = tmp_path.rglob("connection.json")
    connection = json.loads(path.read_bytes())
    del connection["owners"]  # As the plugin of 0.2.0 had it.
    path.write_text(json.dumps(connection))
    assert "telegram:1, telegram:2" in cli("connect", "openclaw", f"--agent={agent.name}")
