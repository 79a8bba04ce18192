from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from chat import assistant, chores, play, read, run, user
from processes import LocalHub

HISTORY = [user("Never use sudo. \0\ud800"), assistant("Fine."), *chores(0, 8), user("Next.")]


@pytest.fixture
def exported(cli, agent, tmp_path):
    agent.write("Deploys go out at noon", topic="deploys", keywords=["release"], pin=True)
    agent.write("Deploys go out at dawn", topic="deploys")
    agent.delete(agent.write("Gone").crystal.id)
    agent.write_scratchpad("Half way")
    agent.put_document("/a.md", "0", [{"text": "Otters float", "heading": "Zoo", "line": 3}])
    session = agent.session("main", budget=3000)
    session.window([HISTORY[0], assistant("An abandoned reply."), user("No.")])
    play(session, HISTORY)
    run(session, '<evict id="ctx-8">noise</evict>')
    cli("export", agent.name, tmp_path / "out")
    return tmp_path / "out"


def everything_in(agent):
    session = agent.session("main", budget=3000)
    searches = [agent.search(query).hits for query in ("deploys", "abandoned", "zoo", "log3")]
    held = [
        agent.crystals(),
        agent.versions("crys-001"),
        agent.scratchpad().text,
        agent.documents(),
    ]
    in_session = [session.history(), session.ledger(), session.rules()]
    return [
        *searches,
        *held,
        *in_session,
        session.window(HISTORY).messages,
        agent.write("x").crystal.id,
    ]


def test_an_export_is_readable_and_restores_exactly(cli, hub, agent, exported):
    assert "at dawn" in (exported / "crystals.md").read_text()
    assert "Check log 7." in next(exported.glob("streams/*-main.md")).read_text()
    cli("import", exported, f"--agent={agent.name}-copy")
    assert everything_in(hub.client.agent(f"{agent.name}-copy")) == everything_in(agent)


def test_an_import_never_overwrites_and_takes_no_damaged_export(cli, hub, agent, exported):
    assert "has a vault already" in cli("import", exported, status=1)
    assert "not empty" in cli("export", agent.name, exported, status=1)
    assert "has no manifest.json" in cli("import", exported / "tables", status=1)
    events = exported / "tables/events.jsonl"
    events.write_text(events.read_text().partition("\n")[2])
    assert "events.jsonl has" in cli("import", exported, "--agent=damaged", status=1)
    assert "damaged" not in [known.name for known in hub.client.agents()]


@pytest.mark.parametrize("method", ["GET", "PUT"])
def test_exports_are_for_the_admin(hub, http, agent, method):
    headers = {"Authorization": f"Bearer {hub.client.credentials(agent.name).token}"}
    assert (
        http.request(method, f"/v1/vaults/{agent.name}/archive", headers=headers).status_code == 403
    )


@pytest.mark.files
def test_a_backup_taken_under_writes_restores_whole(cli, tmp_path, full_hub):
    stop = Event()
    with LocalHub(tmp_path / "data") as hub, ThreadPoolExecutor() as pool:
        agent, token = hub.client.agent("a"), hub.client.credentials("a").token
        agent.write_scratchpad("Half way")
        agent.ingest("s", [user("My cat is ill")], wait=True)

        def write_pairs():
            while not stop.is_set():
                agent.ingest("pairs", [user("Question"), assistant("Answer")])

        writing = pool.submit(write_pairs)
        try:
            cli("backup", tmp_path / "backup", on=hub)
        finally:
            stop.set()
        writing.result()
        assert "not empty" in cli("restore", tmp_path / "backup", on=hub, status=1)
    cli("restore", tmp_path / "backup", f"--data={tmp_path}/new")
    with LocalHub(tmp_path / "new") as hub:
        agent = hub.client.agent("a", token=token)
        pairs = agent.session("pairs").history()
        assert pairs and len(pairs) % 2 == 0 and agent.scratchpad().text == "Half way"
        assert not agent.ingest("s", [], wait=True).degraded
        assert "cat" in read(agent.search("sick pet", mode="beam").hits[0].text)
    (tmp_path / "backup/vaults/a/vault.db").write_bytes(b"")
    assert "damaged" in cli("restore", tmp_path / "backup", f"--data={tmp_path}/third", status=1)
