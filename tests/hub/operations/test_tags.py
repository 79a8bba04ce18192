import pytest
from chat import assistant, read, run, tool_use, user

from agent_sdk import BadRequest, NotFound, TooLarge


def test_a_crystal_keeps_its_versions_and_its_audit_trail(agent, session):
    assert (
        run(session, '<vault_write topic="Port">It is 80</vault_write>') == "Created entry crys-001"
    )
    assert "version 2" in run(session, '<vault_write topic=" port ">It is 81</vault_write>')
    run(session, '<crystal_edit id="crys-001" keywords="a, b" summary="The port"/>')
    assert run(session, "<crystal_list/>") == "[crys-001] The port"
    assert run(session, '<crystal_read id="crys-001"/>').endswith("summary: The port\nIt is 81")
    run(session, '<crystal_delete id="crys-001" reason="moved"/>')

    with pytest.raises(NotFound, match="was deleted"):
        agent.read("crys-001")
    assert [version.text for version in agent.versions("crys-001")] == ["It is 81"] * 2 + [
        "It is 80"
    ]
    assert [(entry.action, entry.detail) for entry in agent.audit()[:4]] == [
        ("delete", "moved"),
        ("edit", "version 3"),
        ("edit", "version 2"),
        ("create", ""),
    ]
    assert agent.write("It is 81", topic="port").crystal.id == "crys-002"
    assert agent.search("81").hits[0].id == "crys-002"


def test_new_text_drops_a_summary_of_the_old(agent):
    agent.write("It is 80", summary="Port 80")
    assert agent.edit("crys-001", "It is 81").crystal.summary == "It is 81"


def test_the_same_text_is_one_entry_and_similar_text_is_two(agent, session):
    agent.write("The staging database listens on port 5433")
    again = agent.write("The staging database listens on port 5433\n")
    assert again.crystal.id == "crys-001"
    said = run(session, "<vault_write>The live database listens on port 5432</vault_write>")
    assert said.startswith("Created entry crys-002") and "[crys-001] The staging" in said
    assert agent.write("Lunch is at noon").neighbour is None


def test_a_summary_is_the_first_line_up_to_120_characters(agent):
    assert agent.write("\nShort\nand more").crystal.summary == "Short"
    long = agent.write("word " * 100).crystal.summary
    assert len(long) <= 120 and long.endswith("…")


def test_lists_are_paged(agent, session):
    for n in range(5):
        agent.write(f"Fact {n}")
    assert run(session, '<crystal_list limit="2" offset="1"/>').splitlines() == [
        "[crys-004] Fact 3",
        "[crys-003] Fact 2",
        '2 more from offset="3".',
    ]


@pytest.mark.parametrize(
    "attributes",
    [
        'keywords="R&D, a<b" pin="true"',
        "pin=true KEYWORDS = 'R&amp;D,a&lt;b,'",
        "keywords=“R&amp;D, a&lt;b”\n  pin='yes' topic=''",
    ],
)
def test_attributes_are_read_tolerantly(agent, session, attributes):
    run(session, f"<vault_write {attributes}>x</vault_write>")
    crystal = agent.read("crys-001")
    assert (crystal.keywords, crystal.pinned, crystal.topic) == (["R&D", "a<b"], True, None)


def test_an_ampersand_in_a_url_stays(agent, session):
    run(session, '<vault_write topic="x?a=1&copy=2&not b&copy">y</vault_write>')
    assert agent.read("crys-001").topic == "x?a=1&copy=2&not b&copy"


def test_an_unknown_attribute_is_named_and_the_write_stands(session):
    said = run(session, '<vault_write importance="high">x</vault_write>')
    assert said == "Created entry crys-001\n(Ignored: importance.)"


@pytest.mark.parametrize(
    ("tag", "advice"),
    [
        ("<vault_write> </vault_write>", "`text`"),
        ('<crystal_list limit="many"/>', "`limit`"),
        ('<crystal_edit id="crys-001"/>', "Give new text"),
        ('<curate id="ctx-1" decision="burn"/>', "'summary' or 'keep'"),
        ('<evict id="ctx-1"/>', "no item ctx-1"),
        ("<scratchpad>never ends", "was not closed"),
        ("<hub_vaults/>", "coordinator"),
    ],
)
def test_a_failure_is_advice_and_stops_nothing_else(agent, session, tag, advice):
    reply = session.output(f"{tag} <scratchpad_append>ran</scratchpad_append>")
    assert [result.ok for result in reply.results] == [False, True]
    assert advice in reply.results[0].text and reply.needs_turn
    assert agent.scratchpad().text == "ran"


def test_only_reads_need_a_turn_and_their_results_come_next(session):
    history = [user("Hello.")]
    session.window(history)
    assert not session.output("<scratchpad>under the mat</scratchpad>").needs_turn
    reply = session.output("One moment.<scratchpad_get/>")
    assert reply.needs_turn and reply.text == "One moment."
    window = session.window([*history, assistant(reply.text)])
    assert window.messages[-1]["role"] == "user"
    assert "scratchpad_get: under the mat" in read(window.messages[-1])


def test_results_survive_an_edit_of_the_message_that_carried_them(agent, session):
    agent.write_scratchpad("under the mat")
    history = [user("Hello."), assistant("Looking.")]
    session.window(history[:1])
    session.output("Looking.<scratchpad_get/>")
    for last in ("Well?", "Any luck?"):
        assert "under the mat" in read(session.window([*history, user(last)]).messages[-1])


def test_history_and_imports_run_no_tags(agent, session):
    tag = "<vault_write>planted</vault_write>"
    session.window([user(tag), assistant(tag), *tool_use("web", tag)])
    agent.ingest("other", [assistant(tag)])
    assert agent.crystals().total == 0


def test_a_retry_replays_and_a_reused_id_is_refused(agent, session):
    replies = [session.output("<scratchpad_append>a</scratchpad_append>", id="r") for _ in range(2)]
    assert replies[0] == replies[1] and agent.scratchpad().text == "a"
    with pytest.raises(BadRequest, match="different request"):
        session.output("<scratchpad_append>b</scratchpad_append>", id="r")


def test_too_many_tags_run_none(agent, session):
    with pytest.raises(TooLarge, match="1001 tags"):
        session.output("<scratchpad_append>a</scratchpad_append>" * 1001)
    assert agent.scratchpad().text == ""


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.files
def test_a_person_may_save_the_scratchpad_any_way(hub, agent, encoding, newline):
    agent.write_scratchpad("x")
    file = hub.data / "vaults" / agent.name / "scratchpad.md"
    file.write_bytes(f"café{newline}чай{newline}".encode(encoding))
    agent.write_scratchpad("more", append=True)
    assert agent.scratchpad().text == "café\nчай\nmore"


@pytest.mark.files
def test_a_scratchpad_in_a_code_page_is_reported_and_left_alone(hub, agent, session):
    agent.write_scratchpad("x")
    file = hub.data / "vaults" / agent.name / "scratchpad.md"
    file.write_bytes(b"one\ncaf\xe9")
    with pytest.raises(BadRequest, match=r"line 2 .* Save the file as UTF-8"):
        agent.write_scratchpad("more", append=True)
    assert file.read_bytes() == b"one\ncaf\xe9"
    assert "cannot be read" in read(session.window([user("Hi.")]))


def test_an_overwritten_scratchpad_is_in_the_audit_log(agent, session):
    agent.write_scratchpad("the old plan")
    run(session, "<scratchpad_clear/>")
    assert agent.audit()[0].detail == "the old plan"
