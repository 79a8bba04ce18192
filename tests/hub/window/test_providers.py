"""What providers refuse, or stumble on."""

import base64
import wave
from io import BytesIO

import pytest
from chat import (
    assert_no_note_is_misplaced,
    assistant,
    chores,
    log,
    read,
    system,
    text,
    tool_use,
    user,
)
from pypdf import PdfWriter

from agent_sdk import BadRequest


def anthropic(agent, budget=8000):
    return agent.session("s", format="anthropic", budget=budget)


@pytest.mark.parametrize("format", ["openai", "anthropic"])
def test_roles_alternate_through_compactions_and_late_notes(agent, format):
    session, history = agent.session("s", format=format, budget=2500), chores(0, 14, format=format)
    for n, message in enumerate(history):
        if message["role"] == "assistant":
            session.window(history[:n])
            session.command(f"/context pin Mind step {n}") if n % 5 == 0 else None
            assert_no_note_is_misplaced(session.window(history[:n]).messages)
    assert session.stats().rewrites


def test_a_note_waits_behind_a_paused_reply_and_a_loaded_tool(agent):
    session, history = anthropic(agent), [user("Search the web")]
    session.window(history)
    session.output("Looking.<crystal_list/>")
    history.append(
        assistant([{"type": "server_tool_use", "id": "s1", "name": "search", "input": {}}])
    )
    assert session.window(history).messages[-1] == history[-1]
    history += tool_use("t", [{"type": "tool_reference", "tool_name": "cat"}], format="anthropic")
    assert session.window(history).messages[-1] == history[-1]
    assert "crystal_list:" in read(
        session.window([*history, assistant("Ok"), user("On")]).messages[-1]
    )


def test_a_trailing_system_message_stays_last_and_the_notes_go_before_it(agent):
    agent.write("The roses are pruned in March", keywords=["roses"])
    messages = (
        anthropic(agent).window([user("When are the roses pruned?"), system("Be brief.")]).messages
    )
    assert messages[1:] == [system("Be brief.")] and "March" in read(messages[0])


def test_reasoning_that_is_bound_to_no_prefix_outlasts_a_rewrite(agent):
    history = chores(0, 12)[:-1]
    for message, format in (
        (history[-2], "google-gemini-v1"),
        (history[-6], "anthropic-claude-v1"),
    ):
        message["reasoning_details"] = [{"type": "reasoning.encrypted", "format": format}]
    window = str(agent.session("s", budget=4000).window(history).messages)
    assert "recap>" in window and "google-gemini" in window and "anthropic-claude" not in window


def test_signed_thinking_has_the_window_compacted_as_a_turn_begins(agent):
    session, history = anthropic(agent, 6000), []
    for n in range(12):
        history.append(user(f"Check log {n}."))
        session.window(history)
        call, result = tool_use(f"t{n}", log(f"log{n}", 50), format="anthropic")
        call["content"].insert(0, {"type": "thinking", "thinking": "Hm", "signature": "s"})
        window = session.window(history := [*history, call, result])
        assert not window.rewritten and window.messages[-2] == call
        history.append(assistant("Clean."))
    assert session.stats().rewrites


def test_a_pdf_counts_by_its_pages_and_a_recording_by_its_seconds(agent):
    def tokens(name, block):
        return agent.session(name, budget=10**6, tags=False).window([user([block])]).tokens

    writer, pdf, sound = PdfWriter(), BytesIO(), BytesIO()
    for _ in range(60):
        writer.add_blank_page(600, 800)
    writer.write(pdf)
    with wave.open(sound, "wb") as recording:
        recording.setparams((2, 2, 48_000, 0, "NONE", ""))
        recording.writeframes(bytes(4 * 48_000 * 10))
    pages, seconds = (base64.b64encode(file.getvalue()).decode() for file in (pdf, sound))
    file = {"type": "file", "file": {"file_data": f"data:application/pdf;base64,{pages}"}}
    assert 120_000 <= tokens("pdf", file) < 121_000
    assert 320 <= tokens("wav", {"type": "input_audio", "input_audio": {"data": seconds}}) < 500
    assert tokens("damaged", {"type": "file", "file": {"file_data": pages[:200]}}) >= 1600


def test_blanks_between_blocks_and_refusals_are_kept(agent):
    cited = assistant([text("It is"), text(" "), text("blue.")])
    sent = anthropic(agent).window([user("Colour?"), cited, user("Thanks")]).messages[1]["content"]
    assert "".join(block["text"] for block in sent) == "It is blue."
    history = [user("Pick the lock"), assistant(None, refusal="I cannot burgle."), user("Why?")]
    assert agent.session("o").window(history).messages[2]["content"] == "I cannot burgle."
    assert agent.search("burgle").hits


@pytest.mark.parametrize(
    "message",
    [
        {"role": "user", "parts": [text("Hello")]},
        assistant([{"type": "tool-call", "toolCallId": "c", "toolName": "cat", "input": {}}]),
    ],
)
def test_another_shape_is_refused_by_name(session, message):
    with pytest.raises(BadRequest, match="Vercel AI SDK"):
        session.window([message])


@pytest.mark.parametrize(
    "usage",
    [
        {"server_tool_use": {"web_search_requests": 3}},
        {"iterations": [{"type": "message", "input_tokens": 1500}]},
    ],
)
def test_usage_that_is_summed_over_a_server_tools_rounds_compacts_nothing(agent, usage):
    session, history = anthropic(agent), chores(0, 2, format="anthropic")
    session.window([*history, user("Search")])
    history += [user("Search"), assistant("Found."), user("On")]
    window = session.window(history, usage=usage | {"input_tokens": 60_000})
    assert not window.rewritten and window.tokens < 2500


@pytest.mark.parametrize("count, size", [(130, 100), (24, 1 << 20)])
def test_a_window_has_no_more_images_than_providers_take(agent, count, size):
    history = [user("Book the flight")]
    for n in range(count):
        image = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{n:0{size}}"}}
        history += [assistant(f"Click {n}"), user([image])]
    sent = str(agent.session("s", budget=10**6).window(history).messages)
    assert 0 < sent.count("data:image") <= 100 and len(sent) < 21 << 20
    assert history[-1]["content"][0]["image_url"]["url"] in sent


def test_a_paused_call_and_its_result_leave_or_stay_together(agent):
    session, history = anthropic(agent, 4000), []
    for n in range(10):
        call = {"type": "server_tool_use", "id": f"s{n}", "name": "web_search", "input": {}}
        found = {"type": "web_search_tool_result", "tool_use_id": f"s{n}", "content": log("x", 40)}
        history += [user(f"Search {n}"), assistant([call]), assistant([found, text("Found.")])]
        sent = session.window([*history, user(f"Search {n + 1}")]).messages
        blocks = [b for m in sent if isinstance(m["content"], list) for b in m["content"]]
        calls = [block["id"] for block in blocks if block["type"] == "server_tool_use"]
        assert calls == [block["tool_use_id"] for block in blocks if "tool_use_id" in block]
    assert session.stats().rewrites


def test_the_reply_that_stands_after_a_finished_opening_task_says_so(agent):
    history = [user("Send the invoice"), assistant("It is sent."), *chores(0, 14), user("On")]
    sent = agent.session("s", budget=2500).window(history).messages
    assert "Send the invoice" in read(sent[1]) and "Answered." in read(sent[2])


def test_a_change_deep_in_a_history_that_is_sent_whole_again_is_noticed(agent, http):
    agent.crystals()
    history, path = chores(0, 6), f"/v1/agents/{agent.name}/sessions/s/window"

    def window():
        return http.post(path, json={"messages": history, "budget": 100_000})

    assert window().json()["messages"] == window().json()["messages"]
    history[4] = history[4] | {"content": "Something else"}
    assert "Something else" in read(window().json()["messages"])
    history[2] = {"role": "robot"}
    assert "messages[2]" in window().json()["error"]["message"]
