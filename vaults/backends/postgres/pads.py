"""Scratchpads as rows, since several hubs share no disk."""

import time

from vaults.database import Database, Pads


class PadRows(Pads):
    """The table of scratchpads."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def names(self) -> list[str]:
        return self._db.column("SELECT name FROM scratchpads ORDER BY name")

    def read(self, name: str) -> bytes:
        text = self._db.value("SELECT text FROM scratchpads WHERE name = ?", name)
        return f"{text}\n".encode() if text else b""

    def modified(self, name: str) -> float | None:
        when: float | None = self._db.value("SELECT time FROM scratchpads WHERE name = ?", name)
        return when

    def write(self, name: str, text: str) -> None:
        self._db.run("INSERT OR REPLACE INTO scratchpads VALUES (?, ?, ?)", name, text, time.time())

    def erase(self, name: str) -> None:
        self._db.run("DELETE FROM scratchpads WHERE name = ?", name)
