"""The plugin under Node, called as OpenClaw calls it. `test_hosts.py` has the real OpenClaw."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from chat import log, read
from processes import LocalHub

from agent_sdk.hosts.connection import offered
from hub.cli.connect.openclaw import plugin_files
from hub.cli.connect.plugin import Plugin

RULE = "Flag suspicious emails, never delete them."
MAIN = {"sessionId": "s", "sessionKey": "main"}
CHILD = {"sessionId": "c", "sessionKey": "child"}


@pytest.fixture
def hub(tmp_path):
    with LocalHub(tmp_path / "data", "--embedder=none") as running:
        yield running


@pytest.fixture
def engine(hub, agent, tmp_path, needs):
    needs(shutil.which("node"), "Node.js")
    folder = tmp_path / "plugin"
    connection = {
        "url": hub.url,
        "agent": agent.name,
        "token": hub.client.credentials(agent.name).token,
    }
    connection["tools"] = offered(agent.session("s").tools())
    Plugin(folder).put(plugin_files(connection), connection)
    command = ["node", Path(__file__).with_name("openclaw_host.mjs"), folder / "index.js"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:

        def call(method, **given):
            print(json.dumps([method, given]), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call


def turn(n, said):
    call = {"type": "toolCall", "id": f"c{n}", "name": "cat", "arguments": {"n": n}}
    result = {"toolCallId": f"c{n}", "toolName": "cat", "isError": False}
    messages = [
        {"role": "user", "content": said},
        {"role": "assistant", "content": [call], "model": "m"},
        {"role": "toolResult", "content": [{"type": "text", "text": log(f"log{n}", 40)}], **result},
        {"role": "assistant", "content": [{"type": "text", "text": f"Reply {n}."}], "model": "m"},
    ]
    return [message | {"timestamp": 10 * n + k} for k, message in enumerate(messages)]


def converse(engine, count):
    history = []
    for n in range(count):
        said = RULE if n == 1 else f"Check {n}."
        asked = {"tokenBudget": 6000, "prompt": said, **MAIN}
        window = engine("assemble", messages=history, **asked)["messages"]
        assert engine("assemble", messages=window, **asked)["messages"] == window
        for status in ("committed", "duplicate"):
            done = engine("commitTurn", advancementKey=str(n), messages=turn(n, said), **MAIN)
            assert done == {"status": status}
        history += turn(n, said)
    return history, window


def test_a_rule_outlasts_compaction_and_the_rest_can_be_recalled(engine, agent):
    history, window = converse(engine, 12)
    assert RULE in read(window) and "log2 line 39" not in read(window)
    call, result, _ = [message for message in window if message["role"] != "user"][-3:]
    assert call["content"] == history[-7]["content"] and result["toolName"] == "cat"
    assert len(agent.session("s").history()) == len(history)
    assert "log2 line" in read(engine("tool", name="recall", given={"query": "log2"}, **MAIN))
    assert engine("compact", customInstructions="Mind the gap", **MAIN)["compacted"]
    assert "Mind the gap" in read(engine("assemble", messages=history, tokenBudget=6000, **MAIN))


def test_a_subagent_is_a_child(engine, agent):
    history, _ = converse(engine, 3)
    engine("prepareSubagentSpawn", parentSessionKey="main", childSessionKey="child")
    opening = engine("assemble", messages=[], tokenBudget=9000, prompt="Sort the spam", **CHILD)
    assert RULE in read(opening)
    engine("commitTurn", advancementKey="k", messages=turn(77, "Sort the spam"), **CHILD)
    engine("onSubagentEnded", childSessionKey="child", reason="completed")
    assert "Reply 77." in read(engine("assemble", messages=history, tokenBudget=6000, **MAIN))
    assert [child.state for child in agent.children()] == ["returned"]


def test_without_the_hub_the_last_window_is_continued(engine, hub):
    history, window = converse(engine, 12)
    hub.stop()
    for _ in range(2):
        assert engine("assemble", messages=history, **MAIN)["messages"] == window + history[-4:]
    assert (
        engine("commitTurn", advancementKey="k", messages=turn(20, "x"), **MAIN)["status"]
        == "pending"
    )
    assert len(engine("warnings")) == 1


def test_a_turn_that_is_refused_holds_up_no_other(engine, agent):
    engine("commitTurn", advancementKey="a", messages=turn(1, [{"type": "text"}]), **MAIN)
    engine("commitTurn", advancementKey="b", messages=turn(2, "Fine"), **MAIN)
    assert len(agent.session("s").history()) == 4 and "did not store 4" in str(engine("warnings"))


def test_a_budget_that_openclaw_has_reduced_holds_for_its_whole_turn(engine, agent):
    for given in (9000, 30_000):
        engine("assemble", messages=turn(0, "Hello"), tokenBudget=given, **MAIN)
        assert agent.session("s").stats().budget == 9000


def test_each_sender_and_each_group_has_a_memory_of_its_own(engine, agent):
    def opening(name, key):
        session = {"sessionId": name, "sessionKey": f"agent:main:{key}"}
        return read(engine("assemble", messages=[], tokenBudget=9000, prompt="Hello", **session))

    anns = {"sessionId": "a", "sessionKey": "agent:main:telegram:direct:1"}
    engine("commitTurn", advancementKey="k", messages=turn(1, RULE), **anns)
    assert RULE in opening("a2", "telegram:direct:1")
    for n, key in enumerate(["telegram:direct:2", "telegram:group:1", "main"]):
        assert RULE not in opening(f"other{n}", key)
