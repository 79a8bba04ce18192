import json

import pytest
from chat import assistant, tool_use, undated, user
from openapi_spec_validator import validate
from processes import LocalHub

from agent_sdk import TooLarge
from hub.api.other_routes import ROUTES
from hub.operations import OPERATIONS


@pytest.fixture
def window(http, agent):
    agent.crystals()
    path = f"/v1/agents/{agent.name}/sessions/s/window"

    def post(content=None, **fields):
        body = {"messages": [user("Hi")], "budget": 4000, **fields}
        return http.post(path, content=content or json.dumps(body))

    return post


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"content": b"{nope"}, "not JSON"),
        ({"content": b"\xff\xfe\xfd"}, "not JSON"),
        ({"content": b"[]"}, "JSON object"),
        ({"content": b'{"budget": NaN}'}, "finite"),
        ({"content": b'{"a":' + b"[" * 100 + b"]" * 100 + b"}"}, "nested"),
        ({"content": b"[" * 100_000}, "nested"),
        ({"budget": 0}, "`budget`"),
        ({"format": "gemini"}, "`format`"),
        ({"messages": "hello"}, "`messages`"),
        ({"messages": [user("a"), {"content": "b"}]}, "messages[1] needs a `role`"),
        ({"messages": [{"role": ["user"]}]}, "needs a `role`"),
        ({"messages": [user(5)]}, "`content`"),
        ({"messages": [user(["bare"])]}, "without a `type`"),
        ({"messages": [user([{"type": "text"}])]}, "without `text`"),
        ({"messages": [user("a", context_id='"><')]}, "`context_id`"),
        ({"messages": [assistant("a", tool_calls=[{}])]}, "`tool_calls`"),
        ({"messages": tool_use("x", "y", format="anthropic")}, 'Set `format` to "anthropic"'),
        ({"messages": tool_use("x", "y"), "format": "anthropic"}, 'Set `format` to "openai"'),
        ({"system": "Hi"}, "first of `messages`"),
    ],
)
def test_a_bad_request_is_told_its_cause(window, fields, cause):
    response = window(**fields)
    assert response.status_code == 400
    assert response.json()["error"]["code"] == "bad_request"
    assert cause in response.json()["error"]["message"]


def test_a_stale_cursor_asks_for_everything(window):
    cursor = window().json()["cursor"]
    more = window(base=cursor, messages=[assistant("Hello"), user("Bye")]).json()
    assert [message["content"] for message in undated(more["messages"][1:])] == [
        "Hi",
        "Hello",
        "Bye",
    ]
    assert window(base=cursor, messages=[user("Again")]).status_code == 409


@pytest.mark.parametrize(
    ("method", "path", "status"), [("GET", "/nope", 404), ("PUT", "/v1/status", 405)]
)
def test_a_wrong_route_gets_the_same_kind_of_error(http, method, path, status):
    response = http.request(method, path)
    assert response.status_code == status and path in response.json()["error"]["message"]


def test_health_needs_no_token_and_the_rest_does(http):
    del http.headers["Authorization"]
    assert http.get("/healthz").json()["ok"]
    assert "Bearer" in http.get("/v1/status").json()["error"]["message"]


def test_an_idempotency_key_makes_any_write_safe_to_repeat(http, agent):
    agent.crystals()
    for _ in range(2):
        path, headers = f"/v1/agents/{agent.name}/scratchpad", {"Idempotency-Key": "k"}
        assert http.post(path, json={"text": "once"}, headers=headers).status_code == 200
    assert agent.scratchpad().text == "once"


def test_a_body_over_the_limit_is_refused(tmp_path):
    environment = {"CRYSTAL_HUB_MAX_REQUEST_MB": "1"}
    hub = LocalHub(tmp_path, "--embedder=none", environment=environment)
    with hub, pytest.raises(TooLarge, match="max_request_mb"):
        hub.client.agent("a").ingest("s", [user("x" * 1_100_000)])


def test_the_openapi_document_is_valid_and_whole(http):
    document = http.get("/openapi.json").json()
    validate(document)
    described = {op["operationId"] for path in document["paths"].values() for op in path.values()}
    assert described == {*OPERATIONS, "health", *(route.name for route in ROUTES)}
    assert {"/metrics", "/v1/responses", "/dashboard/login"} <= document["paths"].keys()


def test_an_idempotency_key_is_its_callers_own(hub, http, agent):
    for token in (hub.token, hub.client.create_agent(agent.name).token):
        headers = {"Idempotency-Key": "k", "Authorization": f"Bearer {token}"}
        http.post(f"/v1/agents/{agent.name}/scratchpad", json={"text": "mine"}, headers=headers)
    assert agent.scratchpad().text == "mine\nmine"


def test_commas_within_a_text_do_not_count_as_values(window):
    assert (
        window(padding='\\",' * 4_100_000)
        .json()["error"]["message"]
        .startswith("This request has no field `padding`")
    )
