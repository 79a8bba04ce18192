"""Corrects the token estimate by what the provider counted."""

from typing import Any

from agent_sdk.errors import BadRequest
from hub.formats import FORMATS
from hub.window.state import State

_MIN_SCALE, _MAX_SCALE = 0.8, 4.0
_IMPLAUSIBLE = 0.3  # Some servers count only what missed their cache.
_MARGIN = 1.03
_TELLING_GROWTH = 500


def correct(state: State, reported: int, budget: int, reserve: int) -> None:
    """`reported` is the provider's count of the last window, and includes any tool schemas."""
    if reported == state.reported or not 0 < _IMPLAUSIBLE * state.estimate <= reported:
        return
    state.reported, state.first_report = reported, state.first_report or [state.estimate, reported]
    # How the count grows with the window tells the estimate's error from the schemas' fixed cost.
    grown, counted = state.estimate - state.first_report[0], reported - state.first_report[1]
    slope = _MARGIN * counted / grown if abs(grown) >= _TELLING_GROWTH else 1

    def scale_for(count: int) -> float:
        return 1 + (count * _MARGIN - state.estimate) / max(state.estimate, budget / 4)

    scale = min(max(slope, scale_for(reported - reserve)), scale_for(reported))
    state.scale = min(max(scale, _MIN_SCALE), _MAX_SCALE)


def input_tokens(usage: dict[str, Any] | None) -> int:
    """Reads the provider's count in any format's fields, since gateways translate them."""
    if not usage:
        return 0
    counts = next(filter(None, (format.token_counts(usage) for format in FORMATS.values())), [])
    if not counts or not all(isinstance(count, int) and 0 <= count < 10**9 for count in counts):
        raise BadRequest("`usage` needs `prompt_tokens` or `input_tokens`, as a whole number.")
    return sum(counts)
