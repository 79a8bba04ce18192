"""The calls that are under way, for an erasure to wait for."""

import secrets
from contextlib import AbstractContextManager

from vaults.hubs import Hubs


class CallsInProgress:
    """The calls on all hubs. One may read a text that is then erased, and store it afterwards."""

    def __init__(self, hubs: Hubs, longest: float) -> None:
        """`longest` is how many seconds a call can take between reading and storing."""
        self._hubs, self._longest = hubs, longest

    def one_more(self) -> AbstractContextManager[bool]:
        return self._hubs.lock("call", secrets.token_hex(8))

    def wait(self) -> None:
        """For those that have begun by now."""
        self._hubs.await_release("call", self._longest)
