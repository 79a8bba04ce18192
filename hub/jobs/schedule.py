"""Tasks that run for every vault at intervals."""

import logging
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler

from vaults.errors import VaultError

log = logging.getLogger(__name__)


class Schedule:
    """Runs each task at once, and then at its interval."""

    def __init__(self, vault_names: Callable[[], Iterable[str]]) -> None:
        self._vault_names = vault_names
        self._scheduler = BackgroundScheduler(timezone=UTC)
        self._scheduler.start()

    def every(self, seconds: float, task: Callable[[str], None]) -> None:
        timing = {"seconds": seconds, "next_run_time": datetime.now(UTC)}
        self._scheduler.add_job(self._run, "interval", [task], misfire_grace_time=None, **timing)

    def close(self) -> None:
        self._scheduler.shutdown()

    def _run(self, task: Callable[[str], None]) -> None:
        for name in self._vault_names():
            try:
                task(name)
            except VaultError as error:
                log.warning("Scheduled work passes over %s: %s", name, error)
