"""Schedules, expiry, and building the index anew."""

import os

import pytest
from chat import assistant, chores, play, read, user
from processes import LocalHub, command
from subjects import GARDEN, tell
from waiting import eventually

from agent_sdk import NotFound

SECOND = 1 / 86_400


def cli(hub, *words):
    environment = {**os.environ, "CRYSTAL_HUB_TOKEN": hub.token}
    done = command([*words, f"--data={hub.data}"], environment)
    done.check_returncode()
    return done


def finds_by_meaning(agent):
    found = [agent.search("insects on vegetables", mode=mode) for mode in ("beam", "vector")]
    return all(
        not each.degraded and [hit.text for hit in each][:1] == [GARDEN[1]] for each in found
    )


def test_a_tree_is_rebuilt_on_schedule_however_little_it_grew(tmp_path, full_hub):
    with LocalHub(tmp_path, environment={"CRYSTAL_HUB_REBUILD_HOURS": "0.0005"}) as hub:
        agent = hub.client.agent("a")
        tell(agent)
        built = agent.tree().version
        agent.ingest("more", [user("One more note")])
        eventually(lambda: (tree := agent.tree()).root.passages == 17 and not tree.inserted)
        assert agent.tree().version != built
        assert "tomato" in cli(hub, "tree", "a").stdout


def test_reindex_builds_the_tree_anew(full_hub, full_agent):
    tell(full_agent)
    built = full_agent.tree().version
    done = cli(full_hub, "reindex", full_agent.name)
    assert "32/32" in done.stderr and finds_by_meaning(full_agent)
    assert full_agent.tree().version != built


def test_old_events_expire_only_where_that_is_configured(tmp_path, full_hub):
    history = [user("The old safe code is 9921", time="2020-01-01"), assistant("Recent reply")]
    with LocalHub(tmp_path) as hub:
        hub.client.agent("a").ingest("s", history, wait=True)
        hub.client.agent("a").write("Safes are heavy")
    with hub:
        assert hub.client.agent("a").search("9921").hits[0].text == history[0]["content"]
    with LocalHub(tmp_path, environment={"CRYSTAL_HUB_EXPIRE_AFTER_DAYS": "30"}) as hub:
        agent = hub.client.agent("a")
        eventually(lambda: agent.tree().root.passages == 1)
        assert agent.session("s").history() == [user("[expired]"), history[1]]
        assert "9921" not in str(
            [agent.search("safe code 9921", mode=m) for m in ("hybrid", "vector")]
        )
        assert agent.read("crys-001").text == "Safes are heavy"
        assert agent.audit()[0].action == "expire"


def test_rules_outlast_expiry_and_a_resent_history_brings_nothing_back(tmp_path):
    environment = {"CRYSTAL_HUB_EXPIRE_AFTER_DAYS": str(2 * SECOND)}
    history = [user("Hi. Never use sudo."), assistant("Fine."), *chores(0, 3)]
    with LocalHub(tmp_path, "--embedder=none", environment=environment) as hub:
        agent = hub.client.agent("a")
        play(agent.session("s"), history)
        eventually(lambda: {m["content"] for m in agent.session("s").history()} == {"[expired]"})
        with pytest.raises(NotFound):
            agent.session("s").expand("ctx-1")
        shown = read(agent.session("s").window([*history, user("Go on.")]))
        assert "Never use sudo." in shown and "Go on." in shown and "sensor" not in shown
        assert agent.search("sensor").hits == []


def test_what_an_active_window_shows_does_not_expire(tmp_path):
    environment = {"CRYSTAL_HUB_EXPIRE_AFTER_DAYS": str(3 * SECOND)}
    history = [user("Watch the plant."), *chores(0, 12)]
    with LocalHub(tmp_path, "--embedder=none", environment=environment) as hub:
        session = hub.client.agent("a").session("s", budget=3000)
        before = session.window(history)
        eventually(lambda: session.window(history) and session.history()[1] == user("[expired]"))
        assert session.history()[0] == history[0] and session.history()[-2:] == history[-2:]
        assert session.window(history).messages == before.messages
