"""What a few sample sentences show about an embedding model. The samples are model-written."""

import re
from dataclasses import dataclass
from importlib.resources import files
from typing import Self

import numpy as np

from vaults.index.vectors import Array, unit
from vaults.text import digest, to_json

# They are part of the identity of a model that needs a shift: to change them is to embed anew.
_VARIED = (files(__package__) / "samples.txt").read_text("utf-8").splitlines()
_BASELINE, _TOLERATED = 0.1, 0.16  # The cosine of unrelated sentences that thresholds assume.
_CONFUSED = 0.3  # A model that finds unrelated sentences this alike sees only their script.

_CYRILLIC, _HAN = "\u0400-\u052f", "\u3040-\u30ff\u3400-\u9fff"
_LETTER = re.compile(r"[^\W\d_]")
_UNRELATED = {
    _CYRILLIC: [
        *("Поезд отправляется в шесть утра.", "Бабушка испекла пирог с яблоками."),
        *("Компилятор выдал ошибку типа.", "Команда проиграла финальный матч."),
        "Центральный банк поднял ставку.",
    ],
    _HAN: [
        "火车早上六点出发。",
        "奶奶烤了一个苹果派。",
        "编译器报告了类型错误。",
        "球队输掉了决赛。",
        "中央银行提高了利率。",
    ],
}
_OTHER_SCRIPTS = "\u0370-\u03ff\u0530-\u1cff\uac00-\ud7af"

_RELATED = {
    "When does the pharmacy close?": "The chemist's shop is open until eight.",
    "Why is the checkout page slow?": "The checkout runs one database query for each item.",
    "What should I cook for my guests?": "Two of the people coming to dinner eat no meat.",
    "Who looks after the servers?": "Mina is on call for the production machines.",
    "How far did I cycle?": "I rode my bike 40 kilometres on Sunday.",
    "Book a hotel for the conference.": "The conference is in Lyon, from the 3rd to the 5th.",
    "What is wrong with my car?": "The mechanic says that the clutch is worn out.",
    "Which font does the brochure use?": "All our printed material is set in Garamond.",
}

SAMPLES = [*_VARIED, *_RELATED, *_RELATED.values()]
SAMPLES += [sentence for sentences in _UNRELATED.values() for sentence in sentences]


@dataclass(frozen=True)
class Calibration:
    """What the hub has measured of one model."""

    identity: str
    """Differs between any two models whose vectors cannot be compared."""
    shift: Array
    """Taken from every vector of a model that finds even unrelated sentences alike."""
    spread: float
    """Its usual cosine of a request and a sentence that answers it: the unit of closeness."""
    unreadable: re.Pattern[str] | None
    """The letters of the scripts that the model cannot read."""

    @classmethod
    def of(cls, name: str, traits: list[str | None], raw: Array) -> Self:
        """`raw` has the vectors of `SAMPLES`, and `traits` the settings that affect vectors."""
        mean = raw[: len(_VARIED)].mean(axis=0)
        alike = min(float(mean @ mean), 0.99)
        kept = (
            np.sqrt(_BASELINE * (1 - alike) / ((1 - _BASELINE) * alike))
            if alike > _TOLERATED
            else 1
        )
        shift = np.asarray(mean * (1 - kept), dtype=np.float32)
        vectors = dict(zip(SAMPLES, unit(raw - shift), strict=True))
        scripts = "".join(
            script
            for script, sentences in _UNRELATED.items()
            if _likeness(np.array([vectors[sentence] for sentence in sentences])) > _CONFUSED
        )
        # A model that reads neither of the two is taken to read nothing but Latin letters.
        scripts += _OTHER_SCRIPTS if scripts == "".join(_UNRELATED) else ""
        return cls(
            f"{name}#{digest(to_json([*traits, len(mean), _VARIED if kept < 1 else None]))[:8]}",
            shift,
            max(float(np.mean([vectors[a] @ vectors[b] for a, b in _RELATED.items()])), _CONFUSED),
            re.compile(f"[{scripts}]") if scripts else None,
        )

    def understands(self, text: str) -> bool:
        foreign = len(self.unreadable.findall(text)) if self.unreadable else 0
        return foreign <= len(_LETTER.findall(text)) / 3


def _likeness(vectors: Array) -> float:
    return float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean())
