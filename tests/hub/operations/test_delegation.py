import re
import uuid

import pytest
from chat import assistant, chores, log, play, read, run, tool_use, user
from processes import LocalHub
from waiting import eventually

from agent_sdk import BudgetTooSmall, Conflict, Forbidden, NotFound

TASK = "Fix the invoice export encoding"
HISTORY = [
    user("Never push to main. Look at the invoice export."),
    *tool_use("export", f"invoice export encoding is latin-1\n{log('exporter')}"),
    assistant("Seen."),
    user("Where is the picnic?"),
    assistant("At the quarry."),
    user("Go on."),
]


@pytest.fixture
def parent(agent):
    agent.write("Invoices are exported by billing/export.py with a fixed encoding")
    agent.write("The party is at the aquarium")
    agent.session("main").window(HISTORY)
    return agent


@pytest.fixture
def acting(hub):
    return lambda child: hub.client.agent(child.name, token=child.token)


def test_a_slice_has_the_task_the_rules_and_only_what_bears_on_it(parent, session, acting):
    preview = session.preview(TASK)
    assert parent.children() == []
    child = session.delegate(TASK)
    opening = read(acting(child).session("s").window([user("Start.")]))
    assert child.slice == preview.slice and preview.text in opening
    for expected in (
        TASK,
        "- Never push to main.",
        f"[{parent.name}/crys-001]",
        f"[{parent.name}/ctx-1]",
    ):
        assert expected in preview.text
    assert "aquarium" not in opening and "quarry" not in opening


@pytest.mark.parametrize("budget", [320, 450, 700])
def test_a_slice_fits_its_budget_and_has_what_was_named(parent, session, budget):
    preview = session.preview(TASK, budget=budget, ids=["crys-002", "ctx-1"])
    assert preview.tokens <= budget and "aquarium" in preview.text and "Never push" in preview.text
    with pytest.raises(BudgetTooSmall):
        session.preview(TASK, budget=20)
    with pytest.raises(NotFound, match="crys-009"):
        session.delegate(TASK, ids=["crys-009"])
    assert parent.children() == []


def test_a_child_expands_its_slice_and_nothing_else_unless_granted(parent, session, acting):
    made = session.delegate(TASK)
    work = acting(made).session("s")
    assert "exporter line 59" in work.expand(f"{parent.name}/ctx-1").text
    assert "billing/export.py" in run(work, f'<crystal_read id="{parent.name}/crys-001"/>')
    for id in ("crys-002", "ep-5", "evt-6", "crys-099"):
        with pytest.raises(NotFound, match="not shared with you"):
            work.expand(f"{parent.name}/{id}")
    parent.share("ep-5", made.name)
    assert "quarry" in work.expand(f"{parent.name}/ep-5").text


def test_a_granted_episode_does_not_grow(parent, session, acting):
    made = session.delegate("Juggle", ids=["ep-7"])
    session.window([*HISTORY, assistant("The vault combination is 4-8-15.")])
    assert acting(made).session("s").expand(f"{parent.name}/ep-7").text == "user: Go on."


def test_no_token_reaches_a_model(parent, session):
    reply = session.output(f"<hub_delegate>{TASK}</hub_delegate>")
    (child,) = parent.children()
    seen = [
        reply,
        session.window([*HISTORY, assistant("")]),
        session.run_tool("hub_delegate", {"task": "x"}),
        parent.audit(),
        child,
    ]
    assert child.name in reply.results[0].text and child.token.startswith("cha_")
    assert "cha_" not in str(seen)


def test_task_and_rules_outlast_the_childs_compaction_and_reach_grandchildren(
    parent, session, acting
):
    work = acting(session.delegate(TASK)).session("s", budget=3000)
    shown = read(play(work, [user("Start."), *chores(0, 25)]))
    assert work.stats().rewrites > 2 and TASK in shown and "Never push to main." in shown
    assert "Never push to main." in work.preview("Juggle").text
    with pytest.raises(Forbidden):
        work.command(f"/context unpin {work.rules()[0].id}")


def test_a_return_reaches_the_parent_once_and_ends_the_child(hub, parent, session, acting):
    made = session.delegate(TASK)
    child = acting(made)
    child.write("Scratch note on walruses")
    text = "<vault_write>The BOM was doubled</vault_write>"
    text += '<hub_return crystals="crys-002">Fixed</hub_return>'
    replies = [child.session("s").output(text) for _ in range(2)]
    assert replies[0] == replies[1] and all(result.ok for result in replies[0].results)
    for refused in (
        lambda: child.search("x"),
        lambda: child.session("s").output("Hello"),
        lambda: child.finish("Again"),
    ):
        with pytest.raises(Forbidden, match="has ended"):
            refused()

    history = [*HISTORY, assistant("Delegated."), user("News?")]
    last = session.window(history).messages[-1]["content"]
    assert (
        f"{made.name} ({TASK}) returned:\n> Fixed\n> [{made.name}/crys-002] The BOM was doubled"
        in last
    )
    assert (
        read(session.window([*history, assistant("Good."), user("Thanks.")])).count("returned:")
        == 1
    )
    assert parent.read(f"{made.name}/crys-002").author == made.name
    assert parent.crystals().total == 2 and parent.search("walruses").hits == []
    assert parent.search("Fixed BOM doubled", kind="event").hits[0].session == "hub://returns"
    assert made.name not in [view.name for view in hub.client.vaults(limit=1000)]
    assert (parent.children()[0].state, parent.children()[0].token) == ("returned", None)


def test_a_reborn_parent_hears_of_its_children(parent, session, acting):
    first, second = session.delegate("Count the spoons"), session.delegate("Count the forks")
    acting(first).finish("Twelve spoons")
    shown = read(parent.session("reborn").window([user("Hello.")]))
    assert "Twelve spoons" in shown and f"{second.name} (Count the forks)" in shown
    assert "Twelve spoons" not in read(parent.session("third").window([user("Hello.")]))


def test_compaction_keeps_the_children_that_are_out(parent):
    session = parent.session("main", budget=3000)
    out, late = (
        session.delegate("Count the spoons"),
        session.delegate("Count the forks", expires_in=0.01),
    )
    eventually(lambda: parent.children()[-1].state == "expired")
    assert f"{late.name} (Count the forks) gave no result: expired" in read(session.window(HISTORY))
    shown = read(play(session, [*HISTORY, *chores(0, 25)], len(HISTORY)))
    assert f"{out.name} (Count the spoons)" in shown and late.name not in shown


def test_grants_only_narrow_down_a_chain(hub, parent, session, acting):
    made, shared = session.delegate(TASK, expires_in=600), f"{parent.name}/crys-001"
    work = acting(made).session("s")
    below = work.delegate("Check how invoices are exported", expires_in=6000)
    assert below.ends == made.ends and acting(below).read(shared).id == shared
    with pytest.raises(NotFound):
        work.delegate("Snoop", ids=[f"{parent.name}/crys-002"])
    acting(made).write("Mine")
    for id in (shared, "crys-001"):
        with pytest.raises(Forbidden, match="own sub-agents"):
            acting(made).share(id, parent.name)

    parent.unshare("crys-001", made.name)
    with pytest.raises(NotFound):
        acting(below).read(shared)
    assert "billing/export.py" not in read(acting(below).session("s").window([user("Start.")]))
    parent.revoke_child(made.name)
    with pytest.raises(Forbidden, match="revoked"):
        acting(below).crystals()


def test_depth_and_number_are_limited(tmp_path):
    environment = {"CRYSTAL_HUB_MAX_DELEGATION_DEPTH": "2", "CRYSTAL_HUB_MAX_CHILDREN": "2"}
    with LocalHub(tmp_path, "--embedder=none", environment=environment) as hub:
        top = session = hub.client.agent("a").session("s")
        for _ in range(2):
            made = session.delegate("Deeper")
            session = hub.client.agent(made.name, token=made.token).session("s")
        with pytest.raises(Forbidden, match="2 deep"):
            session.delegate("Deeper")
        top.delegate("Wider")
        with pytest.raises(Conflict, match="2 tasks"):
            top.delegate("Wider")


def test_a_shared_crystal_is_searched_and_nudged_with_its_author_until_revoked(hub, agent):
    friend, shared = hub.client.agent(f"f{uuid.uuid4().hex[:8]}"), f"{agent.name}/crys-001"
    friend.write("Boilers hum")
    agent.write("Bleed it first", keywords=["boiler"])
    run(agent.session("s"), f'<hub_share id="crys-001" with="{friend.name}"/>')
    agent.edit("crys-001", "Bleed the radiators first")
    assert f"[{shared}] Bleed the radiators first" in read(
        friend.session("a").window([user("The boiler?")])
    )
    assert [(hit.id, hit.owner) for hit in friend.search("radiators")] == [(shared, agent.name)]
    assert [grant.id for grant in friend.grants().held] == [shared]
    for misuse in (lambda: friend.edit(shared, "x"), lambda: friend.delete(shared)):
        with pytest.raises(NotFound):
            misuse()
    with pytest.raises(Forbidden):
        friend.share(shared, agent.name)

    run(agent.session("s"), f'<hub_share id="crys-001" with="{friend.name}" revoke="true"/>')
    assert "radiators" not in read(friend.session("b").window([user("The boiler?")]))
    assert friend.search("radiators").hits == []


def test_a_share_can_expire(hub, agent):
    friend = hub.client.agent(f"f{uuid.uuid4().hex[:8]}")
    friend.crystals()
    agent.write("Bleed it first")
    agent.share("crys-001", friend.name, expires_in=0.05)
    eventually(lambda: not friend.search("bleed").hits)


def test_the_audit_says_who_did_what(hub, parent, session, acting):
    lead = hub.client.agent(f"l{uuid.uuid4().hex[:8]}", role="coordinator")
    run(lead.session("s"), f'<crystal_read id="{parent.name}/crys-002"/>')
    parent.share("crys-001", lead.name)
    parent.delete("crys-002")
    made = session.delegate(TASK)
    acting(made).finish("Done")
    done = {(e.actor, e.action, e.subject) for e in hub.client.audit(limit=30)}
    assert done >= {
        (parent.name, "create", f"{parent.name}/crys-001"),
        (parent.name, "delete", f"{parent.name}/crys-002"),
        (parent.name, "share", parent.name),
        (parent.name, "delegate", parent.name),
        (made.name, "return", parent.name),
        (lead.name, "inspect", parent.name),
    }


def test_a_slice_does_not_hand_on_what_was_evicted_beside_a_hit(parent, session, acting):
    run(session, '<evict id="ctx-1">private</evict>')
    made = session.delegate("Look at the invoice export. Never push to main.")
    work = acting(made).session("s")
    granted = [work.expand(entry.id).text for entry in made.slice.entries]
    assert granted and "exporter line" not in read(granted)


def test_each_long_return_is_cut_alone_and_can_be_expanded(parent, session, acting):
    for name in ("first", "second"):
        acting(session.delegate(TASK)).finish(log(name, 900))
    shown = read(session.window(HISTORY))
    assert "first line 0" in shown and "second line 0" in shown
    id = re.findall(r"context_expand (evt-\d+) has all", shown)[-1]
    assert "second line 450" in session.expand(id, grep="line 450").text


def test_a_child_that_never_made_a_window_passes_its_rules_on(parent, session, acting):
    parent.write("Never email a customer.", pin=True)
    preview = acting(session.delegate(TASK)).session("unused").preview("Water the plants")
    assert "Never push to main." in preview.text and "Never email a customer." in preview.text


def test_deleting_a_crystal_ends_its_grants(parent, session):
    session.delegate(TASK)
    parent.delete("crys-001")
    assert "ctx-1" in str(parent.grants()) and "crys-001" not in str(parent.grants())


def test_a_result_outlasts_an_edit_of_the_parents_history(parent, session, acting):
    acting(session.delegate(TASK)).finish("It is UTF-8 now")
    assert "It is UTF-8 now" in read(session.window([*HISTORY, assistant("Hm."), user("News?")]))
    assert "It is UTF-8 now" in read(session.window([*HISTORY, assistant("So."), user("Well?")]))
