"""The samples are model-written, in the shapes that the hosts use."""

import io
import json
import zipfile

import pytest
from chat import assistant, read, tool_use, user
from hypothesis import given
from hypothesis import strategies as st
from paths import PUBLIC_DATA

from agent_sdk import HubError
from hub.admin import transcripts
from vaults.errors import VaultError

T0, T1 = "2025-03-01T09:00:00+00:00", "2025-03-01T09:05:00+00:00"
ASK, SAY = "Zähle die Dateien", "There are two."
SHARED = PUBLIC_DATA / "transcripts"


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def claude(id, parent, message, time=T0):
    fields = {"uuid": id, "parentUuid": parent, "sessionId": "s", "timestamp": time}
    return {"type": message["role"], "message": message, **fields}


def codex(time=T0, **payload):
    return {"type": "response_item", "timestamp": time, "payload": payload}


def pi(time=T0, **message):
    return {"type": "message", "timestamp": time, "message": message}


def node(parent, role, text, time=1740819600, **fields):
    message = {"author": {"role": role}, "content": {"parts": [text]}, "create_time": time}
    return {"parent": parent, "message": message | fields}


CALL, RESULT = tool_use("ls", "a.txt", format="anthropic", arguments={"command": "ls"})
CHATGPT = {
    "id": "c",
    "current_node": "4",
    "mapping": {
        "4": node("3", "assistant", SAY, 1740819900),
        "0": {"parent": None, "message": None},
        "1": node("0", "user", ASK),
        "2": node("1", "assistant", "ls", recipient="python"),
        "3": node("2", "tool", "a.txt"),
    },
}
SAMPLES = {
    "Claude Code": lines(
        {"type": "summary"},
        claude("1", None, user(ASK)),
        claude("3", "2", RESULT),
        claude("2", "1", CALL),
        claude("4", "3", assistant(SAY), T1),
    ),
    "Codex": lines(
        {"type": "session_meta", "payload": {"id": "s"}},
        codex(type="message", role="user", content=[{"type": "input_text", "text": ASK}]),
        codex(type="function_call", name="shell", call_id="c", arguments='{"cmd": "ls"}'),
        codex(type="function_call_output", call_id="c", output="a.txt"),
        codex(T1, type="message", role="assistant", content=[{"text": SAY}]),
    ),
    "pi or OpenClaw": lines(
        {"type": "session", "id": "s"},
        pi(role="user", content=ASK),
        pi(role="assistant", content=[{"type": "toolCall", "id": "c", "arguments": {"c": "ls"}}]),
        pi(role="toolResult", toolCallId="c", content=[{"type": "text", "text": "a.txt"}]),
        pi(
            None, role="assistant", content=[{"type": "text", "text": SAY}], timestamp=1740819900000
        ),
    ),
    "ChatGPT": json.dumps([CHATGPT], indent=1),
    "message list": json.dumps(
        {"messages": [user(ASK, time=T0), CALL, RESULT, assistant(SAY, time=T1)]}, indent=1
    ),
}
AIDER = f"# aider chat started at 2025-03-01 09:00:00\n\n#### {ASK}  \n\n{SAY}\n\n> Commit 1\n"


def messages_in(text, name="chat.txt"):
    (messages,) = transcripts.read(text.encode(), name).sessions.values()
    return messages


@pytest.mark.parametrize("format", SAMPLES)
def test_calls_times_and_order_are_kept(cli, agent, tmp_path, format):
    (tmp_path / "log").write_text(SAMPLES[format], encoding="utf-8")
    (done,) = cli("import", tmp_path / "log", f"--agent={agent.name}", "--json")
    assert (done["format"], done["added"]) == (format, 4)
    ask, call, result, say = agent.session(done["sessions"][0]).history()
    assert (ask["content"], ask["time"], say["content"], say["time"]) == (ASK, T0, SAY, T1)
    assert "ls" in read(call) and "a.txt" in read(result)
    assert agent.search("Dateien").hits[0].time.isoformat() == T0


@pytest.mark.parametrize("text", [*SAMPLES.values(), AIDER, f"User: {ASK}\nAI: {SAY}"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(text, encoding):
    saved = ("\n" + text + "\n").replace("\n", "\r\n").encode(encoding)
    assert transcripts.read(saved, "f").sessions == transcripts.read(text.encode(), "f").sessions


def test_a_torn_line_is_reported_and_a_grown_file_adds_only_what_is_new(cli, agent, tmp_path):
    whole = (SAMPLES["pi or OpenClaw"] + lines(*[pi(role="user", content="ок")] * 2)).encode()
    outcomes = []
    for content in (whole[: whole.rindex("к".encode()) + 1], whole, whole):
        (tmp_path / "log").write_bytes(content)
        (done,) = cli("import", tmp_path / "log", f"--agent={agent.name}", "--json")
        outcomes.append((done["added"], done["torn"], done["other_records"]))
    assert outcomes == [
        (5, "line 7", {"session": 1}),
        (1, None, {"session": 1}),
        (0, None, {"session": 1}),
    ]


def test_a_bad_record_costs_only_itself(cli, agent, tmp_path):
    (tmp_path / "log").write_text(
        "junk\n" + lines(pi(content="no role")) + SAMPLES["pi or OpenClaw"]
    )
    said = cli("import", tmp_path / "log", tmp_path / "gone", f"--agent={agent.name}", status=1)
    for expected in (
        "4 messages added",
        "line 1 is no JSON",
        "line 2 is not shaped",
        "gone cannot",
    ):
        assert expected in said


def test_two_files_of_one_name_are_two_sessions():
    first, second = (transcripts.read(b"User: hi", f"{folder}/chat.txt") for folder in "ab")
    assert first.sessions.keys() != second.sessions.keys()


def test_a_zipped_export_keeps_its_other_branches_apart():
    forked = CHATGPT | {"mapping": CHATGPT["mapping"] | {"9": node("1", "assistant", "Retried")}}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("conversations.json", json.dumps([forked]))
    sessions = transcripts.read(file.getvalue(), "export.zip").sessions
    assert {name: len(messages) for name, messages in sessions.items()} == {
        "chatgpt-c": 4,
        "chatgpt-c-other-branches": 1,
    }


def test_aider_tells_its_three_voices_apart():
    found = [(m["role"], m.get("origin"), m["content"], m["time"]) for m in messages_in(AIDER)]
    assert found == [
        ("user", None, ASK, T0),
        ("assistant", None, SAY, T0),
        ("user", "tool", "Commit 1", T0),
    ]


@pytest.mark.parametrize(
    "form",
    ["User: {}\nAssistant: {}", "**USER:** {}\n\n**Claude**: {}", "## Human\n\n{}\n\n## AI\n{}",
     "Пользователь: {}\nАссистент: {}", "You said:\n{}\nChatGPT said:\n{}"],
)  # fmt: skip
def test_plain_chats(form):
    answer = "Note: see this.\n```\nUser: quoted\n```"
    found = [(m["role"], m["content"]) for m in messages_in(form.format(ASK, answer))]
    assert found == [("user", ASK), ("assistant", answer)]


@pytest.mark.parametrize(
    "stamp",
    ["[2025-03-13 14:05]", "13.03.2025, 14:05 -", "[3/13/25, 2:05 PM]", "[13 March 2025 14:05]",
     "## 2025/03/13\n[14:05]"],
)  # fmt: skip
def test_dates_as_people_write_them(stamp):
    (message,) = messages_in(f"{stamp} Anna: Hello")
    assert (message["name"], message["time"]) == ("Anna", "2025-03-13T14:05:00+00:00")


def test_an_ambiguous_date_is_not_guessed():
    transcript = transcripts.read(b"[3/4/2025 10:00] Anna: Hello", "chat")
    assert "day or its month first" in transcript.problems[0] and "2025" not in str(
        transcript.sessions
    )


KEYS = ("type", "role", "content", "message", "payload", "mapping", "messages", "id", "uuid")
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["user", "message", "tool_use", "x", T0]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
)


@given(st.sampled_from(list(SAMPLES.values())), st.lists(JSON, max_size=4), st.integers(0, 900))
def test_any_records_cut_anywhere_are_read_or_refused(sample, records, cut):
    for data in (
        (lines(*records) + sample).encode(),
        sample.encode()[:cut],
        lines(*records).encode(),
    ):
        try:
            sessions = transcripts.read(data, "f").sessions
        except (HubError, VaultError) as refusal:
            assert str(refusal).startswith("f ")
        else:
            assert all(len({m["id"] for m in ms}) == len(ms) for ms in sessions.values())


def test_a_kollab_vault(cli, agent, tmp_path):
    entry = "---\nid: crys-{0}\ndate: 2025-03-0{0}\nkeywords: {1}\nsummary: S{0}\n---\nBody {0}\n\n"
    text = "# Crystals\n- [2024-12-31] An old one\n" + entry.format(1, "a, b") + entry.format(2, "")
    (tmp_path / "crystallized.md").write_text(text + "---\nAfter a rule\n")
    (tmp_path / "scratchpad.md").write_text("Half way\n")
    agent.write_scratchpad("Mine")
    for added in (3, 0):
        assert cli("import", tmp_path, f"--agent={agent.name}", "--json")[0]["added"] == added
    assert [(c.summary, c.keywords, str(c.updated.date())) for c in agent.crystals()] == [
        ("S2", [], "2025-03-02"),
        ("S1", ["a", "b"], "2025-03-01"),
        ("An old one", [], "2024-12-31"),
    ]
    assert agent.read("crys-003").text == "Body 2\n\n---\nAfter a rule"
    assert agent.scratchpad().text == "Mine\nHalf way"


def test_contextos_two_calls(hub, agent, http):
    headers = {"Authorization": f"Bearer {hub.client.credentials(agent.name).token}"}
    messages = [user("Book the Kyoto ryokan"), assistant([{"type": "text", "text": "Booked."}])]
    event = {
        "event": {"type": "episode"},
        "sessionKey": "k",
        "timestamp": T0,
        "data": {"messages": messages},
    }
    for body, added in ((event, 2), ([event, event | {"timestamp": T1, "sessionKey": "j"}], 2)):
        assert http.post("/v1/webhooks/events", json=body, headers=headers).json()["added"] == added
    assert http.post("/v1/webhooks/events", json=[1], headers=headers).status_code == 400
    query = {
        "query": "Kyoto ryokan",
        "filter": {"source": "summary", "sessionKey": "k"},
        "minScore": 0.45,
        "maxResults": 1,
    }
    found = http.post("/v1/mindmap/search", json=query, headers=headers).json()
    (hit,) = found["items"]
    assert [hit["item"][key] for key in ("role", "content", "timestamp")] == [
        "user",
        "Book the Kyoto ryokan",
        T0,
    ]
    assert found["totalEstimatedTokens"] == hit["estimatedTokens"] > 0 and found["paths"]
    assert http.post("/v1/mindmap/search", json=query).status_code == 403


def test_the_public_samples_account_for_every_line():
    if not SHARED.exists():
        pytest.skip("needs the public transcripts")
    paths = list(SHARED.rglob("*.jsonl"))
    assert paths
    for path in paths:
        found = transcripts.read(path.read_bytes(), path.name)
        counted = sum(map(len, found.sessions.values())) + found.other_records.total()
        assert counted + len(found.problems) == len(path.read_bytes().strip().split(b"\n")), path


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// exported\n{}"])
@pytest.mark.parametrize("format", SAMPLES)
def test_json_that_was_copied_with_its_wrapping(format, wrapping):
    assert messages_in(wrapping.format(SAMPLES[format])) == messages_in(SAMPLES[format])


def test_a_chat_that_was_copied_from_a_terminal():
    assert messages_in("\x1b[32mUser:\xa0Hello\x1b[0m") == messages_in("User: Hello")


def test_someone_who_speaks_once_is_a_speaker():
    messages = messages_in("Anna: Hello\nBob: Hi\nTODO: eat\nAnna: Bye")
    assert [message["name"] for message in messages] == ["Anna", "Bob", "Anna"]


def test_an_open_fence_swallows_nothing():
    assert len(messages_in("User: a\n```\nls\nAssistant: b\nUser: c")) == 3


def test_a_time_after_midnight_is_on_the_next_day():
    _, late = messages_in("2025-03-03\n[23:58] Anna: late\n[00:02] Bob: later")
    assert late["time"] == "2025-03-04T00:02:00+00:00"


def test_a_setting_in_a_reply_starts_no_turn():
    _, reply = messages_in("User: Show the config\nAssistant: Here:\nuser: root\nport: 22")
    assert reply["content"] == "Here:\nuser: root\nport: 22"


@pytest.mark.parametrize("end", ["  ", ""], ids=["as aider writes it", "trimmed"])
def test_the_lines_that_continue_aiders_output_are_no_reply(end):
    history = f"#### {ASK}{end}\n> Tests failed:\nline one\nline two{end}\n\n{SAY}\n"
    found = messages_in(f"# aider chat started at 2025-03-01 09:00:00\n\n{history}")
    assert [(one["role"], one["content"]) for one in found[1:]] == [
        ("user", "Tests failed:\nline one\nline two"),
        ("assistant", SAY),
    ]


def test_a_chat_that_quotes_aider_is_no_aider_history():
    assert transcripts.read(f"User: What is this?\n{AIDER}".encode(), "f").format != "aider"


def test_a_log_of_requests_gives_each_conversation_once():
    one = [user("Hi"), assistant("Hello"), user("Bye")]
    requests = [one[:1], [user("Other")], one, one[:1]]
    found = transcripts.read(lines(*({"messages": sent} for sent in requests)).encode(), "f")
    said = [[message["content"] for message in session] for session in found.sessions.values()]
    assert said == [["Hi", "Hello", "Bye"], ["Other"], ["Hi"]]


def test_an_older_crystal_from_elsewhere_overwrites_nothing(agent):
    agent.write("The port is 9000", topic="port")
    done = agent.import_crystals([{"text": "The port is 80", "topic": "port", "time": T0}])
    assert (done.skipped, agent.read("crys-001").text) == (1, "The port is 9000")
