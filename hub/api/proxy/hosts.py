"""What known hosts say of a request, by headers and marks of their own."""

from collections.abc import Mapping
from contextlib import suppress

from agent_sdk.errors import BadRequest, HubError
from hub.api.proxy.upstream import OWN_HEADERS
from hub.formats.format import Format
from hub.formats.messages import prose, role
from hub.formats.relay import Body
from hub.memory import templates
from hub.text.strict_json import loads

_CLAUDE_CODE = "x-claude-code-session-id", "x-claude-code-agent-id"
_CODEX = "thread-id", "session-id"
_CODEX_TURN = "x-codex-turn-metadata"
_CODEX_ERRANDS = "compact", "memory_consolidation", "guardian"


def session_of(headers: Mapping[str, str]) -> str:
    """Each of a host's sub-agents has a session of its own."""
    if _CLAUDE_CODE[0] in headers:
        return "-".join(headers[name] for name in _CLAUDE_CODE if name in headers)
    return next((headers[name] for name in _CODEX if name in headers), "")


def serves_one_person(headers: Mapping[str, str]) -> bool:
    is_codex = _CODEX_TURN in headers or headers.get("originator", "").lower().startswith("codex")
    return is_codex or _CLAUDE_CODE[0] in headers


def is_an_errand(headers: Mapping[str, str], body: Body, format: Format) -> bool:
    """Whether the host has marked the request as its own, such as one for a title."""
    return bool(
        headers.get(OWN_HEADERS + "errand")
        or (_CLAUDE_CODE[0] in headers and not body.get("tools"))
        or _is_codexs_own(headers)
        or templates.is_an_errand(_last_prompt(body, format))
    )


def _is_codexs_own(headers: Mapping[str, str]) -> bool:
    with suppress(BadRequest, AttributeError):
        turn = loads(headers.get(_CODEX_TURN, "{}"))
        if turn.get("request_kind") not in (None, "turn"):
            return True
        if turn.get("thread_source") not in (None, "user", "subagent"):
            return True
    return headers.get("x-openai-subagent") in _CODEX_ERRANDS


def _last_prompt(body: Body, format: Format) -> str:
    """A request that is not well formed has none, and is refused later on."""
    with suppress(HubError, AttributeError, LookupError, TypeError):
        _, messages = format.read_request(body)
        return prose([one for one in messages[-3:] if role(one) != "system"][-1])
    return ""
