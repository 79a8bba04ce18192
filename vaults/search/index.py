"""The Chroma index of event vectors. It holds nothing that SQLite cannot give it again."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from vaults.search.vectors import Array, Batch


class Index:
    """One collection for each vault."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._collections: dict[str, Any] = {}

    @classmethod
    def embedded(cls, folder: Path) -> Self:
        import chromadb
        from chromadb.config import Settings

        return cls(chromadb.PersistentClient(folder, Settings(anonymized_telemetry=False)))

    def close(self) -> None:
        self._client.close()

    def add(self, name: str, batch: Batch) -> None:
        self._collection(name).upsert(ids=list(map(str, batch.ids)), embeddings=batch.vectors)

    def count(self, name: str) -> int:
        return int(self._collection(name).count())

    def nearest(self, name: str, vector: Array, limit: int, among: list[int] | None) -> list[int]:
        ids = None if among is None else list(map(str, among))
        found = self._collection(name).query([vector], ids=ids, n_results=limit, include=[])
        return list(map(int, found["ids"][0]))

    def drop(self, name: str) -> None:
        from chromadb.errors import NotFoundError

        self._collections.pop(name, None)
        with suppress(NotFoundError):
            self._client.delete_collection(name)

    def _collection(self, name: str) -> Any:
        if name not in self._collections:
            self._collections[name] = self._client.get_or_create_collection(
                name, embedding_function=None, configuration={"hnsw": {"space": "ip"}}
            )
        return self._collections[name]
