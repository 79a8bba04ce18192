import re

import pytest
from chat import assert_valid, assistant, chores, log, play, read, run, text, tool_use, user

from agent_sdk import BadRequest, NotFound

TASK = user("Watch the plant.")
HISTORY = [TASK, *tool_use("pump", log("pump", 100)), assistant("Read."), user("Go on.")]


def test_a_heavy_item_is_labelled_in_the_window(session):
    window = session.window(HISTORY)
    (item,) = session.ledger()
    assert (item.id, item.kind, item.decision, item.shown) == (
        "ctx-1",
        "tool result",
        None,
        "whole",
    )
    assert "logs/pump.txt" in item.label and len(item.hash) == 32
    assert f"ctx-1: tool result, {item.tokens} tokens" in window.messages[3]["content"]


def test_every_kind_of_heavy_part_is_an_item(session):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    session.window(
        [
            user([text(log("paste")), image, text("tiny", context_id="mine")]),
            *tool_use("w", "ok", arguments={"path": "a.txt", "content": log("file")}),
            assistant(log("analysis")),
            user(f"<output>\n{log('shell')}\n</output>"),
            user(log("declared"), origin="tool", context_id="mine"),
        ]
    )
    assert [(item.kind, item.id) for item in session.ledger()] == [
        ("paste", "ctx-1"),
        ("attachment", "ctx-2"),
        ("paste", "mine"),
        ("tool arguments", "ctx-4"),
        ("analysis", "ctx-5"),
        ("tool result", "ctx-6"),
        ("tool result", "ctx-7"),
    ]
    assert "base64,AAAA" in session.expand("ctx-2").text


@pytest.mark.parametrize(
    ("tag", "stand_in"),
    [
        ('<evict id="ctx-1">done</evict>', "done"),
        ('<curate id="ctx-1">all fine</curate>', "all fine"),
    ],
)
def test_a_dismissed_item_leaves_at_once_and_is_not_recalled(session, tag, stand_in):
    session.window(HISTORY)
    run(session, tag)
    window = session.window([*HISTORY, assistant("Done."), user("What does pump line 40 read?")])
    assert_valid(window.messages)
    assert window.rewritten and stand_in in window.messages[3]["content"]
    assert "pump line 40:" not in read(window)
    assert "41: pump line 40" in run(session, '<context_expand id="ctx-1" grep="LINE 40"/>')


def test_evicted_arguments_stay_valid_json(session):
    history = [TASK, *tool_use("w", "ok", arguments={"path": "a.txt", "content": log("file")})]
    session.window(history)
    session.command("/context evict ctx-1")
    window = session.window(history)
    assert_valid(window.messages)
    assert "a.txt" in read(window) and "file line 30" not in read(window)


def test_a_kept_item_outlasts_its_round_and_can_be_brought_back(session):
    history = [*HISTORY, assistant("Right."), *chores(0, 40)]
    assert "pump line 50" not in read(play(session, history))
    run(session, '<curate id="ctx-1" decision="keep"/>')
    assert log("pump", 100) in read(session.window(history))
    assert log("pump", 100) in read(play(session, [*history, *chores(40, 60)], len(history)))


@pytest.mark.parametrize("original", [log("big", 2000), "word " * 20_000, "x" * 30_000 + "\r\n\n"])
def test_pages_add_up_to_the_original(agent, session, original):
    session.window([TASK, *tool_use("big", original)])
    later = agent.session("later")
    pages = [later.expand("ctx-1")]
    while pages[-1].next:
        pages.append(later.expand("ctx-1", lines=pages[-1].next))
    assert len(pages) > 1 and "".join(page.text for page in pages) == original


def test_expand_takes_ranges_and_explains_bad_ones(session):
    session.window(HISTORY)
    assert re.findall(r"line (\d+)", session.expand("ctx-1", lines="3-4").text) == ["2", "3"]
    assert session.expand("ctx-1", grep="line 7:|line 9:").text.count("\n") == 2
    for lines in ("9-3", "500-600", "top"):
        with pytest.raises(BadRequest, match="`lines`"):
            session.expand("ctx-1", lines=lines)
    with pytest.raises(NotFound, match="ctx-9"):
        session.expand("ctx-9")


def test_a_query_puts_the_best_match_first(session):
    session.window([*HISTORY, *tool_use("fan", log("fan")), *tool_use("belt", log("belt"))])
    answer = run(session, "<context_query>what do I have on the fan?</context_query>")
    assert [line[:5] for line in answer.splitlines()] == ["ctx-2", "ctx-3", "ctx-1"]


def test_clear_empties_only_the_view(session):
    before = session.window(HISTORY)
    assert "ctx-1" in session.command("/context show")
    session.command("/context clear")
    assert "ctx-1" not in session.command("/context show")
    assert session.window(HISTORY).messages == before.messages
    assert session.history() == HISTORY and "pump line 1" in session.expand("ctx-1").text


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/context evict", "/context evict <id> [reason]"),
        ("/context stats now", "`/context stats`"),
        ("/context dance", "/context unpin <id>"),
        ("hello", "/context show"),
    ],
)
def test_a_wrong_command_says_how_to_write_it(session, line, advice):
    with pytest.raises(BadRequest, match=re.escape(advice)):
        session.command(line)


def test_a_context_id_follows_its_message_through_an_edit(session):
    for version in ("one", "two"):
        history = [TASK, user(log(version), context_id="doc"), user("Go on.")]
        session.window(history)
    session.command("/context evict doc")
    assert "two line 9" not in read(session.window(history))


def test_what_can_never_fit_cannot_be_kept(session):
    session.window([TASK, *tool_use("big", log("big", 2000))])
    (result,) = session.output('<curate id="ctx-1" decision="keep"/>').results
    assert not result.ok and "larger than the whole window" in result.text


def test_a_large_crystal_and_the_scratchpad_can_be_read_in_pages(agent, session):
    agent.write(log("fact", 900))
    agent.write_scratchpad(log("pad", 900))
    assert session.expand("crys-001", lines="500").text.startswith("fact line 499")
    assert session.expand("scratchpad", lines="500").text.startswith("pad line 499")
