"""How many tokens an upstream's model takes, and how many a request leaves for its window."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import jmespath

from hub.formats.relay import Body
from hub.text import tokens
from vaults.text import to_json

DEFAULT_BUDGET = 128_000

_ALLOWANCE = 4096  # For a reply whose client sets no limit.
_LIMITS = ("max_completion_tokens", "max_output_tokens", "max_tokens")
_SCHEMAS = ("functions", "response_format", "output_config", "text")
_REMEMBERED_SECONDS, _MAX_REMEMBERED = 300, 256
_CUT_BELOW = 0.5
_LISTED = "max_model_len || context_length || context_window || max_context_length"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Room:
    """The budget of one request."""

    request: Body
    budget: int
    is_known: bool
    """Whether someone has said that the model takes no more, or else it is only the default."""

    def reserve(self) -> int:
        """Clients often allow a reply the whole context, or write -1 for that."""
        allowance = next(iter(self._limits().values()), min(_ALLOWANCE, self.budget // 4))
        return self._schemas() + min(allowance, self.budget // 3)

    def fitted(self, request: Body, window: int) -> Body:
        """Some servers refuse a request whose reply could outgrow the context."""
        thinking = jmespath.search("thinking.budget_tokens", request)
        left = max(
            self.budget - window - self._schemas(), thinking + 1 if isinstance(thinking, int) else 1
        )
        limits = self._limits().items() if self.is_known else ()
        return request | {field: left for field, limit in limits if limit > left}

    def _limits(self) -> dict[str, int]:
        given = ((field, self.request.get(field)) for field in _LIMITS)
        return {field: limit for field, limit in given if isinstance(limit, int) and limit > 0}

    def _schemas(self) -> int:
        """A deferred tool costs nothing until the model has found it."""
        tools = self.request.get("tools")
        tools = (
            [tool for tool in tools if isinstance(tool, dict)] if isinstance(tools, list) else []
        )
        found = jmespath.search("messages[].content[].content[].tool_name", self.request) or []
        loaded = [t for t in tools if not t.get("defer_loading") or t.get("name") in found]
        schemas = [loaded, *map(self.request.get, _SCHEMAS)]
        return sum(tokens.count(to_json(schema)) for schema in schemas if schema)


class ContextLengths:
    """What upstreams have said of their models' contexts."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], tuple[float, int | None]] = {}
        self._warned: set[str] = set()

    async def of(self, base: str, model: str, get: Callable[[str], Awaitable[Any]]) -> int | None:
        """`get` gives the JSON at an address, or None."""
        asked, known = self._known.get((base, model), (0, None))
        if asked and time.monotonic() - asked < _REMEMBERED_SECONDS:
            return known
        root = base.removesuffix("/v1")
        running, listed, props = await asyncio.gather(
            *map(get, (f"{root}/api/ps", f"{base}/models", f"{root}/props"))
        )
        loaded = jmespath.search("models[].[name, context_length]", running)
        lengths = [*(loaded or []), *(jmespath.search(f"data[].[id, {_LISTED}]", listed) or [])]
        own = [n for name, n in lengths if name in (model, f"{model}:latest")]
        own.append(jmespath.search("default_generation_settings.n_ctx", props))
        length = next((n for n in own if isinstance(n, int) and n > 0), None)
        if length is None and loaded is not None:
            return known  # Ollama says only while it has the model loaded, so it is asked again.
        if len(self._known) >= _MAX_REMEMBERED:
            self._known.clear()
        self._known[base, model] = time.monotonic(), length
        return length

    def check(self, url: str, name: str, share_read: float) -> None:
        if share_read < _CUT_BELOW and url not in self._warned:
            self._warned.add(url)
            log.warning(
                "The upstream %s counted only %.0f%% of a window's tokens. Unless it leaves out "
                "what it has cached, it cuts windows short: set its budget to the model's context.",
                *(name, 100 * share_read),
            )
