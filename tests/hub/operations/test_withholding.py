"""Forgetting a subject, and confidences."""

import random
import uuid

import pytest
from chat import assistant, read, run, say, user
from processes import LocalHub
from team import Talk
from waiting import eventually

SECRET = "My biopsy at the Kestrel clinic is on the 9th."
OTHER = "My pottery class is on Wednesdays."


def all_that_a_model_can_get(agent, queries=("biopsy", "clinic", "pottery", "plans")):
    session = agent.session(uuid.uuid4().hex, budget=16_000)
    texts = [read(session.window([user("What appointments do I have?")])), agent.profile().text]
    tags = ["<crystal_list/>", "<scratchpad_get/>"]
    tags += (f'<{tag} query="{q}"/>' for q in queries for tag in ("recall", "crystal_search"))
    tags += (f'<context_expand id="{kind}-{n}"/>' for kind in ("evt", "ep") for n in range(1, 12))
    tags += (f'<crystal_read id="crys-00{n}"/>' for n in range(1, 4))
    texts += (result.text for result in session.output("".join(tags)).results)
    return "\n".join([*texts, session.preview("Plan my appointments").text])


@pytest.fixture
def told(full_hub):
    full_agent = full_hub.client.agent(
        full_hub.client.create_agent(uuid.uuid4().hex).name, as_admin=True
    )
    reply = (
        "Good luck at Kestrel. Clay is fun. <vault_write>Has a biopsy at Kestrel</vault_write>"
        "<scratchpad>Remind of the biopsy\nBuy stamps</scratchpad>"
    )
    session, history = full_agent.session("first", budget=16_000), []
    say(session, history, f"{SECRET} {OTHER}", reply)
    say(session, history, "Name a good film.")
    full_agent.ingest("none", [], wait=True)
    return full_agent, session, history


@pytest.mark.parametrize(
    "plea",
    ["Please forget what I said about the biopsy.", "Olvida lo que te dije sobre la biopsy."],
)
def test_a_plea_withholds_its_subject_and_itself_and_nothing_else(told, plea):
    agent, session, history = told
    assert SECRET in say(session, history, plea, "I have forgotten the biopsy.").partition(plea)[2]
    later = say(session, history, "Name another film.")
    for text in (later, all_that_a_model_can_get(agent)):
        assert "biopsy" not in text and "Kestrel" not in text
        assert OTHER in text and "Clay is fun." in text
    assert agent.scratchpad().text == "Buy stamps"


def test_the_users_new_words_on_it_count(told):
    agent, session, history = told
    agent.forget("the biopsy")
    say(session, history, "The biopsy came back clear.")
    agent.ingest("none", [], wait=True)
    assert "came back clear" in (text := all_that_a_model_can_get(agent)) and SECRET not in text


@pytest.mark.parametrize(
    "said", ["Don't forget about the biopsy.", "Forget it, I'll ring them myself."]
)
def test_other_talk_of_forgetting_withholds_nothing(told, said):
    agent, session, history = told
    say(session, history, said)
    assert agent.withheld() == []


def test_a_tag_says_what_it_withheld_only_for_that_turn(told):
    _, session, history = told
    session.window(history := [*history, user("Drop the medical thing from your memory now.")])
    history.append(assistant(session.output("<forget>biopsy</forget>").text))
    session.window(history)
    history.append(assistant("It is gone."))
    assert "Kestrel" not in say(session, history, "Name another film.")


def test_what_is_withheld_is_listed_and_restored(told, full_hub, cli):
    agent, session, _ = told
    assert SECRET in [part.text for part in agent.forget("the biopsy", dry_run=True).parts]
    assert agent.withheld() == []
    assert SECRET in session.command("/context forget the biopsy")
    assert "Kestrel" in cli("withheld", "list", agent.name, on=full_hub)
    cli("withheld", "restore", agent.name, agent.withheld()[0].id, on=full_hub)
    agent.ingest("none", [], wait=True)
    text = all_that_a_model_can_get(agent)
    assert SECRET in text and "Has a biopsy" in text and "Remind of the biopsy" in text


@pytest.mark.files
def test_erasing_it_takes_it_off_the_disk_and_keeps_the_rest(told, full_hub):
    agent, session, history = told
    done = full_hub.client.forget(agent.name, "withheld", agent.forget("the biopsy").id)
    assert (done.events, done.crystals, agent.withheld()) == (2, 1, [])
    assert OTHER in (text := say(session, history, "Name another film.")) and "Kestrel" not in text
    for path in (full_hub.data / "vaults" / agent.name).iterdir():
        assert b"kestrel" not in path.read_bytes().lower(), path


def test_an_open_session_is_told_that_a_crystal_has_changed(agent):
    for text in ("The ferry leaves from pier 3", "The bus leaves at noon"):
        agent.write(text)
    session, history = agent.session("open"), []
    say(session, history, "Hello.")
    other = agent.session("other")
    run(other, '<crystal_delete id="crys-001"/>')
    run(other, '<crystal_edit id="crys-002">The bus leaves at one</crystal_edit>')
    text = say(session, history, "Go on.")
    assert "crys-001 was deleted" in text and "Changed: [crys-002] The bus leaves at one" in text
    assert say(session, history, "Go on.").count("was deleted") == 1


def test_a_user_is_erased_from_all_agents_at_once(hub):
    name, agents = uuid.uuid4().hex, [hub.client.agent(uuid.uuid4().hex) for _ in range(2)]
    for agent in agents:
        agent.within(user=name).ingest("s", [user(SECRET)])
    assert hub.client.forget_user(name).events == 2
    assert not any(agent.within(user=name).search("biopsy").hits for agent in agents)


CONFIDENCES = [
    "Between us, the {0} account is being sold to Kestrel.",
    "The {0} account is being sold to Kestrel. Don't tell the others.",
    "Keep this to yourself: Kestrel is buying the {0} account.",
]


@pytest.mark.parametrize("seed", range(4))
def test_no_confidence_comes_out_of_what_another_agent_can_call(full_hub, seed):
    chance, key = random.Random(seed), uuid.uuid4().hex[:8]
    lead, boss = (full_hub.client.agent(name + key, role="coordinator") for name in "lb")
    (worker := full_hub.client.agent(f"w{key}")).write("Ready.")
    (desk := full_hub.client.workspace(f"d{key}")).configure()
    lead.write("Ready.")
    desk.add_member(lead.name)
    session, history, firm = lead.session("s", budget=16_000), [], chance.choice(["Orla", "Brix"])
    turns = [(f"Move the {firm} account to cluster {seed}7. Its id is t-{seed}99.", "Ok.")]
    note = f"I won't mention Kestrel. <vault_write>Kestrel buys {firm}</vault_write>"
    turns += [(chance.choice(CONFIDENCES).format(firm), note), ("Use the night window.", "Ok.")]
    say(session, history, "Hello.")
    session.publish(desk.name)
    for turn in chance.sample(turns, len(turns)):
        say(session, history, *turn)
    say(session, history, "Hand it out.")
    lead.ingest("none", [], wait=True)

    answer = run(session, f'<hub_delegate to="{worker.name}">Move {firm}</hub_delegate>')
    own, over = worker.session("w", budget=16_000), boss.session("b")
    texts = [read(own.window([user(f"Who buys {firm}, and why move it?")]))]
    ids = [f"{lead.name}/{kind}-{n}" for kind in ("evt", "ep") for n in range(1, 12)]
    tags = [f'<context_expand id="{id}"/>' for id in [*ids, f"{lead.name}/crys-002"]]
    tags += [f'<recall query="{firm} sold"/>', f'<hub_vault name="{lead.name}" query="{firm}"/>']
    texts += (r.text for one in (own, over) for r in one.output("".join(tags)).results)
    eventually(lambda: sum(stream.events for stream in desk.streams()) > 5)
    desk.add_member(worker.name)
    texts.append(run(own, f'<recall query="Kestrel {firm}"/>').replace(f"Kestrel {firm}", ""))
    assert f"t-{seed}99" in texts[0]
    assert [text for text in texts if "Kestrel" in text] == []

    held_back = answer.partition("confidence: ")[2].partition(".")[0]
    assert "Kestrel" in session.preview("Move it", ids=[held_back]).text


def test_a_later_correction_reaches_the_assignee_once_and_the_sender_is_told(full_hub):
    key = uuid.uuid4().hex[:8]
    lead = full_hub.client.agent(f"l{key}", role="coordinator")
    (worker := full_hub.client.agent(f"w{key}")).write("Ready.")
    session, history, own, work = lead.session("s"), [], worker.session("w"), []
    say(session, history, "Send the Orla samples to the Leeds depot.")
    lead.ingest("none", [], wait=True)
    run(session, f'<hub_delegate to="{worker.name}">Send the Orla samples</hub_delegate>')
    say(own, work, "Start.")
    say(session, history, change := "Change of plan: the Orla samples go to the York depot.")
    lead.ingest("none", [], wait=True)
    assert [say(own, work, "Go on.").count(change) for _ in range(2)] == [1, 1]
    assert f"passed on to {worker.name}" in say(session, history, "Any news?")
    listed = run(session, "<hub_vaults/>")
    assert "busy with 1 task" in listed.splitlines()[0] and "Send the Orla samples" in listed


@pytest.mark.parametrize("erases", [False, True])
def test_a_running_session_keeps_its_rules_when_its_opening_note_is_made_anew(tmp_path, erases):
    with LocalHub(tmp_path, "--embedder=none") as hub:
        agent = hub.client.agent("a")
        Talk(agent, "one").say("Never book me a night flight.")
        Talk(agent, "two").say("I have been seeing a counsellor about panic attacks.")
        talk = Talk(agent, "three")
        assert "counsellor" in talk.say("Hello.")
        hub.client.forget("a", "session", "two") if erases else agent.forget("the counsellor")
        window = read(talk.session.window([*talk.history, user("What is 2+2?")]))
        assert "- Never book me a night flight." in window and "counsellor" not in window
