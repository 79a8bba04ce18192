"""An ONNX model's files, and how its makers say that it is to be used."""

import json
import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import EntryNotFoundError

from hub.index.embedders import BUILT_IN, Purpose, built_in, prefixes_of

_TOKENIZER = "tokenizer.json"
_POOLING, _PROMPTS = "1_Pooling/config.json", "config_sentence_transformers.json"
_POOLINGS = {"mean_tokens": "mean", "cls_token": "cls"}

# What these families state only on their model cards. An export often lacks the files, too.
_BY_FIRST_TOKEN = re.compile(r"\b(?:bge|granite)\b")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class OnnxModel:
    """Read from a folder, or from Hugging Face the first time and from its cache after that."""

    tokenizer: Path
    weights: Path
    pooling: str
    """`mean` or `cls`."""
    prefixes: dict[Purpose, str]

    @classmethod
    def named(cls, name: str, *, is_quantized: bool = False) -> Self:
        if name == BUILT_IN:
            weights_file = built_in.model_file(is_quantized=is_quantized)
            return cls(built_in.tokenizer_file(), weights_file, "cls", {})
        file = "model_quantized.onnx" if is_quantized else "model.onnx"
        places = f"onnx/{file}", file
        files = _at_hand(name, places)
        if _TOKENIZER not in files or not files.keys() & places:
            _download(name, places)
            files = _at_hand(name, places)
        if not (weights := [files[place] for place in places if place in files]):
            raise FileNotFoundError(f"{name} has neither {' nor '.join(places)}.")
        pooling, prompts = _settings(files.get(_POOLING)), _settings(files.get(_PROMPTS))
        family = Path(name).name.lower().replace("_", "-")
        return cls(
            files[_TOKENIZER],
            weights[0],
            _pooling(pooling, family),
            _prefixes(prompts.get("prompts", {}), family),
        )


def _at_hand(name: str, weights: tuple[str, ...]) -> dict[str, Path]:
    folder, wanted = Path(name).expanduser(), (_TOKENIZER, *weights, _POOLING, _PROMPTS)
    if folder.is_dir():
        return {f: folder / f for f in wanted if f == _TOKENIZER or (folder / f).exists()}
    cached = {file: try_to_load_from_cache(name, file) for file in wanted}
    return {file: Path(path) for file, path in cached.items() if isinstance(path, str)}


def _download(name: str, weights: tuple[str, ...]) -> None:
    if Path(name).expanduser().is_dir():
        return
    log.info("Downloading %s from Hugging Face. This happens once.", name)
    hf_hub_download(name, _TOKENIZER)
    for file in (_POOLING, _PROMPTS, *weights):
        with suppress(EntryNotFoundError):
            if hf_hub_download(name, file) and file in weights:
                return


def _settings(file: Path | None) -> dict[str, Any]:
    return dict(json.loads(file.read_bytes())) if file else {}


def _pooling(stated: dict[str, Any], family: str) -> str:
    flags = (key.removeprefix("pooling_mode_") for key, is_on in stated.items() if is_on is True)
    modes = [_POOLINGS.get(flag, flag) for flag in flags if flag != "include_prompt"]
    usual = "cls" if _BY_FIRST_TOKEN.search(family) else "mean"
    mode = stated.get("pooling_mode") or " and ".join(modes) or usual
    if mode not in _POOLINGS.values():
        raise ValueError(f"Its pooling is {mode}. Use the sentence-transformers embedder for it.")
    return str(mode)


def _prefixes(prompts: dict[str, str], family: str) -> dict[Purpose, str]:
    passage = prompts.get("document") or prompts.get("passage", "")
    if passage or prompts.get("query"):
        return {"query": prompts.get("query", ""), "passage": passage}
    return prefixes_of(family)
