"""The models that turn text into vectors: a module for each kind, imported only if chosen."""

import os
import re
from importlib import import_module
from typing import Literal, Protocol, Self

from pydantic import BaseModel, ConfigDict

from agent_sdk.errors import Unavailable
from hub.settings import EmbedderKind, Settings
from vaults.index.vectors import Array

Purpose = Literal["query", "passage"]

BUILT_IN = "ibm-granite/granite-embedding-107m-multilingual"
"""The default model. It also labels the user's sentences, whichever model searches."""
_IN_8_BITS = (BUILT_IN, "Xenova/all-MiniLM-L6-v2")

DEFAULT_MODELS: dict[EmbedderKind, str] = {
    "onnx": BUILT_IN,
    "sentence-transformers": "sentence-transformers/all-MiniLM-L6-v2",
    "openai": "text-embedding-3-small",
    "ollama": "nomic-embed-text",
    "vertex": "text-embedding-005",
    "bedrock": "amazon.titan-embed-text-v2:0",
}
LOCAL: tuple[EmbedderKind, ...] = ("onnx", "sentence-transformers")

_EXTRAS = {"sentence-transformers": "models", "vertex": "vertex", "bedrock": "bedrock"}


_PREFIXES: dict[str, dict[Purpose, str]] = {
    r"\be5\b": {"query": "query: ", "passage": "passage: "},
    r"\bbge\b.*\ben\b": {"query": "Represent this sentence for searching relevant passages: "},
    r"\bnomic\b.*\btext\b": {"query": "search_query: ", "passage": "search_document: "},
}


def prefixes_of(model: str) -> dict[Purpose, str]:
    """What these families ask for on their model cards. No server adds it."""
    name = re.sub(r"[\W_]+", " ", model.lower())
    return next((own for pattern, own in _PREFIXES.items() if re.search(pattern, name)), {})


class Spec(BaseModel):
    """Which model, and where. It travels with each job, and so holds no secret."""

    model_config = ConfigDict(frozen=True)

    kind: EmbedderKind
    model: str
    endpoint: str | None = None
    batch: int | None = None
    retries: int = 3
    project: str | None = None
    region: str | None = None
    has_prefixes: bool = False
    """Whether the settings give the prefixes, in place of the model's own."""
    is_quantized: bool = False
    """Its vectors are so near the full model's that a vault may have some of each."""

    @classmethod
    def of(cls, settings: Settings) -> Self | None:
        if settings.embedder == "none":
            return None
        model = settings.embedding_model or DEFAULT_MODELS[settings.embedder]
        options = ("endpoint", "batch", "retries", "project", "region")
        given = {name: getattr(settings, f"embedding_{name}") for name in options}
        has_prefixes = bool(settings.query_prefix or settings.passage_prefix)
        is_usual = settings.embedding_quantized is None and model in _IN_8_BITS
        given["is_quantized"] = is_usual or bool(settings.embedding_quantized)
        return cls(kind=settings.embedder, model=model, has_prefixes=has_prefixes, **given)

    @property
    def served_prefixes(self) -> dict[Purpose, str]:
        """Those for a model behind a server, whose files the hub cannot read."""
        is_served = self.kind in ("openai", "ollama") and not self.has_prefixes
        return prefixes_of(self.model) if is_served else {}

    @property
    def is_built_in(self) -> bool:
        return self.kind in LOCAL and self.model == BUILT_IN and not self.has_prefixes

    @property
    def has_own_ways(self) -> bool:
        """Whether its files may say how it is pooled and prefixed."""
        return self.kind == "onnx" and self.model not in _IN_8_BITS


class LocalOptions(BaseModel):
    """What each machine that embeds decides for itself."""

    threads: int
    api_key: str | None

    @classmethod
    def of(cls, settings: Settings) -> Self:
        key = settings.embedding_api_key and settings.embedding_api_key.get_secret_value()
        half_the_cores = min(max((os.cpu_count() or 1) // 2, 1), 4)
        return cls(threads=settings.embedding_threads or half_the_cores, api_key=key or None)


class Embedder(Protocol):
    """A model that turns texts into vectors."""

    def embed(self, texts: list[str], purpose: Purpose) -> Array:
        """Raises `Unavailable` for a fault that may pass, and anything else for one that won't."""


def load(spec: Spec, local: LocalOptions) -> Embedder:
    try:
        module = import_module(f"{__name__}.{spec.kind.replace('-', '_')}")
    except ImportError as error:
        extra = _EXTRAS.get(spec.kind, "")
        raise Unavailable(
            f"The {spec.kind} embedder needs {error.name}: install crystal-hub[{extra}]."
        ) from error
    embedder: Embedder = module.Embedder(spec, local)
    return embedder
