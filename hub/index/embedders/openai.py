"""OpenAI's embeddings, and those of any server that copies its API."""

import os

from hub.index.embedders import Purpose
from hub.index.embedders.remote import Capacity, RemoteEmbedder

_OPENAI = "https://api.openai.com/v1"


class Embedder(RemoteEmbedder):
    """A client of an embeddings route."""

    @property
    def limits(self) -> Capacity:
        """Other servers take as few as 32 texts, unless they are set up otherwise."""
        is_openai = (self.spec.endpoint or _OPENAI).rstrip("/") == _OPENAI
        texts = 2048 if is_openai or self.spec.batch else 32
        return Capacity(texts=texts, tokens_each=8192, tokens_in_all=300_000)

    def request(self, texts: list[str], purpose: Purpose) -> list[list[float]]:
        endpoint = (self.spec.endpoint or _OPENAI).rstrip("/")
        # The key for OpenAI goes to OpenAI alone.
        key = self.api_key or (os.environ.get("OPENAI_API_KEY") if endpoint == _OPENAI else None)
        body = {"model": self.spec.model, "input": texts, "encoding_format": "float"}
        rows = self.post(f"{endpoint}/embeddings", body, key)["data"]
        return [row["embedding"] for row in sorted(rows, key=lambda row: row.get("index", 0))]
