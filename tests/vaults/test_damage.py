"""Damage is never silent: what is lost is named, and what can be computed is made again."""

import sqlite3
from contextlib import closing

import pytest
from chat import read, user
from processes import LocalHub
from providers import Provider, remote
from waiting import eventually

from agent_sdk import Hub, Unavailable


def zero_the_first_page_of(path, table):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = ?", [table]
        ).fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek(size * (page - 1))
        file.write(bytes(size))


def test_a_lost_vault_is_refused_and_named_until_it_is_put_back(tmp_path, cli):
    with LocalHub(tmp_path / "data", "--embedder=none") as hub:
        hub.client.agent("a").write("Otters hold hands")
        cli("export", "a", tmp_path / "export", on=hub)
        hub.stop()
        (hub.data / "vaults/a/vault.db").unlink()
        hub.start()
        with Hub(hub.url, hub.token, retries=0) as client, pytest.raises(Unavailable, match="lost"):
            client.agent("a").write("A second crystal with the first one's id")
        assert "vault of a has lost" in str(hub.client.status())
        assert "vault of a has lost" in cli("doctor", on=hub, status=1)
        cli("import", tmp_path / "export", on=hub)
        assert hub.client.agent("a").read("crys-001").text == "Otters hold hands"


def test_vaults_without_their_directory_are_not_served(tmp_path, cli):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        hub.client.agent("a").write("Otters hold hands")
    (tmp_path / "hub.db").unlink()
    assert "lost its hub.db" in cli("serve", "--port=0", "--embedder=none", on=hub, status=1)


@pytest.mark.parametrize("table", ["vectors", "tree", "event_terms_data"])
def test_a_damaged_index_is_rebuilt_and_windows_go_on(tmp_path, table):
    with Provider() as provider, remote(tmp_path, provider) as hub:
        hub.client.agent("a").ingest("old", [user("My cat is ill"), user("A chore")], wait=True)
        hub.stop()
        zero_the_first_page_of(hub.data / "vaults/a/vault.db", table)
        hub.start()
        agent = hub.client.agent("a")
        assert "My cat is ill" in read(agent.session("new").window([user("Is my cat ill?")]))
        eventually(lambda: agent.search("ill cat", mode="beam").hits)
        assert [message["content"] for message in agent.session("old").history()] == [
            "My cat is ill",
            "A chore",
        ]
