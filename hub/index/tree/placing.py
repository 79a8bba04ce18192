"""Puts new passages into a tree as it is, until it is built anew."""

from hub.index.tree import beam
from hub.index.tree.labels import label, telling_words
from vaults.index.tree import Placement, runs
from vaults.index.vectors import Batch, unit
from vaults.scope import NOBODY
from vaults.vault import Vault


def insert(vault: Vault, batch: Batch) -> None:
    """Each episode's passages go into one leaf."""
    rows = {id: n for n, id in enumerate(batch.ids)}
    with vault.tree.changing(), vault.tree.current() as (tree, labels):
        episodes = vault.passages.episodes([id for id in batch.ids if id not in tree.leaf_of])
        order = list(episodes)
        for ids in (order[run.start : run.stop] for run in runs(list(episodes.values()))):
            vectors = batch.vectors[[rows[id] for id in ids]]
            leaf, parent = beam.place(tree, unit(vectors.sum(axis=0)))
            name = labels[leaf] if leaf < len(labels) else _label_of(vault, ids)
            for id, vector in zip(ids, vectors, strict=True):
                vault.tree.insert(Placement(id, leaf, parent), name, vector)


def _label_of(vault: Vault, passages: list[int]) -> str:
    text = " ".join(vault.passages.texts(passages, NOBODY).values())
    return label(telling_words(vault.keywords, text, 2))
