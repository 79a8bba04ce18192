"""The vector index on a Chroma server, which a hub shares with its workers."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import httpx
import numpy as np

from hub.index.vector_index import VectorIndex
from vaults.errors import Unreadable
from vaults.index.vectors import Array, Batch
from vaults.text import shorten
from vaults.vault import Vault

_PAGE = 2000
_HNSW = {"space": "ip", "ef_search": 400}
_TIMEOUT = httpx.Timeout(20, connect=2)


class ChromaIndex(VectorIndex):
    """A client of the server. It connects on first use, and again after a failure."""

    def __init__(self, url: str, hub_id: str = "") -> None:
        self._url = url.rstrip("/")
        self._hub_id = hub_id
        self._client: Any = None
        self._connecting = threading.Lock()
        self._collections: dict[str, Any] = {}

    def collection(self, vault: Vault) -> str:
        return f"{self._hub_id}-{vault.vectors.collection}"

    def fetch(self, collection: str, ids: list[int]) -> Batch:
        found: dict[int, Array] = {}
        with self._opened(collection) as opened:
            for start in range(0, len(ids), _PAGE):
                page = opened.get(
                    list(map(str, ids[start : start + _PAGE])), include=["embeddings"]
                )
                vectors = np.asarray(page["embeddings"], dtype=np.float32)
                found |= zip(map(int, page["ids"]), vectors, strict=True)
        present = [id for id in ids if id in found]
        return Batch(present, np.array([found[id] for id in present], dtype=np.float32))

    def nearest(self, collection: str, vector: Array, limit: int) -> list[int]:
        with self._opened(collection) as opened:
            return list(map(int, opened.query([vector], n_results=limit, include=[])["ids"][0]))

    def count(self, collection: str) -> int:
        with self._opened(collection) as opened:
            return int(opened.count())

    def add(self, collection: str, batch: Batch) -> None:
        with self._opened(collection) as opened:
            opened.upsert(ids=list(map(str, batch.ids)), embeddings=batch.vectors)

    def remove(self, collection: str, ids: list[int]) -> None:
        with self._opened(collection) as opened:
            opened.delete(ids=list(map(str, ids)))

    def drop(self, collection: str) -> None:
        """A collection that is gone or out of reach is left be: no vault names it any more."""
        self._collections.pop(collection, None)
        with suppress(Unreadable), self._connected() as client:
            client.delete_collection(collection)

    def check(self) -> None:
        with self._connected() as client:
            client.count_collections()

    @contextmanager
    def _opened(self, name: str) -> Iterator[Any]:
        with self._connected() as client:
            if not (opened := self._collections.get(name)):
                options = {"embedding_function": None, "configuration": {"hnsw": _HNSW}}
                opened = self._collections[name] = client.get_or_create_collection(name, **options)
            yield opened

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        try:
            with self._connecting:
                self._client = self._client or self._connect()
            yield self._client
        except Exception as error:
            self._collections = {}
            cause = shorten(str(error), 160) or type(error).__name__
            raise Unreadable(f"The vector index does not answer ({cause}).") from error

    def _connect(self) -> Any:
        import chromadb
        from chromadb.config import Settings

        # Chroma's client has no setting for a timeout, and would wait on a frozen server for ever.
        httpx.get(f"{self._url}/api/v2/heartbeat", timeout=_TIMEOUT.connect).raise_for_status()
        address, settings = urlsplit(self._url), Settings(anonymized_telemetry=False)
        port = address.port or (443 if address.scheme == "https" else 80)
        client: Any = chromadb.HttpClient(self._url, port, settings=settings)
        client._server._session.timeout = _TIMEOUT
        return client
