"""Sentence embedders on onnxruntime, which loads ten times faster than torch."""

import json
import logging
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tokenizers import Tokenizer

from hub.search.embedders import LocalOptions, Purpose, Spec
from vaults.index.vectors import Array, unit

_MAX_TOKENS = 256
_BATCH_TOKENS = 1024  # Larger batches are no faster on a CPU, and need far more memory.
_MAX_PADDING = 4  # Padding costs as much as text, and more than another batch.

log = logging.getLogger(__name__)


class Embedder:
    """A local model, with mean pooling."""

    def __init__(self, spec: Spec, local: LocalOptions) -> None:
        self._tokenizer = _tokenizer(_fetch(spec.model, "tokenizer.json"))
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = local.threads
        weights = _fetch(spec.model, "onnx/model.onnx")
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._inputs = [input.name for input in self._session.get_inputs()]

    def embed(self, texts: list[str], purpose: Purpose) -> Array:
        encoded = [self._encode(text) for text in texts]
        order = sorted(range(len(texts)), key=lambda n: -len(encoded[n]))
        vectors: dict[int, Array] = {}
        while order:
            longest = len(encoded[order[0]])
            fitting = order[: max(_BATCH_TOKENS // longest, 1)]
            batch = [n for n in fitting if len(encoded[n]) >= longest - _MAX_PADDING]
            order = order[len(batch) :]
            vectors |= zip(batch, self._run([encoded[n] for n in batch]), strict=True)
        return unit(np.array([vectors[n] for n in range(len(texts))]))

    def _encode(self, text: str) -> list[int]:
        ids = list(self._tokenizer.encode(text).ids)
        return ids if len(ids) <= _MAX_TOKENS else ids[: _MAX_TOKENS - 1] + ids[-1:]

    def _run(self, batch: list[list[int]]) -> Array:
        ids = np.zeros((len(batch), len(batch[0])), dtype=np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        known = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: known[name] for name in self._inputs})[0]
        return unit((states * mask[:, :, None].astype(np.float32)).sum(axis=1))


def _fetch(model: str, file: str) -> Path:
    if Path(model).expanduser().is_dir():
        return Path(model).expanduser() / file
    if isinstance(cached := try_to_load_from_cache(model, file), str):
        return Path(cached)
    log.info("Downloading %s of %s from Hugging Face. This happens once.", file, model)
    return Path(hf_hub_download(model, file))


def _tokenizer(path: Path) -> Any:
    # Padding and truncation are done here, since tokenizers 0.x and 1.x set them differently.
    spec = json.loads(path.read_bytes()) | {"padding": None, "truncation": None}
    tokenizer: Any = Tokenizer.from_str(json.dumps(spec))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
