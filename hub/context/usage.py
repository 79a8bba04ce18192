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
_TELLING_GROWTH = 500


def correct(state: State, usage: dict[str, Any] | None, budget: int, reserve: int) -> None:
    """`usage` is the provider's for the last window, and includes any tool schemas."""
    reported = _input_tokens(usage) if usage else 0
    if reported == state.reported or not 0 < _IMPLAUSIBLE * state.estimate <= reported:
        return
    state.reported, state.first_report = reported, state.first_report or [state.estimate, reported]
    # How the count grows with the window tells the estimate's error from the schemas' fixed cost.
    grown, counted = state.estimate - state.first_report[0], reported - state.first_report[1]
    slope = _MARGIN * counted / grown if abs(grown) >= _TELLING_GROWTH else 1

    def scale_for(count: int) -> float:
        return 1 + (count * _MARGIN - state.estimate) / max(state.estimate, budget / 4)

    scale = min(max(slope, scale_for(reported - reserve)), scale_for(reported))
    state.scale = min(max(scale, _LEAST_SCALE), _MOST_SCALE)


def _input_tokens(usage: dict[str, Any]) -> int:
    total = next((name for name in _TOTALS if usage.get(name) is not None), None)
    counts = [usage.get(name) or 0 for name in (_CACHED if total == "input_tokens" else ())]
    counts.append(usage[total] if total else None)
    if not all(isinstance(count, int) and 0 <= count < 10**9 for count in counts):
        raise BadRequest("`usage` needs `prompt_tokens` or `input_tokens`, as a whole number.")
    return sum(counts)
