"""The ways in which a vault refuses."""


class VaultError(Exception):
    """What was asked cannot be done. The message says why, and what to do about it."""


class NotText(VaultError):
    """Bytes are not text in the encoding that they were read in."""


class Missing(VaultError):
    """An id names nothing in this vault."""


class Unreadable(VaultError):
    """A database is damaged, or was written by a newer release."""


class Clash(VaultError):
    """A call names another user or project than its session has."""


class NotYours(VaultError):
    """A call for one user would change what all users share."""


class Away(Exception):
    """The database server does not answer. It is no refusal: the same call may work again soon."""
