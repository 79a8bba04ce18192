"""Time and memory of a full rebuild of the tree, at 10,000 and at 100,000 vectors.

A rebuild reads the vectors from embedded Chroma, clusters them, labels the tree from SQLite and
swaps it in. Each runs in a fresh process, whose peak memory is reported. Vectors and words are
prepared: seeded noise around topics within subjects, in episodes of two messages.
"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from hub.embedders import Machine
from hub.jobs.gardener import Gardener
from hub.jobs.runners import InlineRunner
from vaults.search.embedded_index import EmbeddedIndex
from vaults.search.vectors import Batch, unit
from vaults.streams import Draft
from vaults.vault import Vault

SIZES = (10_000, 100_000)
WIDTH, BATCH, COLLECTION = 384, 2000, "prepared"


def main() -> None:
    seconds = []
    for size in SIZES:
        with TemporaryDirectory() as folder:
            _in_a_fresh_process(_prepare, Path(folder), size)
            took, peak = _in_a_fresh_process(_rebuild, Path(folder))
        seconds.append(took)
        print(f"{size} vectors: {took:.1f} s, peak {peak:.0f} MB", flush=True)
    print(f"ten times the vectors take {seconds[1] / seconds[0]:.1f} times as long")


def _in_a_fresh_process(work: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def _prepare(folder: Path, size: int) -> None:
    random, vault, index = (
        np.random.default_rng(0),
        Vault(folder / "vault"),
        EmbeddedIndex(folder / "index"),
    )
    subjects = random.standard_normal((size // 1000, WIDTH))
    topics = np.repeat(subjects, 25, axis=0) + random.standard_normal((size // 40, WIDTH))
    for start in range(0, size, BATCH):
        chosen = np.repeat(random.integers(len(topics), size=BATCH // 2), 2)
        with vault.db.transaction():
            stream = vault.streams.open(str(start))
            for n, topic in enumerate(chosen):
                words = [
                    f"topic{topic}",
                    f"subject{topic // 25}",
                    *(f"word{w}" for w in random.zipf(1.5, 30) % 5000),
                ]
                role = "assistant" if n % 2 else "user"
                stream.append(Draft({"role": role}, str(n), role, " ".join(words)))
            ids = list(vault.vectors.unembedded(BATCH))
            batch = Batch(ids, unit(topics[chosen] + 1.5 * random.standard_normal((BATCH, WIDTH))))
            vault.vectors.store(ids, batch)
            vault.vectors.mark_indexed(ids)
        index.add(COLLECTION, batch)
    index.close()
    vault.close()


def _rebuild(folder: Path) -> tuple[float, float]:
    vault, index = Vault(folder / "vault"), EmbeddedIndex(folder / "index")
    gardener = Gardener(
        InlineRunner(Machine(threads=1, api_key=None), index), lambda _: COLLECTION, 0
    )
    # Loading libraries would flatter the ratio.
    index.check()
    import_module("vaults.search.clustering")
    started = time.perf_counter()
    gardener.rebuild(vault)
    took, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return took, peak / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    main()
