"""Other people's programs, each installed apart from the hub."""

import argparse
import subprocess
import sys
from pathlib import Path


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--environments", type=Path, default=Path(".venv/apart"))


def programs(environments: Path, *packages: str) -> Path:
    """The `bin` folder of an environment that is named for its first package."""
    folder = environments.absolute() / packages[0].partition("=")[0]
    if not folder.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", *packages], check=True)
    return folder / "bin"
