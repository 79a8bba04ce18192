"""The small trained networks that rank candidates and link statements. `training/` fits them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from vaults.index.vectors import Array

WEIGHTS_FILE = Path(__file__).with_name("networks.json")


@dataclass(frozen=True)
class Network:
    """A logistic model of named features, with one small hidden layer beside its direct weights."""

    names: list[str]
    hidden: Array
    output: Array
    """The last row of each is its bias."""
    thresholds: Mapping[str, float]

    def table(self, features: Mapping[str, ArrayLike], count: int) -> Array:
        table = np.empty((count, len(self.names)), np.float32)
        for column, name in enumerate(self.names):
            table[:, column] = features[name]
        return table

    def probabilities(self, table: Array) -> Array:
        active = np.maximum(table @ self.hidden[:-1] + self.hidden[-1], 0)
        return np.asarray(1 / (1 + np.exp(-(active @ self.output[:-1] + self.output[-1]))))

    def explanation(self, row: Array) -> dict[str, float]:
        """What each feature adds to the probability of a candidate that has none of them.

        Each unit's gain is shared out among its inputs, so the parts add up to the probability.
        """
        before, gain = self.hidden[-1], row @ self.hidden[:-1]
        passed = (np.maximum(before + gain, 0) - np.maximum(before, 0)) / np.where(gain, gain, 1)
        terms = row * (self.hidden[:-1] @ (passed * self.output[:-1]))
        base, score = self.probabilities(np.array([0 * row, row])).tolist()
        parts = terms * (score - base) / (terms.sum() or 1)
        return {"base": base} | {n: p for n, p in zip(self.names, parts.tolist(), strict=True) if p}


@cache
def networks() -> dict[str, Network]:
    """The rankers by `meaning` and by `words`, and the model of `links`."""
    return {
        name: Network(
            list(one["hidden"])[:-1],
            np.array(list(one["hidden"].values()), np.float32),
            np.array(one["output"], np.float32),
            one["thresholds"],
        )
        for name, one in json.loads(WEIGHTS_FILE.read_bytes()).items()
    }
