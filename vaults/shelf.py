"""The vaults of one hub, of which only so many are open at a time."""

import shutil
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from vaults.errors import Missing
from vaults.vault import Vault


@dataclass
class _Place:
    vault: Vault | None = None
    borrowers: int = 0
    is_leaving: bool = False
    opening: threading.Lock = field(default_factory=threading.Lock)

    def close(self) -> None:
        if vault := self.vault:
            self.vault = None
            vault.close()


class Shelf:
    """Files are opened, closed and deleted outside its lock, so that no vault holds up another."""

    def __init__(self, folder: Path, capacity: int, exists: Callable[[str], bool]) -> None:
        self._exists = exists
        self._folder = folder
        self._capacity = capacity
        self._lock = threading.Condition()
        self._places: OrderedDict[str, _Place] = OrderedDict()

    @contextmanager
    def borrow(self, name: str) -> Iterator[Vault]:
        """The vault of that name, which stays open at least while it is borrowed."""
        with self._lock:
            place = self._places.setdefault(name, _Place())
            if place.is_leaving:
                raise Missing(f"{name} is being erased or restored.")
            self._places.move_to_end(name)
            place.borrowers += 1
        try:
            with place.opening:
                if not (place.vault or self._exists(name)):
                    raise Missing(f"{name} was erased.")
                place.vault = place.vault or Vault(self._folder / name)
            yield place.vault
        finally:
            with self._lock:
                place.borrowers -= 1
                self._lock.notify_all()
            self._close_beyond(self._capacity)

    @contextmanager
    def taken_out(self, name: str) -> Iterator[Path]:
        """A vault's folder, once nobody has it borrowed. Nobody can borrow it meanwhile."""
        with self._lock:
            self._lock.wait_for(lambda: not self._places.setdefault(name, _Place()).is_leaving)
            place = self._places[name]
            place.is_leaving = True
            self._lock.wait_for(lambda: not place.borrowers)
        try:
            place.close()
            self._folder.mkdir(exist_ok=True)
            yield self._folder / name
        finally:
            with self._lock:
                del self._places[name]
                self._lock.notify_all()

    def delete(self, name: str) -> None:
        with self.taken_out(name) as folder:
            if folder.exists():
                shutil.rmtree(folder)

    def close(self) -> None:
        self._close_beyond(0)

    def _close_beyond(self, capacity: int) -> None:
        with self._lock:
            idle = (n for n, p in self._places.items() if not (p.borrowers or p.is_leaving))
            excess = list(islice(idle, max(len(self._places) - capacity, 0)))
            closing = [self._places.pop(name) for name in excess]
        for place in closing:
            place.close()
