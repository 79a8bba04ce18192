"""Corrects the token estimate by what the provider counted."""

from typing import Any

from agent_sdk.errors import BadRequest
from hub.context.state import State

_TOTALS = ("prompt_tokens", "input_tokens")
# Anthropic counts cached tokens apart from `input_tokens`. OpenAI's totals include them.
_CACHED = ("cache_creation_input_tokens", "cache_read_input_tokens")
_LEAST_SCALE, _MOST_SCALE = 0.8, 4.0
_IMPLAUSIBLE = 0.3  # Some servers count only what missed their cache.
_MARGIN = 1.03


def correct(state: State, usage: dict[str, Any] | None, budget: int) -> None:
    """`usage` is the provider's for the last window."""
    reported = _input_tokens(usage) if usage else 0
    if reported == state.reported or not 0 < _IMPLAUSIBLE * state.estimate <= reported:
        return
    # In a small window most of any excess is tool schemas, which do not grow with it.
    excess = (reported * _MARGIN - state.estimate) / max(state.estimate, budget / 4)
    state.scale = min(max(1 + excess, _LEAST_SCALE), _MOST_SCALE)
    state.reported = reported


def _input_tokens(usage: dict[str, Any]) -> int:
    total = next((name for name in _TOTALS if usage.get(name) is not None), None)
    counts = [usage.get(name) or 0 for name in (_CACHED if total == "input_tokens" else ())]
    counts.append(usage[total] if total else None)
    if not all(isinstance(count, int) and 0 <= count < 10**9 for count in counts):
        raise BadRequest("`usage` needs `prompt_tokens` or `input_tokens`, as a whole number.")
    return sum(counts)
