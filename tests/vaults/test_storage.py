"""Restarts, and the data folder."""

import shutil
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from chat import assistant, chores, play, user
from processes import LocalHub
from waiting import eventually

from agent_sdk import Unavailable
from hub.index.embedders import built_in
from vaults.backends.sqlite.database import SQLite
from vaults.errors import Unreadable

PETS = [user("My puppy chewed the sofa"), user("Taxes are due in April")]


def by_meaning(hub):
    agent = hub.client.agent("a")
    assert agent.ingest("s", [], wait=True).pending == 0
    return agent.search("dog damaged furniture", mode="vector").hits[0].text


def test_what_was_acknowledged_survives_a_kill(tmp_path):
    history = [user("Never use sudo."), *chores(0, 12)]
    with LocalHub(tmp_path, "--embedder=none") as hub:
        agent = hub.client.agent("a")
        before = play(agent.session("s", budget=3000), history)
        with ThreadPoolExecutor(8) as pool:
            ids = list(pool.map(lambda n: agent.write(f"Fact {n}").crystal.id, range(40)))
        hub.kill()
        hub.start()
        agent = hub.client.agent("a")
        assert [agent.read(id).text for id in ids] == [f"Fact {n}" for n in range(40)]
        after = agent.session("s", budget=3000).window([*history, assistant("Done.")])
        assert after.messages[:-1] == before.messages


def test_the_folder_is_private_and_has_one_hub(hub, agent, tmp_path):
    agent.write_scratchpad("x")
    modes = {stat.S_IMODE(path.stat().st_mode) for path in [hub.data, *hub.data.rglob("*")]}
    assert all(mode & 0o077 == 0 for mode in modes)
    (tmp_path / "link").symlink_to(hub.data)
    address = (hub.data / "address").read_text()
    command = [sys.executable, "-m", "hub", "serve", f"--data={tmp_path / 'link'}", "--port=0"]
    second = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert second.returncode == 1 and "Another hub is running" in second.stderr
    assert (hub.data / "address").read_text() == address


def test_a_newer_or_damaged_vault_is_refused_untouched_and_alone(tmp_path):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        for name in ("newer", "damaged", "healthy"):
            hub.client.agent(name).write("x")
    newer, damaged = (tmp_path / "vaults" / name / "vault.db" for name in ("newer", "damaged"))
    with closing(sqlite3.connect(newer)) as db:
        db.execute("PRAGMA user_version = 999")
    damaged.write_bytes(b"junk" * 2000)
    before = newer.read_bytes(), damaged.read_bytes()
    with hub:
        for name, cause in (("newer", "Upgrade crystal-hub"), ("damaged", "cannot be opened")):
            with pytest.raises(Unavailable, match=cause):
                hub.client.agent(name).crystals()
        assert [view.name for view in hub.client.vaults() if not view.problem] == ["healthy"]
    assert (newer.read_bytes(), damaged.read_bytes()) == before


def test_more_vaults_than_may_be_open(tmp_path):
    with LocalHub(tmp_path, "--embedder=none", environment={"CRYSTAL_HUB_OPEN_VAULTS": "2"}) as hub:
        agents = [hub.client.agent(f"a{n}") for n in range(8)]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda n: agents[n % 8].write(f"Fact {n}"), range(40)))
        assert [agent.crystals().total for agent in agents] == [5] * 8
        assert len(list(tmp_path.glob("vaults/*/vault.db-wal"))) == 2


def test_the_vectors_outlast_a_restart_and_an_old_index_folder_goes(tmp_path, full_hub):
    with LocalHub(tmp_path) as hub:
        hub.client.agent("a").ingest("s", PETS, wait=True)
    (tmp_path / "index").mkdir()
    (tmp_path / "index/chroma.sqlite3").write_bytes(b"junk" * 5000)
    with hub:
        assert by_meaning(hub) == PETS[0]["content"]
    assert not (tmp_path / "index").exists()


def test_without_its_model_the_hub_says_so_serves_and_catches_up(tmp_path, full_hub):
    cache = tmp_path / "cache"
    environment = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(cache)}
    with (
        (tmp_path / "log").open("wb") as log,
        LocalHub(tmp_path / "data", environment=environment, log=log) as hub,
    ):
        agent = hub.client.agent("a")
        done = agent.ingest("s", PETS, wait=True)
        found = agent.search("sofa")
        assert done.pending > 0 and found.hits[0].text == PETS[0]["content"]
        for problems in (done.degraded, found.degraded, hub.client.status().degraded):
            assert "keywords alone" in problems[0]
        assert "Serving on keywords" in (tmp_path / "log").read_text()

        downloaded = built_in.tokenizer_file().parents[2]
        cache.mkdir(exist_ok=True)
        shutil.rmtree(cache / downloaded.name, ignore_errors=True)
        (cache / downloaded.name).symlink_to(downloaded)
        eventually(lambda: not hub.client.status().degraded)
        assert by_meaning(hub) == PETS[0]["content"]


def test_vectors_outlast_the_closing_of_their_vault_among_many_agents(full_hub):
    agents = [full_hub.client.agent(f"crowd{n}") for n in range(70)]
    for agent in agents:
        agent.ingest("s", PETS, wait=True)
    for mode in ("vector", "beam"):
        found = agents[0].search("dog damaged furniture", mode=mode)
        assert not found.degraded and found[0].text == PETS[0]["content"]


def test_a_database_is_migrated_a_whole_step_at_a_time(tmp_path):
    path, steps = tmp_path / "a.db", ["CREATE TABLE t (a); INSERT INTO t VALUES (1)"]
    SQLite(path, steps).close()
    with pytest.raises(Unreadable):
        SQLite(path, [*steps, "DELETE FROM t; NONSENSE"])
    with closing(SQLite(path, [*steps, "ALTER TABLE t ADD b DEFAULT 2"])) as db:
        assert db.rows("SELECT * FROM t") == [(1, 2)]
