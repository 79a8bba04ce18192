"""The Chroma index of event vectors. It holds nothing that SQLite cannot give it again."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import httpx
import numpy as np

from vaults.errors import Unreadable
from vaults.search.vectors import Array, Batch
from vaults.text import shorten

_FETCHED = 2000
_HNSW = {"space": "ip", "ef_search": 400}
_PATIENCE = httpx.Timeout(20, connect=2)


class VectorIndex(ABC):
    """One collection for each vault. Connects on first use, and again after a failure."""

    def __init__(self) -> None:
        self._client: Any = None
        self._connecting = threading.Condition()
        self._users = 0
        self._collections: dict[str, Any] = {}

    def close(self) -> None:
        with self._connecting:
            client, self._client, self._collections = self._client, None, {}
            if client:
                client.close()

    def add(self, name: str, batch: Batch) -> None:
        with self._collection(name) as collection:
            collection.upsert(ids=list(map(str, batch.ids)), embeddings=batch.vectors)

    def remove(self, name: str, ids: list[int]) -> None:
        with self._collection(name) as collection:
            collection.delete(ids=list(map(str, ids)))

    def count(self, name: str) -> int:
        with self._collection(name) as collection:
            return int(collection.count())

    def nearest(self, name: str, vector: Array, limit: int) -> list[int]:
        with self._collection(name) as collection:
            return list(map(int, collection.query([vector], n_results=limit, include=[])["ids"][0]))

    def fetch(self, name: str, ids: list[int]) -> Batch:
        """The vectors of those of `ids` that the index has, in the same order."""
        found: dict[int, Array] = {}
        with self._collection(name) as collection:
            for start in range(0, len(ids), _FETCHED):
                page = collection.get(
                    list(map(str, ids[start : start + _FETCHED])), include=["embeddings"]
                )
                vectors = np.asarray(page["embeddings"], dtype=np.float32)
                found |= zip(map(int, page["ids"]), vectors, strict=True)
        present = [id for id in ids if id in found]
        return Batch(present, np.array([found[id] for id in present], dtype=np.float32))

    def drop(self, name: str) -> None:
        """A collection that is gone or out of reach is left be: no vault names it any more."""
        self._collections.pop(name, None)
        with suppress(Unreadable), self._connected() as client:
            client.delete_collection(name)

    def check(self) -> None:
        """Raises unless the index answers."""
        with self._connected() as client:
            client.count_collections()

    @abstractmethod
    def scrub(self) -> None:
        """Rids the files of dropped collections, if they are the hub's own."""

    @abstractmethod
    def mend(self) -> bool:
        """Starts afresh if the whole index is broken. Says whether it did."""

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _rest(self) -> None:
        """Runs whenever the last user has left, and before another can come."""

    @contextmanager
    def _collection(self, name: str) -> Iterator[Any]:
        with self._connected() as client:
            yield self._collections.get(name) or self._collections.setdefault(
                name,
                client.get_or_create_collection(
                    name, embedding_function=None, configuration={"hnsw": _HNSW}
                ),
            )

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        try:
            with self._connecting:
                client = self._client = self._client or self._connect()
                self._users += 1
            try:
                yield client
            finally:
                with self._connecting:
                    self._users -= 1
                    if not self._users:
                        self._rest()
                    self._connecting.notify_all()
        except (KeyboardInterrupt, SystemExit, GeneratorExit):
            raise
        except BaseException as error:  # A panic in Chroma's Rust core is no `Exception`.
            self._collections = {}
            cause = shorten(str(error), 160) or type(error).__name__
            raise Unreadable(f"The vector index does not answer ({cause}).") from error


class RemoteIndex(VectorIndex):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url.rstrip("/")

    def mend(self) -> bool:
        return False

    def scrub(self) -> None:
        """The server's disk is out of reach."""

    def _rest(self) -> None:
        """The server looks after its own memory."""

    def _connect(self) -> Any:
        import chromadb

        # Chroma's client has no setting for a timeout, and would wait on a frozen server for ever.
        httpx.get(f"{self._url}/api/v2/heartbeat", timeout=_PATIENCE.connect).raise_for_status()
        address = urlsplit(self._url)
        port = address.port or (443 if address.scheme == "https" else 80)
        client: Any = chromadb.HttpClient(self._url, port, settings=quiet_settings())
        client._server._session.timeout = _PATIENCE
        return client


def quiet_settings() -> Any:
    from chromadb.config import Settings

    return Settings(anonymized_telemetry=False)
