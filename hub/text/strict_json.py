"""JSON as the hub accepts it: finite numbers, and no deeper than can safely be walked."""

import json
import math
from itertools import chain
from typing import Any

from agent_sdk.errors import BadRequest, TooLarge

DEEPEST_NESTING = 64
MAX_VALUES = 4_000_000  # Each takes far more memory than its few bytes.

_NESTING = frozenset({dict, list})
_CHUNK = 1 << 20


def loads(text: str | bytes, what: str = "The body", most_values: float = MAX_VALUES) -> Any:
    if len(text) > most_values and _has_more_values(text, most_values):
        raise TooLarge(f"{what} has over {most_values:,} values. Send less at a time.")
    too_deep = BadRequest(f"{what} is nested more than {DEEPEST_NESTING} deep.")
    try:
        value = json.loads(text, parse_constant=_finite, parse_float=_finite)
    except ValueError as error:
        raise BadRequest(f"{what} is not JSON: {error}.") from None
    except RecursionError:
        raise too_deep from None
    level: list[Any] = [[value]]
    for _ in range(DEEPEST_NESTING + 1):
        inner = chain.from_iterable(o.values() if type(o) is dict else o for o in level)
        if not (level := [value for value in inner if type(value) in _NESTING]):
            return value
    raise too_deep


def _has_more_values(text: str | bytes, limit: float) -> bool:
    """Counts the brackets and commas that are outside strings, without building anything."""
    plain = text if isinstance(text, str) else text.decode("latin-1")
    plain = plain.replace("\\\\", "").replace('\\"', "")
    values = quotes = 0
    for start in range(0, len(plain), _CHUNK):
        parts = plain[start : start + _CHUNK].split('"')
        values += sum(map("".join(parts[quotes % 2 :: 2]).count, "{[,"))
        quotes += len(parts) - 1
        if values > limit:
            return True
    return False


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is no finite number")
    return value
