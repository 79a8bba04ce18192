"""Commands that start the local hub in the background, and stop it."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Annotated

import httpx
import typer

from agent_sdk import Unavailable
from agent_sdk.discovery import ADDRESS_FILE, AGENT_TOKEN_PREFIX, LOCK_FILE, PID_FILE, data_folder
from hub.cli.options import Data
from hub.cli.terminal import show
from vaults.text import read_text

LOG_FILE = "hub.log"

_TIMEOUT, _PAUSE = 120, 0.05


def start(
    data: Data = None,
    port: Annotated[
        int | None, typer.Option(help="The port to listen on. By default 7717.")
    ] = None,
) -> None:
    """Run the hub in the background, unless it is running. Its settings come from hub.toml."""
    from filelock import FileLock

    folder = _folder(data)
    if folder.is_file():
        raise Unavailable(f"{folder} is a file. The hub needs a folder for its data.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / "start.lock"):
        child, deadline = None, time.monotonic() + _TIMEOUT
        while not (url := _answering(folder)):
            if child is None and not _is_held(folder):
                child = _spawn(folder, [] if port is None else [f"--port={port}"])
            has_failed = child and child.poll() is not None and not _is_held(folder)
            if has_failed or time.monotonic() > deadline:
                log = folder / LOG_FILE
                said = " ".join(read_text(log).splitlines()[-3:]) if log.exists() else ""
                raise Unavailable(f"The hub did not start. {log} ends: {said}")
            time.sleep(_PAUSE)
    show(None, False, f"Crystal Hub is running at {url}. `crystal-hub stop` ends it.")


def stop(data: Data = None) -> None:
    """End the local hub, once it has answered the requests that it has."""
    folder = _folder(data)
    if not _is_held(folder):
        return show(None, False, f"No hub is running on {folder}.")
    if not (folder / PID_FILE).exists():
        raise Unavailable(f"The hub on {folder} has not said which process it is. End it by hand.")
    os.kill(int(read_text(folder / PID_FILE)), signal.SIGTERM)
    deadline = time.monotonic() + _TIMEOUT
    while _is_held(folder):
        if time.monotonic() > deadline:
            raise Unavailable(f"The hub has not ended within {_TIMEOUT} seconds.")
        time.sleep(_PAUSE)
    return show(None, False, "Crystal Hub has stopped.")


def _folder(data: Path | None) -> Path:
    return (data or data_folder()).expanduser().absolute()


def _spawn(folder: Path, flags: list[str]) -> subprocess.Popen[bytes]:
    """In a session of its own, so that it outlives its starter and that one's Ctrl-C."""
    (folder / ADDRESS_FILE).unlink(missing_ok=True)
    # A host's environment may hold an agent's token, which must not become the admin's.
    environment = {k: v for k, v in os.environ.items() if not v.startswith(AGENT_TOKEN_PREFIX)}
    with (folder / LOG_FILE).open("wb") as log:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "hub", "serve", f"--data={folder}", *flags],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=environment,
            start_new_session=True,
        )


def _is_held(folder: Path) -> bool:
    """A hub holds its lock for as long as it lives, while a killed one leaves its files behind."""
    from filelock import FileLock, Timeout

    if not (folder / LOCK_FILE).exists():
        return False
    try:
        with FileLock(folder / LOCK_FILE, blocking=False):
            return False
    except Timeout:
        return True


def _answering(folder: Path) -> str:
    """The hub's address, if it answers there."""
    try:
        url = read_text(folder / ADDRESS_FILE)
        is_up = _is_held(folder) and httpx.get(f"{url}/healthz", trust_env=False).is_success
    except (FileNotFoundError, httpx.TransportError):
        return ""
    return url if is_up else ""
