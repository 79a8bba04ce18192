"""JSON as the hub accepts it: finite numbers, and no deeper than can safely be walked."""

import json
import math
from typing import Any

from agent_sdk.errors import BadRequest

DEEPEST_NESTING = 64


def loads(text: str | bytes, what: str = "The body") -> Any:
    too_deep = BadRequest(f"{what} is nested more than {DEEPEST_NESTING} deep.")
    try:
        value = json.loads(text, parse_constant=_finite, parse_float=_finite)
    except ValueError as error:
        raise BadRequest(f"{what} is not JSON: {error}.") from None
    except RecursionError:
        raise too_deep from None
    level: list[Any] = [[value]]
    for _ in range(DEEPEST_NESTING + 1):
        inner = (
            v for outer in level for v in (outer.values() if isinstance(outer, dict) else outer)
        )
        if not (level := [value for value in inner if isinstance(value, dict | list)]):
            return value
    raise too_deep


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is no finite number")
    return value
