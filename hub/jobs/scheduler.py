"""A background thread that gives each vault with work a turn, one step at a time."""

import logging
import threading
import time
from collections.abc import Callable

from tenacity import RetryCallState, Retrying, wait_exponential

from agent_sdk.errors import Unavailable
from vaults.errors import Away, Missing, Unreadable
from vaults.hubs import Hubs

_BACKOFF = Retrying(wait=wait_exponential(0.5, max=15))
HEAD_START = 0.02  # Lets the reply to the request that brought the work go out first.
_ELSEWHERE = 0.1  # Seconds before a vault that another hub was working on is looked at again.
_LAST_STEP = 5  # Seconds that a step may take to end once the hub is stopping.

log = logging.getLogger(__name__)


class Scheduler:
    """Calls `step` for each vault that was woken, until it says that there is no more to do.

    After a fault, the vault is tried again later. So it is while another hub has that work.
    """

    def __init__(self, name: str, step: Callable[[str], bool], hubs: Hubs) -> None:
        self._step, self._hubs = step, hubs
        self._changed = threading.Condition()
        self._due: dict[str, float] = {}
        self._current: str | None = None
        self._faults: dict[str, tuple[str, RetryCallState]] = {}
        self._closed = False
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def wake(self, vault: str, after: float = HEAD_START) -> None:
        """A pause after a fault is kept."""
        with self._changed:
            due, planned = time.monotonic() + after, self._due.get(vault)
            if planned is None or (due < planned and vault not in self._faults):
                self._due[vault] = due
                self._changed.notify_all()

    def busy(self) -> set[str]:
        with self._changed:
            return {*self._due, *filter(None, [self._current])}

    def faults(self) -> dict[str, str]:
        with self._changed:
            return {vault: problem for vault, (problem, _) in self._faults.items()}

    def wait(self, vault: str, timeout: float | None = None) -> str | None:
        """Returns once the vault has nothing left to do, or else says what holds it up."""
        with self._changed:
            self._faults.pop(vault, None)
            self._due[vault] = 0
            self._changed.notify_all()
            self._changed.wait_for(
                lambda: self._closed or vault in self._faults or vault not in self.busy(), timeout
            )
            return "The hub is stopping." if self._closed else self.faults().get(vault)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(_LAST_STEP)

    def _work(self) -> None:
        while vault := self._next():
            is_ours = True
            try:
                with self._hubs.lock(self._thread.name, vault, wait=False) as is_ours:
                    problem, more = None, not is_ours or self._step(vault)
            except Missing:  # The vault was erased.
                problem, more = None, False
            except Exception as error:
                problem, more = str(error), True
                if problem not in self.faults().values() and not self._closed:
                    expected = isinstance(error, Unavailable | Unreadable | Away)
                    log.warning(
                        "The %s waits: %s", self._thread.name, problem, exc_info=not expected
                    )
            with self._changed:
                self._current, pause = None, 0.0 if is_ours else _ELSEWHERE
                _, retry = self._faults.pop(vault, ("", RetryCallState(_BACKOFF, None, (), {})))
                if problem is not None:
                    self._faults[vault], pause = (problem, retry), _BACKOFF.wait(retry)
                    retry.prepare_for_next_attempt()
                if more:
                    self._due[vault] = time.monotonic() + pause
                self._changed.notify_all()

    def _next(self) -> str | None:
        with self._changed:
            while not self._closed:
                now = time.monotonic()
                if vault := next((vault for vault, due in self._due.items() if due <= now), None):
                    del self._due[vault]
                    self._current = vault
                    return vault
                self._changed.wait(min(self._due.values()) - now if self._due else None)
        return None
