"""One agent's memory: a folder with a database and a scratchpad."""

import threading
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakValueDictionary

from vaults.audit import AuditLog
from vaults.crystals import Crystals
from vaults.database import Database
from vaults.documents import Documents
from vaults.index.failures import Failures
from vaults.index.keywords import Keywords
from vaults.index.passages import Passages
from vaults.index.tree_store import TreeStore
from vaults.index.vectors import Vectors
from vaults.inquiries import Inquiries
from vaults.migrations import MIGRATIONS
from vaults.provenance import Provenance
from vaults.receipts import Receipts
from vaults.rules import Rules
from vaults.scratchpad import Scratchpad
from vaults.sessions.ledger import Ledger
from vaults.sessions.relays import Relays
from vaults.sessions.streams import Stream, Streams
from vaults.sessions.turns import TurnLog
from vaults.sessions.windows import WindowStore
from vaults.statements import Statements


@dataclass(frozen=True)
class Session:
    """What a vault keeps for one conversation."""

    stream: Stream
    ledger: Ledger
    rules: Rules
    statements: Statements
    """Those of the whole vault, since links cross sessions."""
    window: WindowStore
    turns: TurnLog


class Vault:
    """The stores of one vault. Callers wrap each change in `db.transaction()`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self.name = folder.name
        self.db = db = Database(folder / "vault.db", MIGRATIONS)
        self.id: str = db.value("SELECT value FROM meta WHERE key = 'id'")
        self.audit = AuditLog(db)
        self.provenance = Provenance(db)
        self.receipts = Receipts(db, self.provenance)
        self.keywords = Keywords(db)
        self.passages = Passages(db, self.keywords)
        self.vectors = Vectors(db)
        self.tree = TreeStore(db, self.vectors)
        self.inquiries = Inquiries(db)
        self.relays = Relays(db)
        self.failures = Failures(db)
        self.crystals = Crystals(db, self.passages, self.audit)
        self.streams = Streams(db, self.passages)
        self.statements = Statements(db, self.passages)
        self.items = Ledger(db, stream=0)
        """For looking up the items of any session."""
        self.rules = Rules(db, self.passages, stream=0)
        """For the lasting ones."""
        self.documents = Documents(db, self.passages, self.tree)
        self.scratchpad = Scratchpad(folder / "scratchpad.md", self.audit)
        self._turn_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def close(self) -> None:
        self.db.close()

    def turn_lock(self, session: str) -> threading.Lock:
        """Lets a session take one turn at a time, without holding up the vault's other writes."""
        with self._lock:
            return self._turn_locks.setdefault(session, threading.Lock())

    def session(self, name: str, *, create: bool = True) -> Session:
        stream = self.streams.open(name) if create else self.streams.find(name)
        return Session(
            stream,
            Ledger(self.db, stream.id),
            Rules(self.db, self.passages, stream.id),
            self.statements,
            WindowStore(self.db, self.provenance, stream.id),
            TurnLog(self.db, stream.id),
        )
