"""Calls that an agent's vault and a workspace have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from agent_sdk import models
from agent_sdk.calls import M
from agent_sdk.transport import Steps, call


class VaultCalls(ABC):
    @call
    def index_status(self) -> Steps[models.IndexStatus]:
        """How far the vault is indexed, and what was given up on."""
        return self._ask(models.IndexStatus, "GET", "/index")

    @call
    def reindex(self) -> Steps[models.IndexStatus]:
        """Starts to build the index and the tree anew."""
        return self._ask(models.IndexStatus, "POST", "/reindex")

    @call
    def documents(self, prefix: str = "") -> Steps[list[models.Document]]:
        """The documents whose paths start so."""
        listed = yield from self._ask(models.Documents, "GET", "/documents", prefix=prefix)
        return listed.documents

    @call
    def put_document(
        self, path: str, sha256: str, sections: Sequence[Mapping[str, Any]]
    ) -> Steps[models.Document]:
        """Replaces a document. A section has `text`, and may have `heading`, `line` or `page`."""
        fields = {"path": path, "sha256": sha256, "sections": list(sections)}
        return self._ask(models.Document, "PUT", "/documents", **fields)

    @call
    def remove_document(self, path: str) -> Steps[None]:
        """Takes a document out of the index."""
        yield from self._ask(models.Answer, "DELETE", "/documents", path=path)

    @abstractmethod
    def _ask(self, result: type[M], method: str, path: str, /, **fields: Any) -> Steps[M]: ...
