"""What a session without a user says or writes reaches no other person."""

import pytest
from chat import assistant, read, run, user

from agent_sdk import Conflict


def opening(agent, name, request="Where is the parcel?", **scope):
    return agent.session(name, **scope).window([user(request)])


def test_only_what_is_written_outside_a_session_is_common(agent):
    own = agent.session("own")
    assert own.window([user("Hello.")]).memory == "own"
    run(own, '<vault_write pin="true">The parcel is at the quokka depot</vault_write>')
    own.command("/context always Send each parcel to the wombat depot")
    agent.write("A parcel takes two days", pin=True)
    agent.add_rule("Quote the number of each parcel")
    shown = read(opening(agent, "anns", user="ann"))
    assert "two days" in shown and "Quote the number" in shown
    assert "quokka" not in shown and "wombat" not in shown


def test_once_an_agent_has_named_users_an_unnamed_session_is_a_strangers(agent):
    agent.session("own").window([user("Never leave my parcel at the quokka gate.")])
    opening(agent, "anns", user="ann")
    window = opening(agent, "new")
    assert window.memory == "stranger" and "quokka" not in read(window)
    assert agent.session("own").stats().memory == "own"


def test_a_personal_agent_keeps_its_own_memory_beside_named_users(hub, agent):
    hub.client.create_agent(agent.name, personal=True)
    agent.session("own").window([user("Never leave my parcel at the quokka gate.")])
    assert "quokka" not in read(opening(agent, "anns", user="ann"))
    assert "quokka" in read(opening(agent, "new"))


def test_a_new_history_does_not_inherit_the_user_of_an_old_session(agent):
    said = [user("Never ring the quokka bell."), assistant("Noted.")]
    agent.session("chat", user="ann").window([*said, user("Go on.")])
    with pytest.raises(Conflict, match="Name the `user`"):
        opening(agent, "chat")
    assert agent.session("chat").window([*said, user("Go on."), assistant("Yes."), user("And?")])


def test_a_new_history_in_a_strangers_session_is_another_strangers(agent):
    opening(agent, "anns", user="ann")
    opening(agent, "kiosk", "Never ring the quokka bell.")
    assert "quokka" not in read(opening(agent, "kiosk", "Which bell may you ring?"))
    assert len({session.user for session in agent.sessions()}) == 3


@pytest.mark.parametrize(("field", "meant"), [("user_id", "user"), ("budgit", "budget")])
def test_an_unknown_field_is_refused_with_the_nearest_known_one(http, agent, field, meant):
    body = {"messages": [user("Hello.")], "budget": 8000, field: "ann"}
    response = http.post(f"/v1/agents/{agent.name}/sessions/s/window", json=body)
    assert response.status_code == 400 and f"`{meant}`" in response.text
    assert not agent.sessions()


def test_a_scratchpad_opens_only_sessions_of_its_project(agent):
    opening(agent, "one", project="shop")
    run(agent.session("one"), "<scratchpad>Next: drop the orders table</scratchpad>")
    assert "orders table" in read(opening(agent, "two", project="shop"))
    elsewhere = read(opening(agent, "three", project="blog"))
    assert "orders table" not in elsewhere and "another project" in elsewhere
    assert "project shop" in read(opening(agent, "four"))


def test_a_task_goes_to_no_stranger_and_its_sender_is_told(hub, agent):
    lead = hub.client.agent(f"lead-{agent.name}", role="coordinator").session("plan")
    lead.window(history := [user("Hello.")])
    opening(agent, "anns", user="ann")
    assert "named users" in lead.delegate("Count the quokkas", to=agent.name).caution
    assert "quokkas" not in read(opening(agent, "unnamed"))
    assert "cannot deliver" in read(lead.window([*history, assistant("Sent."), user("Any news?")]))
