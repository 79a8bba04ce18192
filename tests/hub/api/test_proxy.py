"""The official clients, through the proxy, against a scripted model."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from threading import Event

import anthropic
import httpx
import openai
import pytest
from chat import log, read, text, user
from hypothesis import given
from hypothesis import strategies as st
from model_server import Model, bare
from processes import LocalHub
from waiting import eventually

from hub.formats import sse
from hub.formats.relay import LONGEST_HOLD

BUDGET, RULE = 9000, "Flag suspicious emails, never delete them."
KEY = "-".join(["provider", "key"])
SCHEMA = {"type": "object", "properties": {"path": {"type": "string", "description": log("d", 30)}}}
MARKER = {"cache_control": {"type": "ephemeral"}}


class OpenAIChat:
    errors = openai

    def __init__(self, url, token, streams, **options):
        self.client = openai.OpenAI(base_url=f"{url}/v1", api_key=token, max_retries=0, **options)
        self.streams, self.history = streams, [{"role": "system", "content": "Be exact."}]
        self.on_text = lambda text: None

    def ask(self, *messages, **options):
        self.history += messages
        tools = [{"type": "function", "function": {"name": "cat", "parameters": SCHEMA}}]
        request = {
            "model": "m",
            "messages": self.history,
            "tools": tools,
            "max_tokens": 900,
            **options,
        }
        if self.streams:
            with self.client.chat.completions.stream(**request) as stream:
                for event in stream:
                    self.on_text(event.delta if event.type == "content.delta" else "")
                self.reply = stream.get_final_completion()
        else:
            self.reply = self.client.chat.completions.create(**request)
        self.history.append(message := self.reply.choices[0].message)
        self.output_tokens = self.reply.usage and self.reply.usage.completion_tokens
        return message.content or ""

    def result(self, output):
        return {
            "role": "tool",
            "tool_call_id": self.history[-1].tool_calls[0].id,
            "content": output,
        }


class AnthropicChat:
    errors = anthropic

    def __init__(self, url, token, streams, **options):
        self.client = anthropic.Anthropic(base_url=url, api_key=token, max_retries=0, **options)
        self.streams, self.history = streams, []
        self.on_text = lambda text: None

    def ask(self, *messages, **options):
        """Moves a cache marker to the newest message, as hosts do."""
        self.history += messages
        *blocks, last = bare(self.history[-1])["content"]
        request = {
            "model": "m",
            "max_tokens": 900,
            "system": [text("Be exact.", **MARKER)],
            **options,
        }
        request["messages"] = [*self.history[:-1], user([*blocks, last | MARKER])]
        request["tools"] = [{"name": "cat", "input_schema": SCHEMA}]
        if self.streams:
            with self.client.messages.stream(**request) as stream:
                for piece in stream.text_stream:
                    self.on_text(piece)
                self.reply = stream.get_final_message()
        else:
            self.reply = self.client.messages.create(**request)
        self.history.append({"role": "assistant", "content": self.reply.content})
        self.output_tokens = self.reply.usage.output_tokens
        return "\n\n".join(block.text for block in self.reply.content if block.type == "text")

    def result(self, output):
        call = self.reply.content[-1].id
        return user([{"type": "tool_result", "tool_use_id": call, "content": output}])


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Model(BUDGET) as model:
        upstreams = {"default": {"url": model.url, "key_env": "A_KEY", "budget": BUDGET}}
        environment = {"CRYSTAL_HUB_UPSTREAMS": json.dumps(upstreams), "A_KEY": KEY}
        data = tmp_path_factory.mktemp("proxy")
        with LocalHub(data, "--embedder=none", environment=environment) as hub:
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
    served[1].limit = BUDGET
    yield served[1]
    assert served[1].refusals == []


@pytest.fixture(
    params=[(kind, streams) for kind in (OpenAIChat, AnthropicChat) for streams in (0, 1)],
    ids=["openai", "openai-stream", "anthropic", "anthropic-stream"],
)
def start(request, hub, agent, model):
    kind, streams = request.param
    chats, own = [], hub.client.credentials(agent.name).token

    def start(token=own, **options):
        chats.append(kind(hub.url, token, streams, **options))
        return chats[-1]

    yield start
    for chat in chats:
        chat.client.close()


def test_two_hundred_turns_of_tool_use_keep_the_rule_and_the_cache(start, model, agent):
    chat = start()
    for n in range(100):
        tag = {3: "<vault_write>Port 99 is open</vault_write>", 5: "<crystal_list/>"}.get(
            n % 10, ""
        )
        model.says(
            {"thinking": f"Plan {n}", "text": tag, "call": ("cat", {"path": f"{n}.log"})},
            *[{"thinking": "Look first", "text": "<scratchpad_get/>"}] * (n % 10 == 7),
            {"thinking": "Fine", "text": f"Log {n} is clean."},
        )
        assert chat.ask(user(RULE if n == 1 else f"Check log {n}.")) == ""
        assert chat.ask(chat.result(log(f"log{n}", 15))) == f"Log {n} is clean."
    (session,) = agent.sessions()
    sent = [bare(request["messages"]) for request in model.requests]
    misses = sum(new[: len(old)] != old for old, new in pairwise(sent))
    assert 3 <= misses == agent.session(session.name).stats().rewrites <= 20
    assert RULE in read(sent[-1]) and "log0 line" not in read(sent[-1])
    assert session.messages == 410 and agent.search("log0 sensor").hits


def test_tags_are_hidden_and_answered_and_then_restored(start, model, agent):
    chat, look = start(), '<crystal_search query="gate"/>'
    agent.write("The gate code is in the safe")
    model.says(f"One moment.{look}", "In the safe.<scratchpad>told</scratchpad>", "Yes.")
    assert chat.ask(user("Where?")) == "One moment.\n\nIn the safe." and chat.output_tokens == 18
    assert "crystal_search: [crys-001]" in read(model.requests[1]["messages"][-1])
    assert chat.ask(user("Sure?")) == "Yes." and chat.reply.novelty == 1
    earlier, later = (bare(request["messages"]) for request in model.requests[1:])
    assert later[: len(earlier)] == earlier and "<scratchpad>told" in read(later)
    assert agent.scratchpad().text == "told"


def test_a_model_that_keeps_reading_is_continued_only_so_often(start, model):
    model.script = lambda request: "<crystal_list/>"
    chat = start()
    assert chat.ask(user("Go")) == "" and len(model.requests) == 5
    model.says("Enough.")
    assert chat.ask(user("Stop")) == "Enough."


def test_a_reading_tag_beside_a_tool_call_is_answered_in_the_next_window(start, model):
    chat = start()
    model.says({"text": "<scratchpad_get/>", "call": ("cat", {})}, "Done.")
    chat.ask(user("Go"))
    assert len(model.requests) == 1
    chat.ask(chat.result("meow"))
    assert "The scratchpad is empty" in read(model.requests[1]["messages"][-1])


def test_a_task_is_assigned_and_returned(start, model, agent, hub):
    lead = hub.client.create_agent(f"lead{agent.name}", role="coordinator", personal=True)
    planning = start(lead.token)
    model.says(
        "<hub_delegate>Count the cats</hub_delegate>",
        f'Asked. <hub_delegate to="{agent.name}">Count the cats</hub_delegate>',
        "Counted.<hub_return>There are nine</hub_return>",
        "Nine.",
    )
    planning.ask(user("Have the cats counted"))
    assert "Nothing here would start a sub-agent" in read(model.requests[1])
    assert start().ask(user("Hello")) == "Counted." and "Count the cats" in read(model.requests[2])
    planning.ask(user("News?"))
    assert "There are nine" in read(model.requests[3])


def test_delegation_is_not_offered_to_a_lone_agent(start, model, agent):
    model.says("<hub_delegate>Do it</hub_delegate>", "I cannot.")
    start().ask(user("Go"))
    assert "hub_delegate" not in read(model.requests[0]) and "vault_write" in read(
        model.requests[0]
    )
    assert agent.children() == [] and "no such tool" in read(model.requests[1])


def test_conversations_that_open_alike_stay_apart_unless_a_header_names_them(start, model, agent):
    chats = [start(), start(), start(default_headers={"X-Crystal-Hub-Session": "named"})]
    for said in ("Hi", "I am {}", "Bye"):
        for n, chat in enumerate(chats):
            chat.ask(user(said.format(n)))
    assert [session.messages for session in agent.sessions()] == [6] * 3
    assert "I am 2" in read(agent.session("named").history())


def test_a_slash_command_is_answered_by_the_hub(start, model):
    chat = start()
    assert "Pinned as rule-1" in chat.ask(user("/context pin Answer in French"))
    assert "Write it as" in chat.ask(user("/context evict")) and model.requests == []
    chat.ask(user("Hello"))
    assert "Answer in French" in read(model.requests[0]) and "/context " not in read(
        model.requests[0]
    )


def test_unknown_fields_and_images_pass(start, model):
    image = {
        "type": "image",
        "source": {"type": "base64", "media_type": "image/png", "data": "AA=="},
    }
    start().ask(
        user([image, text("What is it?")]),
        extra_body={"novel": [1]},
        extra_headers={"x-beta": "on"},
    )
    assert model.requests[0]["novel"] == [1] and model.headers[0]["x-beta"] == "on"
    assert model.requests[0]["messages"][-1]["content"][0] == image


def test_no_token_is_forwarded_and_no_key_is_stored(start, model, hub, agent):
    token, own = hub.client.credentials(agent.name).token, f"own-{uuid.uuid4().hex}"
    start().ask(user("Hi"))
    start(own, default_headers={"X-Crystal-Hub-Token": token}).ask(user("Hi"))
    start(hub.token, default_headers={"X-Crystal-Hub-Token": token}).ask(user("Hi"))
    assert [KEY in str(headers) for headers in model.headers] == [True, False, True]
    assert own in str(model.headers[1])
    assert token not in str(model.headers) and hub.token not in str(model.headers)
    stored = b"".join(path.read_bytes() for path in hub.data.rglob("*.db*"))
    assert own.encode() not in stored and KEY.encode() not in stored
    with pytest.raises(start().errors.AuthenticationError):
        start(own).ask(user("Hi"))


def test_an_upstreams_error_keeps_its_status(start, model):
    chat = start()
    model.says({"status": 429}, "<crystal_list/>", {"status": 429})
    with pytest.raises(chat.errors.RateLimitError, match="Slow down") as refused:
        chat.ask(user("Hi"))
    assert refused.value.response.headers["retry-after"] == "7"
    with pytest.raises(chat.errors.APIError, match="Slow down"):
        chat.ask()
    with pytest.raises(chat.errors.UnprocessableEntityError, match="reserved"):
        chat.ask(extra_headers={"X-Crystal-Hub-Budget": "1200"})


@pytest.mark.parametrize("start", [(OpenAIChat, 1), (AnthropicChat, 1)], indirect=True)
@pytest.mark.parametrize(
    "reply", ["Plain words", "<scratchpad>" + "x" * (LONGEST_HOLD + 50)], ids=len
)
def test_text_is_relayed_before_the_stream_ends(start, model, reply):
    chat, seen, was_early = start(default_headers={"X-Crystal-Hub-Budget": "99000"}), Event(), []
    chat.on_text = lambda text: text and seen.set()
    model.before_the_end = lambda: was_early.append(seen.wait(30))
    model.says(reply, "!")
    model.limit = 99_000
    assert chat.ask(user("Hi")).startswith(reply) and was_early[0]


@pytest.mark.parametrize("start", [(OpenAIChat, 1), (AnthropicChat, 1)], indirect=True)
def test_a_stream_that_breaks_off_is_an_error_and_runs_no_tag(start, model, agent):
    model.says({"text": "Well <scratchpad>x</scratchpad> and so on", "cut": -3})
    with pytest.raises((chat := start()).errors.APIError, match="broke off"):
        chat.ask(user("Hi"))
    assert agent.scratchpad().text == ""


def test_upstreams_come_from_the_settings_alone(hub, agent):
    headers = {"Authorization": f"Bearer {hub.client.credentials(agent.name).token}"}
    with httpx.Client(base_url=hub.url, headers=headers, trust_env=False) as client:
        assert client.get("/proxy/default/v1/models").json()["data"] == [{"id": "scripted"}]
        assert "only [default]" in client.post("/proxy/other/v1/messages", json={}).text
        for body in ({}, [], {"messages": [{}]}, {"messages": [user("x")], "n": 2}):
            assert client.post("/v1/chat/completions", json=body).status_code == 400


@pytest.mark.parametrize("format", ["openai", "anthropic"])
def test_the_terminal_chat(cli, model, agent, format):
    model.says("Hello.<vault_write>Likes tea</vault_write>", "Tea.")
    flags = f"--agent={agent.name}", f"--format={format}", "--session=беседа"
    shown = cli("chat", *flags, input="I like tea\n/context stats\n/exit\n")
    assert shown.startswith("Hello.\n[") and "of 9,000 tokens" in shown and "Messages: 2" in shown
    assert "Tea." in cli("chat", *flags, input="What do I like?")
    assert "<vault_write>Likes tea" in read(model.requests[1]["messages"])


@given(
    st.lists(st.text("aя\n: ", max_size=9), max_size=4),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.integers(1, 9),
)
def test_events_are_the_same_however_their_bytes_are_split(texts, line_end, size):
    events = [sse.Event(data, "name") for data in texts] + [sse.Event(None)]
    stream, decoder = (
        b"".join(map(sse.Event.encode, events)).replace(b"\n", line_end.encode()),
        sse.Decoder(),
    )
    chunks = (stream[n : n + size] for n in range(0, len(stream), size))
    assert [event for chunk in chunks for event in decoder.feed(chunk)] + decoder.flush() == events


def test_a_retry_goes_on_from_the_turn_that_failed(start, model, agent):
    chat = start()
    model.says("<scratchpad_append>paid</scratchpad_append>", {"status": 429}, "Paid.", "Yes.")
    with pytest.raises(chat.errors.APIError):
        chat.ask(user("Pay it"))
    assert (chat.ask(), chat.ask(user("Sure?"))) == ("Paid.", "Yes.")
    assert agent.scratchpad().text == "paid" and [s.messages for s in agent.sessions()] == [5]


def test_tags_can_be_off_and_a_mention_costs_no_turn(start, model, agent):
    model.says(own := "<scratchpad>2+2</scratchpad> 4", mention := "There is a <recall> tag.")
    assert start(default_headers={"X-Crystal-Hub-Tags": "off"}).ask(user("Add")) == own
    assert start().ask(user("Which?")) == mention and agent.scratchpad().text == ""


@pytest.mark.parametrize("start", [(OpenAIChat, 0)], indirect=True)
def test_twins_are_told_apart_by_their_system_prompts(start, model):
    chats = {name: start() for name in ("Alice", "Bob")}
    for name, chat in chats.items():
        chat.history[0]["content"] = f"Serve {name}"
        model.says(f"Hello!<vault_write>{name} came</vault_write>", "Fine.")
        chat.ask(user("Hi"))
    chats["Bob"].ask(user("More"))
    assert "<vault_write>Bob came" in read(model.requests[-1])


def test_a_relayed_conversation_goes_on_after_an_export(start, model, hub, agent, cli, tmp_path):
    chat = start()
    model.says("Hi.", "Bye.")
    chat.ask(user("Hello."))
    cli("export", agent.name, tmp_path / "out")
    name = f"{agent.name}-moved"
    cli("import", tmp_path / "out", f"--agent={name}")
    moved = start(hub.client.credentials(name).token)
    moved.history = chat.history
    assert moved.ask(user("Go on.")) == "Bye." and len(hub.client.agent(name).sessions()) == 1


@pytest.mark.parametrize(
    ("kind", "naming"),
    [
        (OpenAIChat, lambda who: {"extra_headers": {"X-Crystal-Hub-User": who}}),
        (AnthropicChat, lambda who: {"extra_headers": {"X-Crystal-Hub-User": who}}),
        (OpenAIChat, lambda who: {"user": who}),
        (OpenAIChat, lambda who: {"safety_identifier": who, "user": "the-app"}),
        (AnthropicChat, lambda who: {"metadata": {"user_id": who}}),
    ],
)
def test_the_user_is_taken_from_the_request(hub, agent, model, kind, naming):
    def sent(who, words):
        chat = kind(hub.url, hub.client.credentials(agent.name).token, False)
        model.says({"text": "Noted."})
        with chat.client:
            chat.ask(user(words), **naming(who))
        return read(model.requests[-1]["messages"])

    sent("ann", RULE)
    assert RULE in sent("ann", "Hello")
    assert RULE not in sent("bob", "Hello")


def post(hub, agent, path, **body):
    headers = {"Authorization": f"Bearer {hub.client.credentials(agent.name).token}"}
    body = {"model": "m", "messages": [user("Hello")]} | body
    headers |= body.pop("headers", {})
    return httpx.post(
        f"{hub.url}/v1/{path}", json=body, headers=headers, trust_env=False, timeout=60
    )


def test_anthropic_is_asked_to_cache_unless_the_client_has_or_says_not_to(hub, agent, model):
    own = {"messages": [user([text("Hello", **MARKER)])]}
    for fields in ({}, own, {"headers": {"X-Crystal-Hub-Cache": "off"}}):
        post(hub, agent, "messages", max_tokens=100, **fields).raise_for_status()
    assert [json.dumps(request).count("cache_control") for request in model.requests] == [2, 1, 0]


@pytest.mark.parametrize("allowance", [128_000, -1])
def test_a_large_allowance_and_deferred_tools_leave_room(hub, agent, model, allowance):
    post(hub, agent, "chat/completions", max_tokens=allowance).raise_for_status()
    assert model.requests[0]["max_tokens"] in (-1, *range(BUDGET // 2, BUDGET))
    model.limit = 10**6
    tools = [{"name": f"t{n}", "input_schema": SCHEMA, "defer_loading": True} for n in range(60)]
    post(hub, agent, "messages", max_tokens=100, tools=tools).raise_for_status()


def without(*fields):
    def spoil(value):
        if isinstance(value, list):
            return list(map(spoil, value))
        if not isinstance(value, dict):
            return value
        is_call = "function" in value
        kept = {k: spoil(v) for k, v in value.items() if not (is_call and k in fields)}
        return kept | dict.fromkeys({"finish_reason"} & {*fields} & {*value})

    return lambda body, events: (spoil(body), spoil(events))


@pytest.mark.parametrize("field", ["index", "id", "finish_reason"])
@pytest.mark.parametrize("streams", [0, 1])
def test_a_nearly_compatible_servers_calls_are_repaired(hub, agent, model, field, streams):
    chat = OpenAIChat(hub.url, hub.client.credentials(agent.name).token, streams)
    model.says({"call": ("cat", {"path": "a long name.log"}), "spoil": without(field)}, "Clean.")
    with chat.client:
        chat.ask(user("Go"))
        assert chat.ask(chat.result("Empty")) == "Clean."
    (call,) = model.requests[1]["messages"][-2]["tool_calls"]
    assert call["id"] and "a long name.log" in call["function"]["arguments"]


@pytest.mark.parametrize("streams", [False, True])
def test_an_error_with_the_status_200_is_an_error(hub, agent, model, streams):
    error = {"error": {"message": "Out of cheese"}}
    model.says({"text": "x", "spoil": lambda *_: (error, [error])})
    response = post(hub, agent, "chat/completions", stream=streams)
    assert (response.status_code, response.json()) == (502, error)


def test_a_streamed_compaction_block_is_stored_whole(hub, agent, model):
    def spoil(body, events):
        start = {
            "type": "content_block_start",
            "content_block": {"type": "compaction", "content": None},
        }
        delta = {
            "type": "content_block_delta",
            "delta": {"type": "compaction_delta", "content": "So far"},
        }
        block = [event | {"index": 0} for event in (start, delta, {"type": "content_block_stop"})]
        return body, [events[0], *block, *events[1:]]

    model.says({"text": "On.", "spoil": spoil})
    session = post(hub, agent, "messages", max_tokens=100, stream=True).headers[
        "x-crystal-hub-session"
    ]
    assert agent.session(session).history()[-1]["content"][0]["content"] == "So far"


def test_a_coding_agents_header_names_the_session_and_its_errands_are_not_stored(hub, agent, model):
    headers, tools = {"x-claude-code-session-id": "s7"}, [{"name": "cat", "input_schema": {}}]
    post(hub, agent, "messages", max_tokens=9, headers=headers, tools=tools)
    post(hub, agent, "messages", max_tokens=9, headers=headers, messages=[user("Find a title")])
    assert [s.name for s in agent.sessions()] == ["s7"] and not agent.search("title").hits


def test_the_budget_is_learnt_from_the_server_and_truncation_is_warned_of(tmp_path):
    with (
        Model() as model,
        (tmp_path / "log").open("wb") as logged,
        LocalHub(
            tmp_path / "data", "--embedder=none", f"--upstream={model.url}", log=logged
        ) as hub,
    ):
        agent = hub.client.agent("scout")

        def budget(name, **pages):
            model.pages |= pages
            return int(
                post(hub, agent, "chat/completions", model=name).headers["x-crystal-hub-budget"]
            )

        assert budget("unknown") == 128_000
        assert budget("v", **{"/v1/models": {"data": [{"id": "v", "max_model_len": 9000}]}}) == 9000
        assert budget("o", **{"/api/ps": {"models": []}}) == 128_000
        assert (
            budget("o", **{"/api/ps": {"models": [{"name": "o:latest", "context_length": 32_768}]}})
            == 32_768
        )
        assert "cuts windows short" not in (tmp_path / "log").read_text()
        model.says(
            {"text": "Eh?", "spoil": lambda body, _: (body | {"usage": {"prompt_tokens": 50}}, [])}
        )
        budget("o")
        assert "cuts windows short" in (tmp_path / "log").read_text()


def test_a_request_counts_against_the_bodies_in_progress_while_the_model_thinks(tmp_path):
    answer, limit = Event(), {"CRYSTAL_HUB_MAX_REQUEST_MB": "1"}
    with (
        Model() as model,
        LocalHub(tmp_path, "--embedder=none", f"--upstream={model.url}", environment=limit) as hub,
        ThreadPoolExecutor(4) as threads,
    ):
        model.script = lambda _: answer.wait(100) and "Done."
        send = partial(
            post, hub, hub.client.agent("a"), "chat/completions", padding="x" * 1_000_000
        )
        for n in range(1, 5):
            threads.submit(send)
            eventually(lambda n=n: len(model.requests) == n)
        refused = send().status_code
        answer.set()
    assert refused == 429
