"""Finds the hub: from arguments, then the environment, then the local hub's data folder."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from agent_sdk.errors import Unauthorized, Unavailable

ADDRESS_FILE = "address"
TOKEN_FILE = "admin.token"
LOCK_FILE, PID_FILE = "hub.lock", "hub.pid"
LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
AGENT_TOKEN_PREFIX = "cha_"


def data_folder() -> Path:
    return Path(os.environ.get("CRYSTAL_HUB_DATA") or "~/.crystal-hub").expanduser()


def locate(url: str | None, token: str | None, data: str | Path | None) -> tuple[str, str]:
    """The hub's address, and a token for it."""
    folder = Path(data).expanduser() if data else data_folder()
    local = _read(folder / ADDRESS_FILE)
    url = (url or (None if data else os.environ.get("CRYSTAL_HUB_URL")) or local).rstrip("/")
    if not url:
        raise Unavailable(
            f"No hub is running on {folder}. Start one with `crystal-hub start`, "
            "or set CRYSTAL_HUB_URL and CRYSTAL_HUB_TOKEN."
        )
    if not url.startswith(("http://", "https://")):
        raise Unavailable(f"{url!r} is no address for a hub. Write it as http://HOST:PORT.")
    # The local admin token must never travel to some other hub.
    kept = (
        _read(folder / TOKEN_FILE) if url.replace("//localhost:", "//127.0.0.1:") == local else ""
    )
    token = (token or os.environ.get("CRYSTAL_HUB_TOKEN") or kept).strip()
    if not token:
        raise Unauthorized(f"There is no token for {url}. Pass one, or set CRYSTAL_HUB_TOKEN.")
    if not (token.isascii() and token.isprintable()):
        raise Unauthorized("The token has characters that no token has. Copy it again.")
    return url, token


def start_local(url: str | None, data: str | Path | None) -> None:
    """Has the local hub running, unless another is named."""
    if url or (os.environ.get("CRYSTAL_HUB_URL") and not data):
        return
    from importlib import metadata

    command = [shutil.which("crystal-hub") or ""]
    with suppress(metadata.PackageNotFoundError):
        command = (
            [sys.executable, "-P", "-m", "hub"] if metadata.version("crystal-hub") else command
        )
    if not command[0]:
        raise Unavailable(
            "Only the SDK is installed, so there is no hub to start. Install crystal-hub, in any "
            "environment whose command is on the PATH."
        )
    run_start([*command, "start", f"--data={Path(data).expanduser() if data else data_folder()}"])


def run_start(command: Sequence[str]) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", input="")
    except OSError as error:
        raise Unavailable(f"The hub could not be started: {error}.") from None
    if done.returncode:
        raise Unavailable(" ".join(done.stderr.split()))


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""


def is_local(url: str) -> bool:
    """Whether to go there directly, whatever proxy the environment names."""
    return urlsplit(url).hostname in [host.strip("[]") for host in LOOPBACK]
