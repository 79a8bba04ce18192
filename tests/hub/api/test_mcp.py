import json
import os
import subprocess
import sys
import uuid

import pytest
from mcp_client import launched, over_http, over_stdio

from hub.operations import OPERATIONS

TRANSPORTS = pytest.mark.parametrize("connect", [over_http, over_stdio])


def script(steps, used):
    """Calls each tool, expects its words, and notes which tools were listed and which used."""

    async def use(client):
        for name, arguments, expected in steps:
            result = await client.call_tool(name, arguments)
            assert not result.is_error and expected in result.content[0].text, (
                name,
                result.content,
            )
            used.add(name)
        assert (await client.call_tool("no_such_tool", {})).is_error
        return {tool.name for tool in (await client.list_tools()).tools}

    return use


@TRANSPORTS
def test_every_tool_of_an_agent(hub, agent, connect):
    lead = hub.client.create_agent(f"lead{uuid.uuid4().hex[:8]}", role="coordinator")
    agent.write("Otters hold hands")
    steps = [
        ("vault_write", {"text": "Pumps need oil", "keywords": ["pump"]}, "Created entry crys-001"),
        ("vault_write", {"text": "Soon gone"}, "crys-002"),
        ("crystal_edit", {"id": "crys-001", "text": "Pumps need grease"}, "version 2"),
        ("crystal_delete", {"id": "crys-002"}, "Deleted"),
        ("crystal_read", {"id": "crys-001"}, "grease"),
        ("crystal_list", {}, "[crys-001]"),
        ("crystal_search", {"query": "pump"}, "grease"),
        ("recall", {"query": "grease"}, "[crys-001]"),
        ("context_expand", {"id": "crys-001"}, "grease"),
        ("scratchpad", {"text": "one"}, "written"),
        ("scratchpad_append", {"text": "two"}, "Added"),
        ("scratchpad_get", {}, "one\ntwo"),
        ("scratchpad_clear", {}, "cleared"),
        ("profile", {}, "told nothing yet"),
        ("forget", {"subject": "the harbour"}, "Nothing"),
        ("hub_vaults", {}, agent.name),
        ("hub_vault", {"name": agent.name}, "Otters"),
        ("hub_share", {"id": "crys-001", "with": agent.name}, "Shared"),
        ("hub_delegate", {"task": "Grease the pumps"}, "crys-001"),
        ("hub_tasks", {}, "is still out"),
    ]
    used = set()
    listed = connect(hub, lead.token, script(steps, used))
    (child,) = hub.client.agent(lead.name).children()
    steps = [
        ("hub_tasks", {}, "Pumps need grease"),
        ("hub_return", {"result": "Greased"}, "Returned"),
    ]
    listed |= connect(hub, child.token, script(steps, used))
    connect(hub, lead.token, script([("hub_tasks", {}, "returned:\n> Greased")], used))
    task = hub.client.agent(lead.name).session("s").delegate("Oil them", to=agent.name)
    connect(hub, lead.token, script([("hub_withdraw", {"task": task.id}, "no longer has")], used))
    assert (
        used
        == listed
        == {n for n, op in OPERATIONS.items() if op.mcp and "{workspace}" not in op.path}
    )


@TRANSPORTS
def test_the_thirteen_tools_of_a_workspace(hub, agent, connect):
    workspace = hub.client.workspace(f"w{uuid.uuid4().hex[:8]}")
    token = hub.client.credentials(agent.name).token
    workspace.configure()
    workspace.add_member(agent.name)
    workspace.import_events(
        [{"stream": "plant/pumps", "text": f"Pump {n} is leaking"} for n in (1, 2)]
    )
    steps = [
        ("ws_status", {}, "2 events in 1 stream"),
        ("ws_streams", {"query": "pump"}, "plant/pumps"),
        ("ws_import", {}, "crystal-hub workspace import"),
        ("inq_new", {"question": "What leaks?"}, "inq-1"),
        ("inq_search", {"inquiry": "inq-1", "queries": ["leaking"]}, "holds 2 events"),
        ("inq_read", {"inquiry": "inq-1", "events": ["evt-2"]}, "Pump 2 is leaking"),
        ("inq_forget", {"inquiry": "inq-1", "events": ["evt-2"]}, "holds 1 event."),
        ("inq_view", {"inquiry": "inq-1"}, "Pump 1"),
        ("mem_retain", {"topic": "leaks", "fact": "Pump 1 leaks", "events": ["evt-1"]}, "Retained"),
        ("mem_recall", {"query": "pump"}, "evt-1"),
        ("mem_topics", {"query": "leak"}, "Pump 1 leaks"),
        ("inq_end", {"inquiry": "inq-1"}, "Ended"),
    ]
    used, path = set(), f"/mcp/{workspace.name}"
    listed = connect(hub, token, script(steps, used), path)
    connect(
        hub,
        hub.token,
        script([("ws_management", {}, f"workspace set {workspace.name}")], used),
        path,
    )
    assert used == listed and len(listed) == 13


@pytest.mark.parametrize("options", [{"basic": True}, {"mode": "legacy"}])
def test_basic_authentication_and_older_clients(hub, agent, options):
    token = hub.client.credentials(agent.name).token
    over_http(hub, token, script([("vault_write", {"text": "x"}, "Created")], set()), **options)
    assert agent.crystals().total == 1


def test_refusals_come_before_any_mcp(hub, http, agent):
    stranger = {"Authorization": f"Bearer {hub.client.credentials(agent.name).token}"}
    assert http.post("/mcp", headers={"Authorization": "Basic !"}).status_code == 401
    assert http.post("/mcp/default", headers=stranger).status_code == 403
    assert http.post("/mcp/nowhere").status_code == 404
    assert "agent's token" in http.post("/mcp").json()["error"]["message"]
    assert 400 <= http.post("/mcp", headers=stranger, content=b"{").status_code < 500


def test_the_printed_configuration_works_and_holds_no_secret(hub, agent):
    environment = {**os.environ, "CRYSTAL_HUB_TOKEN": hub.token}
    command = [sys.executable, "-m", "hub", "mcp-config", f"--data={hub.data}"]
    stdio, direct = (
        subprocess.check_output(command + more, env=environment, text=True)
        for more in ([f"--agent={agent.name}"], ["--http"])
    )
    assert hub.token not in stdio + direct and "cha_" not in stdio + direct
    assert json.loads(direct)["mcpServers"]["crystal-hub"]["url"] == f"{hub.url}/mcp"
    server = json.loads(stdio)["mcpServers"]["crystal-hub"]
    launched(
        server["command"],
        server["args"],
        environment,
        script([("vault_write", {"text": "x"}, "Created")], set()),
    )
    assert agent.read("crys-001").author == agent.name


def test_tools_say_whether_they_only_read_and_whether_they_destroy(hub, agent):
    token = hub.client.credentials(agent.name).token
    listed = over_http(hub, token, lambda client: client.list_tools()).tools
    hints = {t.name: (t.annotations.read_only_hint, t.annotations.destructive_hint) for t in listed}
    assert hints["recall"] == hints["crystal_read"] == (True, False)
    assert hints["vault_write"] == hints["hub_delegate"] == (False, False)
    assert hints["crystal_delete"] == (False, True)
