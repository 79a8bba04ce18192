"""Opening, budgets and rewrites."""

import os
import time

import pytest
from chat import (
    assert_valid,
    assistant,
    chores,
    log,
    play,
    read,
    run,
    system,
    tool_use,
    undated,
    user,
)

from agent_sdk import BadRequest, BudgetTooSmall

TASK = user("Watch the plant.")


def thinking(n):
    return {"type": "thinking", "thinking": f"Step {n}.", "signature": f"sig{n}"}


def test_the_guide_follows_the_prompt_and_can_be_left_out(agent):
    history = [system("Be exact."), TASK]
    guided = agent.session("a").window(history)
    bare = agent.session("b", tags=False, user="another").window(history)
    assert guided.messages[0]["content"].startswith("Be exact.\n\nYou have lasting memory")
    assert "hub_vaults" not in read(guided)
    assert 250 < guided.tokens - bare.tokens < 420
    assert undated(bare.messages) == history


def test_a_session_opens_with_scratchpad_pins_and_a_short_index(hub, agent):
    agent.write("Call the user Captain\nand salute", pin=True)
    for n in range(20):
        agent.write(f"Valve {n} turns left")
    agent.write_scratchpad("halfway through the valves")
    os.utime(hub.data / "vaults" / agent.name / "scratchpad.md", (0, time.time() - 3 * 3600 - 5))
    opening = agent.session("new").window([user("Hello.")]).messages[-1]["content"]
    assert "written 3 hours ago:\nhalfway through the valves" in opening
    assert "Call the user Captain\nand salute" in opening
    assert opening.count("turns left") == 15 and "15 of 20" in opening


def test_the_recap_stands_for_what_left(agent):
    session = agent.session("s", budget=4000)
    agent.write_scratchpad("boiler is next")
    found = tool_use("grep", "src/plant/boiler_control.py has open_relief_valve\n" + log("grep"))
    history = [TASK, *found, assistant("Found."), *chores(0, 14)]
    window = play(session, history)
    recap = window.messages[3]["content"]
    assert undated(window.messages)[1] == TASK
    for expected in ("boiler is next", "src/plant/boiler_control.py", "open_relief_valve", "ep-"):
        assert expected in recap
    assert "grep line 5" not in read(window)
    assert "grep line 5" in session.expand("ep-1").text


def test_shedding_is_rare_and_items_become_stubs_before_rounds_leave(agent):
    session = agent.session("s", budget=8000)
    history = [TASK, *chores(0, 12, lines=60)]
    window = play(session, history)
    assert session.stats().rewrites == 1
    assert "Check log 2." in read(window) and "log2 line 5" not in read(window)
    assert "log11 line 59" in read(window)


def test_the_current_request_outlasts_a_long_tool_loop(agent):
    session = agent.session("s", budget=3000)
    history = [user("Hi."), assistant("Hello."), user("Find the leak in the east wing.")]
    history += [message for n in range(40) for message in tool_use(n, log(f"l{n}", 10))]
    assert "Find the leak in the east wing." in read(play(session, history))
    assert session.stats().messages_in_window < 40


def test_an_item_that_cannot_fit_is_cut_before_it_is_sent(session):
    before = session.window([TASK])
    window = session.window([TASK, *tool_use("big", log("big", 5000))])
    shown = window.messages[-1]["content"]
    assert not window.rewritten and window.messages[:2] == before.messages
    assert "big line 0:" in shown and "big line 4999" in shown and "big line 2500" not in shown
    (item,) = session.ledger()
    assert item.shown == "cut" and item.id in shown


def test_an_item_that_just_fits_is_sent_whole(session):
    play(session, [TASK, *chores(0, 6)])
    window = session.window([TASK, *chores(0, 6), *tool_use("big", log("big", 330))])
    assert log("big", 330) in read(window)


def test_under_pressure_kept_items_go_before_the_newest_round_and_the_task_last(agent):
    session = agent.session("s", budget=6000)
    history = [user(log("task", 100)), *tool_use("kept", log("kept", 100))]
    session.window(history)
    run(session, f'<curate id="{session.ledger()[-1].id}" decision="keep"/>')
    history += tool_use("new", log("new", 100))

    def whole(budget):
        session.budget = budget
        window = session.window(history)
        assert window.tokens <= budget
        return [name for name in ("kept", "new", "task") if log(name, 100) in read(window)]

    assert [whole(budget) for budget in (6000, 4200, 2800, 1200)] == [
        ["kept", "new", "task"],
        ["new", "task"],
        ["task"],
        [],
    ]


def test_a_budget_that_holds_nothing_is_refused_and_nothing_is_stored(agent):
    session = agent.session("s", budget=1000)
    with pytest.raises(BudgetTooSmall, match="Raise the budget"):
        session.window([system(log("prompt", 500)), TASK])
    assert session.history() == []


def test_the_reserve_stays_free(agent):
    window = play(agent.session("s", budget=8000, reserve=6000), [TASK, *chores(0, 10)])
    assert window.tokens <= 2000


@pytest.mark.parametrize(
    "usage",
    [
        lambda n: {"prompt_tokens": n},
        lambda n: {"input_tokens": 9, "cache_read_input_tokens": n - 9},
    ],
)
def test_the_providers_count_corrects_the_estimate(agent, usage):
    session, history = agent.session("s", budget=8000), [TASK, *chores(0, 8)]
    first = session.window(history)
    assert first.tokens > 4000
    corrected = session.window([*history, user("Next.")], usage=usage(first.tokens * 2))
    assert corrected.rewritten and len(read(corrected)) < len(read(first)) / 2
    with pytest.raises(BadRequest, match="prompt_tokens"):
        session.window(history, usage={"tokens": 5})


def test_the_agent_is_warned_once_before_each_shedding(agent):
    session, history, warnings = agent.session("s", budget=8000), [TASK], []
    while not session.stats().rewrites:
        history += chores(len(history), len(history) + 1)[:3]
        warnings.append(read(session.window(history)).count("nearly full"))
    assert warnings[0] == 0 and warnings[-3:] == [1, 1, 0]


def test_thinking_stays_until_its_prefix_changes(agent):
    session, history = agent.session("s", format="anthropic"), [TASK]
    for n in range(3):
        session.window(history, system="A")
        call, result = tool_use(n, "fine", format="anthropic")
        history += [assistant([thinking(n), *call["content"]]), result]
    assert undated(session.window(history, system="A").messages) == history
    changed = session.window(history, system="B")
    assert changed.rewritten and "signature" not in str(changed.messages)
    assert_valid(changed.messages, "anthropic")


@pytest.mark.parametrize("tags", [True, False])
def test_thinking_from_before_the_hub_stays_only_if_the_hub_changed_nothing(agent, tags):
    history = [TASK, assistant([thinking(0)]), user("Well?")]
    window = agent.session("s", format="anthropic", tags=tags).window(history)
    assert_valid(window.messages, "anthropic")
    assert ("sig0" in str(window.messages)) != tags


def test_an_anthropic_window_starts_with_the_user(agent):
    window = agent.session("s", format="anthropic").window([assistant("Welcome."), TASK])
    assert_valid(window.messages, "anthropic")
    assert undated(window.messages[1:]) == [assistant("Welcome."), TASK]


def test_compact_keeps_the_note_and_the_newest_turn(agent):
    session, history = agent.session("s", budget=32_000), [TASK, *chores(0, 10), user("Sum up.")]
    before = session.window(history)
    run(session, "<compact>all ten logs were normal</compact>")
    after = session.window(history)
    assert after.rewritten and after.tokens < before.tokens / 2
    assert "all ten logs were normal" in read(after) and "Sum up." in read(after.messages[-1])


def test_reserved_tool_schemas_are_not_counted_twice(agent):
    session, history, usage = agent.session("s", budget=16_000, reserve=7000), [TASK], None
    for n in range(12):
        history += chores(n, n + 1)
        window = session.window(history, usage=usage)
        usage = {"prompt_tokens": len(read(window)) // 3 + 5000}
    assert session.stats().rewrites == 0


def test_a_providers_own_tool_and_reasoning_can_be_cut_too(agent):
    call = {"type": "server_tool_use", "id": "s1", "name": "web_fetch", "input": {}}
    result = {"type": "web_fetch_tool_result", "tool_use_id": "s1", "content": log("page", 900)}
    window = agent.session("a", budget=8000, format="anthropic").window(
        [TASK, assistant([call, result])]
    )
    assert [block["type"] for block in window.messages[1]["content"]] == ["text", "text"]
    assert "page line 450" in agent.search("line 450").hits[0].text
    musing = assistant("Hm.", reasoning_content=log("musing", 900))
    assert agent.session("b", budget=8000).window([TASK, musing]).tokens < 4200


def test_cutting_the_only_message_claims_no_recap(agent):
    window = agent.session("s", budget=1000).window([user(log("task", 300))])
    assert len(window.messages) == 2 and "task line 299" in read(window)
