"""Finds the files under a path that may be indexed, and says why the others may not."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from vaults.errors import VaultError
from vaults.text import read_text

LARGEST_FILE = 100 << 20

_SECRET = re.compile(
    r"\.env(\..*|rc)?|.*\.(env|pem|key|p12|pfx|jks|keystore|ppk|kdbx|tfvars|tfstate)"
    r"|id_(rsa|dsa|ecdsa|ed25519).*|\.(netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)"
    r"|(credentials|secrets?)(\.(json|ya?ml|toml|ini))?|admin\.token|\.(ssh|aws|gnupg)",
    re.IGNORECASE,
)
_REPOSITORIES = (".git", ".hg", ".svn")

Ignores = list[tuple[Path, GitIgnoreSpec]]


class Found(NamedTuple):
    """A path, and whether it may be indexed."""

    path: Path
    skipped: str | None = None
    """Why not, if it is not to be indexed. It may then be a whole folder."""
    failed: bool = False
    """Whether it could not be looked at, so that what was indexed of it should stay."""


def files_under(root: Path) -> Iterator[Found]:
    """`root` is absolute. It is taken even if it is ignored, since the user has named it."""
    above = list(root.parents)
    top = next((n + 1 for n, folder in enumerate(above) if (folder / ".git").exists()), 0)
    outer = [] if (root / ".git").exists() else above[:top]
    pending = [(root, [rules for folder in reversed(outer) for rules in _ignores_in(folder)])]
    while pending:
        path, ignores = pending.pop()
        try:
            if reason := _why_not(path, ignores if path != root else []):
                yield Found(path, reason)
            elif path.is_dir():
                inner = ([] if _is_ignored(path, ignores) else ignores) + _ignores_in(path)
                children = (child for child in path.iterdir() if child.name not in _REPOSITORIES)
                pending += ((child, inner) for child in sorted(children, reverse=True))
            else:
                yield Found(path)
        except OSError as error:
            yield Found(path, f"cannot be read: {error.strerror}", failed=True)


def _why_not(path: Path, ignores: Ignores) -> str | None:
    if _is_ignored(path, ignores):
        return "ignored by git"
    if path.is_symlink():
        return "a link"
    if _SECRET.fullmatch(path.name) and (path.is_file() or path.name.startswith(".")):
        return "may hold keys"
    if not (path.is_dir() or path.is_file()):
        return "not a file"
    return f"over {LARGEST_FILE >> 20} MB" if path.stat().st_size > LARGEST_FILE else None


def _is_ignored(path: Path, ignores: Ignores) -> bool:
    """As in git, the innermost file that has a say decides."""
    ending = "/" if path.is_dir() else ""
    for folder, rules in reversed(ignores):
        verdict = rules.check_file(path.relative_to(folder).as_posix() + ending).include
        if verdict is not None:
            return verdict
    return False


def _ignores_in(folder: Path) -> Ignores:
    files = (folder / name for name in (".git/info/exclude", ".gitignore"))
    return [(folder, _rules(file)) for file in files if file.is_file()]


def _rules(file: Path) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines(read_text(file).split("\n"))
    except ValueError as error:
        raise VaultError(f"{file} cannot be followed: {error}.") from None
