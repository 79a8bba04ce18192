"""The pool of a hub's open vaults."""

import shutil
import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from vaults.errors import Missing, Unreadable
from vaults.vault import Vault


@dataclass
class _Slot:
    """One vault of the pool, and who is using it."""

    vault: Vault | None = None
    borrowers: int = 0
    is_reserved: bool = False
    opening: threading.Lock = field(default_factory=threading.Lock)

    def close(self) -> None:
        if vault := self.vault:
            self.vault = None
            vault.close()


class VaultPool:
    """Keeps a bounded number of vaults open.

    Files are opened, closed and deleted outside its lock, so that no vault holds up another.
    """

    def __init__(
        self,
        folder: Path,
        capacity: int,
        exists: Callable[[str], bool],
        prepare: Callable[[Vault], None],
    ) -> None:
        """`prepare` is given each vault that is opened, before anyone else."""
        self._prepare = prepare
        self._exists = exists
        self._folder = folder
        self._capacity = capacity
        self._lock = threading.Condition()
        self._slots: OrderedDict[str, _Slot] = OrderedDict()

    @contextmanager
    def borrow(self, name: str) -> Iterator[Vault]:
        """The vault of that name, which stays open at least while it is borrowed."""
        with self._lock:
            slot = self._slots.setdefault(name, _Slot())
            if slot.is_reserved:
                raise Missing(f"{name} is being erased or restored.")
            self._slots.move_to_end(name)
            slot.borrowers += 1
        try:
            with slot.opening:
                if not (slot.vault or self._exists(name)):
                    raise Missing(f"{name} was erased.")
                slot.vault = slot.vault or self._open(name)
            yield slot.vault
            if slot.vault.db.is_swollen:
                with slot.opening:  # Which a later borrower has to pass.
                    if slot.borrowers == 1:
                        slot.vault.db.shrink()
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            raise Unreadable(f"A vault is damaged ({error}). Run `crystal-hub doctor`.") from error
        finally:
            with self._lock:
                slot.borrowers -= 1
                self._lock.notify_all()
            self._close_beyond(self._capacity)

    @contextmanager
    def exclusive(self, name: str) -> Iterator[Path]:
        """A vault's folder, once nobody has it borrowed. Nobody can borrow it meanwhile."""
        with self._lock:
            self._lock.wait_for(lambda: not self._slots.setdefault(name, _Slot()).is_reserved)
            slot = self._slots[name]
            slot.is_reserved = True
            self._lock.wait_for(lambda: not slot.borrowers)
        try:
            slot.close()
            self._folder.mkdir(exist_ok=True)
            yield self._folder / name
        finally:
            with self._lock:
                del self._slots[name]
                self._lock.notify_all()

    def delete(self, name: str) -> None:
        with self.exclusive(name) as folder:
            if folder.exists():
                shutil.rmtree(folder)

    def close(self) -> None:
        self._close_beyond(0)

    def _open(self, name: str) -> Vault:
        with ExitStack() as opened:
            self._prepare(vault := opened.enter_context(closing(Vault(self._folder / name))))
            opened.pop_all()
        return vault

    def _close_beyond(self, capacity: int) -> None:
        with self._lock:
            idle = (n for n, p in self._slots.items() if not (p.borrowers or p.is_reserved))
            excess = list(islice(idle, max(len(self._slots) - capacity, 0)))
            leaving = [self._slots.pop(name) for name in excess]
        for slot in leaving:
            slot.close()
