"""One agent's memory: a database, with a store for each of its tables."""

from contextlib import AbstractContextManager
from copy import copy
from dataclasses import dataclass
from typing import Self

from vaults.audit import AuditLog
from vaults.crystals import Crystals
from vaults.database import Database
from vaults.documents import Documents
from vaults.hubs import Hubs
from vaults.index.failures import Failures
from vaults.index.keywords import Keywords
from vaults.index.matrices import Matrices
from vaults.index.passages import Passages
from vaults.index.pieces import Pieces
from vaults.index.tree_store import TreeStore
from vaults.index.vectors import Vectors
from vaults.inquiries import Inquiries
from vaults.provenance import Provenance
from vaults.receipts import Receipts
from vaults.reflections import Reflections
from vaults.rules import Rules
from vaults.scope import EVERYONE, Scope
from vaults.scratchpad import Scratchpad
from vaults.sessions.deliveries import Deliveries
from vaults.sessions.ledger import Ledger
from vaults.sessions.people import People
from vaults.sessions.relays import Relays
from vaults.sessions.stream import Stream
from vaults.sessions.streams import Streams
from vaults.sessions.turns import TurnLog
from vaults.sessions.windows import WindowStore
from vaults.statements import Statements
from vaults.withholdings import Withholdings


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
    """The stores of one vault. Callers wrap each change in `db.transaction()`.

    As it is opened, it has all users' memory. A call is given a view of it from `within`.
    """

    def __init__(self, name: str, db: Database, hubs: Hubs | None = None) -> None:
        """Without `hubs`, it is this process's alone."""
        self.name, self.db, self._hubs = name, db, hubs or Hubs()
        self.id: str = db.value("SELECT id FROM state")
        self.provenance = Provenance(db)
        self.receipts = Receipts(db, self.provenance)
        self.people = People(db, self.id)
        self.deliveries = Deliveries(db)
        self.reflections = Reflections(db)
        self.keywords = Keywords(db)
        self.passages = Passages(db, self.keywords)
        self.vectors = Vectors(db)
        self.matrices = Matrices(db)
        self.pieces = Pieces(db)
        self.tree = TreeStore(db, self.vectors)
        self.inquiries = Inquiries(db)
        self.failures = Failures(db)
        self._open_stores(EVERYONE)

    def within(self, scope: Scope) -> Self:
        """The same vault, with stores that read and write only what that scope may."""
        view = copy(self)
        view._open_stores(scope)
        return view

    def _open_stores(self, scope: Scope) -> None:
        self.scope, db = scope, self.db
        self.audit = AuditLog(db, scope)
        self.withholdings = Withholdings(db, scope)
        self.relays = Relays(db, scope)
        self.crystals = Crystals(db, self.passages, self.audit, scope)
        self.streams = Streams(db, self.passages, scope)
        self.statements = Statements(db, self.passages, scope)
        self.items = Ledger(db, scope, stream=0)
        """For looking up the items of any session."""
        self.rules = Rules(db, self.passages, scope, stream=0)
        """For the lasting ones."""
        self.documents = Documents(db, self.passages, self.tree, scope)
        self.scratchpad = Scratchpad(db, self.audit, scope)

    def close(self) -> None:
        self.db.close()

    def lock(self, work: str, on: str = "") -> AbstractContextManager[bool]:
        """Keeps the same work from running twice at once, without holding up the vault's writes."""
        return self._hubs.lock(work, f"{self.name}/{on}")

    def session(self, name: str, *, create: bool = True) -> Session:
        stream = self.streams.open(name) if create else self.streams.find(name)
        return Session(
            stream,
            Ledger(self.db, self.scope, stream.id),
            Rules(self.db, self.passages, self.scope, stream.id),
            self.statements,
            WindowStore(self.db, self.provenance, stream.id),
            TurnLog(self.db, stream.id),
        )
