import re
import uuid

import pytest
from chat import run, user

from agent_sdk import BadRequest, Conflict, Forbidden, Hub, NotFound, Unauthorized


def unique(prefix):
    return f"{prefix}{uuid.uuid4().hex[:8]}"


@pytest.fixture(scope="module")
def team(hub):
    roles = {"owner": "agent", "stranger": "agent", "coordinator": "coordinator"}
    return {who: hub.client.create_agent(unique(who), role=role) for who, role in roles.items()}


def test_a_stranger_cannot_learn_which_agents_exist(hub, team):
    with Hub(hub.url, team["stranger"].token) as stranger:
        for name in (team["owner"].name, "nobody"):
            with pytest.raises(Forbidden):
                stranger.agent(name).search("x")
    with pytest.raises(NotFound):
        hub.client.agent("nobody", as_admin=True).search("x")


def test_the_sdk_acts_with_the_agents_rights_even_for_the_admin(session):
    assert not session.output("<hub_vaults/>").results[0].ok


@pytest.mark.files
def test_tokens_are_stored_hashed_and_can_be_rotated(hub):
    made = hub.client.create_agent(unique("r"))
    through_admin = hub.client.agent(made.name)
    through_admin.write("x")
    stored = b"".join(file.read_bytes() for file in hub.data.glob("hub.db*"))
    assert made.name.encode() in stored
    assert made.token.encode() not in stored and hub.token.encode() not in stored

    new = hub.client.rotate_token(made.name)
    with Hub(hub.url, made.token) as old, pytest.raises(Unauthorized):
        old.agent(made.name).crystals()
    with Hub(hub.url, new.token) as current:
        assert current.agent(made.name).crystals().total == through_admin.crystals().total == 1


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "dot.", "a b", "é", "x" * 65, "Admin"])
def test_a_name_is_never_a_path(hub, name):
    with pytest.raises(BadRequest, match="name"):
        hub.client.create_agent(name)


def test_names_ignore_case_and_roles_are_not_changed_by_asking(hub, team):
    name = team["owner"].name
    with pytest.raises(Conflict, match="exists"):
        hub.client.create_agent(name.upper())
    with pytest.raises(Conflict, match="role agent"):
        hub.client.agent(name, role="coordinator").crystals()


def test_a_coordinator_sees_who_knows_what_and_is_audited(full_hub):
    expert, hearer, other = (full_hub.client.agent(unique(name)) for name in "eho")
    expert.write("Beehives need a mite treatment in August", keywords=["bees"])
    expert.write("Honey is harvested from the hives in July")
    expert.write_scratchpad("counting frames")
    expert.session("apiary", budget=1000).window([user("Hello.")])
    hearer.ingest("chat", [user("My neighbour keeps beehives")], wait=True)
    other.write("Tyres are changed in November")
    expert.ingest("apiary", [], wait=True)
    lead = full_hub.client.agent(unique("lead"), role="coordinator")
    session = lead.session("s")

    ranking = run(session, '<hub_vaults query="looking after beehives"/>')
    # Which other agents the hub has depends on the tests that ran before this one.
    ranked = re.findall(rf"^({expert.name}|{hearer.name}|{other.name}) \(", ranking, re.MULTILINE)
    assert ranked == [expert.name, hearer.name]
    assert "[crys-001] Beehives need" in ranking
    view = run(session, f'<hub_vault name="{expert.name}"/>')
    for expected in (
        "subjects: bees",
        "Honey is",
        "counting frames",
        "apiary: 1 message,",
        "% full",
    ):
        assert expected in view
    assert other.name in run(session, "<hub_vaults/>")

    token = full_hub.client.rotate_token(lead.name).token
    with Hub(full_hub.url, token) as direct:
        direct.agent(expert.name).read("crys-001")
    inspections = [
        e.detail for e in expert.audit() if (e.actor, e.action) == (lead.name, "inspect")
    ]
    assert inspections == ["crystal_read", "", "", "looking after beehives"]
