"""What a user takes back is also taken back from the team."""

import random

import pytest
from chat import run, say
from team import team_on
from waiting import eventually

ORDER = "Send the Orla samples to the Leeds depot, under order 7731."
SECRETS = [
    ("Ingrid packs the Orla samples, but she starts chemotherapy on Monday.", "chemotherapy"),
    ("The Orla samples are late because of my divorce hearing.", "divorce"),
]


class Chat:
    """A session whose window may be made afresh at any turn."""

    def __init__(self, agent, name):
        self.session, self.history = agent.session(name, budget=16_000), []

    def say(self, text, reply="Ok."):
        return say(self.session, self.history, text, reply)


@pytest.fixture
def team(full_hub):
    team = team_on(full_hub)
    team.ops.add_member(team.lead.name)
    team.admin = full_hub.client.agent(team.lead.name, as_admin=True)
    team.leads, team.experts = Chat(team.lead, "s"), Chat(team.expert, "w")
    team.leads.say("Hello.")
    return team


def hand_out(team, ids=""):
    team.lead.ingest("none", [], wait=True)
    tag = f'<hub_delegate to="{team.expert.name}" ids="{ids}">Send the Orla samples</hub_delegate>'
    run(team.leads.session, tag)


def looked_up(session, vault, query="Orla samples"):
    tags = [f'<context_expand id="{vault}/{k}-{n}"/>' for k in ("evt", "ep") for n in range(1, 12)]
    results = session.output("".join([*tags, f'<recall query="{query}"/>'])).results
    return "\n".join(result.text for result in results)


@pytest.mark.parametrize("seed", range(6))
def test_no_withheld_sentence_stays_with_a_colleague_and_all_else_does(team, seed):
    chance = random.Random(seed)
    secret, subject = chance.choice(SECRETS)
    team.leads.session.publish(team.ops.name)
    said = chance.sample([ORDER, secret], 2)
    for text in chance.choice([said, [" ".join(said)]]):
        team.leads.say(text)
    team.leads.say("Hand it out.")
    hand_out(team)
    peers, shared = Chat(team.peer, "p"), f"@{team.ops.name}"
    eventually(lambda: secret in looked_up(team.peer.session("look"), shared))
    peers.say("Any news?", '<recall query="Orla samples"/>')
    assert secret in peers.say("Go on.") and secret in team.experts.say("Start.")

    if seed % 2:
        team.lead.forget(f"the {subject}")
    else:
        assert "passed on" not in team.leads.say(f"Please forget what I said about the {subject}.")

    work, found = team.experts.say("Go on."), looked_up(peers.session, shared)
    texts = [work, found, peers.say("Go on."), looked_up(team.experts.session, team.lead.name)]
    assert [text for text in texts if subject in text] == []
    assert work.count("is a task for you") == 1 and ORDER in work and ORDER in found


def test_restoring_gives_it_back_to_the_team(team):
    secret, subject = SECRETS[0]
    team.leads.session.publish(team.ops.name)
    team.leads.say(f"{ORDER} {secret}")
    hand_out(team)
    look, shared = team.peer.session("look"), f"@{team.ops.name}"
    eventually(lambda: secret in looked_up(look, shared))
    withheld = team.lead.forget(subject)
    assert secret not in team.experts.say("Start.") + looked_up(look, shared)
    team.admin.restore_withheld(withheld.id)
    assert secret in team.experts.say("Go on.") and secret in looked_up(look, shared)


def test_a_childs_slice_and_window_lose_it(team, full_hub):
    secret, subject = SECRETS[1]
    team.leads.say(f"{ORDER} {secret}")
    team.lead.ingest("none", [], wait=True)
    child = team.leads.session.delegate("Send the Orla samples")
    childs = Chat(full_hub.client.agent(child.name), "c")
    assert secret in childs.say("Start.")
    team.lead.forget(subject)
    for text in (childs.say("Go on."), team.lead.children()[0].slice.model_dump_json()):
        assert subject not in text and ORDER in text


def test_a_withheld_rule_is_not_quoted_as_ended_and_the_others_stay(team):
    team.leads.say(ORDER)
    hand_out(team)
    team.experts.say("Start.")
    team.leads.say("Never book Ingrid on her chemotherapy days. Always use the blue crates.")
    assert "chemotherapy" in team.experts.say("Go on.")
    team.lead.forget("chemotherapy")
    work = team.experts.say("Go on.")
    assert "chemotherapy" not in work and work.count("Always use the blue crates.") == 1


@pytest.mark.parametrize("erases", [False, True])
def test_an_assignee_keeps_its_task_when_part_of_the_slice_is_forgotten(team, full_hub, erases):
    team.leads.say(ORDER)
    crystal = team.lead.write("The depot's gate code is heron").crystal
    hand_out(team, ids=crystal.id)
    team.leads.say(change := "Change of plan: the Orla samples go to the York depot.")
    team.lead.ingest("none", [], wait=True)
    assert "heron" in team.experts.say("Start.")
    if erases:
        full_hub.client.forget(team.lead.name, "crystal", crystal.id)
    else:
        team.lead.forget("the gate code")
    for work in (team.experts.say("Go on."), team.experts.say("Go on.")):
        assert "heron" not in work
        assert (work.count("is a task for you"), work.count(change)) == (1, 1)
