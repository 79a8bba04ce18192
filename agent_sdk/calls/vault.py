"""Calls that an agent's vault and a workspace have in common."""

from collections.abc import Mapping, Sequence
from typing import Any

from agent_sdk import models
from agent_sdk.calls import Calls, endpoint


class VaultCalls(Calls):
    """The calls that agents and workspaces both have."""

    @endpoint("GET /index")
    def index_status(self) -> models.IndexStatus:
        """How far the vault is indexed, and what was given up on."""

    @endpoint("POST /reindex")
    def reindex(self) -> models.IndexStatus:
        """Starts to build the index and the tree anew."""

    @endpoint("GET /documents", "documents")
    def documents(self, prefix: str = "") -> list[models.Document]:
        """The documents whose paths start so."""

    @endpoint("PUT /documents")
    def put_document(
        self, path: str, sha256: str, sections: Sequence[Mapping[str, Any]]
    ) -> models.Document:
        """Replaces a document. A section has `text`, and may have `heading`, `line` or `page`."""

    @endpoint("DELETE /documents")
    def remove_document(self, path: str) -> None:
        """Takes a document out of the index."""
