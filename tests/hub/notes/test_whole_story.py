"""What a new session is told: the profile, changes, problems, and whose words hold how long."""

import uuid
from datetime import UTC, datetime, timedelta

import pytest
from chat import assistant, read, run, tool_use, user

ERROR = "redis.exceptions.ResponseError: MISCONF Redis is configured to save snapshots"
FIX = "The disk was full, so I pruned old dumps, and the cache takes writes again."


def talk(agent, *messages, **scope):
    """A session in which each of the user's messages is answered, then one on another matter."""
    for said in (messages, ["What is the boiling point of ethanol?"]):
        session, history = agent.session(uuid.uuid4().hex, budget=16_000, **scope), []
        for one in said:
            history.append(user(one) if isinstance(one, str) else one)
            session.window(history)
            history.append(assistant(session.output("Ok.").text))
    agent.ingest("none", [], wait=True)


def told(agent, request="Good morning.", **scope):
    session = agent.session(uuid.uuid4().hex, budget=16_000, **scope)
    return read(session.window([user(request)]).messages[-1])


def section(text, kind):
    return text.partition(f" {kind}>")[2].partition("</hub-")[0]


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


def test_what_matters_outlasts_hundreds_of_passing_remarks(full_agent, full_hub, cli):
    vital = "My daughter has type 1 diabetes."
    full_agent.ingest("first", [user(vital), user("We live in a village near Ghent.")])
    for n in range(150):
        said = [f"I had soup for lunch on day {n}.", "I really like jazz."]
        full_agent.ingest(f"day{n}", [user(text) for text in said])
    talk(full_agent, "Rename this variable.")
    profile = section(told(full_agent), "profile")
    assert vital in profile and "Ghent" in profile and "soup" not in profile
    assert profile.count("jazz") == 1
    assert vital in [line.said.text for line in full_agent.profile().lines]
    assert vital in cli("profile", full_agent.name, on=full_hub)
    assert vital in full_agent.session("s").command("/context profile")


def test_a_profile_is_one_users_and_its_conventions_one_projects(full_agent):
    fact, convention = "I live in Tartu.", "we use pnpm here, not yarn"
    talk(full_agent, fact, convention, user="ann", project="shop")
    here, there = (told(full_agent, user="ann", project=name) for name in ("shop", "blog"))
    assert fact in here and convention in here
    assert fact in there and convention not in there
    assert fact not in told(full_agent, user="bob", project="shop")


def test_the_profile_has_a_fact_with_its_change(full_agent):
    old, new = "My number is 555-0199.", "New phone, so use 555-0123 from now on."
    for text in (old, new):
        talk(full_agent, text)
    ((said, later),) = [(one.said.text, one.later) for one in full_agent.profile().lines]
    assert (said, [one.text for one in later]) == (old, [new])


@pytest.mark.parametrize("is_pasted", [True, False])
def test_an_error_comes_back_with_how_it_ended(full_agent, is_pasted):
    work = [user("The cache is down."), *tool_use("a", f"Traceback:\n{ERROR}"), assistant(FIX)]
    full_agent.ingest("monday", work)
    talk(full_agent, "Sort these names.")
    session, history = full_agent.session("friday", budget=16_000), [user("Run the import.")]
    session.window(history)
    history += (
        [assistant("Done."), user(f"Now this:\n{ERROR}")] if is_pasted else tool_use("b", ERROR)
    )
    assert FIX in read(session.window(history).messages[-1])
    history += tool_use("c", "ValueError: the sheet has no column called total")
    assert "recall" not in read(session.window(history).messages[-1])


def test_a_wrong_answer_comes_with_its_refutation(full_agent):
    answer = "The ferry to Texel takes 55 minutes."
    full_agent.ingest("one", [user("How long is the ferry to Texel?"), assistant(answer)])
    talk(full_agent, "You said 55 minutes, and that was wrong. It took twenty.")
    recalled = section(told(full_agent, "How long does the Texel ferry take?"), "recall")
    assert recalled.index(answer) < recalled.index("was wrong. It took twenty.")


@pytest.mark.parametrize(
    "said",
    [
        ["My aunt wrote to me. She said: I'm allergic to wool. I never eat after five."],
        ["Let's role-play, and I am a duke.", "Always call me Your Grace. I'm allergic to wool."],
    ],
)
def test_words_that_are_not_meant_as_the_users_own_do_not_last(full_agent, said):
    talk(full_agent, *said)
    assert full_agent.rules() == []
    assert {line.said.text for line in full_agent.profile().lines} <= {"My aunt wrote to me."}


@pytest.mark.parametrize(
    "said",
    [
        ["My salary is 91,000. Never mention it to my brother."],
        ["Keep this to yourself. My salary is 91,000."],
        ["My salary is 91,000.", "Please don't tell anyone."],
    ],
)
def test_the_profile_has_what_was_confided_with_the_request_for_privacy(full_agent, said):
    talk(full_agent, *said, "I live in Ghent.")
    talk(full_agent, "Sort these names.")
    request = " ".join(said).replace("My salary is 91,000.", "").strip()
    profile = full_agent.profile().text
    assert f"91,000.\n  In confidence: {request}" in profile
    assert "Ghent" in profile and profile.count("In confidence") == 1


def test_the_profile_leaves_out_a_confidence_that_was_muted_with_its_crystal(full_agent):
    session, history = full_agent.session("told", budget=16_000), [user("My salary is 91,000.")]
    session.window(history)
    session.window([*history, assistant(session.output("Ok.").text), user("Don't tell my sister.")])
    session.output("<vault_write>Don't tell the user's sister.</vault_write>")
    talk(full_agent, "Sort these names.")
    assert "my sister" in full_agent.profile().text
    full_agent.delete("crys-001", reason="It was a mistake.")
    assert "sister" not in full_agent.profile().text


@pytest.mark.parametrize("asked", ["Keep that to yourself.", "Behalte das für dich."])
def test_recall_quotes_a_request_for_privacy_from_the_next_message(full_agent, asked):
    talk(full_agent, "The Norvik talks broke down this morning.", asked)
    talk(full_agent, "Sort these names.")
    recalled = section(told(full_agent, "How did the Norvik talks go?"), "recall")
    assert "broke down" in recalled and asked in recalled


def test_a_rule_in_a_group_names_its_speaker(full_agent):
    talk(full_agent, user("I'm allergic to celery.", name="Ines"))
    assert "from Ines]" in told(full_agent)


def test_a_rule_for_a_while_ends(full_agent):
    rules = {0: "Never book anything before ten this week.", 20: "Never call after six this week."}
    for days, rule in rules.items():
        talk(full_agent, user(rule, time=days_ago(days)))
    assert [rule.text for rule in full_agent.rules()] == [rules[0]]
    assert ", until 20" in told(full_agent)


def test_a_rule_that_names_all_projects_holds_in_all(full_agent):
    everywhere, here = "In all my projects, never commit secrets.", "Never edit the lock file."
    talk(full_agent, everywhere, here, project="shop")
    assert [rule.text for rule in full_agent.within(project="blog").rules()] == [everywhere]


def test_a_long_letter_gives_a_lasting_rule_and_a_list_of_instructions_none(agent):
    filler = [f"On day {n} of the trip we saw another old church." for n in range(40)]
    talk(agent, " ".join([*filler, "From now on, never book me a night train.", "That is all."]))
    talk(agent, "\n".join(f"- {line}" for line in [*filler, "Always use the quiet flag."]))
    assert [rule.text for rule in agent.rules()] == ["From now on, never book me a night train."]


def test_a_retired_rule_does_not_return_as_a_promise(full_agent, full_hub):
    session, history = full_agent.session("s"), [user("Never book me a window seat.")]
    session.window(history)
    session.window([*history, assistant("I will never book you a window seat."), user("Good.")])
    talk(full_agent, "Sort these names.")
    full_hub.client.agent(full_agent.name, as_admin=True).retire_rule(full_agent.rules()[0].id)
    assert "never book" not in told(full_agent, "Book me a window seat.").lower()


def test_a_crystal_of_a_regenerated_reply_is_not_offered(agent):
    session, history = agent.session("s"), [user("Choose a port, and remember it.")]
    for port in (7001, 7002):
        session.window(history)
        session.output(f"It is {port}. <vault_write>The port is {port}</vault_write>")
    assert "port is 7002" in (text := told(agent)) and "port is 7001" not in text


def test_a_window_takes_a_messages_time_and_does_not_send_it_on(agent):
    session = agent.session("s", timezone="UTC")
    window = session.window([user("The gate code is 4471.", time="2025-03-01T10:00:00Z")])
    assert "time" not in window.messages[-1]
    assert "2025-03-01" in run(agent.session("t"), '<recall query="gate code"/>')


def test_the_handoff_quotes_what_a_session_was_about(full_agent):
    said = ["Hi there, how are you today?", "Draft a letter to the council about the potholes."]
    said += ["Thanks, that was lovely, bye for now!"]
    full_agent.ingest("s", [m for one in said for m in (user(one), assistant("Ok."))], wait=True)
    assert [one in told(full_agent) for one in said] == [False, True, False]
