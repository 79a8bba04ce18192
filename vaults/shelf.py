"""The vaults of one hub, of which only so many are open at a time."""

import shutil
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from vaults.errors import Missing
from vaults.vault import Vault


class Shelf:
    def __init__(self, folder: Path, capacity: int, exists: Callable[[str], bool]) -> None:
        self._exists = exists
        self._folder = folder
        self._capacity = capacity
        self._lock = threading.Condition()
        self._open: OrderedDict[str, Vault] = OrderedDict()
        self._readers: Counter[str] = Counter()
        self._leaving: set[str] = set()

    @contextmanager
    def borrow(self, name: str) -> Iterator[Vault]:
        """The vault of that name, which stays open at least while it is borrowed."""
        with self._lock:
            if name not in self._open:
                if name in self._leaving or not self._exists(name):
                    raise Missing(f"{name} was erased.")
                self._open[name] = Vault(self._folder / name)
            self._open.move_to_end(name)
            self._readers[name] += 1
            vault = self._open[name]
        try:
            yield vault
        finally:
            with self._lock:
                self._readers -= Counter([name])
                self._close_beyond(self._capacity)
                self._lock.notify_all()

    def replace(self, name: str, folder: Path | None) -> None:
        """Deletes a vault once nobody has it borrowed, and moves `folder` into its place."""
        with self._lock:
            self._leaving.add(name)
            try:
                vault = self._open.pop(name, None)
                self._lock.wait_for(lambda: not self._readers[name])
                if vault:
                    vault.close()
                if (self._folder / name).exists():
                    shutil.rmtree(self._folder / name)
                if folder:
                    self._folder.mkdir(exist_ok=True)
                    folder.rename(self._folder / name)
            finally:
                self._leaving.discard(name)

    def close(self) -> None:
        with self._lock:
            self._close_beyond(0)

    def _close_beyond(self, capacity: int) -> None:
        if (excess := len(self._open) - capacity) > 0:
            for name in [name for name in self._open if not self._readers[name]][:excess]:
                self._open.pop(name).close()
