"""Keeps a vault's documents the same as some folders."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from agent_sdk import Agent, BadRequest, Forbidden, TooLarge, Workspace
from hub.admin.documents.files import Found, files_under
from hub.admin.documents.sections import Skipped, sections_of
from vaults.text import well_formed


@dataclass
class Report:
    """What one update did."""

    indexed: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Paths, by the reason."""


class Mirror:
    """Sends a vault the files that have changed."""

    def __init__(self, vault: Agent | Workspace, roots: list[Path], encoding: str | None) -> None:
        self._vault = vault
        self._roots = roots
        self._encoding = encoding
        self._hashes: dict[Path, tuple[object, str]] = {}
        """So that watching does not read every file again at each change."""

    def update(self, force: bool, track: Callable[[list[Found]], Iterable[Found]]) -> Report:
        """`track` may show progress while it hands the files on."""
        report, known = Report(), self._known()
        found = {
            one.path: one for root in self._roots if root.exists() for one in files_under(root)
        }
        stays: set[str] = set()
        for path, reason, failed in track(list(found.values())):
            name = _name(path)
            try:
                if not reason:
                    is_new = self._send(path, None if force else known.get(name))
                    report.indexed += is_new
                    report.unchanged += not is_new
                    stays.add(name)
            except Skipped as skipped:
                reason = str(skipped)
            except (TooLarge, Forbidden, BadRequest) as error:
                reason, failed = f"refused: {error}", True
            except OSError as error:
                reason, failed = f"cannot be read: {error.strerror}", True
            if reason:
                report.skipped[reason].append(name)
            if failed:
                stays.update(old for old in known if Path(old).is_relative_to(name))
        for name in known.keys() - stays:
            self._vault.remove_document(name)
            report.removed += 1
        return report

    def _known(self) -> dict[str, str]:
        known: dict[str, str] = {}
        for root in self._roots:
            listed = self._vault.documents(_name(root))
            under = {d.path: d.sha256 for d in listed if Path(d.path).is_relative_to(_name(root))}
            if not (under or root.exists()):
                raise BadRequest(f"There is no {root}.")
            known |= under
        return known

    def _send(self, path: Path, known: str | None) -> bool:
        """Says whether the file had changed."""
        status = path.stat()
        stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size
        if self._hashes.get(path) == (stamp, known):
            return False
        data = path.read_bytes()
        sha256 = hashlib.sha256(data).hexdigest()
        if sha256 != known:
            sections = list(map(asdict, sections_of(path.name, data, self._encoding)))
            self._vault.put_document(_name(path), sha256, sections)
        self._hashes[path] = stamp, sha256
        return sha256 != known


def _name(path: Path) -> str:
    return well_formed(path.as_posix())
