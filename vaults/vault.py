"""One agent's memory: a folder with a database and a scratchpad."""

from dataclasses import dataclass
from pathlib import Path

from vaults.audit import AuditLog
from vaults.crystals import Crystals
from vaults.database import Database
from vaults.documents import Documents
from vaults.failures import Failures
from vaults.inquiries import Inquiries
from vaults.ledger import Ledger
from vaults.receipts import Receipts
from vaults.relays import Relays
from vaults.rules import Rules
from vaults.schema import MIGRATIONS
from vaults.scratchpad import Scratchpad
from vaults.search.keywords import Keywords
from vaults.search.passages import Passages
from vaults.search.topics import Topics
from vaults.search.vectors import Vectors
from vaults.streams import Stream, Streams
from vaults.turns import TurnLog
from vaults.windows import WindowStore


@dataclass(frozen=True)
class Session:
    """What a vault keeps for one conversation."""

    stream: Stream
    ledger: Ledger
    rules: Rules
    window: WindowStore
    turns: TurnLog


class Vault:
    """Callers wrap each change in `db.transaction()`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self.name = folder.name
        self.db = db = Database(folder / "vault.db", MIGRATIONS)
        self.id: str = db.value("SELECT value FROM meta WHERE key = 'id'")
        self.audit = AuditLog(db)
        self.receipts = Receipts(db)
        self.keywords = Keywords(db)
        self.passages = Passages(db, self.keywords)
        self.vectors = Vectors(db)
        self.topics = Topics(db, self.passages, self.vectors, self.keywords)
        self.inquiries = Inquiries(db)
        self.relays = Relays(db)
        self.failures = Failures(db)
        self.crystals = Crystals(db, self.passages, self.audit)
        self.streams = Streams(db, self.passages)
        self.items = Ledger(db, stream=0)
        """For looking up the items of any session."""
        self.documents = Documents(db, self.passages, self.topics)
        self.scratchpad = Scratchpad(folder / "scratchpad.md", self.audit)

    def close(self) -> None:
        self.db.close()

    def session(self, name: str, *, create: bool = True) -> Session:
        stream = self.streams.open(name) if create else self.streams.find(name)
        return Session(
            stream,
            Ledger(self.db, stream.id),
            Rules(self.db, self.passages, stream.id),
            WindowStore(self.db, stream.id),
            TurnLog(self.db, stream.id),
        )
