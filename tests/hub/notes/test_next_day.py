"""What a new session is shown of earlier ones, when the model has written no tag."""

import re
import uuid
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from chat import assistant, play, read, run, text, tool_use, user

from agent_sdk import BadRequest, Forbidden, NotFound

RULE = "Never merge without a review."


def talk(agent, *said, **options):
    """A session of its own, in which the user and the model speak in turn."""
    session = agent.session(uuid.uuid4().hex, **options)
    history = [(assistant if n % 2 else user)(words) for n, words in enumerate(said)]
    play(session, history[: len(history) - 1 + len(history) % 2])
    if len(history) % 2 == 0:
        session.output(said[-1])
    agent.ingest("none", [], wait=True)
    return session


def shown(agent, request, **options):
    window = agent.session(uuid.uuid4().hex, **options).window([user(request)])
    return read(window.messages[-1]).replace(request, "", 1)


def recalled(agent, request, **options):
    return shown(agent, request, **options).partition("From earlier")[2]


def told(agent, *messages):
    """On days of their own, and then another session, so that none of them is the last."""
    for day, words in enumerate([*messages, "Draw me an owl in four lines."], start=1):
        agent.ingest(f"day{day}", [user(words, time=f"2025-03-{day:02}T12:00:00Z")], wait=True)


def test_a_session_opens_with_the_rules_the_handoff_and_the_date(agent):
    talk(agent, f"Hello. {RULE}", "Understood.")
    ending = "The tests pass. The changelog is still to be written."
    talk(agent, "Port the parser to Rust.", ending, "Thanks, good night!", "Good night!")
    talk(agent, "Hi", "Hello!")
    opening = shown(agent, "Morning, where were we?", timezone="Pacific/Kiritimati")
    today = datetime.now(ZoneInfo("Pacific/Kiritimati"))
    for part in (RULE, "User: Port the parser", ending, f"Today is {today:%A, %Y-%m-%d}"):
        assert part in opening


def test_the_handoff_says_that_a_reply_was_cut_short(agent):
    play(agent.session("s"), [user("Rotate the signing keys."), *tool_use("k", "ok")])
    assert "not finished" in shown(agent, "Hello")


@pytest.mark.parametrize(
    ("old", "new", "question"),
    [
        ("I live in Hamburg.", "I moved to Porto last month.", "Which city do I live in?"),
        ("My dentist is Dr. Okafor.", "I switched dentists, to Dr. Lind.", "Who is my dentist?"),
        ("I drive a red Fiat.", "I sold the Fiat and bought a Volvo.", "What do I drive?"),
        ("I work at a bakery.", "I started a new job at a library.", "Where do I work?"),
    ],
)
def test_a_fact_comes_with_its_change_in_order_of_time(full_agent, old, new, question):
    told(full_agent, f"Suggest a film for tonight. {old}", "Water the ferns.", new)
    asked = run(full_agent.session("s"), f'<recall query="{question}"/>')
    assert asked.index("2025-03-01, User:") < asked.index(old) < asked.index(new)
    assert f"2025-03-03, User: {new}" in asked and "ferns" not in asked
    said = shown(full_agent, question)
    assert said.index("2025-03-01") < said.index(old) < said.index(new) and "ferns" not in said


def test_a_short_answer_comes_with_what_it_answers(full_agent):
    asked = "Should duplicate invoices be merged or rejected?"
    talk(full_agent, "The importer chokes on duplicate invoices.", asked, "Rejected.", "Done.")
    talk(full_agent, "Draw me an owl in four lines.", "Here it is.")
    said = recalled(full_agent, "The invoice importer fails on duplicates again")
    assert said.index(asked) < said.index("User: Rejected.")
    assert not recalled(full_agent, "Compose a limerick about a volcano")


def test_recall_gives_neither_the_question_nor_a_command(agent):
    command = tool_use("k", "ok", arguments={"command": "grep -r gateway port"})
    agent.ingest("old", [user("The gateway port is 8443."), *command])
    session = agent.session("s")
    session.window([user(question := "Which gateway port did I pick?")])
    said = run(session, f'<recall query="{question}"/>')
    assert "8443" in said and question not in said and "grep" not in said


def test_a_request_with_an_attachment_is_not_recalled_to_itself(agent):
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    request = user([text("Why does the ledger_sync chart dip at noon?"), picture])
    assert read(agent.session("s").window([request])).count("ledger_sync") == 1


@pytest.mark.parametrize(
    ("recall", "expected"),
    [("always", [True, True]), ("first", [True, False]), ("off", [False, False])],
)
def test_the_recall_setting(agent, recall, expected):
    for fact in ("The boiler code is K-4417.", "The garage key is in the green tin."):
        agent.ingest(fact, [assistant(fact, time="2025-03-01T12:00:00Z")])
    told(agent)
    session = agent.session("s", recall=recall)
    history = [user("Hi"), assistant("Hello."), user("What is the boiler code?")]
    seen = read(play(session, [*history, assistant("Here."), user("Where is the garage key?")]))
    recalled = "".join(re.findall(r" recall>.*?</hub-", seen, re.DOTALL))
    assert ["K-4417" in recalled, "green tin" in recalled] == expected


def test_a_quotation_has_the_day_of_the_users_zone(agent):
    said = [user("The boiler code is K-4417.", time="2025-03-01T20:00:00Z")]
    for zone, day in (("Asia/Tokyo", "Sun 2025-03-02"), ("America/Lima", "Sat 2025-03-01")):
        own = agent.within(user=zone, timezone=zone)
        own.ingest(zone, said)
        assert f"{day}, User: The boiler" in shown(agent.within(user=zone), "The boiler code?")
    with pytest.raises(BadRequest, match="timezone"):
        shown(agent, "Hello", timezone="Mars/Olympus")


def test_yesterday_and_a_filter_find_what_many_better_matches_would_hide(agent):
    now = datetime.now(UTC)
    long_ago, yesterday = ((now - timedelta(days=n)).isoformat() for n in (40, 1))
    agent.ingest("old", [user(f"Deploy {n}: the deploy failed.", time=long_ago) for n in range(99)])
    agent.ingest("new", [user("One deploy went to the canary hosts today.", time=yesterday)])
    utc = agent.within(timezone="UTC")
    assert "canary" in utc.search("the deploy yesterday", limit=1).hits[0].text
    for filter in ({"session": "new"}, {"since": now - timedelta(days=2)}):
        assert "canary" in utc.search("deploy failed", limit=1, **filter).hits[0].text


def test_the_turn_of_a_deleted_crystal_is_found_only_by_asking(agent):
    reply = "Saved. <vault_write>The alarm code is 7731</vault_write>"
    talk(agent, "The alarm code is 7731.", reply)
    assert "7731" in shown(agent, "What is the alarm code?")
    agent.delete("crys-001")
    assert "7731" not in shown(agent, "What is the alarm code?")
    assert "7731" in str(agent.search("alarm code").hits)


def test_a_crystal_of_a_turn_that_was_edited_away_opens_no_session(agent):
    session, start = agent.session("s"), [user("Plan my trip."), assistant("Gladly.")]
    play(session, [*start, user("I fly on the 9th.")])
    session.output("<vault_write>The user flies on the 9th</vault_write>")
    session.window([*start, user("I fly on the 19th.")])
    assert "the 9th" not in shown(agent, "When do I fly?")
    assert "edited away" in run(session, '<crystal_search query="flies"/>')


def test_another_projects_memory_is_only_found_and_then_labelled(agent):
    reply = "Noted. <vault_write>Deploy with make ship</vault_write>"
    talk(agent, f"We deploy with make ship. {RULE}", reply, project="/src/shop")
    agent.add_rule("Answer briefly")
    there, elsewhere = (
        shown(agent, "How do we deploy?", project=f"/src/{p}") for p in ("shop", "blog")
    )
    assert "make ship" in there and RULE in there
    assert "make ship" not in elsewhere and RULE not in elsewhere and "briefly" in elsewhere
    found = run(agent.session("s", project="/src/blog"), '<recall query="deploy"/>')
    assert found.count("(project /src/shop)") >= 2


def test_lasting_rules_are_listed_added_and_retired_by_every_way(agent, cli):
    running = talk(agent, RULE, "Understood.")
    by_sdk = agent.add_rule("Use British spelling")
    by_cli = cli("rules", "add", agent.name, "Quote prices in euros", "--json")["id"]
    running.command("/context always Sign as Scout")
    texts = [RULE, "Use British spelling", "Quote prices in euros", "Sign as Scout"]
    assert [rule.text for rule in agent.rules()] == texts
    opened = agent.session("next")
    for listing in (
        read(opened.window([user("Hi")])),
        running.command("/context rules"),
        cli("rules", "list", agent.name),
    ):
        assert all(text in listing for text in texts)
    with pytest.raises(Forbidden):
        agent.retire_rule(by_cli)
    with pytest.raises(NotFound):
        agent.retire_rule("rule-99")
    agent.retire_rule(by_sdk)
    cli("rules", "retire", agent.name, "rule-1")
    assert [rule.text for rule in agent.rules()] == texts[2:]
    assert f"Retired: {RULE}" in read(opened.window([user("Hi"), assistant("Hi."), user("Go")]))
    assert "British" not in shown(agent, "Hi") and RULE not in shown(agent, "Do I need a review?")


def test_rules_beyond_their_share_come_back_when_they_matter(agent):
    for n in range(13):
        talk(agent, f"Never delete the backups of server{n}.", "Fine.")
    opening = shown(agent, "Hello", budget=2500)
    assert "more rules come back" in opening and "server0" not in opening
    assert "the backups of server0." in shown(agent, "Clean up server0.", budget=2500)
