"""Tasks that run for every vault at intervals."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from apscheduler.schedulers.background import BackgroundScheduler

from vaults.errors import Away, VaultError
from vaults.hubs import Hubs

log = logging.getLogger(__name__)


class Schedule:
    """Runs each task at once, and then at its interval. Of several hubs, the one that leads does.

    When a hub has gone, the leader runs every task at once, and so takes up what that one left.
    """

    def __init__(self, vault_names: Callable[[], Iterable[str]], hubs: Hubs) -> None:
        self._vault_names, self._hubs = vault_names, hubs
        self._on_takeover: list[Callable[[], None]] = []
        self._scheduler = BackgroundScheduler(timezone=UTC)
        self._scheduler.start()
        hubs.on_takeover.append(self._take_over)

    def on_takeover(self, *work: Callable[[], None]) -> None:
        self._on_takeover += work

    def every(self, seconds: float, task: Callable[[str], None]) -> None:
        timing = {"seconds": seconds, "next_run_time": datetime.now(UTC)}
        self._scheduler.add_job(self._run, "interval", [task], misfire_grace_time=None, **timing)
        self.on_takeover(partial(self._run, task))

    def close(self) -> None:
        self._hubs.on_takeover.remove(self._take_over)
        self._scheduler.shutdown()

    def _take_over(self) -> None:
        for work in self._on_takeover:
            self._scheduler.add_job(work, misfire_grace_time=None)

    def _run(self, task: Callable[[str], None]) -> None:
        with suppress(Away):  # Its return is a takeover.
            for name in self._vault_names() if self._hubs.leads else ():
                try:
                    task(name)
                except VaultError as error:
                    log.warning("Scheduled work passes over %s: %s", name, error)
