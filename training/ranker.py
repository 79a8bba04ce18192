"""Fits the ranker, and chooses its thresholds by cross-validation."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import expit

from hub.network import WEIGHTS_FILE, Network
from hub.retrieval.ranker import Use
from training.examples import FOLDS
from training.network import Layers
from training.rankings import Ranking

NETWORKS, HIDDEN, STEPS, BATCH = 10, 8, 1500, 16
# A feature of these may only raise a score, or only lower it, whatever the data's quirks suggest.
RISING = """meaning, closest part, cosine, passage, first hits, words, passage words, words nearby,
distinct words, best for a word, word starts, session words, phrases, identifier, speaker, date,
own earlier words, exception, distinct meaning,
telling, personal, personal request, rule, change, same subject, nearby, question before, session,
length, opening, closeness, shared words, share of words, one at a time, close change, same topic,
change on the topic, later is a change, both tell, earlier stands, earlier is a rule"""
FALLING = """small talk, question, superseded, other time, repeats, reply, tool, vault size,
other topic, other kind of thing, other project, behind the closest, in a series"""
SHARES = {
    "Memora": 4,
    "LongMemEval": 3,
    "by name": 4,
    "dialogues": 3,
    "exchanges": 5,
    "sde-bench": 3.5,
    "MemoryCode": 0.5,
    "crystals": 4.5,
    "crystals of dialogues": 3,
    "written": 5,
    "answers": 2,
    "phrases": 1.5,
    "rules": 1.6,
    "routines": 1.2,
    "diaries": 1.2,
    "jumbles": 1.5,
    "near misses among crystals": 10,
    "untold": 0.3,
    "unrelated": 8,
    "unrelated to crystals": 1.5,
    "unrelated to rules": 0.5,
    "written changes": 3,
    "LongMemEval's updates": 1.5,
    "Memora's edits": 1,
    "MemoryCode's versions": 0.5,
    "no change": 12,
}
"""How much each group of requests weighs in all."""
FALSE_FINDS: dict[Use, tuple[str, float]] = {
    "recall": ("unrelated", 0.035),
    "nudge": ("unrelated to crystals", 0.035),
    "rule": ("unrelated to rules", 0.04),
    "asked": ("unrelated", 0.85),
}
"""For each use, the share of a group of unrelated requests that may be shown something."""
COMPANIONS = {"companion": 0.97, "aside": 0.9}
"""The share of what is wanted that is to reach each of these thresholds."""


def train(rankings: list[Ranking]) -> tuple[Network, list[np.ndarray]]:
    """Gives the ranker, and each request's scores from one that has not seen its fold."""
    scores = cross_validated(rankings)
    return replace(fit(rankings), thresholds=_thresholds(rankings, scores)), scores


def cross_validated(rankings: list[Ranking]) -> list[np.ndarray]:
    fitted = [fit([one for one in rankings if one.fold != fold]) for fold in range(FOLDS)]
    return [scores_of(fitted[one.fold], one) for one in rankings]


def save(rankers: dict[str, Network]) -> None:
    def rounded(row: np.ndarray) -> list[float]:
        return [round(float(value), 3) for value in row]

    parts = []
    for kind, one in rankers.items():
        rows = zip([*one.names, "bias"], one.hidden, strict=True)
        hidden = ",\n".join(f"{json.dumps(name)}: {rounded(row)}" for name, row in rows)
        head = f'"thresholds": {json.dumps(one.thresholds)},\n"output": {rounded(one.output)}'
        parts.append(f'"{kind}": {{\n{head},\n"hidden": {{\n{hidden}\n}}}}')
    WEIGHTS_FILE.write_text("{" + ",\n".join(parts) + "}\n")


def scores_of(fitted: Network, one: Ranking) -> np.ndarray:
    count = len(one.wanted)
    return fitted.probabilities(fitted.table(one.features, count)) if count else np.zeros(0)


def fit(rankings: list[Ranking]) -> Network:
    """Joins several small networks into their mean, which depends less on chance than one does."""
    each = [_fit_one(rankings, seed) for seed in range(NETWORKS)]
    output: list[Any] = [*(one.output[:-1] for one in each), sum(one.output[-1:] for one in each)]
    hidden = np.hstack([one.hidden for one in each])
    return Network(each[0].names, hidden, np.hstack(output) / NETWORKS, {})


def _fit_one(rankings: list[Ranking], seed: int) -> Network:
    rankings = [one for one in rankings if len(one.wanted)]
    names = list(rankings[0].features)
    tables = [np.column_stack([one.features[name] for name in names]) for one in rankings]
    mean = np.vstack(tables).mean(axis=0)
    sizes = Counter(one.ask.group for one in rankings)
    shares = np.array([SHARES[one.ask.group] / sizes[one.ask.group] for one in rankings])
    layers, chance = Layers(len(names), HIDDEN, 1, 0.05, seed), np.random.default_rng(seed)
    rising, falling = ([" ".join(n.split()) for n in s.split(",")] for s in (RISING, FALLING))
    units = np.where(np.arange(HIDDEN) % 2, -1, 1)
    signs = np.outer([(name in rising) - (name in falling) for name in names], units)
    layers.hidden[:-1] = np.where(signs, np.abs(layers.hidden[:-1]) * signs, layers.hidden[:-1])
    layers.output[:-1, 0], layers.output[-1] = units * 0.5, -4
    for step in range(STEPS):
        chosen = chance.choice(len(rankings), BATCH, p=shares / shares.sum())
        logits = layers.forward(np.vstack([tables[n] for n in chosen]) - mean)[:, 0]
        parts = np.split(logits, np.cumsum([len(tables[n]) for n in chosen])[:-1])
        error = np.concatenate([_error(rankings[n], p) for n, p in zip(chosen, parts, strict=True)])
        layers.step(error[:, None].astype(np.float32), rate=0.03 * (1 - step / STEPS))
        layers.hidden[:-1] *= layers.hidden[:-1] * signs >= 0
        layers.output[:-1, 0] *= layers.output[:-1, 0] * units >= 0
    layers.hidden[-1] -= mean @ layers.hidden[:-1]
    return Network(names, layers.hidden, layers.output[:, 0], {})


def _error(one: Ranking, logits: np.ndarray) -> np.ndarray:
    """The gradient of two losses: on each candidate by itself, and on their order.

    Of a wanted message, only its best sentence has to score well.
    """
    is_other, best = (one.wanted < 0) & ~one.is_ignored, {}
    for n in sorted(np.flatnonzero(one.wanted >= 0).tolist(), key=logits.__getitem__):
        best[one.wanted[n]] = n
    chances, rows = expit(logits), list(best.values())
    error = chances * is_other * 0.3
    odds = np.exp(logits.clip(-30, 30)) * is_other
    if rows:
        weight = len(rows) ** -0.5
        beaten = 1 - expit(logits[rows] - np.log(odds.sum() + 1e-9))
        error[rows] = weight * (chances[rows] - 1) - beaten / len(rows)
        error += odds / (odds.sum() + 1e-9) * beaten.mean()
    elif not one.ask.wanted:
        error[logits.argmax()] += chances.max()
    return np.asarray(error)


def _thresholds(rankings: list[Ranking], scores: list[np.ndarray]) -> dict[str, float]:
    pairs = list(zip(rankings, scores, strict=True))
    found: dict[str, float] = {}
    for use, (group, share) in FALSE_FINDS.items():
        # Only a crystal can be a nudge.
        own = (
            (some, (one.sources < 0) | (use != "nudge"))
            for one, some in pairs
            if one.ask.group == group
        )
        best = [some[can_be].max(initial=0) for some, can_be in own]
        found[use] = float(np.quantile(best, 1 - share))
    wanted = [
        (some[one.wanted == n].max(), 1 / len(one.ask.wanted))
        for one, some in pairs
        if some.max(initial=0) >= found["recall"]
        for n in set(one.wanted.tolist()) - {-1}
    ]
    values, weights = zip(*wanted, strict=True)
    for name, share in COMPANIONS.items():
        least = np.quantile(values, 1 - share, weights=weights, method="inverted_cdf")
        found[name] = min(float(least), found["recall"])
    return {use: round(value, 4) for use, value in found.items()}


def report(fitted: Network, rankings: list[Ranking], scores: list[np.ndarray]) -> None:
    """A request is shown its best 30 messages that pass, if any passes the first threshold."""
    print(f"  thresholds: {fitted.thresholds}")
    for group in dict.fromkeys(one.ask.group for one in rankings):
        use: Use = "rule" if "rules" in group else "nudge" if "crystals" in group else "recall"
        first, rest = fitted.thresholds[use], min(fitted.thresholds[u] for u in (use, "companion"))
        rows = []
        for one, some in zip(rankings, scores, strict=True):
            if one.ask.group == group:
                order = np.argsort(-some)
                passed = order[some[order] >= rest] if some.max(initial=0) >= first else order[:0]
                shown, top = (
                    _first(one, passed, 3 if use == "nudge" else 30),
                    _first(one, order, 10),
                )
                others = {*one.sources[shown]} - {*one.sources[(one.wanted >= 0) | one.is_ignored]}
                found = (len({*one.wanted[rows]} - {-1}) for rows in (top, shown))
                total = len(one.ask.wanted) or np.inf
                rows.append([*(n / total for n in found), len(others), bool(len(shown))])
        top, shown, others, anything = np.mean(rows, axis=0)
        found_text = f"{top:.2f} among the first ten, {shown:.2f} shown" if top else ""
        print(
            f"  {group} ({len(rows)}): {found_text or f'{anything:.2f} are shown something'}, "
            f"with {others:.1f} unwanted messages each"
        )


def _first(one: Ranking, order: np.ndarray, count: int) -> np.ndarray:
    """Those candidates that are of the first so many messages or crystals."""
    return order[np.isin(one.sources[order], list(dict.fromkeys(one.sources[order]))[:count])]
