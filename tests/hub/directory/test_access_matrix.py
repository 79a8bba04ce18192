"""Every operation, through every door, as every kind of caller."""

import uuid
from types import SimpleNamespace

import pytest
from chat import user
from waiting import eventually

from hub.operations import OPERATIONS
from hub.operations.commands import COMMANDS

MARKER = "marmoset"
WHO = ("owner", "stranger", "coordinator", "child", "expired", "member", "assignee")
OWNER, READERS = {"owner"}, {"owner", "coordinator"}


def each(names, callers):
    return dict.fromkeys(names.split(), callers)


# Who may run each operation on the owner's vault, or on the workspace. The admin aside.
STATED = {
    **each("status workspace_list", set(WHO) - {"expired"}),
    **each("agent_list hub_vault hub_vaults", {"coordinator"}),
    **each("agent_create agent_change agent_ensure token_rotate hub_audit", set()),
    **each("token_read workspace_index_status workspace_reindex", set()),
    **each("workspace_set member_add member_remove ws_management", set()),
    **each("session_list audit crystal_read crystal_list crystal_versions grant_list", READERS),
    **each("scratchpad_get search crystal_search recall tree index_status", READERS),
    **each("context_query context_expand ledger_show rules lasting_rules stats history", READERS),
    **each("vault_write crystal_edit crystal_delete ingest reindex", OWNER),
    **each("scratchpad scratchpad_append scratchpad_clear", OWNER),
    **each("curate evict compact ledger_clear pin unpin rule_add rule_lift", OWNER),
    **each("lasting_pin lasting_unpin", OWNER),
    **each("window output command tool_list tool_run", OWNER),
    **each("slice_preview hub_delegate hub_tasks child_list child_revoke hub_share publish", OWNER),
    **each("hub_return hub_withdraw task_news", OWNER),
    **each("reflect reflection_plan reflection_undo rule_restore link_cut link_restore", set()),
    **each("marks event_read change_list crystal_bin", READERS),
    **each("crystal_restore ledger_release window_preview", OWNER),
    **each("standing_add standing_retire", set()),
    **each("standing_list", {"member", "coordinator"}),
    **each("cleanup erase erase_user delegation_list login_create", set()),
    **each("withheld_list withheld_restore crystal_retract original_read", set()),
    **each("all_users_search all_users_tree all_users_topic all_users_vaults", set()),
    **each("forget", OWNER),
    **each("profile", READERS),
    **each("contexto_events contexto_search", set(WHO) - {"expired"}),
    **each("document_list turn_list turn_read topic_read", READERS),
    **each("document_put document_remove crystal_import", OWNER),
    **each("hook_archive hook_brief hook_remind", OWNER),
    **each("ws_document_list", {"member", "coordinator"}),
    **each("ws_document_put ws_document_remove", {"member"}),
    **each("ws_status ws_streams mem_recall mem_topics", {"member", "coordinator"}),
    **each("event_import ws_import mem_retain", {"member"}),
    **each("inq_new inq_search inq_read inq_view inq_forget inq_end", {"member"}),
}


@pytest.fixture(scope="module")
def team(hub):
    key = uuid.uuid4().hex[:8]
    tokens = {
        who: hub.client.create_agent(
            f"{who}{key}", role="coordinator" if who == "coordinator" else "agent"
        )
        for who in ("owner", "stranger", "coordinator", "member", "assignee")
    }
    owner, workspace = hub.client.agent(tokens["owner"].name), hub.client.workspace(f"w{key}")
    owner.write(f"The codename is {MARKER}", keywords=["codename"])
    owner.write_scratchpad(MARKER)
    session = owner.session("s")
    session.window([user(f"We talk of the {MARKER} codename.", context_id="ctx-1")])
    tokens["child"] = session.delegate("Water the plants")
    tokens["expired"] = session.delegate("Feed the cat", expires_in=2)
    workspace.configure()
    workspace.add_member(tokens["member"].name, prefixes=["open/"])
    workspace.import_events([{"stream": f"secret/{MARKER}", "text": f"codename {MARKER}"}])
    workspace.retain(f"codename {MARKER}", f"It is {MARKER}", events=["evt-1"])
    (desk := hub.client.workspace(f"desk{key}")).configure()
    for who in ("owner", "assignee"):
        desk.add_member(tokens[who].name)
    session.delegate("Sweep the floor", to=tokens["assignee"].name)
    workspace.add_standing_rule("Be kind.")
    eventually(lambda: owner.children()[-1].state == "expired")
    return SimpleNamespace(owner=owner.name, workspace=workspace.name, made=tokens)


def arguments_for(operation, team):
    """Valid arguments, which reach for the owner's things wherever they can."""
    reaching = {
        "id": f"{team.owner}/crys-001", "name": team.owner, "with": team.owner,
        "query": "codename", "queries": "codename", "question": "codename", "task": "Codename",
        "inquiry": "inq-1", "events": "evt-1",
        "text": "x", "quotation": "x", "result": "x", "topic": "t", "fact": "x",
        "subject": "x",
    }  # fmt: skip
    fields = operation.request.model_json_schema()["properties"]
    return {name: value for name, value in reaching.items() if name in fields}


def attempts(http, team, operation, who):
    """Yields, for each door, whether the caller got past the access check, and what it was told."""
    made = team.made[who]
    headers = {
        "Authorization": f"Bearer {made.token}",
        "Accept": "application/json, text/event-stream",
    }
    arguments, is_shared = arguments_for(operation, team), "{workspace}" in operation.path

    def send(method, path, body=None):
        response = http.request(method, path, headers=headers, json=body)
        assert response.status_code < 500, response.text
        return (
            "is only for" not in response.text and "has ended" not in response.text,
            response.text,
        )

    places = {"agent": team.owner, "name": team.owner, "workspace": team.workspace, "session": "s"}
    places |= {"id": "crys-009", "child": "x", "member": "x", "inquiry": "inq-1"}
    places |= {"task": "x", "turn": 1, "node": 0, "earlier": 1, "later": 2}
    yield "route", *send(operation.method, operation.path.format(**places))

    attributes = " ".join(f'{name}="{value}"' for name, value in arguments.items())
    for vault in {team.owner, made.name} if who != "owner" else ():
        session, door = (
            f"/v1/agents/{vault}/sessions/m",
            "at home" if vault == made.name else "model",
        )
        if operation.tag and operation.name != "hub_return":
            yield (
                door,
                *send("POST", f"{session}/output", {"text": f"<{operation.name} {attributes}/>"}),
            )
            yield (
                door,
                *send("POST", f"{session}/tool", {"name": operation.name, "arguments": arguments}),
            )
        for name in (
            name for name, command in COMMANDS.items() if operation.name in command.operations
        ):
            yield door, *send("POST", f"{session}/command", {"line": f"/context {name}"})
    if operation.mcp and operation.name != "hub_return" and (is_shared or who != "owner"):
        call = {"name": operation.name, "arguments": arguments}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        path, door = (f"/mcp/{team.workspace}", "route") if is_shared else ("/mcp", "at home")
        yield door, *send("POST", path, message)


@pytest.mark.parametrize("name", OPERATIONS)
def test_each_caller_gets_what_is_stated_and_never_the_marker(http, team, name):
    operation = OPERATIONS[name]
    assert name in STATED, "State who may run this operation."
    for who in WHO[1:] + WHO[:1]:
        if who == "owner" and operation.method == "DELETE" and "scratchpad" in name:
            continue  # It would take the marker away.
        for door, let_in, said in attempts(http, team, operation, who):
            about_others = STATED[name] == {"coordinator"}
            expected = {
                "route": who in STATED[name],
                "model": False,
                "at home": who in STATED[name] if about_others else who != "expired",
            }
            assert let_in == expected[door], f"{who}, by the {door} door: {said}"
            assert who in READERS or MARKER not in said.lower(), f"{who}, by the {door} door"
    assert (
        http.request(
            operation.method, operation.path, headers={"Authorization": "Bearer no"}
        ).status_code
        == 401
    )


def test_a_shared_crystal_brings_no_marker_in_hits_paths_labels_or_nudges(full_hub):
    owner, friend = (full_hub.client.agent(f"{name}{uuid.uuid4().hex[:8]}") for name in "of")
    owner.write(f"The gate code is {MARKER}", topic="gate")
    owner.write("The gate code is in the safe", topic="gate")
    owner.write(f"The back gate code is {MARKER}", keywords=["gate"])
    owner.ingest(
        "s",
        [user(f"Gate {n} has the {MARKER} code") for n in range(20)] + [user("Oil the gate")],
        wait=True,
    )
    friend.crystals()
    owner.share("crys-001", friend.name)
    child = owner.session("s").delegate("Juggle", ids=["ep-21"])
    for reader, found in (
        (friend, "in the safe"),
        (full_hub.client.agent(child.name, token=child.token), "Oil the gate"),
    ):
        seen = [
            reader.search(q, mode=m)
            for q in ("gate code", MARKER)
            for m in ("hybrid", "beam", "vector", "keyword")
        ]
        seen += [reader.tree(), reader.session("s").window([user("What is the gate code?")])]
        assert found in str(seen) and MARKER not in str(seen)
        assert all(hit.matched_version is None for hit in reader.search(MARKER))
