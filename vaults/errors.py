"""The ways in which a vault refuses."""


class VaultError(Exception):
    """What was asked cannot be done. The message says why, and how to mend it."""


class Missing(VaultError):
    """An id names nothing in this vault."""


class Unreadable(VaultError):
    """A database is damaged, or was written by a newer release."""
