"""Time and memory of a full rebuild of the tree, at 10,000 and at 100,000 vectors.

A rebuild reads the vectors from SQLite, clusters them, labels the tree and swaps it in.
Each runs in a fresh process, whose peak memory is reported. Vectors and words are
prepared: seeded noise around topics within subjects, in episodes of two messages.
"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from hub.directory import Directory
from hub.index.embedders import LocalOptions
from hub.index.jobs import JobResources
from hub.index.tree.builder import TreeBuilder
from hub.index.vector_index import EmbeddedIndex
from hub.jobs.runners import InlineRunner
from vaults.backends.sqlite.database import open_vault
from vaults.backends.sqlite.folder import Folder
from vaults.index.vectors import Batch, unit
from vaults.pool import VaultPool
from vaults.sessions.events import Draft
from vaults.vault import Vault

SIZES = (10_000, 100_000)
WIDTH, BATCH = 384, 2000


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
    Folder(folder).close()
    random, vault = np.random.default_rng(0), Vault("vault", open_vault(folder / "vaults/vault"))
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
                stream.append(Draft({"role": role}, str(n), role, " ".join(words), role=role))
            ids = list(vault.vectors.unembedded(BATCH))
            batch = Batch(ids, unit(topics[chosen] + 1.5 * random.standard_normal((BATCH, WIDTH))))
            vault.vectors.store(ids, batch)
            vault.vectors.mark_indexed(ids)
    vault.close()


def _rebuild(folder: Path) -> tuple[float, float]:
    backend = Folder(folder)
    (directory := Directory(backend, "")).agents.create("vault", "agent")
    pool = VaultPool(backend, 1, directory, lambda _: None)
    index, local = EmbeddedIndex(pool), LocalOptions(threads=1, api_key=None)
    builder = TreeBuilder(InlineRunner(partial(JobResources, local, index)), index, 0)
    import_module("hub.index.tree.clustering")  # Loading libraries would flatter the ratio.
    started = time.perf_counter()
    with pool.borrow("vault") as vault:
        builder.rebuild(vault)
    took, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return took, peak / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    main()
