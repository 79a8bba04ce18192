"""Items of the Responses API that are neither messages nor calls of functions."""

import pytest
from chat import assistant, log, read, user


@pytest.fixture
def session(agent):
    return agent.session("s", format="responses", budget=4000)


def thought(sealed):
    return {"type": "reasoning", "id": f"rs_{sealed}", "summary": [], "encrypted_content": sealed}


def shell(call, output):
    printed = {"stdout": output, "stderr": "", "outcome": {"type": "exit", "exit_code": 0}}
    return [
        {"type": "shell_call", "call_id": call, "action": {"commands": ["cat log"]}},
        {"type": "shell_call_output", "call_id": call, "output": [printed]},
    ]


def approval(approve):
    return [
        {"type": "mcp_approval_request", "id": "a1", "name": "drop", "arguments": "{}"},
        {"type": "mcp_approval_response", "approval_request_id": "a1", "approve": approve},
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([thought("one"), assistant("Ok")], [thought("two"), assistant("Ok")]),
        (approval(True), approval(False)),
    ],
)
def test_a_retry_with_other_items_is_sent_those(session, first, second):
    session.window([user("Go"), *first])
    assert session.window([user("Go"), *second]).messages[-2:] == second


def test_a_shells_output_is_cut_in_its_own_shape_and_can_be_found(agent, session):
    window = session.window([user("Go"), *shell("c", log("boiler", 900))])
    (printed,) = window.messages[-1]["output"]
    assert window.tokens <= 4000 and printed["outcome"]["exit_code"] == 0
    assert "context_expand" in printed["stdout"] and agent.search("boiler sensor")


@pytest.mark.parametrize(
    "call",
    [
        shell("c", "")[0],
        {"type": "apply_patch_call", "call_id": "c", "operation": {"type": "delete_file"}},
    ],
)
def test_any_call_without_a_result_gets_one(session, call):
    sent = session.window([user("Go"), call, user("Stop")]).messages
    assert sent[sent.index(call) + 1]["type"] == f"{call['type']}_output"


@pytest.mark.parametrize("between", [user("Also this"), {"role": "developer", "content": "Mind"}])
def test_a_message_between_a_call_and_its_result_parts_them_not(session, between):
    call, result = shell("c", "all well")
    sent = session.window([user("Go"), call, between, result]).messages
    assert sent[-3:-1] == [call, between] and "all well" in sent[-1]["output"][0]["stdout"]


def test_reasoning_that_nothing_follows_is_not_sent(session):
    sent = session.window([user("Go"), thought("cut"), user("Well?")]).messages
    assert thought("cut") not in sent and "Well?" in read(sent[-1])


def test_a_list_of_tools_in_the_prompt_is_sent_as_it_came(session):
    tools = {"type": "additional_tools", "role": "developer", "tools": []}
    assert tools in session.window([tools, user("Go")]).messages


def test_a_generated_image_weighs_as_an_image(session):
    drawn = {"type": "image_generation_call", "id": "i", "result": "QUJD1x" * 100_000}
    assert drawn in session.window([user("Draw"), drawn, user("Thanks")]).messages
