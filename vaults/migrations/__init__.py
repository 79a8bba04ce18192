"""The formats of `vault.db` and of exports, a module each.

A released migration never changes: add the next, and its twin in `backends/postgres/formats`.
"""

import sqlite3
from collections.abc import Callable

from vaults.migrations import (
    format1,
    format2,
    format3,
    format4,
    format5,
    format6,
    format7,
    format8,
    format9,
    format10,
)

Migration = str | Callable[[sqlite3.Connection], None]
"""A script, or a function that begins a transaction and leaves it open."""

MIGRATIONS: tuple[Migration, ...] = (
    format1.SCRIPT,
    format2.migrate,
    format3.SCRIPT,
    format4.SCRIPT,
    format5.SCRIPT,
    format6.SCRIPT,
    format7.SCRIPT,
    format8.SCRIPT,
    format9.migrate,
    format10.SCRIPT,
)
