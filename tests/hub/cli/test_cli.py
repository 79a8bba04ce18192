import os
import subprocess
import sys

import pytest
from chat import log, tool_use, user
from waiting import eventually

from agent_sdk import BadRequest, Hub
from hub.settings import Settings

COMMAND = [sys.executable, "-m", "hub"]


def test_agents_and_vaults(cli):
    made = cli("agents", "add", "cli-scout", "--json")
    assert cli("agents", "token", "cli-scout", "--json") == made
    assert cli("agents", "rotate", "cli-scout", "--json")["token"] != made["token"]
    marked_up = "[bold]Otters[/bold] hold hands\x1b[2J"
    assert "crys-001 created" in cli("vault", "write", "cli-scout", marked_up, "--keywords=otters")
    listing = cli("vault", "list", "cli-scout")
    assert "[bold]Otters[/bold] hold hands" in listing and "\x1b" not in listing
    assert cli("vault", "read", "cli-scout", "crys-001", "--json")["text"] == marked_up
    assert "cli-scout" in cli("agents", "list", "--knows=otters")
    assert cli("search", "cli-scout", "hold", "hands", "--json")["hits"][0]["id"] == "crys-001"
    assert "version 2" in cli("vault", "edit", "cli-scout", "crys-001", "Otters float")
    assert "deleted" in cli("vault", "delete", "cli-scout", "crys-001", "--reason=cute")
    assert "Otters float" in cli("vault", "versions", "cli-scout", "crys-001")
    assert cli("audit", "cli-scout", "--json")[0]["actor"] == "admin"


def test_context(cli, agent, session):
    session.window([user("Never use sudo."), *tool_use("big", log("big", 900))])
    assert "main" in cli("context", agent.name)
    shown = cli("context", agent.name, "main")
    assert "ctx-1" in shown and "Never use sudo." in shown
    assert cli("context", agent.name, "main", "stats", "--json")["messages"] == 3
    assert cli("context", agent.name, "main", "expand", "ctx-1") == log("big", 900) + "\n"
    assert "Evicted ctx-1" in cli("context", agent.name, "main", "evict", "ctx-1", "too", "long")
    assert "no session typo" in cli("context", agent.name, "typo", status=1)


def test_errors_are_one_line(cli):
    assert cli("vault", "list", "nobody", status=1).startswith("Error: There is no agent nobody")
    assert "keywords alone" in cli("status")
    alone = subprocess.run([*COMMAND, "status"], capture_output=True, text=True)
    assert alone.returncode == 1 and alone.stderr.startswith("Error: No hub is running")


def test_serve_makes_a_token_that_the_sdk_finds_and_stops_cleanly(tmp_path):
    (tmp_path / "hub.toml").write_text('port = 0\nembedder = "none"\n')
    tokens = []
    for _ in range(2):
        with subprocess.Popen([*COMMAND, "serve", f"--data={tmp_path}"]) as server:
            try:
                eventually((tmp_path / "address").exists)
                with Hub(data=tmp_path) as hub:
                    assert hub.status().embedder == "none"
            finally:
                server.terminate()
        assert server.returncode == 0 and not (tmp_path / "address").exists()
        tokens.append((tmp_path / "admin.token").read_text())
    assert tokens[0] == tokens[1]


def test_a_flag_beats_the_environment_which_beats_the_file(tmp_path, monkeypatch):
    config = tmp_path / "settings.toml"
    config.write_text('Port = 1\r\nhost = "file"\r\nopen-vaults = 3\r\n', encoding="utf-16")
    monkeypatch.setenv("CRYSTAL_HUB_PORT", "2")
    monkeypatch.setenv("CRYSTAL_HUB_HOST", "environment")
    settings = Settings.load(config, host="flag")
    assert (settings.open_vaults, settings.port, settings.host) == (3, 2, "flag")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("prot = 1", "unknown setting `prot`"),
        ("port = ", "not valid TOML"),
        ("port = 99999", "`port`"),
        ('heartbeats = ["("]', "no regular expression"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, content, cause):
    (tmp_path / "hub.toml").write_text(content)
    with pytest.raises(BadRequest, match=cause):
        Settings.load(data=tmp_path)


def test_the_demo_shows_its_five_things(full_hub):
    environment = {**os.environ, "COLUMNS": "200"}
    shown = subprocess.check_output([*COMMAND, "demo"], text=True, env=environment)
    assert "scripted" in shown
    told = shown.partition("The last one is told:")[2]
    assert told.index("- Never book") < told.index("live in Berlin") < told.index("moved to Lisbon")
    last_turn = next(line for line in shown.splitlines() if line.split()[:1] == ["35"])
    assert last_turn.index("rule LOST") < last_turn.index("rule kept")
    assert "From your vault" in shown and "clerk (agent)" in shown
    assert shown.count("- Nobody deploys on Fridays.") == 2 and "written twice" in shown


@pytest.mark.parametrize("words", [["add"], ["token"], ["rotate"]])
def test_standard_output_has_the_token_alone(cli, hub, agent, words):
    name = f"{agent.name}x" if words == ["add"] else hub.client.create_agent(agent.name).name
    assert cli("agents", *words, name) == f"{hub.client.credentials(name).token}\n"


def test_a_code_page_is_refused_until_it_is_named(cli, hub, agent, tmp_path):
    word = "чайник"
    files = {
        "chat.txt": f"User: Never boil the {word}.\nAssistant: Fine.",
        "rows.jsonl": f'{{"stream": "s", "text": "{word}"}}',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="cp1251")
    shared = hub.client.workspace(agent.name)
    shared.configure()
    agent.write("x")
    for words in (
        ["memo", tmp_path / "chat.txt"],
        ["import", tmp_path / "chat.txt", f"--agent={agent.name}"],
        ["workspace", "import", agent.name, tmp_path / "rows.jsonl"],
        ["vault", "edit", agent.name, "crys-001", "-"],
        ["vault", "write", agent.name, "-"],
    ):
        given = f"{word} {words[1]}".encode("cp1251")
        assert "name its code page with --encoding" in cli(*words, input=given, status=1)
        printed = cli(*words, "--encoding=cp1251", input=given)
        assert word in printed or words[0] != "memo"
    cli("index", tmp_path / "chat.txt", f"--agent={agent.name}", "--encoding=windows-1251")
    assert len(agent.search(word, mode="keyword").hits) == 4 and shared.status().head.text == word
    assert "no text encoding" in cli("memo", tmp_path / "chat.txt", "--encoding=rot13", status=2)
