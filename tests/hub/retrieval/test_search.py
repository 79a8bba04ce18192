from datetime import UTC, datetime

import pytest
from chat import assistant, log, run, tool_use, user
from processes import LocalHub

from agent_sdk import BadRequest

NOTES = {
    "INV-2041": "Invoice INV-2041 bounced",
    "retry_on_timeout": "Set retry_on_timeout to false",
    "parseHeader": "The bug is in parseHeader",
    "auth/login.py": "See src/auth/login.py",
    "40417": "Postcode 40417 is wrong",
    "zurich creme": "Crème brûlée in Zürich",
    "отчёты": "Отчет отправлен бухгалтеру",
    "数据库": "我们的数据库每晚备份",
    "東京": "来週は東京へ出張します",
    "ребенка": "Ребёнок спит",
    "C++": "The engine is written in C++",
    "12500": "The quote was $12,500",
    "猫": "我家有一只猫咪",
}
DECOYS = [
    "Invoice INV-2042 and 2041 others went through, like every INV before them",
    "On timeout we retry, and on retry we time out: retry_on_timeout_ms is high",
    "Billing is written in C#",
    "The header is hard to parse",
    "Login and auth use a py file in src",
]


@pytest.fixture(params=["agent", "full_agent"])
def any_agent(request):
    return request.getfixturevalue(request.param)


def test_words_of_every_kind_rank_first(any_agent):
    any_agent.ingest("s", [user(text) for text in [*DECOYS, *NOTES.values(), *DECOYS]], wait=True)
    assert {query: any_agent.search(query).hits[0].text for query in NOTES} == NOTES


@pytest.mark.parametrize(
    "query", ['"', "a AND (", "NEAR(a b)", "terms:x", "*", "^", "-", "\x00", "\ud83d", " "]
)
def test_a_query_is_never_syntax(agent, query):
    agent.ingest("s", [user("Nothing here")])
    assert agent.search(query).hits == []


def test_a_query_of_only_common_words_is_still_looked_for(agent):
    agent.ingest("s", [user("To be or not to be")])
    assert agent.search("NOT").hits[0].text == "To be or not to be"


def test_a_hit_is_the_best_passage_of_a_long_result(agent, session):
    output = f"{log('a', 500)}\nraise QuotaExceededError\n{log('b', 500)}"
    session.window([user("Run it."), *tool_use("run", output)])
    (hit,) = agent.search("QuotaExceededError", mode="keyword").hits
    assert "QuotaExceededError" in hit.text and len(hit.text) <= 800
    assert (hit.kind, hit.session, hit.episode, hit.speaker) == ("event", "main", "ep-1", "tool")
    assert hit.score == pytest.approx(sum(hit.explanation.values()), abs=0.001)


def test_meaning_finds_what_shares_no_word(full_agent):
    said = ["My puppy chewed the sofa", "Taxes are due in April", "The build is red"]
    done = full_agent.ingest("s", [user(text) for text in said], wait=True)
    assert (done.added, done.pending, done.degraded) == (3, 0, [])
    for mode in ("hybrid", "vector"):
        assert full_agent.search("dog damaged furniture", mode=mode).hits[0].text == said[0]
    assert full_agent.search("dog damaged furniture", mode="keyword").hits == []


def test_a_crystal_is_ranked_by_meaning_as_soon_as_it_is_written(full_agent):
    full_agent.ingest("s", [user("Taxes are due in April")], wait=True)
    for thing in ("ladder", "kettle", "tent"):
        full_agent.write(f"The {thing} is in the loft")
        best = full_agent.search(f"Where is the {thing}?").hits[0]
        assert thing in best.text and "cosine" in best.explanation


def test_closeness_does_not_depend_on_what_other_users_have_said(full_hub):
    def scores(agent, others):
        own = agent.within(user="ada")
        agent.within(user="bo").ingest("theirs", [user(text) for text in others], wait=True)
        own.ingest("own", [user("My puppy chewed the sofa"), user("Taxes are due")], wait=True)
        return [hit.score for hit in own.search("dog damaged furniture")]

    pets = [f"A {pet} ruined carpets" for pet in ("hound", "terrier", "kitten", "poodle", "pug")]
    tools = [f"A {tool} needs grease" for tool in ("lathe", "winch", "gearbox", "chain", "pump")]
    first, second = (full_hub.client.agent(name) for name in ("among-pets", "among-tools"))
    assert scores(first, pets) == pytest.approx(scores(second, tools), rel=0.05)


def test_heartbeats_are_stored_but_not_indexed(agent, session):
    beats = [user("HEARTBEAT"), assistant(" HEARTBEAT_OK\n"), assistant("HEARTBEAT_OK, disk full")]
    agent.ingest("main", beats)
    assert session.history() == beats
    assert [hit.text for hit in agent.search("heartbeat").hits] == ["HEARTBEAT_OK, disk full"]


def test_the_heartbeat_pattern_is_a_setting(tmp_path):
    environment = {"CRYSTAL_HUB_HEARTBEATS": '["ping \\\\d+"]'}
    with LocalHub(tmp_path, "--embedder=none", environment=environment) as hub:
        agent = hub.client.agent("a")
        agent.ingest("s", [user("ping 12"), user("ping me")])
        assert [hit.text for hit in agent.search("ping").hits] == ["ping me"]


def test_a_correction_outranks_its_twin_unless_the_query_picks_the_older(any_agent):
    any_agent.write("The billing API listens on port 8080")
    any_agent.write("Update: the billing API now listens on port 9090")
    any_agent.ingest("s", [], wait=True)
    for kind in (None, "crystal"):
        assert any_agent.search("billing API port", kind=kind).hits[0].id == "crys-002"
        assert any_agent.search("billing port 8080", kind=kind).hits[0].id == "crys-001"


def test_an_old_version_leads_to_the_current_one(agent, session):
    agent.write("We host on Heroku", topic="hosting")
    agent.write("We run our own servers", topic="hosting")
    (hit,) = agent.search("Heroku").hits
    assert (hit.text, hit.matched_version) == ("We run our own servers", 1)
    assert "old version" in run(session, '<crystal_search query="Heroku"/>')
    assert agent.search("hosting").hits[0].matched_version is None


def test_filters(any_agent):
    any_agent.write("Apples keep for months")
    any_agent.ingest(
        "a", [user("Apples, red", time="2024-01-05", metadata={"shop": "north", "n": 1})]
    )
    any_agent.ingest("b", [user("Apples, green", time="2024-03-05T10:00:00+02:00")], wait=True)

    def found(**filters):
        return sorted(hit.text[:9] for hit in any_agent.search("apples", **filters).hits)

    february = datetime(2024, 2, 1, tzinfo=UTC)
    assert found(kind="crystal") == ["Apples ke"]
    assert found(session="b") == found(since=february, kind="event") == ["Apples, g"]
    assert found(until=february) == found(metadata={"shop": "north", "n": 1}) == ["Apples, r"]
    assert found(metadata={"shop": "south"}) == found(min_score=5) == found(session="c") == []


def test_ingest_skips_known_ids_and_refuses_a_bad_batch_whole(agent, session):
    agent.ingest("main", [user("One", id="m1")])
    done = agent.ingest("main", [user("One", id="m1"), user("Two", id=2), user("Two", id=2)])
    assert (done.added, done.skipped) == (1, 2)
    assert agent.search("two").hits[0].message_id == "2"
    with pytest.raises(BadRequest, match=r"messages\.1\.time"):
        agent.ingest("main", [user("Three"), user("Four", time="01/02/2024")])
    assert len(session.history()) == 2


def test_all_of_a_tools_output_has_keywords_and_only_its_start_a_vector(full_agent):
    output = f"{log('boiler', 400)}\nFault E_QUOKKA_77"
    full_agent.ingest("s", [user("Read the log"), *tool_use("t", output)], wait=True)
    assert full_agent.tree().root.passages == 3 < full_agent.index_status().passages / 5
    assert "E_QUOKKA_77" in full_agent.search("E_QUOKKA_77").hits[0].text


def test_an_exact_search_follows_what_is_added_and_erased(full_hub, full_agent):
    for name, text in (("pets", "My cat is ill"), ("music", "The violin needs new strings")):
        full_agent.ingest(name, [user(text)], wait=True)
        assert full_agent.search("sick kitten").hits[0].session == "pets"
    assert full_agent.search("restringing a fiddle").compared == 2
    full_hub.client.forget(full_agent.name, "session", "pets")
    full_agent.ingest("none", [], wait=True)
    assert full_agent.search("restringing a fiddle").compared == 1
