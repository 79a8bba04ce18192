"""The formats of `vault.db`, a module each. A released migration never changes: add the next."""

from vaults.database import Migration
from vaults.migrations import format1, format2, format3, format4, format5, format6, format7

MIGRATIONS: tuple[Migration, ...] = (
    format1.SCRIPT,
    format2.migrate,
    format3.SCRIPT,
    format4.SCRIPT,
    format5.SCRIPT,
    format6.SCRIPT,
    format7.SCRIPT,
)
