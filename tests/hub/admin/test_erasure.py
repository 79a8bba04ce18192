import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from chat import assistant, read, run, tool_use, user
from paths import RELEASES
from postgres import rows_by_table
from processes import LocalHub
from providers import Provider, remote
from team import Talk, team_on
from waiting import eventually

from agent_sdk import NotFound, Unauthorized

MARK = "zq" + "wombat"
BYTES = MARK.encode()
TEXT = f"Never move the {MARK} out of ROOM-41."


@pytest.fixture(scope="module")
def own_hub(tmp_path_factory, full_hub):
    with LocalHub(tmp_path_factory.mktemp("erasure")) as hub:
        yield hub


def holders(hub, needle=BYTES):
    """The files that have these bytes or, on PostgreSQL, the tables."""
    if hub.database:
        rows = rows_by_table(hub.database)
        return [
            name for name in rows if needle in rows[name].encode() or needle.hex() in rows[name]
        ]
    files = (path for path in hub.data.rglob("*") if path.is_file())
    return [str(path.relative_to(hub.data)) for path in files if needle in path.read_bytes()]


def a_vector_of(hub, agent):
    sql = (
        "SELECT vector FROM vectors JOIN passages USING (hash) WHERE kind = 'event' AND text LIKE ?"
    )
    with closing(sqlite3.connect(hub.data / "vaults" / agent.name / "vault.db")) as db:
        return db.execute(sql, [f"%{MARK}%"]).fetchone()[0][:64]


def spread(hub, agent, ids):
    """Has the hub copy something into another session, a child and a coordinator's session."""
    agent.ingest("other", [user(f"Chore {n} is sweeping") for n in range(20)], wait=True)
    later = agent.session("later")
    assert MARK in read(later.window([user("What is in ROOM-41?")]))
    assert MARK in run(later, '<recall query="ROOM-41"/>')
    child = later.delegate("Check ROOM-41", ids=ids)
    work = hub.client.agent(child.name, token=child.token).session("s")
    assert MARK in read(work.window([user("Start.")]))
    lead = hub.client.agent("lead", role="coordinator").session(agent.name)
    assert MARK in run(lead, f'<hub_vault name="{agent.name}" query="ROOM-41"/>')
    return later


@pytest.mark.files
def test_a_session_leaves_no_byte(own_hub, cli):
    agent, shared = own_hub.client.agent("sessions"), own_hub.client.workspace("w")
    session = agent.session("doomed")
    session.window([user(TEXT), *tool_use("k", f"{MARK} " * 300)])
    run(session, f'<curate id="ctx-1">{MARK}</curate>')
    session.command(f"/context pin Feed the {MARK}")
    session.delegate(f"Weigh the {MARK}")
    shared.configure()
    shared.add_member(agent.name)
    session.publish("w")
    eventually(lambda: shared.status().events >= 3 and not shared.status().pending)
    later = spread(own_hub, agent, ["evt-1"])
    vector = a_vector_of(own_hub, agent)
    assert holders(own_hub, vector)
    cli("forget", agent.name, "--session=doomed", "--yes", on=own_hub)
    assert holders(own_hub) == holders(own_hub, vector) == []
    assert "ROOM-41" in read(later.window([user("What is in ROOM-41?")]))
    assert not agent.ingest("other", [], wait=True).degraded
    assert "sweeping" in agent.search("cleaning the floor", mode="beam").hits[0].text


def test_a_crystal_leaves_no_byte_and_its_id_is_not_reused(own_hub):
    agent = own_hub.client.agent("crystals")
    session = agent.session("s")
    session.window([user("Note it.")])
    session.output(f'Noted. <vault_write keywords="{MARK}">{TEXT}</vault_write>')
    history = [user("Note it."), assistant("Noted. "), user("Thanks.")]
    session.window(history)
    agent.edit("crys-001", f"The {MARK} is in ROOM-41 for good.")
    spread(own_hub, agent, ["crys-001"])
    assert own_hub.client.forget(agent.name, "crystal", "crys-001").crystals == 1
    assert holders(own_hub) == []
    assert "Noted." in read(session.window(history)) and agent.write("x").crystal.id == "crys-002"


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_document_leaves_no_byte(own_hub, cli, tmp_path, is_deleted):
    agent = own_hub.client.agent(f"documents{is_deleted}")
    (tmp_path / "a.md").write_text(TEXT)
    cli("index", tmp_path, f"--agent={agent.name}", on=own_hub)
    spread(own_hub, agent, ["evt-1"])
    if is_deleted:
        agent.remove_document(f"{tmp_path}/a.md")
    assert "Abort" in cli(
        "forget", agent.name, f"--document={tmp_path}/a.md", on=own_hub, input="n", status=1
    )
    cli("forget", agent.name, f"--document={tmp_path}/a.md", on=own_hub, input="y")
    assert holders(own_hub) == [] == agent.documents()


@pytest.mark.files
def test_an_agent_leaves_no_byte_and_a_namesake_inherits_nothing(own_hub):
    made = own_hub.client.create_agent("whole")
    agent = own_hub.client.agent(made.name, token=made.token)
    agent.write(TEXT)
    agent.write_scratchpad(TEXT)
    agent.ingest("s", [user(TEXT)])
    spread(own_hub, agent, ["crys-001"])
    vector = a_vector_of(own_hub, agent)
    own_hub.client.forget("whole", "agent")
    assert holders(own_hub) == holders(own_hub, vector) == []
    with pytest.raises(Unauthorized):
        agent.crystals()
    with pytest.raises(NotFound):
        own_hub.client.forget("whole", "agent")
    assert not (own_hub.data / "vaults/whole").exists()
    assert own_hub.client.agent("whole").children() == []


def test_cleanup_counts_first_and_keeps_one_of_each(cli, agent):
    old = user("An ancient remark", time="2001-01-01T00:00:00Z")
    agent.ingest("s", [old, *[user("The same banner")] * 3])
    agent.ingest("t", [user("The same banner")])
    counts = {agent.name: {"expired": 1, "duplicates": 2}}
    assert cli("cleanup", agent.name, "--days=30", "--dry-run", "--json") == counts
    assert len(agent.search("banner ancient").hits) == 5
    assert cli("cleanup", agent.name, "--days=30", "--json") == counts
    assert len(agent.search("banner ancient").hits) == 2 and len(agent.session("s").history()) == 4


def test_copies_of_copies_go_too(own_hub):
    parent = own_hub.client.agent("generations")
    session = parent.session("doomed")
    session.window([user(TEXT)])
    child = session.delegate("Check the rooms")
    middle = own_hub.client.agent(child.name, token=child.token).session("s")
    middle.window([user("Start.")])
    grandchild = middle.delegate("Check the first room")
    last = own_hub.client.agent(grandchild.name, token=grandchild.token).session("s")
    assert MARK in read(last.window([user("Start.")]))
    own_hub.client.forget(parent.name, "session", "doomed")
    assert holders(own_hub) == []


def test_a_pinned_crystal_that_a_child_has_as_a_rule_goes_and_the_child_works_on(own_hub):
    parent = own_hub.client.agent("pinned")
    parent.write(TEXT, pin=True)
    child = parent.session("s").delegate("Water the plants")
    work = own_hub.client.agent(child.name, token=child.token).session("s")
    assert MARK in read(work.window([user("Start.")]))
    own_hub.client.forget(parent.name, "crystal", "crys-001")
    assert holders(own_hub) == []
    assert "Water the plants" in parent.children()[0].slice.task and work.window([user("Start.")])


def test_a_crystal_that_was_handed_back_goes_from_the_parents_windows(own_hub):
    parent = own_hub.client.agent("returns")
    session = parent.session("s")
    made = session.delegate("Find the animal")
    child = own_hub.client.agent(made.name, token=made.token)
    child.finish("Found it", crystals=[child.write(TEXT).crystal.id])
    assert MARK in read(session.window([user("News?")]))
    assert MARK in read(parent.session("later").window([user("What is in ROOM-41?")]))
    own_hub.client.forget(made.name, "crystal", "crys-001")
    assert holders(own_hub) == []


def test_a_note_that_only_mentions_an_id_stays(own_hub):
    agent = own_hub.client.agent("mentions")
    agent.write("Otters float")
    agent.write_scratchpad("Ask about crys-001")
    session = agent.session("s")
    run(session, "<scratchpad_get/>")
    own_hub.client.forget(agent.name, "crystal", "crys-001")
    assert "scratchpad_get: Ask about crys-001" in read(session.window([user("Hello.")]))


@pytest.mark.parametrize(
    ("kind", "id", "texts"),
    [
        ("crystal", "crys-001", [b"go out at dawn"]),
        ("session", "inbox", [b"Never use sudo", b"They are fine", b"Check the deploys"]),
    ],
)
def test_copies_that_were_made_before_there_was_provenance_go_too(tmp_path, kind, id, texts):
    data = shutil.copytree(RELEASES / "0.1.0/data", tmp_path / "data")
    with LocalHub(data, "--embedder=none") as hub:
        assert all(len(holders(hub, text)) > 1 for text in texts)
        hub.client.forget("scout", kind, id)
        assert [holders(hub, text) for text in texts] == [[]] * len(texts)


def test_a_second_erasure_reaches_a_window_that_the_first_had_made_anew(own_hub):
    agent = own_hub.client.agent("twice")
    agent.write("Otters float")
    agent.write(TEXT, summary="Where it is")
    session, history = agent.session("s"), [user("Hi."), assistant("Reading. "), user("Ok.")]
    session.window(history[:1])
    session.output('Reading. <crystal_read id="crys-001"/><crystal_read id="crys-002"/>')
    assert MARK in read(session.window(history))
    own_hub.client.forget(agent.name, "crystal", "crys-001")
    assert MARK in read(session.window(history))
    own_hub.client.forget(agent.name, "crystal", "crys-002")
    assert holders(own_hub) == [] and MARK not in read(session.window(history))


def test_a_copy_that_a_running_call_stores_goes_too(tmp_path):
    with (
        Provider() as provider,
        remote(tmp_path, provider, retrieval_seconds=50) as hub,
        ThreadPoolExecutor() as pool,
    ):
        agent = hub.client.agent("a")
        agent.write(TEXT)
        agent.ingest("s", [user("Sweep the yard")], wait=True)
        provider.open.clear()
        tags = '<crystal_read id="crys-001"/><recall query="yard"/>'
        replying = pool.submit(agent.session("s").output, tags)
        assert provider.holding.wait(60)
        erasing = pool.submit(hub.client.forget, "a", "crystal", "crys-001")
        eventually(lambda: not agent.crystals().total)
        provider.open.set()
        assert MARK in replying.result().results[0].text and erasing.result()
        assert holders(hub) == []


@pytest.mark.parametrize("erased", ["session", "user", "sender", "assignee"])
def test_an_assigned_task_goes_with_what_it_came_from(tmp_path, erased):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        team = team_on(hub)
        lead, expert = Talk(team.lead, "plan", user="ann"), Talk(team.expert, user="ann")
        lead.say("Hello" if erased == "assignee" else TEXT)
        lead.session.delegate("Count" if erased == "assignee" else TEXT, to=team.expert.name)
        expert.say("Hello")
        if erased == "assignee":
            run(expert.session, f"<hub_return>{TEXT}</hub_return>")
            lead.say("News?")
        assert len({path.rpartition("/")[0] for path in holders(hub)}) == (1 if hub.database else 3)
        what = {"session": ["session", "plan"], "user": ["user", "ann"]}.get(erased, ["agent"])
        hub.client.forget((team.expert if erased == "assignee" else team.lead).name, *what)
        assert holders(hub) == []
