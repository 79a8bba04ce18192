"""What coding agents say of a request in headers of their own."""

from collections.abc import Mapping

from hub.formats.relay import Body

_CLAUDE_CODE = "x-claude-code-session-id", "x-claude-code-agent-id"
_CODEX = "thread-id", "session-id"


def session_of(headers: Mapping[str, str]) -> str:
    """Each of a host's sub-agents has a session of its own."""
    if _CLAUDE_CODE[0] in headers:
        return "-".join(headers[name] for name in _CLAUDE_CODE if name in headers)
    return next((headers[name] for name in _CODEX if name in headers), "")


def is_an_errand(headers: Mapping[str, str], body: Body) -> bool:
    """A host asks for titles and the like under its session's id, but without its tools."""
    return _CLAUDE_CODE[0] in headers and not body.get("tools")
