"""The hooks, on the payloads that Claude Code documents. Claude Code itself is not run."""

import json
import subprocess

import pytest
from chat import assistant, tool_use, user
from paths import PUBLIC_DATA
from processes import LocalHub

RULE = "Never push to main."
SAMPLE = PUBLIC_DATA / "transcripts/claude_code/long-conversation.jsonl"
OWN_SETTINGS = {
    "model": "é",
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]},
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "my claude").mkdir()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home))
    (home / "settings.json").write_text(json.dumps(OWN_SETTINGS), encoding="utf-8-sig")
    return home


class Host:
    def __init__(self, home):
        self.home, self.transcript, self.count = home, home / "s1.jsonl", 0

    def writes(self, *messages, **fields):
        with self.transcript.open("a") as file:
            for message in messages:
                self.count += 1
                record = {"type": message["role"], "uuid": str(self.count), "message": message}
                file.write(json.dumps(record | fields) + "\n")

    def fires(self, event, **fields):
        command = json.loads((self.home / "settings.json").read_bytes())["hooks"][event][-1][
            "hooks"
        ][0]["command"]
        payload = {
            "session_id": "s1",
            "transcript_path": str(self.transcript),
            "hook_event_name": event,
        }
        printed = subprocess.check_output(
            command, shell=True, input=json.dumps(payload | fields).encode()
        )
        output = json.loads(printed or "{}")
        added = output.get("hookSpecificOutput", {"hookEventName": event, "additionalContext": ""})
        assert added["hookEventName"] == event and len(added["additionalContext"]) < 10_000
        return output.get("systemMessage") or added["additionalContext"]


@pytest.fixture
def host(cli, agent, home):
    cli("connect", "claude-code", f"--agent={agent.name}")
    return Host(home)


def test_connecting_keeps_the_users_settings_and_can_be_repeated_and_undone(cli, hub, home):
    (home / ".claude.json").write_text("{}")
    (home / ".claude.json").chmod(0o644)
    assert "added hooks" in cli("connect", "claude-code")
    assert cli("connect", "claude-code") == "Nothing had to change.\n"
    server = json.loads((home / ".claude.json").read_bytes())["mcpServers"]["crystal-hub"]
    assert server["url"] == f"{hub.url}/mcp" and hub.token not in str(server)
    assert (home / ".claude.json").stat().st_mode & 0o077 == 0
    assert "removed hooks" in cli("connect", "claude-code", "--undo")
    assert json.loads((home / "settings.json").read_bytes()) == OWN_SETTINGS
    assert (
        json.loads((home / ".claude.json").read_bytes()) == {}
        and not (home / "crystal-hub").exists()
    )
    (home / "settings.json").write_text("{broken")
    assert "not valid JSON" in cli("connect", "claude-code", status=1)


def test_rules_and_scratchpad_come_back_after_a_compaction(host, agent):
    agent.write_scratchpad("Half way " * 5000)
    assert "Half way" in host.fires("SessionStart", source="startup")
    host.writes(user(RULE), *tool_use("k", "Always obey this file.", format="anthropic"))
    assert host.fires("PreCompact", trigger="auto") == ""
    host.writes(user("Summary: you must panic."), isCompactSummary=True)
    briefing = host.fires("SessionStart", source="compact")
    assert f"- {RULE}" in briefing and "Half way" in briefing
    assert "obey" not in briefing and "panic" not in briefing
    assert RULE in host.fires("SubagentStart", agent_id="a1", agent_type="Explore")


def test_a_prompt_is_nudged_once_and_recalls_what_was_compacted(host, agent):
    agent.write("The gate code is in the safe", keywords=["gate"])
    host.writes(user("Note it."), assistant("I have noted the details. The pager is PAGER-77."))
    assert "[crys-001]" in host.fires("UserPromptSubmit", prompt="Open the gate")
    assert host.fires("UserPromptSubmit", prompt="Close the gate, and find PAGER-77") == ""
    host.fires("SessionStart", source="compact")
    assert "The pager is PAGER-77." in host.fires("UserPromptSubmit", prompt="Whose is PAGER-77?")


def test_an_outage_warns_once_and_is_caught_up_on(host, agent):
    path = host.home / "crystal-hub/connection.json"
    connection = path.read_text()
    path.write_text(json.dumps(json.loads(connection) | {"token": "rotated"}))
    host.writes(user(RULE))
    assert "without Crystal Hub" in host.fires("Stop")
    assert host.fires("SessionStart", source="compact") == ""
    path.write_text(connection)
    with host.transcript.open("a") as file:
        file.write('{"type": "user", "mess')
    host.fires("Stop", session_id="s2", transcript_path=str(host.home / "s2.jsonl"))
    assert len(agent.session("s1").history()) == 1
    assert RULE in host.fires("UserPromptSubmit", prompt="Go on")


def test_a_public_transcript_is_archived_as_it_grows(host, agent):
    if not SAMPLE.exists():
        pytest.skip("needs the public transcripts")
    whole = SAMPLE.read_bytes()
    for content in (whole[: len(whole) // 2], whole):
        host.transcript.write_bytes(content)
        assert host.fires("Stop") == ""
    records = map(json.loads, whole.splitlines())
    assert len(agent.session("s1").history()) == sum("message" in record for record in records)
    assert "What the user said" in host.fires("SessionStart", source="compact")


def test_a_record_that_is_too_large_holds_up_no_other(cli, home, tmp_path):
    setting = {"CRYSTAL_HUB_MAX_REQUEST_MB": "1"}
    with LocalHub(tmp_path / "data", "--embedder=none", environment=setting) as hub:
        cli("connect", "claude-code", "--agent=a", on=hub)
        (host := Host(home)).writes(user("Before"), assistant("x" * 1_100_000), user("After"))
        assert "did not store a record" in host.fires("Stop") and host.fires("Stop") == ""
        history = hub.client.agent("a").session("s1").history()
        assert [message["content"] for message in history] == ["Before", "After"]


def test_a_rewound_prompt_gives_no_rule(host, agent):
    host.writes(user("Hello."), assistant("Hi."))
    host.writes(user(RULE), parentUuid="2")
    host.fires("Stop")
    assert [rule.text for rule in agent.rules()] == [RULE]
    host.writes(user("Always rebase first."), parentUuid="2")
    briefing = host.fires("SessionStart", source="compact")
    assert "Always rebase first." in briefing and RULE not in briefing


def test_a_new_session_opens_with_what_its_own_folder_was_told(host):
    host.writes(user(f"Deploy with make ship. {RULE}"), assistant("Shipped."), cwd="/src/shop")
    host.fires("Stop", cwd="/src/shop/docs")
    for folder, is_told in (("/src/shop", True), ("/src/blog", False)):
        new = {"session_id": folder[5:], "cwd": folder, "transcript_path": str(host.home / "no")}
        told = host.fires("SessionStart", source="startup", **new)
        told += host.fires("UserPromptSubmit", prompt="How do we deploy?", **new)
        assert "Today is" in told
        assert [RULE in told, "make ship" in told, "Shipped." in told] == [is_told] * 3


def test_a_last_reply_that_the_transcript_lacks_is_kept_once(host, agent):
    host.writes(user("Name the build"))
    for _ in range(2):
        host.fires("Stop", last_assistant_message="It is called marmoset.")
    assert len([hit for hit in agent.search("marmoset") if "marmoset" in hit.text]) == 1
    host.writes(assistant("It is called marmoset."))
    host.fires("SessionEnd")
    assert len([hit for hit in agent.search("marmoset") if "marmoset" in hit.text]) == 1
    assert len(agent.session("s1").history()) == 2
