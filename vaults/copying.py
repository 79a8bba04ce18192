"""Copies one database into another, of either kind, and checks the copy."""

import hashlib

from vaults.database import Database
from vaults.errors import VaultError
from vaults.text import decoded


def copy_tables(source: Database, target: Database) -> int:
    """Replaces what the target has, in one transaction. Gives the number of rows."""
    known, count = target.tables(), 0
    with source.snapshot(), target.transaction():
        for table, columns in source.tables().items():
            if table in known:
                select = f"SELECT {', '.join(columns)} FROM {table}"
                target.run(f"DELETE FROM {table}")
                target.fill(table, columns, source.stream(select))
                if (copied := _summary(target, select)) != _summary(source, select):
                    raise VaultError(f"The copy of the table {table} differs from the original.")
                count += copied[0]
        target.keep_ids(source.last_ids())
    return count


def copy_vault(source: Database, target: Database) -> int:
    """Copies its scratchpads as well."""
    with target.transaction():
        for name in source.pads.names():
            target.pads.write(name, decoded(source.pads.read(name), name).removesuffix("\n"))
        return copy_tables(source, target)


def _summary(db: Database, select: str) -> tuple[int, int]:
    """The number of rows, and a sum of their hashes, which is the same in any order."""
    count = total = 0
    for row in db.stream(select):
        count += 1
        total += int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest())
    return count, total
