"""Prints how the labels do on sentences that they were not trained on."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hub.memory.labels import LEAST_STANDING, RULE_KINDS, Label, Labeller
from training.examples import FOLDS, SECTIONS, Example, read, sentences_of
from training.labels import judged
from training.vectors import CachedEmbedder


def report(
    data: Path, labellers: list[Labeller], examples: list[Example], embedder: CachedEmbedder
) -> None:
    sessions = read(data, "real_prompts/labelled.json")["sessions"]
    foreign = [one for one in examples if one.source == "languages" and one.is_embedded]
    memora = [one for one in examples if one.source.startswith("memora")]
    print(f"A rule from {labellers[-1].rule}, and a lasting one from {labellers[-1].lasting}.")
    for model in (embedder, None):
        print("With vectors:" if model else "By words alone:")
        result = judged(labellers, sessions, model)
        print(
            "  in 100 real prompts, by session: {false:.1f} false rules, {carried:.1f} of them "
            "lasting; {found:.2f} of their rules found".format(**result)
        )
        rules, remarks = (
            _held_out(labellers, [one for one in foreign if one.classes == SECTIONS[name]], model)
            for name in ("lasting", "none")
        )
        print(
            f"  other languages, by frame: {np.mean([r.kind == 'lasting' for r in rules]):.2f} of "
            f"lasting rules found, {np.mean([r.kind in RULE_KINDS for r in remarks]):.2f} of "
            "remarks taken for rules"
        )
        facts, rest = (
            _held_out(
                labellers, [e for e in memora if e.classes.startswith("telling") == tells], model
            )
            for tells in (True, False)
        )
        print(
            f"  Memora, by persona: {np.mean([one.tells > 0.5 for one in facts]):.2f} of its facts "
            f"tell, and {np.mean([one.tells > 0.5 for one in rest]):.2f} of its other sentences"
        )
        prompts = [
            _labelled(labellers[n % FOLDS], sentences_of(*s["prompts"]), model)
            for n, s in enumerate(sessions)
        ]
        acts = Counter(one.act for some in prompts for one in some)
        print(f"  acts in {sum(len(s['prompts']) for s in sessions)} real prompts: {dict(acts)}")
        print(f"  other wordings: {', '.join(_other_wordings(labellers[-1], model))}")
        for name, messages in _only_measured(data).items():
            said = [sentences_of(message) for message in messages]
            kinds = [{one.kind for one in _labelled(labellers[-1], texts, model)} for texts in said]
            share = np.mean([bool(found.intersection(RULE_KINDS)) for found in kinds])
            print(f"  {name}: {share:.3f} of {len(messages)} give a rule")


def _other_wordings(labeller: Labeller, model: CachedEmbedder | None) -> Iterator[str]:
    """For each class, how many sentences are given it: of its own, and of its look-alikes."""
    written = tomllib.loads(Path(__file__).with_name("held_out.toml").read_text("utf-8"))
    for name, lines in written.items():
        texts, wanted = re.split(r" \| |\n", lines.strip()), name.removeprefix("not ")
        given = (
            (one.act, one.reach, "enduring" * (one.standing > LEAST_STANDING))
            for one in _labelled(labeller, texts, model)
        )
        count = sum(wanted in classes for classes in given)
        yield (
            f"{name} {count} of {len(texts)}"
            if name == wanted
            else f"{count} false of {len(texts)}"
        )


def _labelled(labeller: Labeller, texts: list[str], model: CachedEmbedder | None) -> list[Label]:
    return labeller.label(texts, model.as_stored(texts) if model and texts else None)


def _held_out(
    labellers: list[Labeller], examples: list[Example], model: CachedEmbedder | None
) -> list[Label]:
    folds = ([one.text for one in examples if one.fold == fold] for fold in range(FOLDS))
    return [one for n, texts in enumerate(folds) for one in _labelled(labellers[n], texts, model)]


def _only_measured(data: Path) -> dict[str, list[str]]:
    """Samples of those sets in `data` on which nothing is trained."""
    data = data.resolve()
    pairs = [pair for path in sorted(data.glob("prefeval/*.json")) for pair in read(data, path)]
    runs = [run for path in data.glob("tau_airline/*.json") for run in read(data, path)]
    chats = [chat for path in data.glob("locomo/*.json") for chat in read(data, path)]
    days = [day for chat in chats for day in chat["conversation"].values() if isinstance(day, list)]
    sets = {
        "PrefEval's preferences": [pair["preference"] for pair in pairs],
        "PrefEval's questions": [pair["question"] for pair in pairs],
        "LoCoMo's messages": [turn["text"] for day in days for turn in day],
        "tau-bench's customers": [
            m["content"] for run in runs for m in run["traj"] if m["role"] == "user"
        ],
    }
    return {name: texts[:: len(texts) // 300 + 1] for name, texts in sets.items() if texts}
