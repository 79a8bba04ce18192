"""The default embedding model, which is converted to ONNX once on each machine.

Its makers publish it only as weights for torch. It is an XLM-RoBERTa encoder whose first token
stands for the text, so the graph is short enough to be written out here.
"""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from huggingface_hub import cached_assets_path, hf_hub_download
from numpy.typing import ArrayLike, NDArray
from rich.console import Console
from rich.progress import track

from hub.index.embedders import BUILT_IN
from vaults.text import write_bytes

REVISION = "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"

_LAYERS, _HEADS, _WIDTH = 6, 12, 384
_FIRST_POSITION = 2  # RoBERTa numbers its tokens from after the index of its padding.
_RUNTIME = "com.microsoft"
# Processors without VNNI add up two products in 16 bits, which full 8-bit weights would overflow.
_LARGEST_WEIGHT = 63

log = logging.getLogger(__name__)


def tokenizer_file() -> Path:
    return Path(hf_hub_download(BUILT_IN, "tokenizer.json", revision=REVISION))


def model_file(*, is_quantized: bool) -> Path:
    """Converts the model unless that has been done. The file is either whole or absent."""
    folder = cached_assets_path("crystal-hub", BUILT_IN, REVISION)
    path = folder / ("model_quantized.onnx" if is_quantized else "model.onnx")
    if not path.exists():
        with FileLock(folder / "converting.lock"):
            if not path.exists():  # Another process may have held the lock first.
                log.info("Downloading and converting %s. This happens once.", BUILT_IN)
                published = hf_hub_download(BUILT_IN, "model.safetensors", revision=REVISION)
                write_bytes(path, _converted(published, is_quantized))
    return path


def _converted(published: str, is_quantized: bool) -> bytes:
    import onnx  # It also teaches NumPy the bfloat16 in which the weights are stored.
    from safetensors.numpy import load_file

    graph = _Graph(load_file(published), is_quantized)
    states = graph.embeddings("input_ids")
    for n in track(range(_LAYERS), "Converting the model", console=Console(stderr=True)):
        states = graph.layer(f"encoder.layer.{n}", states, is_last=n == _LAYERS - 1)
    helper, kinds = onnx.helper, onnx.TensorProto
    whole = helper.make_graph(
        [
            helper.make_node(kind, inputs, [name], **more)
            for name, kind, inputs, more in graph.nodes
        ],
        "encoder",
        [helper.make_tensor_value_info("input_ids", kinds.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info(states, kinds.FLOAT, [1, 1, _WIDTH])],
        [onnx.numpy_helper.from_array(value, name) for name, value in graph.constants.items()],
    )
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    model = helper.make_model(whole, opset_imports=operators, ir_version=8)
    return bytes(model.SerializeToString())


class _Graph:
    """Collects operators and constants. Each method gives the name of its output."""

    def __init__(self, weights: Mapping[str, NDArray[Any]], is_quantized: bool) -> None:
        self._weights = weights
        self._is_quantized = is_quantized
        self.nodes: list[tuple[str, str, list[str], dict[str, Any]]] = []
        self.constants: dict[str, NDArray[Any]] = {}

    def embeddings(self, ids: str) -> str:
        """The table of words is nine tenths of the model, so it is always kept in 8 bits."""
        table, scales = _in_steps(self._weight("embeddings.word_embeddings.weight"), 127)
        words = self._apply("Cast", self._apply("Gather", table, ids), to=1)
        words = self._apply("Mul", words, self._apply("Gather", scales[:, None], ids))
        positions = self._weight("embeddings.position_embeddings.weight")[_FIRST_POSITION:]
        positions += self._weight("embeddings.token_type_embeddings.weight")[0]
        used = self._apply("Slice", positions, [0], self._apply("Shape", ids, start=1))
        return self._normalised("embeddings", words, used)

    def layer(self, name: str, states: str, *, is_last: bool) -> str:
        """Only the first token's output is used, so the last layer computes no other."""
        own = self._apply("Slice", states, [0], [1], [1]) if is_last else states
        sources = {"query": own, "key": states, "value": states}
        inputs = (self._dense(f"{name}.attention.self.{part}", x) for part, x in sources.items())
        mixed = self._apply("MultiHeadAttention", *inputs, num_heads=_HEADS, domain=_RUNTIME)
        mixed = self._dense(f"{name}.attention.output.dense", mixed)
        own = self._normalised(f"{name}.attention.output", mixed, own)
        wide = self._apply("Gelu", self._dense(f"{name}.intermediate.dense", own), domain=_RUNTIME)
        return self._normalised(f"{name}.output", self._dense(f"{name}.output.dense", wide), own)

    def _dense(self, name: str, states: str) -> str:
        matrix, bias = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        if not self._is_quantized:
            return self._apply("Add", self._apply("MatMul", states, matrix.T), bias)
        steps, scales = _in_steps(matrix, _LARGEST_WEIGHT)
        inputs = steps.T, scales, "", bias
        return self._apply("DynamicQuantizeMatMul", states, *inputs, domain=_RUNTIME)

    def _normalised(self, name: str, states: str, added: str) -> str:
        scale, bias = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        inputs = states, added, scale, bias
        return self._apply("SkipLayerNormalization", *inputs, epsilon=1e-12, domain=_RUNTIME)

    def _weight(self, name: str) -> NDArray[np.float32]:
        return self._weights[name].astype(np.float32)

    def _apply(self, operator: str, *inputs: ArrayLike, **attributes: object) -> str:
        """An input is the name of an earlier output, or else a constant."""
        output = f"{operator}{len(self.nodes)}"
        names = [one if isinstance(one, str) else f"{output}.{n}" for n, one in enumerate(inputs)]
        for name, one in zip(names, inputs, strict=True):
            if not isinstance(one, str):
                self.constants[name] = np.ascontiguousarray(one)
        self.nodes.append((output, operator, names, attributes))
        return output


def _in_steps(
    rows: NDArray[np.float32], largest: int
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Each row as whole numbers up to `largest`, and what one step of each row is worth."""
    scales = np.abs(rows).max(axis=1) / largest + 1e-12
    rows /= scales[:, None]
    return rows.round(out=rows).astype(np.int8), scales
