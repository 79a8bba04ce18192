"""What the speed benchmarks share: a clock, and their floor, which the full model sets."""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from hub.index import embedders
from hub.settings import Settings

PAUSE = 0.15
"""Between two timed calls, as while a model thinks. The floor is timed after the same pause."""


class Clock:
    def __init__(self) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)
        settings = Settings(embedding_quantized=False)
        spec = embedders.Spec.of(settings)
        assert spec
        self.embedder = embedders.load(spec, embedders.LocalOptions.of(settings))

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        time.sleep(PAUSE)
        started = time.perf_counter()
        yield
        self.times[name].append(1000 * (time.perf_counter() - started))

    def time_the_floor(self, query: str) -> None:
        with self.timing("floor"):
            self.embedder.embed([query], "query")

    def time_commits(self, folder: Path) -> None:
        with closing(sqlite3.connect(folder / "commits.db", isolation_level=None)) as db:
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (n)"
            )
            for n in range(20):
                with self.timing("commit"):
                    db.execute("INSERT INTO t VALUES (?)", [n])

    def __getitem__(self, name: str) -> float:
        """The median, in milliseconds."""
        return median(self.times[name])

    def report(self, name: str, against: float, target: float, unit: str = "the floor") -> None:
        print(f"{name}: {self[name]:.1f} ms, {self[name] / against:.2f}x {unit} (max {target:g})")


def megabytes(pid: int, field: str) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) // 1024
