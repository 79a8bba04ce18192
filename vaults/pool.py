"""The pool of a hub's open vaults."""

import logging
import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Protocol

from vaults.backends import Backend
from vaults.errors import Missing, Unreadable
from vaults.vault import Vault

log = logging.getLogger(__name__)


class Register(Protocol):
    """Knows, outside the vaults, which vaults there ought to be."""

    def has_vault(self, name: str) -> bool: ...

    def was_made(self, name: str) -> bool:
        """Whether it has ever had a file."""

    def mark_made(self, name: str) -> None: ...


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
        self, backend: Backend, capacity: int, register: Register, prepare: Callable[[Vault], None]
    ) -> None:
        """`prepare` is given each vault that is opened, before anyone else."""
        self._prepare = prepare
        self._register = register
        self._backend = backend
        self.hubs = backend.hubs
        self._capacity = capacity
        self._lock = threading.Condition()
        self._slots: OrderedDict[str, _Slot] = OrderedDict()
        self._damaged: set[str] = set()
        self._mending = threading.Lock()
        self._beyond_mending: dict[str, str] = {}
        self.rebuilding: set[str] = set()
        """The vaults that were mended, until whoever embeds them has caught up."""

    @contextmanager
    def borrow(self, name: str) -> Iterator[Vault]:
        """The vault of that name, which stays open at least while it is borrowed."""
        with self._lock:
            slot = self._slots.setdefault(name, _Slot())
            if slot.is_reserved:
                kind = Unreadable if name in self._damaged else Missing
                raise kind(f"{name} is being erased, restored or mended.")
            self._slots.move_to_end(name)
            slot.borrowers += 1
        try:
            with slot.opening:
                if slot.vault and not self._backend.is_current(name, slot.vault.db):
                    slot.vault = None
                if not (slot.vault or self._register.has_vault(name)):
                    raise Missing(f"{name} was erased.")
                if self.is_lost(name):
                    raise Unreadable(lost(name))
                vault = slot.vault = slot.vault or self._open(name)
            yield vault
            if slot.borrowers == 1:
                with slot.opening:  # Which a later borrower has to pass.
                    if slot.borrowers == 1:
                        vault.db.rest()
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            raise Unreadable(f"A vault is damaged ({error}). Run `crystal-hub doctor`.") from error
        finally:
            with self._lock:
                if slot.vault and slot.vault.db.is_damaged and name not in self._beyond_mending:
                    self._damaged.add(name)
                slot.borrowers -= 1
                self._lock.notify_all()
            self._close_beyond(self._capacity)

    @contextmanager
    def _exclusive(self, name: str) -> Iterator[None]:
        """Waits until nobody has that vault borrowed. Nobody can borrow it meanwhile."""
        with self._lock:
            self._lock.wait_for(lambda: not self._slots.setdefault(name, _Slot()).is_reserved)
            slot = self._slots[name]
            slot.is_reserved = True
            self._lock.wait_for(lambda: not slot.borrowers)
        try:
            slot.close()
            self._beyond_mending.pop(name, None)
            yield
        finally:
            with self._lock:
                del self._slots[name]
                self._lock.notify_all()

    def is_lost(self, name: str) -> bool:
        return self._backend.lacks_file(name) and self._register.was_made(name)

    def problem_of(self, name: str) -> str | None:
        """What is wrong with the file of a vault, as far as that is known without reading it."""
        if self.is_lost(name):
            return lost(name)
        if name in self.rebuilding:
            return f"The index of {name} was damaged. Until it is rebuilt, keywords find the most."
        return self._beyond_mending.get(name)

    @property
    def has_damage(self) -> bool:
        return bool(self._damaged)

    def mend_the_damaged(self) -> None:
        """Those in which a borrower has met damage. The caller may have no vault borrowed."""
        with self._mending:
            for name in list(self._damaged):
                try:
                    with self._exclusive(name):
                        self._backend.mend(name)
                    self.rebuilding.add(name)
                    log.warning("The index of %s was damaged, and is being rebuilt.", name)
                except (Unreadable, sqlite3.Error, OSError) as error:
                    self._beyond_mending[name] = str(error)
                    log.error("%s", error)
                finally:
                    self._damaged.discard(name)

    def install(self, name: str, folder: Path, check: Callable[[Vault], None]) -> None:
        """Replaces a vault with the one in that folder, unless `check` objects to the old one."""
        if not self.is_lost(name):
            with self.borrow(name) as vault:
                check(vault)  # So that a vault in use is not taken out at all.
        with self._exclusive(name):
            if not self.is_lost(name):
                with closing(self._open(name)) as vault:
                    check(vault)
            self._backend.install(name, folder)

    def delete(self, name: str) -> None:
        with self._exclusive(name):
            self._backend.delete(name)

    def close(self) -> None:
        self._close_beyond(0)

    def _open(self, name: str) -> Vault:
        with ExitStack() as opened:
            db = opened.enter_context(closing(self._backend.open(name)))
            if not self._register.has_vault(name):  # Another hub has just erased it.
                self._backend.delete(name)
                raise Missing(f"{name} was erased.")
            self._prepare(vault := Vault(name, db, self.hubs))
            self._register.mark_made(name)
            opened.pop_all()
        return vault

    def _close_beyond(self, capacity: int) -> None:
        with self._lock:
            idle = (n for n, p in self._slots.items() if not (p.borrowers or p.is_reserved))
            excess = list(islice(idle, max(len(self._slots) - capacity, 0)))
            leaving = [self._slots.pop(name) for name in excess]
        for slot in leaving:
            slot.close()


def lost(name: str) -> str:
    return (
        f"The vault of {name} has lost its file vault.db. Put it back from a backup, or import an "
        "export of it. To start an agent afresh instead, erase it with `crystal-hub forget`."
    )
