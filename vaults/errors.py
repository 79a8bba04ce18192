"""The two ways in which a vault refuses."""


class VaultError(Exception):
    """Stored data cannot be used as it is. The message says why, and how to mend it."""


class Missing(VaultError):
    """An id names nothing in this vault."""
