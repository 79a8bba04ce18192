"""The models that turn text into vectors: a module for each kind, imported only if chosen."""

from importlib import import_module
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict

from agent_sdk.errors import Unavailable
from vaults.search.vectors import Array

Kind = Literal["onnx", "sentence-transformers", "openai", "ollama", "vertex", "bedrock"]
Purpose = Literal["query", "passage"]

DEFAULT_MODELS: dict[Kind, str] = {
    "onnx": "Xenova/all-MiniLM-L6-v2",
    "sentence-transformers": "sentence-transformers/all-MiniLM-L6-v2",
    "openai": "text-embedding-3-small",
    "ollama": "nomic-embed-text",
    "vertex": "text-embedding-005",
    "bedrock": "amazon.titan-embed-text-v2:0",
}
LOCAL: tuple[Kind, ...] = ("onnx", "sentence-transformers")

_EXTRAS = {"sentence-transformers": "models", "vertex": "vertex", "bedrock": "bedrock"}


class Spec(BaseModel):
    """Which model, and where. It travels with each job, and so holds no secret."""

    model_config = ConfigDict(frozen=True)

    kind: Kind
    model: str
    endpoint: str | None = None
    batch: int | None = None
    retries: int = 3
    project: str | None = None
    region: str | None = None


class Machine(BaseModel):
    """What each machine that embeds decides for itself."""

    threads: int
    api_key: str | None


class Embedder(Protocol):
    def embed(self, texts: list[str], purpose: Purpose) -> Array:
        """Raises `Unavailable` for a fault that may pass, and anything else for one that won't."""


def load(spec: Spec, local: Machine) -> Embedder:
    try:
        module = import_module(f"{__name__}.{spec.kind.replace('-', '_')}")
    except ImportError as error:
        extra = _EXTRAS.get(spec.kind, "")
        raise Unavailable(
            f"The {spec.kind} embedder needs {error.name}: install crystal-hub[{extra}]."
        ) from error
    embedder: Embedder = module.Embedder(spec, local)
    return embedder
