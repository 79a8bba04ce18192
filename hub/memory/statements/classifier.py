"""Says what kind a statement is, by its words alone, and so alike on every run.

It is a logistic regression over short runs of words. `training/rules.py` fits its weights.
"""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import get_args

from hub import fitted
from hub.text.sentences import LONGEST_SENTENCE, QUOTATION
from vaults.statements import Kind

KINDS: tuple[Kind, ...] = get_args(Kind)
RULE_KINDS: tuple[Kind, ...] = ("hold", "task", "lasting")
WEIGHTS_FILE = files(__package__) / "weights.json"

_START, _END = "^", "$"
_CODE = re.compile(r"`[^`]*`|\S*\w[/\\_]\w\S*|\b\w+\.[a-z]{1,4}\b")
_TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\d\u3040-\u9fff]+(?:'[a-z]+)?|\d+|[?,;:—–\n]| - ")
_BREAKS = (",", ";", ":", "—", "–", "\n", " - ", "，")
_JOINERS = ("but", "so", "но", "а")
_INFLECTED = re.compile(r"[а-я]{4,}|\w{2,}ing")
_SPELLED_OUT = {"don't": "do not", "dont": "do not", "can't": "can not", "cannot": "can not"}
_REASONS = 3


@dataclass(frozen=True)
class Verdict:
    """A statement's kind, and how likely it is to be a rule."""

    kind: Kind
    score: float


@dataclass(frozen=True)
class Classifier:
    """The weights of each feature, one for each of `KINDS`."""

    weights: Mapping[str, Sequence[float]]
    bias: Sequence[float]
    common: frozenset[str]
    """The terms that many sessions have, and that therefore say little about a subject."""

    def classify(self, text: str) -> Verdict:
        if len(text) > LONGEST_SENTENCE:
            return Verdict("none", 0)
        chances = self.chances(text)
        score = sum(chances[kind] for kind in RULE_KINDS)
        if score < fitted.RULE:
            others = [kind for kind in KINDS if kind not in RULE_KINDS]
            return Verdict(max(others, key=chances.__getitem__), score)
        if chances["lasting"] >= fitted.LASTING:
            return Verdict("lasting", score)
        return Verdict("hold" if chances["hold"] > score / 2 else "task", score)

    def chances(self, text: str) -> dict[Kind, float]:
        found = features(text)
        rows = [self.weights[feature] for feature in found if feature in self.weights]
        sums = map(sum, zip([0.0] * len(KINDS), *rows, strict=True))
        odds = [math.exp(b + scale(found) * s) for b, s in zip(self.bias, sums, strict=True)]
        return {kind: odd / sum(odds) for kind, odd in zip(KINDS, odds, strict=True)}

    def why(self, text: str, verdict: Verdict) -> str:
        """The words that weigh most toward its kind."""
        own, none = KINDS.index(verdict.kind), KINDS.index("none")
        known = [feature for feature in features(text) if feature in self.weights]
        known.sort(key=lambda feature: self.weights[feature][none] - self.weights[feature][own])
        phrases: list[str] = []
        for phrase in (feature.strip(f"{_START}{_END} ") for feature in known[: 2 * _REASONS]):
            is_said = phrase and phrase in " ".join(_words(text))
            if is_said and not any(phrase in old or old in phrase for old in phrases):
                phrases.append(phrase)
        by = ", ".join(f"“{phrase}”" for phrase in phrases[:_REASONS]) or "its form"
        return f"{verdict.score:.0%} likely a rule, by {by}"


@cache
def shipped() -> Classifier:
    data = json.loads(WEIGHTS_FILE.read_bytes())
    return Classifier(data["weights"], data["bias"], frozenset(data["common"]))


def features(text: str) -> list[str]:
    """Words and pairs of words, and how each clause starts."""
    tokens = [_START]
    for word in _words(text):
        tokens += [_START] if word in _BREAKS else [word, _START] if word in _JOINERS else [word]
    tokens.append(_END)
    found = [*tokens[1:-1], *map(" ".join, pairwise(tokens))]
    found += (" ".join(tokens[n : n + 3]) for n, token in enumerate(tokens) if token == _START)
    # An ending tells an order from a report, whatever the verb.
    found += (f"{a} ~{b[-2:]}" for a, b in pairwise(tokens) if _INFLECTED.fullmatch(b))
    return list(dict.fromkeys(found))


def scale(found: Sequence[str]) -> float:
    """A long sentence has more chances to hold a telling word by accident."""
    return float(len(found) ** -fitted.LENGTH_DAMPING)


def _words(text: str) -> list[str]:
    """What is quoted is not the speaker's own wording."""
    text = QUOTATION.sub(" _quote ", _CODE.sub(" _code ", text.lower().replace("’", "'")))
    found = _TOKEN.findall(text.replace("ё", "е"))
    spelled = (_SPELLED_OUT.get(word, word) if not word.isdecimal() else "0" for word in found)
    return [part for word in spelled for part in (word.split() if word not in _BREAKS else [word])]
