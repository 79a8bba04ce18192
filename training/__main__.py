"""Trains the labels, the links and the ranker, writes them into `hub/`, and prints figures."""

import argparse
import multiprocessing
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from hub.memory.labels import Labeller
from hub.network import Network
from training import label_figures, labels, links, ranker
from training.examples import examples
from training.rankings import measure
from training.scenes import Scenes
from training.vectors import CachedEmbedder


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the data sets")
    parser.add_argument("--cache", type=Path, help="a file that keeps vectors for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        vectors = arguments.cache or Path(folder, "vectors.db")
        labellers = _train_labels(arguments.data, model := CachedEmbedder(vectors))
        linker = links.train(arguments.data, labellers, model)
        rankers = _train_rankers(arguments.data, labellers, vectors, Path(folder))
    ranker.save(rankers | {"links": linker})


def _train_labels(data: Path, model: CachedEmbedder) -> list[Labeller]:
    known = examples(data)
    labellers = labels.train(data, known, model)
    labels.save(labellers[-1])
    label_figures.report(data, labellers, known, model)
    return labellers


def _train_rankers(
    data: Path, labellers: list[Labeller], vectors: Path, folder: Path
) -> dict[str, Network]:
    """Each scene is labelled by the labeller that has not seen its fold, as a user's would be."""
    scenes = list(Scenes(data))
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as processes:
        own = (labellers[scene.fold] for scene in scenes)
        each = processes.map(partial(measure, vectors, folder), range(len(scenes)), scenes, own)
        measured = [pair for pairs in each for pair in pairs]
    rankers = {}
    for kind in ("meaning", "words"):
        rankings = [ranking for by, ranking in measured if by == kind]
        rankers[kind], scores = ranker.train(rankings)
        print(f"The ranker by {kind}, on scenes that it was not trained on:")
        ranker.report(rankers[kind], rankings, scores)
    return rankers


if __name__ == "__main__":
    main()
