"""Fits the two models behind the labels, and chooses their thresholds by cross-validation."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy import optimize, sparse

from hub.memory import labels
from hub.memory.labels import CLASSES, HEADS, RULE_KINDS, SPANS, Labeller, damping, runs_of
from hub.memory.statements.subjects import subject_of
from training import network
from training.examples import FOLDS, STATED, WRITTEN, Example, overlaps, read, sentences_of
from training.frames import wording
from training.vectors import CachedEmbedder
from vaults.index.terms import words

PENALTY = 0.3
SHARED_BY = 3  # A run of words ships if so many real sources or model-written sentences have it.
COMMON_SHARE = 0.1
SMALLEST_WEIGHT = 0.2
HIDDEN, EPOCHS = 160, 12
TRUST = 0.6
MOST_FALSE, MOST_CARRIED = 2.5, 1.0  # In 100 real prompts.


def train(data: Path, examples: list[Example], model: CachedEmbedder) -> list[Labeller]:
    """Gives one labeller for each fold, which has not seen that fold, and last the one to ship."""
    sessions = read(data, "real_prompts/labelled.json")["sessions"]
    having = Counter(t for s in sessions for t in subject_of(" ".join(sentences_of(*s["prompts"]))))
    common = frozenset(term for term, n in having.items() if n >= COMMON_SHARE * len(sessions))
    pleading = frozenset(word.casefold() for word in words(wording("acts.toml", "plea")))
    labellers = []
    for fold in range(FOLDS + 1):
        seen = [example for example in examples if example.fold != fold]
        rows, by_words = _fit_words(seen)
        hidden, by_meaning = _fit_meaning([one for one in seen if one.is_embedded], model)
        labellers.append(
            Labeller(rows, by_words, hidden, by_meaning, TRUST, 0, 0, common, pleading)
        )
    rule, lasting = _thresholds(labellers, sessions, model)
    return [replace(one, rule=rule, lasting=lasting) for one in labellers]


def save(labeller: Labeller) -> None:
    runs = json.dumps(list(labeller.rows), ensure_ascii=False).encode()
    np.savez_compressed(
        labels.WEIGHTS_FILE,
        runs=np.frombuffer(runs, np.uint8),
        by_words=labeller.by_words.round(2).astype(np.float16),
        hidden=labeller.hidden.astype(np.float16),
        by_meaning=labeller.by_meaning.astype(np.float16),
        thresholds=[labeller.trust, labeller.rule, labeller.lasting],
        common=sorted(labeller.common),
        pleading=sorted(labeller.pleading),
    )
    labels.shipped.cache_clear()
    labels.by_words.cache_clear()


def judged(
    labellers: list[Labeller], sessions: list[dict[str, Any]], model: CachedEmbedder | None
) -> dict[str, float]:
    """Each session of real prompts by the labeller that has not seen it."""
    counts = Counter[str]()
    for n, session in enumerate(sessions):
        texts = sentences_of(*session["prompts"])
        said = labellers[n % FOLDS].label(
            texts, model.as_stored(texts) if model and texts else None
        )
        rules = {t: one.kind for t, one in zip(texts, said, strict=True) if one.kind in RULE_KINDS}
        wanted = session["lasting"] + session["task"]
        lasting = [rule for rule, kind in rules.items() if kind == "lasting"]
        counts["false"] += sum(not overlaps(rule, wanted) for rule in rules)
        counts["carried"] += sum(not overlaps(rule, session["lasting"]) for rule in lasting)
        counts["found"] += sum(overlaps(one, list(rules)) for one in wanted)
        counts.update(wanted=len(wanted), prompts=len(session["prompts"]))
    shares = {name: 100 * counts[name] / counts["prompts"] for name in ("false", "carried")}
    return shares | {"found": counts["found"] / counts["wanted"]}


def _thresholds(
    labellers: list[Labeller], sessions: list[dict[str, Any]], model: CachedEmbedder
) -> tuple[float, float]:
    """The lowest that keep false rules within bounds, both with vectors and without."""
    rule = lasting = 0.5
    while True:
        tried = [replace(one, rule=rule, lasting=max(rule, lasting)) for one in labellers]
        results = [judged(tried, sessions, one) for one in (None, model)]
        if max(result["false"] for result in results) > MOST_FALSE:
            rule = round(rule + 0.05, 2)
        elif max(result["carried"] for result in results) > MOST_CARRIED:
            lasting = round(lasting + 0.05, 2)
        else:
            return rule, max(rule, lasting)


def _allowed(examples: list[Example]) -> np.ndarray:
    """A head of which an example names no class allows them all, and so has no loss."""
    named = (example.classes.split("|") for example in examples)
    allowed = np.array([[name in names for name in CLASSES] for names in named])
    for head, span in zip(HEADS, SPANS, strict=True):
        usual = slice(span.start, span.start + 1) if head in ("act", "reach") else span
        allowed[~allowed[:, span].any(axis=1), usual] = True
    return allowed


def _loss(logits: np.ndarray, allowed: np.ndarray, weights: np.ndarray) -> tuple[float, np.ndarray]:
    """Less the log of the chance of any allowed class, over all heads, and its gradient."""
    heads = np.array([[s.start <= n < s.stop for s in SPANS] for n in range(len(CLASSES))], "f4")
    odds = np.exp(logits.clip(-30, 30))
    every, right = odds @ heads, (odds * allowed) @ heads
    gradient = odds * ((1 / every) @ heads.T - allowed * ((1 / right) @ heads.T))
    return float(weights @ np.log(every / right).sum(axis=1)), gradient * weights[:, None]


def _fit_words(examples: list[Example]) -> tuple[dict[str, int], np.ndarray]:
    found = [runs_of(example.text) for example in examples]
    sources = defaultdict(set)
    for n, (example, runs) in enumerate(zip(examples, found, strict=True)):
        # All stated rules are rules, so a word that only they have would seem to make one.
        for run in runs if example.source != STATED else ():
            sources[run].add(n if example.source in (WRITTEN, "languages") else example.source)
    shared = sorted(run for run, seen in sources.items() if len(seen) >= SHARED_BY)
    column = {run: n for n, run in enumerate(shared)}
    cells = [(damping(rs), n, column[r]) for n, rs in enumerate(found) for r in rs if r in column]
    cells += ((1, n, len(shared)) for n in range(len(found)))
    values, rows, columns = zip(*cells, strict=True)
    x = sparse.csr_array((values, (rows, columns)), (len(examples), len(shared) + 1))
    allowed, weights = _allowed(examples), np.array([example.weight for example in examples])
    # Common runs take smaller steps, which makes the optimiser several times quicker.
    step = (x.multiply(x).T @ weights / 20 + PENALTY)[:, None] ** -0.5

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        matrix = flat.reshape(-1, len(CLASSES)) * step
        value, error = _loss(x @ matrix, allowed, weights)
        gradient = (x.T @ error + PENALTY * matrix) * step
        return value + PENALTY / 2 * (matrix**2).sum(), gradient.ravel()

    start, options = np.zeros(x.shape[1] * len(CLASSES)), {"maxiter": 70, "maxcor": 5}
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    matrix = (best.reshape(-1, len(CLASSES)) * step).astype(np.float32)
    kept = np.flatnonzero(np.abs(matrix[:-1]).max(axis=1) >= SMALLEST_WEIGHT)
    return {shared[old]: new for new, old in enumerate(kept)}, matrix[[*kept, -1]]


def _fit_meaning(examples: list[Example], model: CachedEmbedder) -> list[np.ndarray]:
    vectors = model.as_stored([example.text for example in examples])
    allowed, weights = _allowed(examples), np.array([e.weight for e in examples], np.float32)
    chance, scale = np.random.default_rng(0), vectors.shape[1] ** 0.5
    layers = network.Layers(vectors.shape[1], HIDDEN, len(CLASSES), decay=0.1)
    for epoch in range(EPOCHS):
        for rows in np.array_split(chance.permutation(len(examples)), len(examples) // 128):
            # Noise stands for the same sentence in other words, or in another language.
            noise = chance.standard_normal((len(rows), vectors.shape[1]), np.float32)
            _, error = _loss(
                layers.forward(vectors[rows] * scale + noise / 2), allowed[rows], weights[rows]
            )
            layers.step(error, rate=0.004 * (1 - epoch / EPOCHS))
    layers.hidden[:-1] *= scale
    return [layers.hidden, layers.output]
