"""Tells a host's own text from the user's, by the marks that hosts put on it.

Text without marks is known by coming again and again: see `statements/repetition.py`.
"""

import re

_HEAD = 4000  # A mark stands within so many characters of a message's start.
_OPEN_WEBUI = "### Task:"
_SUGGESTION = "[SUGGESTION MODE:"
# A notice in brackets that speaks of a schedule or a skill introduces text that nobody just typed.
_PREAMBLE = re.compile(
    r"\s*(?:\[(?:IMPORTANT:|OpenClaw |SUGGESTION MODE:)"
    r"|\[(?=[^\]\n]{0,200}\b(?:cron|heartbeat|scheduled (?:job|task|run)|skill)\b)[^\]]*\](?!\()"
    r"|Base directory for this skill:|<skill[ >]|---\nname: .*\ndescription: )"
)
_BESIDE_A_SKILL = re.compile(
    r"^(?:The user has provided the following instruction alongside the skill invocation"
    r"|User instruction|ARGUMENTS): (.+(?:\n.+)*)",
    re.MULTILINE,
)
_ENVELOPE = re.compile(
    r"\s*(?:\[\w{3} \d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,40}\]"
    r"|[^\n]{0,80}(?:\b(?:untrusted|metadata)\b[^\n]{0,40}:|\binfo:|⟦[\w:]+⟧)"
    r"\n```json\n[\[{].{0,20000}?\n```)",
    re.DOTALL,
)


def is_an_errand(text: str) -> bool:
    """Whether it is a host's request for a title, tags or suggestions."""
    text = text.lstrip()
    is_on_a_chat = "<chat_history>" in text and "</context>" not in text
    return text.startswith(_SUGGESTION) or (text.startswith(_OPEN_WEBUI) and is_on_a_chat)


def without_template(text: str) -> str:
    """What is left of a message for the user to have typed. It may be nothing."""
    start = 0
    while envelope := _ENVELOPE.match(text, start):
        start = envelope.end()
    text = text[start:].lstrip()
    if text.startswith(_OPEN_WEBUI) and "</context>" in text:
        return text.rpartition("</context>")[2].strip()
    if is_an_errand(text) or _PREAMBLE.match(text[:_HEAD]):
        return "".join(_BESIDE_A_SKILL.findall(text)[-1:])
    return text
