"""Where jobs get the vectors of events: from a Chroma server, or straight from the vaults."""

from contextlib import AbstractContextManager
from typing import Protocol

from vaults.index.vectors import Array, Batch
from vaults.pool import VaultPool
from vaults.vault import Vault


class VectorIndex(Protocol):
    """A collection of vectors for each vault. The vault can give it all of them again."""

    def collection(self, vault: Vault) -> str:
        """The name of the vault's. A fresh start gets a fresh name."""

    def fetch(self, collection: str, ids: list[int]) -> Batch:
        """The vectors of those of `ids` that it has, in the same order."""

    def nearest(self, collection: str, vector: Array, limit: int) -> list[int]: ...

    def count(self, collection: str) -> int: ...

    def add(self, collection: str, batch: Batch) -> None: ...

    def remove(self, collection: str, ids: list[int]) -> None: ...

    def drop(self, collection: str) -> None: ...

    def check(self) -> None:
        """Raises unless it answers."""


class EmbeddedIndex(VectorIndex):
    """Reads the vectors where the vaults keep them. It has no files to repair or to erase."""

    def __init__(self, pool: VaultPool) -> None:
        self._pool = pool

    def collection(self, vault: Vault) -> str:
        return f"{vault.name}/{vault.vectors.collection}"

    def fetch(self, collection: str, ids: list[int]) -> Batch:
        with self._vault(collection) as vault:
            return vault.vectors.of_passages(ids)

    def nearest(self, collection: str, vector: Array, limit: int) -> list[int]:
        with self._vault(collection) as vault:
            return vault.matrices.of("event")[0].nearest(vector, limit)

    def count(self, collection: str) -> int:
        with self._vault(collection) as vault:
            return vault.vectors.indexed()

    def add(self, collection: str, batch: Batch) -> None:
        """The vault has them already."""

    def remove(self, collection: str, ids: list[int]) -> None:
        """They went with their passages."""

    def drop(self, collection: str) -> None:
        """There is nothing but the vault."""

    def check(self) -> None:
        """It answers whenever the vault does."""

    def _vault(self, collection: str) -> AbstractContextManager[Vault]:
        return self._pool.borrow(collection.partition("/")[0])
