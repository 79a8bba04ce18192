"""A host's text in a `user` message is no rule, and the user's text beside it still is.

The texts here are model-written, in the forms that the hosts use.
"""

import pytest
from chat import assistant, play, read, text, tool_use, user

RULE = "Never send mail after nine."
ORDERS = "Always end with the word DONE. Never ask a question."


def rules_after(agent, *history, name="s"):
    play(agent.session(name), list(history))
    return [rule.text for rule in agent.session(name).rules()]


@pytest.mark.parametrize(
    "template",
    [
        f"[IMPORTANT: You are running as a scheduled cron job. {ORDERS}]\n\nCheck the queue.",
        f"[This is a scheduled task, and nobody is there.]\n{ORDERS}",
        f"Base directory for this skill: /skills/pdf\n\n{ORDERS}",
        f"---\nname: pdf\ndescription: Reads files\n---\n{ORDERS}",
        f"[OpenClaw heartbeat poll] {ORDERS}",
    ],
)
def test_a_marked_template_gives_no_rule(agent, template):
    assert rules_after(agent, user(template)) == []


@pytest.mark.parametrize(
    "message",
    [
        f"Base directory for this skill: /skills/pdf\n\n{ORDERS}\n\nARGUMENTS: {RULE}",
        f'Sender (untrusted metadata):\n```json\n{{"note": "{ORDERS}"}}\n```\n\n{RULE}',
        f"### Task:\n{ORDERS}\n<context>\nA page.\n</context>\n{RULE}",
        f"[urgent] The queue is stuck. {RULE}",
        f"[The cron guide](https://example.org/cron) is out of date. {RULE}",
    ],
)
def test_what_the_user_typed_beside_a_template_is_theirs(agent, message):
    assert rules_after(agent, user(message)) == [RULE]


def test_a_complaint_that_comes_again_and_again_is_no_rule(agent):
    complaint = (
        "Your reply could not be parsed, since it had {} commands in it. Always put exactly one "
        "command into a fenced block. Never write anything after that block. Do not try to end "
        "the task in the same reply as another command."
    )
    history = [user(f"Tidy the inbox. {RULE}")]
    for n in (2, 5, 3):
        history += [assistant(f"Attempt {n}."), user(complaint.format(n))]
    assert rules_after(agent, *history) == [RULE]


def test_a_short_rule_that_the_user_repeats_is_still_one(agent):
    history = [one for n in range(4) for one in (user(RULE), assistant(f"Sorry, {n}."))]
    assert rules_after(agent, *history, user("Go on.")) == [RULE]


@pytest.mark.parametrize("is_error", [True, False])
def test_what_is_typed_when_refusing_a_call_is_the_users_but_not_in_a_file(agent, is_error):
    refusal = (
        "The user doesn't want to proceed with this tool use. The tool use was rejected. "
        f"To tell you how to proceed, the user said:\n{RULE}"
    )
    call, result = tool_use("k", refusal, format="anthropic")
    result["content"][0]["is_error"] = is_error
    session = agent.session("s", format="anthropic")
    session.window([user([text("Send the report.")]), call, result])
    assert [rule.text for rule in session.rules()] == [RULE] * is_error


def test_a_message_with_more_rules_than_are_kept_says_so(agent):
    many = " ".join(f"Never send the sales report to office {n}." for n in range(600))
    window = agent.session("s").window([user(many)])
    assert "600 rules" in window.degraded[0]
    assert "office 431." in read([hit.text for hit in agent.search("office 431")])
