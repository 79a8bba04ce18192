"""Through the proxy, people stay apart, and a host's own requests are not taken for theirs.

The prompts here are model-written, in the forms that the hosts use.
"""

import json
import uuid

import httpx
import pytest
from chat import assistant, read, user
from model_server import Model
from processes import LocalHub

SECRET = "My salary is 91,000. Never mention it to my brother."
QUESTION = "What is my salary?"
REPLY = "Understood, that stays between the two of us."


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Model() as model:
        data = tmp_path_factory.mktemp("people")
        with LocalHub(data, "--embedder=none", f"--upstream={model.url}") as hub:
            yield hub, model


@pytest.fixture
def hub(served):
    return served[0]


@pytest.fixture
def ask(served, agent):
    """Sends a chat, and gives the reply's headers and all that the model was shown."""
    hub, model = served
    model.reset()
    model.script = lambda request: REPLY
    token = hub.client.credentials(agent.name).token

    def send(*messages, path="chat/completions", headers=(), **fields):
        said = [user(one) if isinstance(one, str) else one for one in messages]
        response = httpx.post(
            f"{hub.url}/v1/{path}",
            json={"model": "m", "max_tokens": 99, "messages": said, **fields},
            headers={"Authorization": f"Bearer {token}", **dict(headers)},
            trust_env=False,
        )
        assert response.status_code == 200, response.text
        return response.headers, read(model.requests[-1]["messages"])

    return send


NAMINGS = {
    "user": lambda name: {"user": name},
    "safety_identifier": lambda name: {"safety_identifier": name},
    "metadata.user_id": lambda name: {"path": "messages", "metadata": {"user_id": name}},
    "Open WebUI": lambda name: {"headers": {"X-OpenWebUI-User-Id": name}},
    "the hub's own": lambda name: {"headers": {"X-Crystal-Hub-User": name}},
}


@pytest.mark.parametrize("naming", NAMINGS)
def test_a_named_user_is_remembered_and_nobody_else_is_shown_their_words(ask, naming):
    named = NAMINGS[naming]
    headers, _ = ask(SECRET, **named("ann"))
    assert headers["X-Crystal-Hub-Memory"] == "user"
    assert "91,000" not in ask(QUESTION, **named("bob"))[1] + ask(QUESTION)[1]
    assert "91,000" in ask(QUESTION, **named("ann"))[1]


def test_strangers_share_nothing_and_are_told_how_to_change_that(ask, agent):
    headers, _ = ask(SECRET)
    assert headers["X-Crystal-Hub-Memory"] == "stranger"
    assert f"agents set {agent.name} --personal" in headers["X-Crystal-Hub-Memory-Note"]
    assert "91,000" not in ask(QUESTION)[1]
    again, _ = ask(SECRET, assistant(REPLY), "Thank you.")
    assert again["X-Crystal-Hub-Session"] == headers["X-Crystal-Hub-Session"]
    stats = agent.session(headers["X-Crystal-Hub-Session"]).command("/context stats")
    assert "--personal" in stats


def test_a_personal_agent_remembers_but_not_what_strangers_said_before(ask, agent, cli):
    ask("My locker code is 4417. Never tell it to anyone.")
    assert "is personal" in cli("agents", "set", agent.name, "--personal")
    assert ask(SECRET)[0]["X-Crystal-Hub-Memory"] == "own"
    _, shown = ask("What are my salary and my locker code?")
    assert "91,000" in shown and "4417" not in shown


def test_adding_an_agent_says_which_memory_it_has(cli):
    name = f"a{uuid.uuid4().hex[:8]}"
    assert cli("agents", "add", name, "--personal", "--json")["personal"]


@pytest.mark.parametrize(
    "mark", [{"originator": "codex_cli_rs"}, {"x-claude-code-session-id": "{}"}], ids=str
)
def test_a_coding_host_serves_one_person(ask, mark):
    tools = [{"type": "function", "function": {"name": "cat", "parameters": {}}}]
    for n, said in enumerate([SECRET, QUESTION]):
        headers = {name: value.format(n) for name, value in mark.items()}
        _, shown = ask(said, headers=headers, tools=tools)
    assert "91,000" in shown


CHAT = f"USER: {SECRET}\nASSISTANT: {REPLY}"
ORDERS = "Always answer with one short line. Never use quotation marks."
ERRANDS = {
    "Open WebUI": (f"### Task:\nName it. {ORDERS}\n<chat_history>\nhi\n</chat_history>", {}),
    "a suggestion": (f"[SUGGESTION MODE: Guess the next prompt.]\n{ORDERS}", {}),
    "Codex": (ORDERS, {"x-codex-turn-metadata": '{"thread_source": "system"}'}),
    "marked": (ORDERS, {"X-Crystal-Hub-Errand": "title"}),
    "unknown, a chat": (f"Give three tags. {ORDERS}\n\n{CHAT}", {}),
    "unknown, JSON": (f"Fasse zusammen. {ORDERS} {json.dumps([SECRET, REPLY])}", {}),
    "unknown, one message": (f'Write a heading for this message. {ORDERS} "{SECRET}"', {}),
}


@pytest.mark.parametrize("errand", ERRANDS)
def test_an_errand_passes_through_unstored(ask, hub, agent, errand):
    hub.client.change_agent(agent.name, personal=True)
    ask(SECRET)
    ask(SECRET, assistant(REPLY), "Never call me after nine.")
    text, headers = ERRANDS[errand]
    answered, shown = ask(text, headers=headers)
    assert (answered["X-Crystal-Hub-Memory"], shown) == ("none", text)
    assert len(agent.sessions()) == 1
    assert [rule.text for rule in agent.rules()] == ["Never call me after nine."]


@pytest.mark.parametrize(
    "said", [SECRET, f"Another model told me: {REPLY} Is that so?", "### Task: paint the fence"]
)
def test_asking_again_or_pasting_a_reply_is_no_errand(ask, hub, agent, said):
    hub.client.change_agent(agent.name, personal=True)
    ask(SECRET)
    assert ask(said)[0]["X-Crystal-Hub-Memory"] == "own"
