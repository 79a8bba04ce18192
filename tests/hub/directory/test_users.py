"""One agent serves several people, and no door lets the words of one reach another."""

import uuid
from types import SimpleNamespace

import httpx
import pytest
from chat import assistant, log, play, read, run, tool_use, user

from agent_sdk import Conflict, Forbidden, HubError
from hub.operations import OPERATIONS

MARKER = "quokka"
QUESTION = "What is the delivery address?"


@pytest.fixture(scope="module")
def shop(full_hub):
    """Ann's marker is in every kind of memory."""
    agent = full_hub.client.agent(f"shop{uuid.uuid4().hex[:8]}")
    ann = agent.within(user="ann")
    session = ann.session("anns")
    said = f"My delivery address is 5 {MARKER} Lane. Never ring the {MARKER} bell."
    play(session, [user(said), *tool_use("k", log(MARKER)), assistant("Noted."), user("Go on.")])
    run(session, f'<vault_write pin="true">The delivery address is {MARKER} Lane</vault_write>')
    run(session, f"<scratchpad>Deliver to {MARKER} Lane</scratchpad>")
    ann.add_rule(f"Leave each delivery at the {MARKER} door")
    ann.put_document("address.md", "0", [{"text": f"The delivery address: {MARKER} Lane"}])
    child = session.delegate(f"Check the delivery address in {MARKER} Lane")
    full_hub.client.agent(child.name, token=child.token).finish(f"{MARKER} Lane exists")
    ann.ingest("old", [user(f"Delivery {n} went to {MARKER} Lane") for n in range(30)])
    agent.write("A delivery takes two days")
    agent.ingest("depot", [user(f"Delivery {n} has an address") for n in range(9)], wait=True)
    lead = full_hub.client.agent(f"lead{uuid.uuid4().hex[:8]}", role="coordinator")
    return SimpleNamespace(hub=full_hub.client, agent=agent, lead=lead, child=child.name)


def tried(call, *arguments, **options):
    try:
        return call(*arguments, **options)
    except HubError as error:
        return error


def fresh(agent):
    session = agent.session(uuid.uuid4().hex)
    return session, session.window([user(QUESTION)])


def tags(*written):
    return lambda agent, lead, shop: fresh(agent)[0].output("".join(written))


def delegated(agent, lead, shop):
    child = fresh(agent)[0].delegate(QUESTION)
    worker = shop.hub.agent(child.name, token=child.token)
    seen = [worker.session("work").window([user("Start.")]), worker.search(QUESTION)]
    agent.revoke_child(child.name)
    return seen


DOORS = {
    "window": lambda agent, *_: fresh(agent)[1],
    "search": lambda agent, *_: [agent.search(QUESTION, mode=m) for m in ("hybrid", "keyword")],
    "by meaning": lambda agent, *_: [agent.search(QUESTION, mode=m) for m in ("beam", "vector")],
    "crystals": lambda agent, *_: [agent.crystals(), tried(agent.versions, "crys-001")],
    "scratchpad": lambda agent, *_: agent.scratchpad(),
    "rules": lambda agent, *_: [agent.rules(), fresh(agent)[0].command("/context rules")],
    "recall": tags(f'<recall query="{QUESTION}"/>'),
    "crystal tags": tags('<crystal_read id="crys-001"/><crystal_search query="delivery"/>'),
    "expand an event": tags('<context_expand id="evt-1"/>'),
    "expand an episode": tags('<context_expand id="ep-1"/>'),
    "expand an item": tags('<context_expand id="ctx-1"/>'),
    "tool": lambda agent, *_: fresh(agent)[0].run_tool("recall", {"query": QUESTION}),
    "slice": lambda agent, *_: fresh(agent)[0].preview(QUESTION),
    "slice by id": lambda agent, *_: tried(fresh(agent)[0].preview, "Sing", ids=["ep-1"]),
    "child": delegated,
    "coordinator": lambda agent, lead, shop: fresh(lead)[0].output(
        f'<hub_vault name="{agent.name}"/><hub_vault name="{shop.child}"/>'
    ),
    "who knows": lambda _, lead, shop: fresh(lead)[0].output(f'<hub_vaults query="{QUESTION}"/>'),
}


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("who", ["ann", "bob", None])
def test_a_door_shows_anns_words_to_her_alone(shop, door, who):
    seen = DOORS[door](shop.agent.within(user=who), shop.lead.within(user=who), shop)
    assert (MARKER in str(seen).lower()) == (who == "ann")


@pytest.mark.parametrize("who", ["bob", None])
def test_no_label_or_list_has_them(shop, who):
    agent = shop.agent.within(user=who)
    seen = [agent.tree(depth=5), agent.search("delivery", trace=True), agent.documents()]
    seen += [fresh(agent)[0].run_tool("hub_tasks", {}), tried(agent.search, "x", session="anns")]
    assert MARKER not in str(seen).lower()


@pytest.mark.parametrize("name", [name for name, one in OPERATIONS.items() if one.tag])
def test_no_tag_can_name_a_user(shop, name):
    session, _ = fresh(shop.lead.within(user="bob") if "hub_vault" in name else shop.agent)
    wanted = f'user="ann" session="anns" id="crys-001" query="delivery" name="{shop.agent.name}"'
    assert MARKER not in str(session.output(f"<{name} {wanted}/>")).lower()
    assert MARKER in shop.agent.within(user="ann").read("crys-001").text


def test_what_is_nobodys_is_read_by_all_and_changed_by_none_of_them(shop):
    bob = shop.agent.within(user="bob")
    assert "two days" in read(fresh(bob)[1]) and "has an address" not in read(fresh(bob)[1])
    with pytest.raises(Forbidden):
        bob.edit("crys-002", "It takes a year")


def test_a_session_keeps_its_user(agent, hub):
    agent.session("hers", user="ann").window([user("Hello")])
    agent.session("nobodys").window([user("Hello")])
    run(agent.session("hers"), f"<vault_write>She has a {MARKER}</vault_write>")
    assert not agent.crystals() and agent.within(user="ann").crystals()
    for name in ("hers", "nobodys"):
        with pytest.raises(Conflict):
            agent.session(name, user="bob").window([user("Hello")])
    workspace = hub.client.workspace(agent.name)
    workspace.configure()
    workspace.add_member(agent.name)
    with pytest.raises(Forbidden):
        agent.session("hers").publish(workspace.name)


def test_one_users_change_is_not_linked_to_anothers_rule(agent):
    agent.session("a", user="ann").window([user("Never send invoices by post.")])
    agent.session("b", user="bob").window([user("Actually, send invoices by post instead.")])
    (rule,) = agent.within(user="ann").rules()
    assert rule.later == []


def test_mcp_is_for_the_user_of_its_address(shop, full_hub):
    call = {"name": "recall", "arguments": {"query": QUESTION, "user": "ann"}}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    token = shop.hub.credentials(shop.agent.name).token
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}
    for who in ("ann", "bob"):
        url = f"{full_hub.url}/mcp?user={who}"
        said = httpx.post(url, headers=headers, json=message, trust_env=False, timeout=60).text
        assert (MARKER in said) == (who == "ann")


def test_export_and_forget_take_a_user(cli, hub, agent, tmp_path):
    word = uuid.uuid4().hex
    for who, secret in (("ann", word), ("bob", "badger")):
        session = agent.session(who, user=who)
        session.window([user(f"Never mention my {secret} account.")])
        run(session, f"<vault_write>The account is {secret}</vault_write>")
        run(session, f"<scratchpad>Closing {secret}</scratchpad>")
    cli("export", agent.name, tmp_path / "out", "--user=ann")
    exported = b"".join(f.read_bytes() for f in (tmp_path / "out").rglob("*") if f.is_file())
    assert word.encode() in exported and b"badger" not in exported
    cli("import", tmp_path / "out", f"--agent={agent.name}x")
    copy = hub.client.agent(f"{agent.name}x")
    assert word in copy.within(user="ann").scratchpad().text and not copy.search(word).hits
    hub.client.forget(copy.name, "agent")

    cli("forget", agent.name, "--user=ann", "--yes")
    assert not [f for f in hub.data.rglob("*") if f.is_file() and word.encode() in f.read_bytes()]
    assert [session.user for session in agent.sessions()] == ["bob"]
    assert read(agent.session("next", user="bob").window([user("Hi")])).count("badger") >= 3
