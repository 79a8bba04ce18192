"""Any sentence-transformers model, on a GPU if there is one; and its cross-encoders."""

import threading

import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from hub.index.embedders import LocalOptions, Purpose, Spec
from vaults.index.vectors import Array, unit


class Embedder:
    """A local model on torch."""

    def __init__(self, spec: Spec, local: LocalOptions) -> None:
        torch.set_num_threads(local.threads)
        self._model = SentenceTransformer(spec.model)
        self._batch = spec.batch or 32
        self._lock = threading.Lock()  # Its tokenizer is reconfigured by every call.

    def embed(self, texts: list[str], purpose: Purpose) -> Array:
        encode = self._model.encode_query if purpose == "query" else self._model.encode_document
        with self._lock:
            return unit(encode(texts, batch_size=self._batch, show_progress_bar=False))


class Reranker:
    """A cross-encoder, which reads a question and a text together."""

    def __init__(self, model: str, local: LocalOptions) -> None:
        torch.set_num_threads(local.threads)
        self._model = CrossEncoder(model, activation_fn=torch.nn.Identity())
        self._lock = threading.Lock()

    def score(self, question: str, texts: list[str]) -> list[float]:
        """Logits: above 0, a text more likely answers the question than not."""
        with self._lock:
            pairs = [(question, text) for text in texts]
            return list(self._model.predict(pairs, batch_size=8, show_progress_bar=False).tolist())
