"""What the remote providers share: staying within their limits, and trying again."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import httpx
import numpy as np

from agent_sdk.discovery import LOOPBACK
from agent_sdk.errors import Unavailable
from hub.context import tokens
from hub.embedders import Machine, Purpose, Spec
from vaults.search.vectors import Array, unit
from vaults.text import shorten

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 20
_BAD_INPUT = (400, 413, 422)
_PASSING = (408, 409, 429)


@dataclass(frozen=True)
class Capacity:
    texts: int
    tokens_each: int
    tokens_in_all: int = 10**9
    characters_each: int = 10**9


class Busy(Unavailable):
    """A fault that is worth another try at once."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RemoteEmbedder(ABC):
    def __init__(self, spec: Spec, local: Machine) -> None:
        self.spec = spec
        self.api_key = local.api_key

    @property
    @abstractmethod
    def limits(self) -> Capacity: ...

    @abstractmethod
    def request(self, texts: list[str], purpose: Purpose) -> list[list[float]]: ...

    def embed(self, texts: list[str], purpose: Purpose) -> Array:
        vectors = unit(
            np.array([v for batch in self._batches(texts) for v in self._insist(batch, purpose)])
        )
        if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
            raise ValueError(f"{self.spec.kind} did not answer with one vector for each text.")
        return vectors

    def post(self, url: str, body: dict[str, Any], token: str | None) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            response = self._client.post(url, json=body, headers=headers)
        except httpx.TransportError as error:
            raise Busy(f"{self.spec.kind} cannot be reached ({type(error).__name__}).") from error
        if not response.is_success:
            wait = response.headers.get("Retry-After", "")
            said = response.text.replace(token, "…") if token else response.text
            raise self.refusal(response.status_code, said, int(wait) if wait.isdecimal() else 0)
        return response.json()

    def refusal(self, status: int, said: str, retry_after: float = 0) -> Exception:
        """A refused input is the job's own fault. A wrong key or model is mended by someone."""
        message = f"{self.spec.kind} answered {status}: {shorten(said, 200)}"
        if status in _PASSING or status >= 500:
            return Busy(message, retry_after)
        return ValueError(message) if status in _BAD_INPUT else Unavailable(message)

    def _batches(self, texts: list[str]) -> Iterator[list[str]]:
        """Passages are within every provider's limits. Only a long query loses its end here."""
        limits, batch, used = self.limits, list[str](), 0
        for text in texts:
            text = tokens.head(text[: limits.characters_each], limits.tokens_each).strip() or "."
            full = len(batch) == min(self.spec.batch or limits.texts, limits.texts)
            if batch and (full or used + tokens.count(text) > limits.tokens_in_all):
                yield batch
                batch, used = [], 0
            batch.append(text)
            used += tokens.count(text)
        yield batch

    def _insist(self, texts: list[str], purpose: Purpose) -> list[list[float]]:
        for attempt in range(self.spec.retries):
            try:
                return self.request(texts, purpose)
            except Busy as busy:
                time.sleep(min(max(busy.retry_after, _FIRST_PAUSE * 2**attempt), _LONGEST_PAUSE))
        return self.request(texts, purpose)

    @cached_property
    def _client(self) -> httpx.Client:
        direct: dict[str, None] = dict.fromkeys(f"all://{host}" for host in LOOPBACK)
        return httpx.Client(timeout=httpx.Timeout(120, connect=10), mounts=direct)
