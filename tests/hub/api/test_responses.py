"""The Responses API through the proxy, with the real clients of it."""

import asyncio
import json

import agents
import openai
import pydantic_ai
import pytest
from chat import log, read, user
from model_server import Model
from processes import LocalHub
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.providers.openai import OpenAIProvider

BUDGET, RULE = 9000, "Flag suspicious emails, never delete them."
TURNS = ["Hello there.", RULE, *(f"Check log {n}." for n in range(14))]
TAG = "<vault_write>Port 99 is open</vault_write>"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Model(BUDGET) as model:
        flags = "--embedder=none", f"--upstream={model.url}", f"--upstream-budget={BUDGET}"
        with LocalHub(tmp_path_factory.mktemp("responses"), *flags) as hub:
            yield hub, model


@pytest.fixture
def hub(served):
    return served[0]


@pytest.fixture
def agent(hub, agent):
    """One person's. `test_proxy_people.py` has the agents that serve several."""
    hub.client.create_agent(agent.name, personal=True)
    return agent


@pytest.fixture
def model(served):
    served[1].reset()
    yield served[1]
    assert served[1].refusals == []


@pytest.fixture
def login(hub, agent):
    token = hub.client.credentials(agent.name).token
    return {"base_url": f"{hub.url}/v1", "api_key": token, "max_retries": 0}


@pytest.fixture
def client(login):
    with openai.OpenAI(**login) as made:
        yield made


def cat(path: str) -> str:
    """Reads a log."""
    return log(path, 60)


def working(request):
    """Reads a log for each request, and now and then waits for a tag's result."""
    last = request["input"][-1]
    if last.get("type") == "function_call_output":
        waits = len(request["input"]) % 3 == 0
        return {"thinking": "Hm", "text": "<crystal_list/>" if waits else f"Clean.{TAG}"}
    if read(last.get("content")).startswith("Check log"):
        return {"thinking": "Hm", "call": ("cat", {"path": read(last["content"])[6:12]})}
    return "Clean."


def assert_it_went_well(agent, model, outputs):
    (session,) = agent.sessions()
    assert all(output.strip() == "Clean." for output in outputs), outputs
    assert agent.session(session.name).stats().rewrites and agent.read("crys-001")
    assert f"- {RULE}" in read(model.requests[-1]["input"])
    assert not any(hit.abandoned for hit in agent.search("log line sensor", limit=50))


@pytest.mark.parametrize("streams", [False, True])
@pytest.mark.parametrize("by_id", [False, True])
def test_the_agents_sdk_through_a_compaction(login, agent, model, streams, by_id):
    model.script = working

    async def converse():
        async with openai.AsyncOpenAI(**login) as client:
            own = agents.OpenAIResponsesModel("m", client)
            worker = agents.Agent(
                "a", instructions="Be exact.", model=own, tools=[agents.function_tool(cat)]
            )
            history, last, outputs = [], None, []
            for said in TURNS:
                options = {
                    "previous_response_id": last,
                    "run_config": agents.RunConfig(tracing_disabled=True),
                }
                if streams:
                    result = agents.Runner.run_streamed(worker, [*history, user(said)], **options)
                    async for _ in result.stream_events():
                        pass
                else:
                    result = await agents.Runner.run(worker, [*history, user(said)], **options)
                history, last = (
                    ([], result.last_response_id) if by_id else (result.to_input_list(), None)
                )
                outputs.append(result.final_output)
            return outputs

    assert_it_went_well(agent, model, asyncio.run(converse()))


@pytest.mark.parametrize("streams", [False, True])
def test_pydantic_ai_through_a_compaction(login, agent, model, streams):
    model.script = working

    async def drain(_, events):
        async for _ in events:
            pass

    async def converse():
        async with openai.AsyncOpenAI(**login) as client:
            own = OpenAIResponsesModel("gpt-6.1-sol", provider=OpenAIProvider(openai_client=client))
            worker, history, outputs = (
                pydantic_ai.Agent(own, instructions="Be exact.", tools=[cat]),
                [],
                [],
            )
            for said in TURNS:
                handler = drain if streams else None
                result = await worker.run(
                    said, message_history=history, event_stream_handler=handler
                )
                history = result.all_messages()
                outputs.append(result.output)
            return outputs

    assert_it_went_well(agent, model, asyncio.run(converse()))


def test_no_event_of_a_stream_has_a_tag_and_the_turns_are_one_response(client, model):
    model.says(
        {"thinking": "Hm", "text": f"One.{TAG}<crystal_list/>"}, {"thinking": "Hm", "text": "Two."}
    )
    with client.responses.stream(model="m", input="Go", instructions="Be exact.") as stream:
        events, final = list(stream), stream.get_final_response()
    sent = json.dumps([event.model_dump(mode="json", warnings=False) for event in events])
    assert "vault_write" not in sent and "crystal_list" not in sent
    assert [event.sequence_number for event in events] == list(range(len(events)))
    assert [e.output_index for e in events if e.type == "response.output_item.done"] == [0, 1, 2, 3]
    assert final.output_text == "One.Two." and final.id == events[0].response.id
    assert final.usage.output_tokens == 18


def test_a_request_may_go_on_from_any_earlier_response(client, model):
    prompt = {"role": "developer", "content": "Be exact."}
    first = client.responses.create(model="m", input=[prompt, user("Apples")])
    second = client.responses.create(model="m", input="Bananas", previous_response_id=first.id)
    for after, said, expected in (
        (first, "Cherries", "ApplesCherries"),
        (second, "Dates", "ApplesBananasDates"),
    ):
        client.responses.create(model="m", input=said, previous_response_id=after.id)
        sent = model.requests[-1]["input"]
        assert "".join(m["content"].split()[0] for m in sent if m["role"] == "user") == expected
        assert sent[0]["content"].startswith("Be exact.")


def test_what_the_hub_cannot_serve_is_refused_by_name(client, model):
    anns = client.responses.create(model="m", input="Hello", user="ann")
    for fields, said in [
        ({"previous_response_id": "resp_elsewhere"}, "no response resp_elsewhere"),
        ({"previous_response_id": anns.id, "user": "bob"}, "no response"),
        ({"conversation": "conv_1"}, "cannot serve `conversation`"),
        ({"background": True}, "cannot serve `background`"),
        ({"input": [{"type": "item_reference", "id": "msg_1"}]}, "Send the item itself"),
    ]:
        with pytest.raises(openai.APIStatusError, match=said):
            client.responses.create(**{"model": "m", "input": "Go"} | fields)
    assert len(model.requests) == 1


def test_a_failure_within_a_stream_reaches_the_client(client, model):
    failed = {"type": "response.failed", "response": {"error": {"message": "Out of cheese"}}}
    model.says({"text": "Half", "spoil": lambda body, events: (body, [*events[:4], failed])})
    with pytest.raises(openai.APIError, match="Out of cheese"):
        list(client.responses.create(model="m", input="Go", stream=True))


def test_the_hub_answers_a_command_and_forwards_embeddings(client, model):
    with client.responses.stream(model="m", input="/context stats") as stream:
        assert "Messages: 0" in stream.get_final_response().output_text
    model.pages["/v1/embeddings"] = {"data": [{"index": 0, "embedding": [0.5]}]}
    assert client.embeddings.create(model="e", input="x", encoding_format="float").data[
        0
    ].embedding == [0.5]


def test_the_sdk_keeps_a_replys_tags_and_the_hosts_prompt(agent):
    session = agent.session("s", format="responses", budget=8000)
    history = [{"role": "developer", "content": "Be kind."}, user("Go")]
    session.window(history, system="Be exact.")
    part = {"type": "output_text", "text": session.output(f"Done.{TAG}").text, "annotations": []}
    history += [{"type": "reasoning", "id": "rs_1", "summary": []}]
    history += [
        {"type": "message", "id": "msg_1", "role": "assistant", "content": [part]},
        user("On"),
    ]
    window = session.window(history, system="Be exact.")
    assert window.system == "Be exact." and window.messages[0]["content"].startswith("Be kind.")
    assert TAG in read(window.messages[3]) and not window.rewritten and session.history() == history
