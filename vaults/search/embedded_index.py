"""Chroma within the hub's own process, and the care that its files and memory then need."""

import ctypes
import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from vaults.errors import Unreadable
from vaults.search.index import VectorIndex, quiet_settings
from vaults.search.vectors import Batch

_MOST_OPEN = 64
_SQLITE = b"SQLite format 3"
_PREFILLED = ("data_level0.bin", "length.bin")
_FIRST_SAVED = "index_metadata.pickle"  # Until this is there, a collection is only in Chroma's log.

log = logging.getLogger(__name__)


class EmbeddedIndex(VectorIndex):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._file = folder / "chroma.sqlite3"
        self._settled: set[str] = set()
        """The open collections whose files Chroma has had no cause to make since the last look."""

    def close(self) -> None:
        with self._connecting:
            super().close()
            self._settled = set()

    def add(self, name: str, batch: Batch) -> None:
        with self._connected():
            self._settled.discard(name)
            super().add(name, batch)

    def mend(self) -> bool:
        with self._connecting:
            first_use = not (self._client or self._folder.exists())
            if not self._is_broken() or first_use:
                return False
            from chromadb.api.shared_system_client import SharedSystemClient

            log.warning("The index in %s is missing or damaged. Building it again.", self._folder)
            with suppress(Exception):
                self.close()
            SharedSystemClient.clear_system_cache()
            shutil.rmtree(self._folder, ignore_errors=True)
            return True

    def scrub(self) -> None:
        """Chroma leaves a dropped collection's folder and its log of writes behind."""
        with self._connecting:
            self._connecting.wait_for(lambda: not self._users)
            self.close()
            with closing(sqlite3.connect(self._file, isolation_level=None)) as db:
                used = {id for (id,) in db.execute("SELECT id FROM segments")}
                db.execute(
                    """DELETE FROM embeddings_queue
                       WHERE substr(topic, -36) NOT IN (SELECT id FROM collections)"""
                )
                db.execute("VACUUM")
            for folder in self._folder.iterdir():
                if folder.is_dir() and folder.name not in used:
                    shutil.rmtree(folder)
            self._blank_unused_files()

    def _blank_unused_files(self) -> None:
        """Chroma fills a small collection's files with freed memory, which may hold erased text.

        It does so each time that it opens one. A time of 0 marks those that are blank.
        """
        for file in (file for name in _PREFILLED for file in self._folder.glob(f"*/{name}")):
            if (found := file.stat()).st_mtime and not file.with_name(_FIRST_SAVED).exists():
                with file.open("r+b") as opened:
                    opened.write(bytes(found.st_size))
                os.utime(file, (0, 0))

    def _rest(self) -> None:
        if self._collections.keys() - self._settled:
            self._settled = set(self._collections)
            self._blank_unused_files()
        # Chroma keeps 2.5 MB for each collection that it has opened, until it is closed.
        if len(self._collections) > _MOST_OPEN:
            self.close()
            with suppress(AttributeError, OSError, TypeError):  # Only glibc has this, or needs it.
                ctypes.CDLL(None).malloc_trim(0)

    def _is_broken(self) -> bool:
        try:
            self.check()
        except Unreadable:
            return True
        # An open connection goes on answering from a file that was deleted or overwritten.
        try:
            with self._file.open("rb") as file:
                return file.read(len(_SQLITE)) != _SQLITE
        except OSError:
            return True

    def _connect(self) -> Any:
        import chromadb

        return chromadb.PersistentClient(self._folder, quiet_settings())
