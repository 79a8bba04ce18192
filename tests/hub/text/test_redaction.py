import json
import uuid

import pytest
from chat import read, run, tool_use, user
from hypothesis import given
from hypothesis import strategies as st
from processes import LocalHub

from hub.text.redaction import cases, redact, redacted

SECRET = "tr0ub4" + "dor"
SENTENCE = f"The backup server password is {SECRET}."


def test_the_built_in_cases_hold():
    assert list(cases.failures()) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SENTENCE, "The backup server password is <REDACTED: password>."),
        (f"Новый пароль: {SECRET}, запомни", "Новый пароль: <REDACTED: password>, запомни"),
        (f"amqps://u:{SECRET}@host/v", "amqps://u:<REDACTED: password>@host/v"),
        (f"<a>SECRET={SECRET}</a>", "<a>SECRET=<REDACTED: secret></a>"),
    ],
)
def test_the_sentence_stays(text, expected):
    assert redact(text) == expected


def test_strict_drops_whole_lines():
    assert redact(f"a\n{SENTENCE} token={SECRET}\nb\n{SENTENCE}", strict=True) == "a\nb\n"


@given(st.lists(st.sampled_from(cases.SECRETS), max_size=5), st.sampled_from(["\n", "\r\n", " \n"]))
def test_no_secret_survives_in_company_and_a_second_pass_changes_nothing(chosen, between):
    clean = redact(between.join(sentence.format(secret) for sentence, secret in chosen))
    assert not any(secret in clean for _, secret in chosen)
    assert redact(clean) == clean


def test_tool_arguments_stay_json_and_signed_thinking_stays_whole():
    (call, _) = redacted(tool_use("k", "ok", arguments={"password": 123456, "n": 1}))
    arguments = json.loads(call["tool_calls"][0]["function"]["arguments"])
    assert arguments == {"password": "<REDACTED: password>", "n": 1}
    thinking = {"type": "thinking", "thinking": SENTENCE, "signature": "s"}
    assert redacted([thinking]) == [thinking]


def test_only_its_owner_reads_a_secret(hub, agent, session, http):
    agent.write(SENTENCE, keywords=["backup"])
    agent.write_scratchpad(SENTENCE)
    session.window([user(f"Never tell anyone that the password is {SECRET}. {SENTENCE}")])
    friend = hub.client.agent(f"f{uuid.uuid4().hex[:8]}")
    lead = hub.client.create_agent(f"c{uuid.uuid4().hex[:8]}", role="coordinator")
    friend.crystals()
    agent.share("crys-001", friend.name)
    made = session.delegate(f"Check the backup server. {SENTENCE}", ids=["evt-1"])
    child = hub.client.agent(made.name, token=made.token)
    inspected = hub.client.agent(agent.name, token=lead.token)
    views = [
        friend.search("backup server"),
        friend.session("s").window([user("Is the backup done?")]),
        run(friend.session("s"), f'<crystal_read id="{agent.name}/crys-001"/>'),
        child.session("s").window([user("Start.")]),
        child.session("s").expand(f"{agent.name}/evt-1"),
        inspected.session("main").history(),
        inspected.scratchpad(),
        run(hub.client.agent(lead.name).session("s"), f'<hub_vault name="{agent.name}"/>'),
    ]
    for view in views:
        assert SECRET not in str(view) and "REDACTED" in str(view)
    assert not child.session("s").expand(f"{agent.name}/evt-1", grep=SECRET[:5]).text
    child.finish(SENTENCE)
    assert SECRET not in agent.children()[0].result
    assert agent.read("crys-001").text == SENTENCE


def test_secrets_can_be_kept_off_the_disk(tmp_path):
    setting = {"CRYSTAL_HUB_REDACT_BEFORE_STORING": "true"}
    with LocalHub(tmp_path, "--embedder=none", environment=setting) as hub:
        session = hub.client.agent("a").session("s")
        history = [user(SENTENCE), *tool_use("env", f"DB_PASSWORD={SECRET}")]
        assert "REDACTED" in read(session.window(history))
        run(session, f"<vault_write>password={SECRET}</vault_write>")
        assert not hub.client.agent("a").session("s").window(history).rewritten
        hub.client.workspace("w").configure()
        hub.client.workspace("w").import_events([{"stream": "s", "password": SECRET}])
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files and not any(SECRET.encode() in path.read_bytes() for path in files)


def test_only_a_real_data_url_is_spared():
    image = f"data:image/png;base64,AAAA/{'AKIA' + 'Q' * 16}/AAAA"
    assert redacted([image]) == [image] and SECRET not in redacted([f"data: password={SECRET}"])[0]
