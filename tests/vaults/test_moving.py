"""A data folder moves into PostgreSQL and back, and both have the same tables."""

import json
import os
import shutil
from contextlib import closing

import pytest
from chat import user
from paths import RELEASES
from postgres import rows_by_table, sql
from processes import LocalHub, command
from released import everything_in, within

from agent_sdk import Hub
from vaults.backends.choice import open_backend

NO_TOKEN = {"CRYSTAL_HUB_TOKEN": ""}


def move(source, target, status=0):
    done = command(["move", str(source), str(target)], dict(os.environ))
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done.stdout + done.stderr


def hub_on(folder, *flags):
    return LocalHub(folder, *flags, environment=NO_TOKEN)


def test_both_databases_have_the_same_tables(database, tmp_path):
    tables = {}
    for url in (None, database):
        with closing(open_backend(tmp_path, url)) as backend, closing(backend.open("a")) as vault:
            tables[backend.kind] = backend.directory.tables() | vault.tables()
    del tables["sqlite"]["unsaved_scratchpads"]
    assert tables["sqlite"] == tables["postgresql"]


def test_a_folder_moves_there_and_back_with_its_tokens_grants_and_ids(database, tmp_path, full_hub):
    def all_of(hub):
        with Hub(hub.url, admin) as client, Hub(hub.url, friends_token) as friend:
            agent = client.agent("a")
            hits = agent.search("Which fruit is stored?")
            assert not hits.degraded
            return (
                [agent.crystals(), agent.rules(), agent.scratchpad().text],
                agent.within(user="ann").scratchpad().text,
                agent.session("s").history(),
                [(hit.id, round(hit.score, 3)) for hit in hits.hits],
                friend.agent("b").read("a/crys-001").text,
            )

    with hub_on(tmp_path / "old") as hub, Hub(data=hub.data) as client:
        admin = (hub.data / "admin.token").read_text().strip()
        agent, friends_token = client.agent("a"), client.create_agent("b").token
        agent.session("s").window([user("Never buy candles. The plums are in the cellar.")])
        agent.write("Pears keep until March")
        client.forget("a", "crystal", agent.write("Soon gone").crystal.id)
        agent.session("s").output('<hub_share id="crys-001" with="b"/>')
        agent.write_scratchpad("Count the jars\0")
        agent.within(user="ann").write_scratchpad("Hers")
        agent.ingest("s", [], wait=True)
        before = all_of(hub)
        assert "Another hub is running" in move(hub.data, database, status=1)

    assert "Copied 3 vaults" in move(tmp_path / "old", database)
    assert "has agents or workspaces already" in move(tmp_path / "old", database, status=1)
    with hub_on(tmp_path / "empty", f"--database={database}") as hub, Hub(data=hub.data) as client:
        assert all_of(hub) == before
        assert "A hub is running" in move(database, tmp_path / "new", status=1)
        assert client.agent("a").write("In between").crystal.id == "crys-003"
        client.forget("a", "crystal", "crys-003")
        client.agent("a").ingest("s", [], wait=True)
        before = all_of(hub)

    move(database, tmp_path / "new")
    with hub_on(tmp_path / "new") as hub, Hub(data=hub.data) as client:
        assert all_of(hub) == before
        assert client.agent("a").write("Back again").crystal.id == "crys-004"


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_a_released_folder_moves_whole(release, database, tmp_path):
    move(shutil.copytree(release / "data", tmp_path / "old"), database)
    with LocalHub(tmp_path / "empty", "--embedder=none", f"--database={database}") as hub:
        then = json.loads((release / "expected.json").read_bytes())
        assert within(everything_in(hub.client), then) == then


@pytest.mark.parametrize(
    "dump", sorted(RELEASES.glob("*/*.sql")), ids=lambda path: path.parent.name
)
def test_a_released_database_opens_whole(dump, database, tmp_path):
    sql(database, dump.read_text("utf-8"))
    with LocalHub(tmp_path, "--embedder=none", f"--database={database}") as hub:
        then = json.loads(dump.with_name("expected.json").read_bytes())
        assert within(everything_in(hub.client), then) == then


def test_a_folder_with_vaults_is_not_served_beside_a_database(database, tmp_path):
    open_backend(tmp_path, None).close()
    refusal = command(["serve", f"--data={tmp_path}", f"--database={database}"], dict(os.environ))
    assert refusal.returncode == 1 and "crystal-hub move" in refusal.stderr


def test_an_erasure_leaves_no_row_and_no_sample_with_the_words(database, tmp_path):
    with LocalHub(tmp_path, "--embedder=none", f"--database={database}") as hub:
        hers = hub.client.agent("a").within(user="zelda")
        for n in range(3):
            hers.session(f"s{n}").window([user("Never mention the otter.")])
        hers.write("The otter sleeps")
        hers.write_scratchpad("otter")
        sql(database, "ANALYZE")
        hub.client.forget("a", "user", "zelda")
    samples = sql(database, "SELECT t::text FROM pg_stats t WHERE schemaname = 'crystal_hub'")
    left = str([rows_by_table(database), samples])
    assert "erase" in left and "otter" not in left and "zelda" not in left
