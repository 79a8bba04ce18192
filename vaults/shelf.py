"""The vaults of one hub, of which only so many are open at a time."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vaults.vault import Vault


class Shelf:
    def __init__(self, folder: Path, capacity: int) -> None:
        self._folder = folder
        self._capacity = capacity
        self._lock = threading.Lock()
        self._open: OrderedDict[str, Vault] = OrderedDict()
        self._readers: Counter[str] = Counter()

    @contextmanager
    def borrow(self, name: str) -> Iterator[Vault]:
        """The vault of that name, which stays open at least while it is borrowed."""
        with self._lock:
            if name not in self._open:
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

    def close(self) -> None:
        with self._lock:
            self._close_beyond(0)

    def _close_beyond(self, capacity: int) -> None:
        if (excess := len(self._open) - capacity) > 0:
            for name in [name for name in self._open if not self._readers[name]][:excess]:
                self._open.pop(name).close()
