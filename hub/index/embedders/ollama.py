"""Ollama's embeddings."""

from hub.index.embedders import Purpose
from hub.index.embedders.remote import Capacity, RemoteEmbedder


class Embedder(RemoteEmbedder):
    """A client of Ollama."""

    @property
    def limits(self) -> Capacity:
        """Ollama sets none. These keep one request short."""
        return Capacity(texts=self.spec.batch or 64, tokens_each=8192)

    def request(self, texts: list[str], purpose: Purpose) -> list[list[float]]:
        endpoint = (self.spec.endpoint or "http://127.0.0.1:11434").rstrip("/")
        body = {"model": self.spec.model, "input": texts, "truncate": True}
        return list(self.post(f"{endpoint}/api/embed", body, self.api_key)["embeddings"])
