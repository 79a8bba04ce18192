"""Runs a hub as a child process, for the demo, the tests and the benchmarks."""

import os
import secrets
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

from agent_sdk import Hub, Unavailable
from agent_sdk.discovery import ADDRESS_FILE

_TIMEOUT = 120


class LocalHub:
    """A hub process on a free loopback port. No setting of the user's own hub reaches it."""

    def __init__(
        self,
        data: Path,
        *flags: str,
        environment: Mapping[str, str] | None = None,
        log: IO[bytes] | None = None,
    ) -> None:
        self.data = data
        self.token = secrets.token_hex(24)
        self._arguments = ["serve", f"--data={data}", "--port=0", *flags]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("CRYSTAL_HUB_")}
        self._environment = {**inherited, "CRYSTAL_HUB_TOKEN": self.token, **(environment or {})}
        self._log = log

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        address = self.data / ADDRESS_FILE
        address.unlink(missing_ok=True)
        self.process = self._spawn(self._arguments, self._environment, self._log)
        deadline = time.monotonic() + _TIMEOUT
        while not address.exists():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise Unavailable("The hub did not start. Its log says why.")
            time.sleep(0.02)
        self.url = address.read_text()
        self.client = Hub(self.url, self.token)

    def _spawn(
        self, arguments: list[str], environment: dict[str, str], log: IO[bytes] | None
    ) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-m", "hub", *arguments], env=environment, stderr=log
        )

    def stop(self) -> None:
        self.client.close()  # The hub would wait for a connection whose upload it has refused.
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_TIMEOUT)
        self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        if hasattr(self, "client"):
            self.client.close()
