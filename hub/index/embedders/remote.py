"""What the remote providers share: staying within their limits, and trying again."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import httpx
import numpy as np
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
)

from agent_sdk.discovery import LOOPBACK
from agent_sdk.errors import Unavailable
from hub.index.embedders import LocalOptions, Purpose, Spec
from hub.text import tokens
from vaults.index.vectors import Array, unit
from vaults.text import shorten

_BACKOFF = wait_exponential(0.25, max=20)
_BAD_INPUT = (400, 413, 422)
_TRANSIENT = (408, 409, 429)


@dataclass(frozen=True)
class Capacity:
    """The most that a provider takes in one request."""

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
    """An embedder that sends batches to a provider."""

    def __init__(self, spec: Spec, local: LocalOptions) -> None:
        self.spec = spec
        self.api_key = local.api_key

    @property
    @abstractmethod
    def limits(self) -> Capacity: ...

    @abstractmethod
    def request(self, texts: list[str], purpose: Purpose) -> list[list[float]]: ...

    def embed(self, texts: list[str], purpose: Purpose) -> Array:
        attempts = stop_after_attempt(1 + self.spec.retries)
        retry = Retrying(
            stop=attempts, wait=_pause, retry=retry_if_exception_type(Busy), reraise=True
        )
        answers = (retry(self.request, batch, purpose) for batch in self._batches(texts))
        vectors = unit(np.array([vector for answer in answers for vector in answer]))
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
        if status in _TRANSIENT or status >= 500:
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

    @cached_property
    def _client(self) -> httpx.Client:
        direct: dict[str, None] = dict.fromkeys(f"all://{host}" for host in LOOPBACK)
        return httpx.Client(timeout=httpx.Timeout(120, connect=10), mounts=direct)


def _pause(retry: RetryCallState) -> float:
    busy: Any = retry.outcome and retry.outcome.exception()
    return float(min(max(busy.retry_after, _BACKOFF(retry)), _BACKOFF.max))
