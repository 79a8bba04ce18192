"""Nudges and recall: what comes back unasked."""

import pytest
from chat import assistant, chores, play, read, tool_use, user

OPENING = [user("Hello."), assistant("Hi.")]
FACT = "The ferry to Skye leaves Mallaig at 07:40 and must be booked a week ahead."


def opened(agent):
    """A session that opened before the vault had anything, and so has no index."""
    session = agent.session("s", budget=4000)
    session.window(OPENING[:1])
    return session


def added_to(session, request, **options):
    last = session.window([*OPENING, user(request)], **options).messages[-1]["content"]
    return last.removeprefix(request)


@pytest.mark.parametrize(
    ("keyword", "said"),
    [
        ("rate-limit", "We hit Rate Limits."),
        ("e-mail", "Send the emails."),
        ("сервер", "Что с серверами?"),
        ("备份", "请检查备份文件"),
        ("go", "Go."),
    ],
)
def test_a_declared_keyword_always_nudges(agent, keyword, said):
    session = opened(agent)
    agent.write("Something else entirely", keywords=[keyword])
    assert "[crys-001] Something else entirely" in added_to(session, said)


def test_part_of_a_keyword_does_not(agent):
    session = opened(agent)
    agent.write("Something else entirely", keywords=["rate-limit", "cat"])
    assert added_to(session, "Rate each film in this category, and sort the films by year.") == ""


def test_at_most_three_and_never_twice(agent):
    session, history = opened(agent), [*OPENING, user("About the boiler.")]
    for n in range(5):
        agent.write(f"Fact number {n}", keywords=["boiler"])
    assert read(session.window(history)).count("Fact number") == 3
    assert read(session.window(history)).count("Fact number") == 3
    shown = read(session.window([*history, assistant("Yes?"), user("The boiler!")]))
    assert [shown.count(f"Fact number {n}") for n in range(5)] == [1] * 5


def test_meaning_nudges_and_an_unrelated_request_does_not(full_agent):
    session = opened(full_agent)
    full_agent.write("Database backups run nightly and are restored with pg_restore")
    full_agent.write("Maria's birthday is in June")
    full_agent.ingest("s", [], wait=True)
    nudge = added_to(session, "How do I recover the database from a backup?")
    assert "pg_restore" in nudge and "birthday" not in nudge
    assert added_to(session, "Write a limerick about a teapot.") == ""


def test_a_withheld_request_is_answered_in_a_message_of_its_own(agent):
    session = opened(agent)
    agent.write("Bleed it first", keywords=["boiler"])
    window = session.window(OPENING, query="Start the boiler")
    assert window.messages[-1]["role"] == "user" and "Bleed it first" in read(window.messages[-1])
    assert session.window(OPENING, query="Start the boiler").messages == window.messages


def test_heartbeats_and_notices_are_not_the_request(agent):
    session = opened(agent)
    agent.write("Bleed it first", keywords=["boiler"])
    agent.write("Pulse is fine", keywords=["heartbeat", "cron"])
    history = [*OPENING, user("Start the boiler"), user("[System] cron ran"), user("HEARTBEAT")]
    shown = read(session.window(history))
    assert "Bleed it first" in shown and "Pulse" not in shown


def test_an_episode_of_another_session_is_recalled_with_its_source(full_agent):
    trip = [user("Look up the crossing."), *tool_use("web", FACT), assistant("Noted.")]
    full_agent.session("holiday").window(trip)
    full_agent.ingest("s", [], wait=True)
    session = opened(full_agent)
    recalled = added_to(session, "What time is the boat to Skye?")
    assert "[evt-3]" in recalled and f"A tool: {FACT}" in recalled
    assert (
        FACT
        not in session.window([*OPENING, user("What time is the boat?")]).messages[0]["content"]
    )
    assert added_to(session, "Explain monads.") == ""


def test_recall_skips_what_the_window_shows_and_routine_work(full_agent):
    session = full_agent.session("s", budget=3000)
    history = [*OPENING, user("Look it up."), *tool_use("web", FACT), assistant("Noted.")]
    asked = [*history, user("When is the ferry to Skye?")]
    assert read(session.window(asked)).count(FACT) == 1
    history = [*asked, assistant("Early."), *chores(0, 25, lines=8)]
    play(session, history, start=len(asked))
    full_agent.ingest("s", [], wait=True)
    assert (
        "recall>" not in session.window([*history, user("Check log 99.")]).messages[-1]["content"]
    )


def test_a_discarded_reply_is_not_recalled(agent):
    first, history = agent.session("first"), [user("Pick a number.")]
    first.window(history)
    for port in (9999, 8443):
        reply = first.output(f"The gateway listens on port {port}.")
    first.window([*history, assistant(reply.text), user("Good.")])
    agent.ingest("later", [user("Rename the billing module."), assistant("It is renamed.")])
    recalled = added_to(opened(agent), "Which port does the gateway listen on?")
    assert "8443" in recalled and "9999" not in recalled


def test_recall_includes_the_correction_that_followed(agent):
    said = ["Our offsite hotel is the Seagull.", "Actually, we switched to the Heron."]
    agent.ingest("plans", [user(said[0]), assistant("Got it."), user(said[1]), assistant("Okay.")])
    agent.ingest("last", [user("Order more toner.")])
    recalled = added_to(opened(agent), "Which hotel is the offsite at?")
    assert recalled.index(said[0]) < recalled.index(said[1])


def test_nudges_answer_every_new_message_and_put_the_newest_first(agent):
    session = opened(agent)
    for time in ("9:30", "10:15"):
        agent.write(f"It starts at {time}", keywords=["standup"])
    shown = read(session.window([*OPENING, user("When is standup?"), user("Be quick.")]))
    assert shown.index("newest first") < shown.index("10:15") < shown.index("9:30")
