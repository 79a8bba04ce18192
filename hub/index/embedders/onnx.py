"""Sentence embedders on onnxruntime, which loads ten times faster than torch."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from hub.index.embedders import LocalOptions, Purpose, Spec
from hub.index.embedders.onnx_model import OnnxModel
from vaults.index.vectors import Array, unit

_MAX_TOKENS = 256
_BATCH_TOKENS = 1024  # Larger batches are no faster on a CPU, and need far more memory.
_MAX_PADDING = 4  # Padding costs as much as text, and more than another batch.
# Parsing the whole file to take these out would cost more than loading the model does.
_PADDING_OR_TRUNCATION = re.compile(
    r'("(?:padding|truncation)":\s*)(?:null|\{(?:[^{}]|\{[^{}]*\})*\})'
)


class Embedder:
    """A local model, with its own pooling and prefixes."""

    def __init__(self, spec: Spec, local: LocalOptions) -> None:
        self._model = model = OnnxModel.named(spec.model, is_quantized=spec.is_quantized)
        self._prefixes = {} if spec.has_prefixes else model.prefixes
        self._tokenizer = _tokenizer(model.tokenizer)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = local.threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            model.weights, options, ["CPUExecutionProvider"]
        )
        self._inputs = [input.name for input in self._session.get_inputs()]
        # In 8 bits a whole batch shares one scale, and a text's vector would depend on the others.
        can_batch = "attention_mask" in self._inputs and not spec.is_quantized
        self._batch_tokens = _BATCH_TOKENS * can_batch

    def embed(self, texts: list[str], purpose: Purpose) -> Array:
        encoded = [self._encode(self._prefixes.get(purpose, "") + text) for text in texts]
        vectors: dict[int, Array] = {}
        order = sorted(range(len(texts)), key=lambda n: -len(encoded[n]))
        while order:
            longest = len(encoded[order[0]])
            fitting = order[: max(self._batch_tokens // longest, 1)]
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
        if self._model.pooling == "cls":
            return unit(states[:, 0])
        return unit((states * mask[:, :, None].astype(np.float32)).sum(axis=1))


def _tokenizer(path: Path) -> Any:
    # Padding and truncation are done here, since tokenizers 0.x and 1.x set them differently.
    spec = _PADDING_OR_TRUNCATION.sub(r"\1null", path.read_text("utf-8"), count=2)
    tokenizer: Any = Tokenizer.from_str(spec)
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
