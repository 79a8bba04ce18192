"""Whatever goes wrong, what was acknowledged stays. `benchmarks/kills.py` has the hundred kills."""

import resource
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import httpx
import pytest
from chat import assert_valid, assistant, chores, log, read, user
from processes import LocalHub
from providers import Provider, remote
from waiting import eventually

from agent_sdk import Hub, TooManyRequests, Unavailable


def test_a_full_disk_refuses_writes_and_loses_nothing(tmp_path, needs):
    needs(hasattr(resource, "prlimit"), "prlimit")
    with LocalHub(tmp_path, "--embedder=none") as hub, Hub(hub.url, hub.token, retries=0) as client:
        agent, stored = client.agent("a"), []
        agent.write_scratchpad("Before")
        unlimited = resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, (900_000, unlimited[1]))
        with pytest.raises(Unavailable, match="nothing was stored"):
            for n in range(1000):
                stored.append(agent.write(log(f"fact{n}")).crystal)
        with pytest.raises(Unavailable):
            agent.write_scratchpad("x" * 950_000)
        assert stored and agent.search("fact0").hits and agent.scratchpad().text == "Before"
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, unlimited)
        stored.append(agent.write("There is room again").crystal)
        hub.kill()
        hub.start()
        assert hub.client.agent("a").crystals(limit=1000).crystals == stored[::-1]


def test_two_clients_on_one_session_each_get_their_own_history(agent):
    def converse(name):
        session, history = agent.session("shared", budget=3000), [user("Hello."), assistant("Hi.")]
        for n in range(12):
            history += [*chores(n, n + 1), user(f"{name} asks {n}.")]
            window = session.window(history)
            assert_valid(window.messages)
            assert window.tokens <= 3000 and read(window.messages[-1]).startswith(
                f"{name} asks {n}."
            )
            history.append(assistant(f"Answer for {name}."))

    with ThreadPoolExecutor() as pool:
        list(pool.map(converse, ["ann", "bob"]))
    assert {"ann asks 11.", "bob asks 11."} <= {
        hit.text for hit in agent.search("asks 11", limit=40)
    }


@pytest.mark.parametrize("missing", [0, 5])
def test_a_client_that_vanishes_leaves_all_of_its_write_or_none(hub, agent, missing):
    agent.crystals()
    body = b'{"text": "From a client that left"}'
    head = f"POST /v1/agents/{agent.name}/crystals HTTP/1.1\r\nHost: x\r\n"
    head += f"Authorization: Bearer {hub.token}\r\nContent-Length: {len(body) + missing}\r\n\r\n"
    for _ in range(80):
        with socket.create_connection(("127.0.0.1", httpx.URL(hub.url).port)) as connection:
            connection.sendall(head.encode() + body)
    assert agent.write("From one that stayed").outcome == "created"
    assert {c.text for c in agent.crystals()} <= {
        "From one that stayed",
        *["From a client that left"] * (not missing),
    }


def test_a_shutdown_in_mid_job_is_clean_and_is_caught_up_on(tmp_path):
    with Provider() as provider, remote(tmp_path, provider) as hub:
        hub.client.agent("a").ingest("s", [user("A first chore")], wait=True)
        provider.open.clear()
        hub.client.agent("a").ingest("s", [user("My cat is ill")])
        assert provider.holding.wait(60)
        hub.process.terminate()
        eventually(lambda: not (hub.data / "address").exists())
        provider.open.set()
        assert hub.process.wait() == 0
        hub.stop()
        hub.start()
        assert hub.client.agent("a").ingest("s", [], wait=True).pending == 0
        assert hub.client.agent("a").search("ill cat", mode="beam")[0].text == "My cat is ill"


def test_a_vault_that_is_damaged_within_spares_the_others(tmp_path, cli):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        for name in ("damaged", "healthy"):
            hub.client.agent(name).write("Otters hold hands")
    with closing(sqlite3.connect(path := tmp_path / "vaults/damaged/vault.db")) as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = 'crystal_versions'"
        ).fetchone()
    with path.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    with LocalHub(tmp_path, "--embedder=none") as hub, Hub(hub.url, hub.token, retries=0) as client:
        with pytest.raises(Unavailable, match="doctor"):
            client.agent("damaged").crystals()
        assert {view.name: bool(view.problem) for view in client.vaults()} == {
            "damaged": True,
            "healthy": False,
        }
        assert "The vault of damaged is damaged" in cli("doctor", on=hub, status=1)
    path.write_bytes(b"junk" * 2000)
    with hub:
        assert "vaults/damaged" in cli("cleanup", on=hub, status=1)
    assert "copied as it is" in cli("backup", tmp_path / "backup", on=hub, status=1)
    assert (tmp_path / "backup/vaults/healthy/vault.db").exists()


def test_a_caller_past_its_rate_is_refused_and_others_are_not(tmp_path):
    setting = {"CRYSTAL_HUB_MAX_REQUESTS_PER_SECOND": "2"}
    with LocalHub(tmp_path, "--embedder=none", environment=setting) as hub:
        token = hub.client.create_agent("hasty").token
        with (
            Hub(hub.url, token, retries=0) as hasty,
            pytest.raises(TooManyRequests, match="2 requests"),
        ):
            for _ in range(1000):
                hasty.status()
        with Hub(hub.url, token) as patient:
            assert hub.client.status() == patient.status()


def test_a_body_is_refused_by_its_stated_length_or_its_number_of_values(hub, http, agent):
    route = f"/v1/agents/{hub.client.credentials(agent.name).name}/ingest"
    with socket.create_connection(("127.0.0.1", httpx.URL(hub.url).port)) as connection:
        head = f"POST {route} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {hub.token}\r\n"
        connection.sendall(f"{head}Content-Length: {10**12}\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert http.post(route, content=b'{"messages": [' + b"{}," * 3_000_000).status_code == 413


def vault_file(hub, name):
    return hub.data / "vaults" / name / "vault.db"


def files_with(hub, word):
    return [path for path in hub.data.rglob("*") if path.is_file() and word in path.read_bytes()]


def killed_during(hub, call, is_far_enough):
    with ThreadPoolExecutor() as threads:
        doing = threads.submit(call)
        while not (is_far_enough() or doing.done()):
            time.sleep(0.001)
        hub.process.kill()
    hub.kill()
    hub.start()


def test_an_erasure_that_was_killed_is_finished_at_the_next_start(tmp_path):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        hub.client.agent("a").ingest("other", [user(log(f"l{n}")) for n in range(150)])
        hub.client.agent("a").ingest("private", [user("My diagnosis is zebraquartz.")])
        with (
            closing(sqlite3.connect(vault_file(hub, "a"))) as db,
            Hub(hub.url, hub.token, retries=0) as client,
        ):
            sql = "SELECT 1 FROM streams WHERE name = 'private'"
            forget = partial(client.forget, "a", "session", "private")
            killed_during(hub, forget, lambda: not db.execute(sql).fetchall())
        assert files_with(hub, b"zebraquartz") == []


def test_a_retry_after_a_kill_appends_to_the_scratchpad_once(tmp_path):
    reply = "<scratchpad_append>paid</scratchpad_append>"
    reply += "".join(f"<vault_write>fact number {n}</vault_write>" for n in range(40))
    with LocalHub(tmp_path, "--embedder=none") as hub, Hub(hub.url, hub.token, retries=0) as client:
        file = vault_file(hub, "a").with_name("scratchpad.md")
        killed_during(
            hub, partial(client.agent("a").session("s").output, reply, id="r"), file.exists
        )
        hub.client.agent("a").session("s").output(reply, id="r")
        assert file.read_text() == "paid\n"


def test_a_damaged_vault_holds_up_no_erasure_and_an_empty_one_is_not_served(tmp_path):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        for name in ("healthy", "paged", "empty"):
            hub.client.agent(name).write("A fact")
        hub.stop()
        with closing(sqlite3.connect(vault_file(hub, "paged"))) as db:
            sql = "SELECT rootpage FROM sqlite_master WHERE name IN ('provenance', 'events')"
            pages = db.execute(sql).fetchall()
        with vault_file(hub, "paged").open("r+b") as file:
            for (page,) in pages:
                file.seek((page - 1) * 4096)
                file.write(b"\xff" * 4096)
        vault_file(hub, "empty").write_bytes(b"")
        hub.start()
        with (
            Hub(hub.url, hub.token, retries=0) as client,
            pytest.raises(Unavailable, match="is empty"),
        ):
            client.agent("empty").crystals()
        assert hub.client.forget("healthy", "crystal", "crys-001").crystals == 1
        hub.client.forget("paged", "agent")
        assert not vault_file(hub, "paged").exists()


def test_a_list_is_refused_at_its_first_fault(http, agent):
    agent.crystals()
    body = {"budget": 8000, "messages": [1] * 1000}
    error = http.post(f"/v1/agents/{agent.name}/sessions/s/window", json=body).json()["error"]
    assert "messages.0" in error["message"] and "messages.1" not in error["message"]


def test_one_agents_queue_leaves_threads_for_the_others(tmp_path):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        busy, other = hub.client.agent("busy"), hub.client.agent("other")
        busy.write("First")
        token = {"Authorization": f"Bearer {hub.token}"}
        limits = httpx.Limits(max_connections=None)
        with (
            httpx.Client(headers=token, limits=limits, trust_env=False, timeout=100) as http,
            ThreadPoolExecutor(200) as threads,
            closing(sqlite3.connect(vault_file(hub, "busy"))) as db,
        ):
            db.execute("BEGIN IMMEDIATE")
            write = partial(http.post, f"{hub.url}/v1/agents/busy/crystals", json={"text": "More"})
            queued = [threads.submit(write) for _ in range(200)]
            time.sleep(1)
            assert other.write("Meanwhile") and sum(one.done() for one in queued) < 20
            db.rollback()


def test_a_history_may_outgrow_the_limit_by_screenshots_that_are_stored(tmp_path):
    def shot(n):
        url = f"data:image/png;base64,{n:0100000}"
        image = {"type": "image_url", "image_url": {"url": url}}
        return user([image] if n % 9 else f"The file:\n{url[22:20_000]}")

    limit = {"CRYSTAL_HUB_MAX_REQUEST_MB": "1"}
    with LocalHub(tmp_path, "--embedder=none", environment=limit) as hub:
        agent, history = hub.client.agent("a"), [user("Book the flight")]
        history.insert(0, {"role": "system", "content": f"Our logo: {'QUJD' * 5000}."})
        token = {"Authorization": f"Bearer {hub.token}"}
        assert not agent.sessions()

        def window(session):
            path = f"{hub.url}/v1/agents/a/sessions/{session}/window"
            return httpx.post(path, json={"messages": history, "budget": 10**6}, headers=token)

        for n in range(30):
            history += [assistant(f"Click {n}"), shot(n)]
            assert not window("s").json()["rewritten"]
        assert agent.session("s").history() == history
        assert window("new").status_code == 413 and not agent.session("new").history()
