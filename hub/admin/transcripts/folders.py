"""Finds the files in a folder that may be transcripts."""

import os
from collections.abc import Iterator
from pathlib import Path

_ENDINGS = (".jsonl", ".jsonl.zst", ".json", ".md", ".txt", ".zip", ".sqlite")
_NOT_ENTERED = {".git", ".venv", "node_modules"}


def files_in(folder: Path) -> Iterator[Path]:
    """At any depth, in the order of their names. Links to folders are not followed."""
    for parent, folders, names in os.walk(folder, onerror=_fail):
        folders[:] = sorted(set(folders) - _NOT_ENTERED)
        paths = (Path(parent, name) for name in sorted(names) if name.lower().endswith(_ENDINGS))
        yield from filter(Path.is_file, paths)


def _fail(error: OSError) -> None:
    raise error
