"""What reaches a window from the team: facts, documents, sessions, rules and forwarded crystals."""

import re
from datetime import datetime

import pytest
from chat import assistant, chores, play, read, run, user
from providers import Provider, remote
from team import Talk, team_on, users_rules
from waiting import eventually

from agent_sdk import Forbidden, NotFound

WIPED, QUESTION = (
    "The staging database is wiped every Sunday",
    "When is the staging database wiped?",
)
FRIDAYS = "Nobody deploys on Fridays."


@pytest.fixture
def team(hub):
    return team_on(hub)


def at_work(team, agent=None):
    return (agent or team.peer).workspace(team.ops.name)


def publish(team, *said):
    talk = Talk(team.peer, "retries")
    for text in said:
        talk.say(text)
    talk.session.publish(team.ops.name)
    eventually(lambda: team.ops.status().events >= 2 * len(said) - 1)


def test_a_fact_comes_with_workspace_author_and_date_and_only_to_members(team):
    at_work(team).retain("staging", WIPED)
    talk, id = Talk(team.expert), f"@{team.ops.name}/crys-001"
    told = talk.say(QUESTION)
    assert (
        f"[{id}] {WIPED} (on staging, by {team.peer.name}, {datetime.now().astimezone().date()})"
        in told
    )
    assert "From your vault" not in told and WIPED not in talk.say(QUESTION)
    for tag in (
        f'<crystal_read id="{id}"/>',
        '<recall query="staging"/>',
        '<crystal_search query="staging"/>',
    ):
        assert WIPED in run(talk.session, tag)
    assert WIPED not in Talk(team.stranger).say(QUESTION)
    with pytest.raises(NotFound):
        team.stranger.read(id)
    assert WIPED not in talk.session.preview(QUESTION).text


def test_a_newer_fact_comes_with_or_instead_of_the_older(hub, team):
    at_work(team).retain("staging", WIPED)
    at_work(team).retain("staging", "The staging database is wiped every Monday")
    told = Talk(team.expert).say("Is the staging database wiped every Sunday?")
    assert "every Monday" in told and WIPED not in told
    (other := hub.client.workspace(f"{team.ops.name}b")).configure()
    other.add_member(team.expert.name)
    other.retain("Staging", "It is kept for good now")
    assert re.search("kept for good.*\n.*every Monday", Talk(team.expert).say(QUESTION))


@pytest.mark.parametrize("how", ["leaves", "stopped"])
def test_a_member_sees_no_more_from_the_next_request_on(team, how):
    at_work(team).retain("staging", WIPED)
    at_work(team).put_document("ops.md", "1", [{"text": f"{WIPED}, by cron."}])
    assert Talk(team.expert).say(QUESTION).count(WIPED) == 2
    team.ops.remove_member(team.expert.name) if how == "leaves" else team.ops.configure(
        running=False
    )
    talk = Talk(team.expert)
    assert WIPED not in talk.say(QUESTION) + run(talk.session, '<recall query="staging wiped"/>')
    assert not talk.session.output(f'<context_expand id="@{team.ops.name}/evt-1"/>').results[0].ok


def test_documents_are_recalled_and_imported_events_are_not(team):
    at_work(team).put_document("ops.md", "1", [{"text": WIPED, "line": 7}])
    team.ops.import_events([{"stream": "logs", "text": "The staging database is wiped, marmoset"}])
    told = Talk(team.expert).say(QUESTION)
    assert f"From the workspace @{team.ops.name}" in told and "marmoset" not in told
    assert (
        f"{datetime.now().astimezone().date()}, ops.md, line 7, added by {team.peer.name}: {WIPED}"
        in told
    )


def test_a_published_decision_comes_with_its_reversal_and_gives_no_rule(team):
    said = "Always retry webhooks with exponential backoff and jitter."
    publish(team, said, "Check the logs.", "Actually, scrap the jitter and wait 2 seconds.")
    told = (talk := Talk(team.expert)).say("Do we retry webhooks with exponential backoff?")
    assert f"{team.peer.name}'s user, in {team.peer.name}/retries: {said}" in told
    assert told.index(said) < told.index("scrap the jitter") and not users_rules(told)
    assert said in talk.session.expand(f"@{team.ops.name}/evt-1").text
    assert "From the workspace" not in Talk(team.peer).say("Do we retry webhooks with backoff?")
    assert said not in Talk(team.expert, user="ann").say("Do we retry webhooks with backoff?")


def test_a_member_with_prefixes_is_told_only_of_those_streams(team):
    publish(team, f"{WIPED}.")
    at_work(team).retain("staging", WIPED, events=["evt-1"], keywords=["staging"])
    at_work(team).put_document("ops.md", "1", [{"text": WIPED}])
    team.ops.add_member(team.expert.name, prefixes=["orders/"])
    talk = Talk(team.expert)
    assert WIPED not in talk.say(QUESTION) + run(talk.session, '<recall query="staging wiped"/>')
    for id in ("crys-001", "evt-1"):
        with pytest.raises(NotFound):
            talk.session.expand(f"@{team.ops.name}/{id}")


def test_workspaces_take_no_more_than_the_share_of_recall(team):
    lines = [{"text": f"{WIPED}, says page {n} of the manual. " * 8} for n in range(60)]
    team.expert.ingest("old", [user(line["text"]) for line in lines])
    at_work(team).put_document("ops.md", "1", lines)
    bare, full = (
        a.session("s", budget=4000).window([user(QUESTION)]) for a in (team.stranger, team.expert)
    )
    profile, recall = 0.1, 0.25
    assert WIPED in read(full) and full.tokens - bare.tokens < 4000 * (profile + recall)


def test_ten_workspaces_cost_one_embedding(tmp_path):
    with Provider() as provider, remote(tmp_path, provider) as hub:
        agent = hub.client.agent("member")
        agent.ingest("none", [], wait=True)
        for n in range(10):
            (workspace := hub.client.workspace(f"w{n}")).configure()
            workspace.add_member(agent.name)
            workspace.retain(f"topic {n}", WIPED if n == 7 else f"Printer {n} is out of paper")
            workspace.put_document("a.md", "1", [{"text": f"Door {n} sticks"}])
            workspace.import_events([], wait=True)
        provider.batches.clear()
        assert WIPED in read(agent.session("s", budget=8000).window([], query=QUESTION))
        assert str(provider.batches).count(QUESTION) == 1


def test_a_standing_rule_reaches_running_and_new_sessions_and_is_retired(team):
    (running := Talk(team.expert)).say("Never push to main.")
    id = team.ops.add_standing_rule(FRIDAYS)
    assert team.ops.add_standing_rule(FRIDAYS) == id
    assert FRIDAYS in users_rules(running.say("Go on")) and FRIDAYS not in running.say("Deploy it")
    for scope in ({}, {"user": "ann", "project": "shop"}):
        told = Talk(team.expert, **scope).say("Hello")
        assert told.count(FRIDAYS) == told.count("The user's rules") == 1
        assert f"set for all in @{team.ops.name}" in users_rules(told)
    assert FRIDAYS not in Talk(team.stranger).say("Hello")
    team.ops.retire_standing_rule(id)
    assert f"No longer holds: {FRIDAYS}" in running.say("And now?")
    assert FRIDAYS not in running.say("More") + Talk(team.expert).say("Hello")


def test_a_standing_rule_outlasts_compactions_and_edits_and_no_member_can_end_it(hub, team):
    session, start = team.expert.session("s", budget=3000), [user("Hi"), assistant("Hello.")]
    session.window(start[:1])
    team.ops.add_standing_rule(FRIDAYS)
    session.window([*start, user("Well?")])
    start.append(user("Fridays are fine now."))
    assert read(session.window(start)).count(FRIDAYS) == 1
    (rule,) = [rule for rule in session.rules() if rule.text == FRIDAYS]
    lifting = f'<rule_lift id="{rule.id}">Fridays are fine now.</rule_lift>'
    assert "standing rule" in session.output(lifting).results[0].text
    with pytest.raises(Forbidden):
        session.command(f"/context unpin {rule.id}")
    with pytest.raises(Forbidden):
        at_work(team).add_standing_rule("Anything goes.")
    history = [*start, assistant("No."), *chores(0, 20), user("Go on")]
    assert FRIDAYS in users_rules(read(play(session, history, 3))) and session.stats().rewrites
    team.ops.remove_member(team.expert.name)
    assert f"No longer holds: {FRIDAYS}" in read(
        session.window([*history, assistant("Ok."), user("More")])
    )


def test_a_standing_rule_is_in_claude_codes_briefing_and_in_the_cli(http, cli, team):
    assert FRIDAYS in cli("workspace", "rules", team.ops.name, "--add", FRIDAYS)
    path = f"/v1/agents/{team.expert.name}/sessions/cc/hooks"
    assert FRIDAYS in users_rules(http.post(f"{path}/brief", json={}).json()["text"])
    (rule,) = at_work(team).standing_rules()
    assert cli("workspace", "rules", team.ops.name, "--retire", rule.id, "--json") == []
    assert "No longer holds" in http.post(f"{path}/remind", json={"prompt": "Hi"}).json()["text"]


def test_later_rules_reach_running_children_and_their_children(hub, team):
    (parent := Talk(team.expert)).say("Never push to main.")
    talks = [parent]
    for _ in range(2):
        child = talks[-1].session.delegate("Tidy up")
        talks.append(Talk(hub.client.agent(child.name, token=child.token)))
        assert talks[-1].say("Start").count("Never push to main.") == 1
    parent.say("Never touch the billing tables.")
    team.ops.add_standing_rule(FRIDAYS)
    for talk in talks[:0:-1]:
        new = users_rules(talk.say("Go on"))
        assert "billing tables" in new and FRIDAYS in new and "push to main" not in new
    parent.say("You may push to main from now on.")
    assert re.search("Never push to main.*You may push", talks[2].say("Go on"))
    run(parent.session, '<rule_lift id="rule-1">You may push to main from now on.</rule_lift>')
    assert "No longer holds: Never push to main." in talks[2].say("Go on")


def test_a_coordinator_forwards_a_crystal_under_its_authors_name(hub, team):
    key = "".join(["ghp_", "a1B2" * 9])
    id = f"{team.peer.name}/{team.peer.write(f'{WIPED}, with the token {key}').crystal.id}"
    with pytest.raises(Forbidden):
        team.expert.share(id, team.stranger.name)
    run(team.lead.session("s"), f'<hub_share id="{id}" with="{team.stranger.name}"/>')
    told = Talk(team.stranger).say(QUESTION)
    assert f"[{id}] {WIPED}" in told and f"by {team.peer.name}" in told
    assert "From your vault" not in told and key not in told + team.stranger.read(id).text
    logged = [(e.actor, e.subject) for e in hub.client.audit() if e.action == "forward"]
    assert logged[0] == (team.lead.name, team.peer.name)
    team.lead.unshare(id, team.stranger.name)
    assert WIPED not in Talk(team.stranger).say(QUESTION)


def test_a_forwarded_fact_makes_nobody_a_member_and_a_users_crystal_stays_theirs(team):
    at_work(team).retain("staging", WIPED)
    at_work(team).retain("staging host", "The staging database is on marmoset")
    team.lead.share(f"@{team.ops.name}/crys-001", team.stranger.name)
    told = Talk(team.stranger).say(QUESTION)
    assert WIPED in told and "marmoset" not in told
    with pytest.raises(Forbidden):
        at_work(team, team.stranger).recall("staging")
    anns = f"{team.peer.name}/{team.peer.within(user='ann').write('Takes sertraline').crystal.id}"
    with pytest.raises(NotFound):
        team.lead.share(anns, team.stranger.name)
    team.lead.within(user="ann").share(anns, team.stranger.name)
    found = [
        len(team.stranger.within(user=name).search("sertraline").hits) for name in ("ann", "bob")
    ]
    assert found == [1, 0]
