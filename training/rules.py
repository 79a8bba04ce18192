"""Trains the rule classifier, reports on it cross-validated by session, and writes its weights.

DATA has `real_prompts` and `stated_rules`, which docs/rules.md credits. If it has `prefeval`,
`tau_airline` and `locomo` too, those are only measured.
"""

import argparse
import json
import random
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from hub.memory.statements import classifier
from hub.memory.statements.authorship import own_sentences
from hub.memory.statements.classifier import KINDS, RULE_KINDS, Classifier, features, scale
from hub.memory.statements.subjects import subject_of

FOLDS = 5
DRAWS = 12  # Sentences from a frame, for each wording of its widest choice.
WRITTEN_WEIGHT = 0.4  # Against a real sentence.
UNKNOWN_SHARE = 0.35
STATED_WEIGHT = 0.04  # Many of them read like requests, once they are out of their file.
PENALTY = 0.3
SHARED_BY = 3  # A feature ships if so many real sources have it,
WRITTEN_IN = 3  # or so many model-written sentences.
COMMON_SHARE = 0.1
SMALLEST_WEIGHT = 0.2
STATED = "stated"  # All of these are rules, so a word that only they have would seem to make one.
NO_RULE = ("none", "turn", "change", "release")


class Example(NamedTuple):
    """A sentence, and the kinds that it may be of."""

    text: str
    kinds: tuple[str, ...]
    weight: float
    source: object


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    sessions = json.loads((data / "real_prompts/labelled.json").read_bytes())["sessions"]
    stated = (data / "stated_rules/lines.txt").read_text("utf-8").splitlines()
    others = [*written(), *(Example(t, RULE_KINDS[1:], STATED_WEIGHT, STATED) for t in stated)]

    counts = Counter[str]()
    for fold in range(FOLDS):
        rest = [session for n, session in enumerate(sessions) if n % FOLDS != fold]
        counts += judged(trained(others, rest), sessions[fold::FOLDS])
    print(f"cross-validated by session, {summary(counts)}")
    model = trained(others, sessions)
    print(f"on the prompts that it was trained on, {summary(judged(model, sessions))}")
    measure_elsewhere(model, data)
    shipped = {"bias": model.bias, "common": sorted(model.common), "weights": model.weights}
    text = json.dumps(shipped, ensure_ascii=False, separators=(",", ":"))
    Path(str(classifier.WEIGHTS_FILE)).write_text(text + "\n", "utf-8")
    print(f"{len(model.weights)} features, {len(text.encode()) >> 10} KB")


def written() -> Iterator[Example]:
    table = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text("utf-8"))
    slots = {name: re.split(r"[|\n]", text.strip("\n")) for name, text in table["slots"].items()}
    chance = random.Random(0)

    def filler(slot: re.Match[str]) -> str:
        """Some are words that nothing else has, so that a frame holds with any subject."""
        if slot[1] in table["open"] and chance.random() < UNKNOWN_SHARE:
            return "".join(chance.choices("bcdfghklmpqvxz", k=6))
        return chance.choice(slots[slot[1]])

    for kind, frames in table["kinds"].items():
        for frame in frames.strip().splitlines():
            wordings = max(5, *(len(choice.split("|")) for choice in frame.split("(")))
            for _ in range(DRAWS * wordings):
                text = frame
                while choice := re.search(r"\(([^()]*)\)", text):
                    text = text.replace(choice[0], chance.choice(choice[1].split("|")), 1)
                text = re.sub(r"{(\w+)}", filler, text)
                yield Example(text, (kind,), WRITTEN_WEIGHT, None)


def real(session: dict[str, Any]) -> Iterator[Example]:
    """The labels name only rules, so any other sentence may be a change or a release."""
    for text in sentences_of(session):
        if overlaps(text, session["lasting"]):
            yield Example(text, RULE_KINDS, 1, session["source"])
        elif overlaps(text, session["task"]):
            yield Example(text, ("hold", "task"), 0.5, session["source"])
        else:
            yield Example(text, NO_RULE, 1, session["source"])
            yield Example(text, ("none",), 0.1, session["source"])


def trained(others: list[Example], sessions: list[dict[str, Any]]) -> Classifier:
    examples = [*others, *(example for session in sessions for example in real(session))]
    found = [features(example.text) for example in examples]
    sources, in_written = defaultdict(set), Counter[str]()
    for example, some in zip(examples, found, strict=True):
        if example.source is None:
            in_written.update(some)
            continue
        for feature in some if example.source != STATED else ():
            sources[feature].add(example.source)
    shared = sorted(
        {feature for feature, seen in sources.items() if len(seen) >= SHARED_BY}
        | {feature for feature, count in in_written.items() if count >= WRITTEN_IN}
    )
    column = {feature: n for n, feature in enumerate(shared)}
    cells = [
        (scale(some), n, column[f]) for n, some in enumerate(found) for f in some if f in column
    ]
    values, rows, columns = zip(*cells, strict=True)
    x = sparse.csr_array((values, (rows, columns)), (len(examples), len(shared)))
    allowed = np.array([[kind in example.kinds for kind in KINDS] for example in examples])
    weights = np.array([example.weight for example in examples])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        bias, matrix = flat[: len(KINDS)], flat[len(KINDS) :].reshape(-1, len(KINDS))
        chances = special.softmax(x @ matrix + bias, axis=1)
        right = (chances * allowed).sum(axis=1, keepdims=True)
        error = (chances - chances * allowed / right) * weights[:, None]
        gradient = np.concatenate([error.sum(axis=0), (x.T @ error + PENALTY * matrix).ravel()])
        return PENALTY / 2 * (matrix**2).sum() - weights @ np.log(right[:, 0]), gradient

    start = np.zeros((len(shared) + 1) * len(KINDS))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    bias, *matrix = best.reshape(-1, len(KINDS)).round(2).tolist()
    kept = {
        f: row
        for f, row in zip(shared, matrix, strict=True)
        if max(map(abs, row)) >= SMALLEST_WEIGHT
    }
    having = Counter(term for s in sessions for term in subject_of(" ".join(sentences_of(s))))
    common = frozenset(term for term, n in having.items() if n >= COMMON_SHARE * len(sessions))
    return Classifier(kept, bias, common)


def judged(model: Classifier, sessions: list[dict[str, Any]]) -> Counter[str]:
    counts = Counter[str]()
    for session in sessions:
        kinds = {text: model.classify(text).kind for text in sentences_of(session)}
        rules = [text for text, kind in kinds.items() if kind in RULE_KINDS]
        labels = session["lasting"] + session["task"]
        counts["false"] += sum(not overlaps(rule, labels) for rule in rules)
        counts["carried"] += sum(
            kinds[r] == "lasting" and not overlaps(r, session["lasting"]) for r in rules
        )
        counts["found"] += sum(overlaps(label, rules) for label in labels)
        counts.update(labels=len(labels), prompts=len(session["prompts"]))
    return counts


def summary(counts: Counter[str]) -> str:
    false, carried = (100 * counts[name] / counts["prompts"] for name in ("false", "carried"))
    found = f"found {counts['found']} of {counts['labels']}"
    return f"in 100 prompts: false {false:.1f}, carried {carried:.1f}; {found}"


def measure_elsewhere(model: Classifier, data: Path) -> None:
    topics = [json.loads(path.read_bytes()) for path in sorted(data.glob("prefeval/*.json"))]
    runs = [
        run for path in data.glob("tau_airline/*.json") for run in json.loads(path.read_bytes())
    ]
    chats = [chat for path in data.glob("locomo/*.json") for chat in json.loads(path.read_bytes())]
    days = [day for chat in chats for day in chat["conversation"].values() if isinstance(day, list)]
    sets = {
        "LoCoMo's chat messages": [turn["text"] for day in days for turn in day],
        "PrefEval's preferences": [pair["preference"] for topic in topics for pair in topic],
        "PrefEval's questions": [pair["question"] for topic in topics for pair in topic],
        "tau-bench's customers": [
            m["content"] for r in runs for m in r["traj"] if m["role"] == "user"
        ],
    }
    for name, prompts in ((name, prompts) for name, prompts in sets.items() if prompts):
        kinds = [{model.classify(s).kind for s in sentences_of({"prompts": [p]})} for p in prompts]
        rule = np.mean([bool(found.intersection(RULE_KINDS)) for found in kinds])
        lasting = np.mean(["lasting" in found for found in kinds])
        print(f"{name}: {rule:.3f} of {len(prompts)} give a rule, {lasting:.3f} a lasting one")


def sentences_of(session: dict[str, Any]) -> list[str]:
    messages = ({"role": "user", "content": prompt} for prompt in session["prompts"])
    return [text for message in messages for text in own_sentences(message, "user", None)]


def overlaps(text: str, labels: list[str]) -> bool:
    own, *others = (" ".join(re.findall(r"\w+", some.lower())) for some in (text, *labels))
    return any(f" {other} " in f" {own} " or f" {own} " in f" {other} " for other in others)


if __name__ == "__main__":
    main()
