"""Looks for damage in the files of a data folder, without changing them."""

import sqlite3
from contextlib import closing
from pathlib import Path

_RESTORE = "Stop the hub, and put it back from a backup."


def lost_vaults(data: Path) -> list[str]:
    with closing(sqlite3.connect(data / "hub.db")) as db:
        try:
            names = [name for (name,) in db.execute("SELECT name FROM made_vaults")]
        except sqlite3.OperationalError:  # No hub of this release has opened it yet.
            names = [folder.name for folder in data.glob("vaults/*/")]
    return sorted(name for name in names if not (data / "vaults" / name / "vault.db").exists())


def fault_of(path: Path, newest: int) -> str | None:
    if path.exists() and not path.stat().st_size:
        return f"is an empty file. {_RESTORE}"
    try:
        with closing(sqlite3.connect(path)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] > newest:
                return "is from a newer release. Upgrade crystal-hub."
            faults = (fault for (fault,) in db.execute("PRAGMA quick_check") if fault != "ok")
            fault = next((fault for fault in faults if "FTS5" not in fault), None)
    except sqlite3.DatabaseError as error:
        fault = str(error)
    return fault and f"is damaged ({' '.join(fault.split())[:120]}). {_RESTORE}"


def has_its_keywords(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as db:
            for kind in ("event", "crystal"):
                db.execute(f"SELECT count(*) FROM {kind}_vocabulary").fetchone()
                passages = f"SELECT id FROM passages WHERE kind = '{kind}'"
                if db.execute(f"{passages} EXCEPT SELECT rowid FROM {kind}_terms").fetchone():
                    return False
    except sqlite3.DatabaseError:
        return False
    return True
