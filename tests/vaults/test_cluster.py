"""Several hubs on one PostgreSQL database act as one, also while they or it fail."""

import os
import shutil
import signal
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import pytest
from chat import assistant, read, user
from paths import ROOT
from ports import free_port
from postgres import Server, new_database, sql
from processes import LocalHub, command
from waiting import eventually

from agent_sdk import Hub, NotFound, Unavailable

TOKEN = "one-token-for-all"


@contextmanager
def hubs_on(url, folder, *flags):
    """Two of them, which start at the same moment."""
    environment = {"CRYSTAL_HUB_DATABASE": url, "CRYSTAL_HUB_TOKEN": TOKEN}
    hubs = [LocalHub(folder / name, *flags, environment=environment) for name in "ab"]
    for hub in hubs:
        hub.token = TOKEN
    with ExitStack() as running:
        with ThreadPoolExecutor() as pool:
            list(pool.map(running.enter_context, hubs))
        yield hubs


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    with hubs_on(new_database(postgres.url), folder, "--embedder=none") as hubs:
        yield hubs


@pytest.fixture
def twins(pair):
    """One agent, as each hub serves it."""
    name = f"a{uuid.uuid4().hex[:12]}"
    return [hub.client.agent(name) for hub in pair]


def test_writes_through_both_all_count_and_a_retry_runs_once(pair, twins):
    def write(n):
        tags = f"<scratchpad_append>{n // 2}</scratchpad_append><vault_write>{n // 2}</vault_write>"
        return twins[n % 2].session("s").output(tags, id=str(n // 2)).results

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(write, range(60)))
    assert results[::2] == results[1::2]
    assert sorted(map(int, twins[0].scratchpad().text.split())) == list(range(30))
    assert {crystal.id for crystal in twins[1].crystals(limit=99)} == {
        f"crys-{n:03}" for n in range(1, 31)
    }
    status = pair[0].client.status()
    assert (status.database, status.hubs) == ("postgresql", 2)


def test_a_session_may_change_hubs_at_every_turn(twins):
    history, last = [], []
    for n in range(6):
        history.append(user(f"Never touch shelf {n}."))
        window = twins[n % 2].session("s", budget=4000).window(history)
        assert window.messages[: len(last)] == last and not window.rewritten
        history.append(assistant(twins[1 - n % 2].session("s").output("Understood.").text))
        last = window.messages
    assert twins[0].session("s").history() == history[:-1]


def test_text_that_postgresql_cannot_hold_comes_back_as_it_was(twins):
    odd = 'zebra \0 \uffff0 \uffff \\u0000 \'; $1 %s ? {a,b} "q"'
    mine = twins[0].within(user="o'hara ? \\")
    mine.ingest("s", [user(odd + " \ud800", metadata={"k": odd, "n": 2})])
    mine.write_scratchpad(odd)
    id = mine.write(odd, keywords=['ze"bra']).crystal.id
    other = twins[1].within(user="o'hara ? \\")
    assert (other.read(id).text, other.scratchpad().text) == (odd, odd)
    assert other.session("s").history()[0]["content"] == odd + " \ud800"
    assert [hit.text[: len(odd)] for hit in other.search("zebra", metadata={"n": 2.0}).hits] == [
        odd
    ]
    assert not other.search("zebra", metadata={"n": "2"}).hits


def test_no_vault_sees_another_and_no_id_is_given_twice(pair, twins):
    other = pair[1].client.agent(f"o{uuid.uuid4().hex[:12]}")
    first = twins[0].write("The otter code is 4471").crystal.id
    assert other.write("Nothing here").crystal.id == first and not other.search("otter").hits
    pair[1].client.forget(twins[0].name, "crystal", first)
    assert not twins[0].search("otter").hits and other.read(first).text == "Nothing here"
    assert twins[0].write("Later").crystal.id == "crys-002"


def test_a_namesake_of_an_erased_agent_inherits_nothing_on_the_other_hub(pair, twins):
    twins[1].write("The otter code is 4471")
    pair[0].client.forget(twins[0].name, "agent")
    with pytest.raises(NotFound):
        twins[1].crystals()
    pair[0].client.agent(twins[0].name).write("A fresh start")
    assert [crystal.text for crystal in twins[1].crystals()] == ["A fresh start"]


def test_a_task_given_on_one_hub_wakes_a_request_that_waits_on_the_other(pair, twins):
    lead = pair[0].client.agent(f"l{uuid.uuid4().hex[:12]}", role="coordinator")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(twins[1].wait, timeout=60)
        time.sleep(0.3)
        task = lead.session("s").delegate("Oil the pumps", to=twins[0].name)
        assert [one.id for one in waiting.result(20).given] == [task.id]


def test_a_login_from_one_hub_works_once_and_on_both(pair):
    def ask(method, hub, path, secret):
        headers = {"Authorization": f"Bearer {secret}"}
        return httpx.request(method, hub.url + path, headers=headers, trust_env=False)

    code = ask("POST", pair[0], "/v1/logins", TOKEN).json()["code"]
    token = ask("POST", pair[1], "/dashboard/login", code).json()["token"]
    assert ask("POST", pair[0], "/dashboard/login", code).status_code == 401
    assert ask("GET", pair[0], "/metrics", token).status_code == 200
    ask("DELETE", pair[0], "/dashboard/login", token)
    assert ask("GET", pair[1], "/v1/status", token).status_code == 401


def test_the_other_hub_finishes_the_indexing_of_one_that_dies(database, tmp_path, full_hub):
    with hubs_on(database, tmp_path) as (first, second):
        first.client.agent("a").ingest("s", [user(f"Crate {n} holds plums.") for n in range(300)])
        first.kill()
        pending = "SELECT count(*) FROM passages WHERE stage < 2"
        assert sql(database, pending) != [(0,)]
        eventually(lambda: sql(database, pending) == [(0,)])
        assert sql(database, "SELECT max(vector_count) FROM state") == sql(
            database, "SELECT count(*) FROM vectors"
        )
        assert "plums" in second.client.agent("a").search("fruit", mode="vector").hits[0].text


def test_a_hub_refuses_while_postgresql_is_away_and_then_recovers(postgres, tmp_path):
    password, log = uuid.uuid4().hex, tmp_path / "log"
    with Server() as server, log.open("wb") as file:
        url = server.url.replace("hub@", f"hub:{password}@")
        flags = "--embedder=none", f"--database={url}"
        with (
            LocalHub(tmp_path / "data", *flags, log=file) as hub,
            Hub(hub.url, hub.token, retries=0) as client,
        ):
            (agent := client.agent("a")).write("Kept")

            def health():
                return httpx.get(f"{hub.url}/healthz", trust_env=False).status_code

            server.control("crash")
            with pytest.raises(Unavailable, match="PostgreSQL does not answer") as refusal:
                agent.write("Refused")
            eventually(lambda: health() == 503)
            server.control("start")
            eventually(lambda: health() == 200)
            assert "Kept" in read(agent.session("s").window([user("Hello.")]))
            assert [crystal.text for crystal in agent.crystals()] == ["Kept"]
            assert password not in f"{refusal.value} {client.status()} {log.read_text()}"


def test_a_newer_database_is_refused_and_left_alone(database, tmp_path):
    with LocalHub(tmp_path, "--embedder=none", f"--database={database}"):
        options = ["--data", str(tmp_path), "--database", database]
        environment = {**os.environ, "CRYSTAL_HUB_TOKEN": ""}
    assert "Nothing is wrong" in command(["doctor", *options], environment).stdout
    sql(database, "UPDATE format SET version_num = '99'")
    refusal = command(["serve", "--port=0", *options], environment)
    assert refusal.returncode == 1 and "newer format" in refusal.stderr
    assert "newer release" in command(["doctor", *options], environment).stdout
    assert sql(database, "SELECT * FROM format") == [("99",)]


@pytest.mark.parametrize("url", ["u:{}@x@h/d", "u:{}/x@h/d", "u:{}%zz@/d", "u:{}@/d?host=/none"])
def test_a_url_that_does_not_work_is_refused_without_its_password(url, tmp_path):
    password = uuid.uuid4().hex
    words = ["serve", f"--data={tmp_path}", f"--database=postgresql://{url.format(password)}"]
    refusal = command(words, dict(os.environ))
    assert refusal.returncode == 1 and "Traceback" not in refusal.stderr
    assert refusal.stderr and password not in refusal.stderr


def test_the_cluster_script_serves_through_its_balancer(postgres, needs):
    needs(shutil.which("haproxy") or Path("/usr/sbin/haproxy").exists(), "HAProxy")
    port = free_port()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PORT": str(port), "CRYSTAL_HUB_EMBEDDER": "none"}
    with (
        TemporaryDirectory() as data,
        subprocess.Popen(
            [ROOT / "scripts/cluster"],
            env=environment | {"CRYSTAL_HUB_DATA": data},
            stdout=subprocess.PIPE,
        ) as script,
    ):
        try:
            assert b"The cluster is up" in script.stdout.readline()
            (token,) = {file.read_text().strip() for file in Path(data).glob("*/admin.token")}

            def hubs():
                with suppress(Unavailable), Hub(f"http://127.0.0.1:{port}", token) as client:
                    return client.status().hubs

            eventually(lambda: hubs() == 2)
        finally:
            script.send_signal(signal.SIGTERM)
