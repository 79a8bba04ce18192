"""The command that indexes files."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.progress import track

from agent_sdk import BadRequest, Unavailable
from hub.cli.options import Data, Encoding, Project, Url, User, open_hub, vault_to_fill
from hub.cli.terminal import Json, complain, errors, show

if TYPE_CHECKING:
    from hub.admin.documents.files import Found
    from hub.admin.documents.mirror import Report

_NAMED = 5
_RETRY_MILLISECONDS = 5000


def index(
    paths: Annotated[list[Path], typer.Argument(help="Files and folders.", show_default=False)],
    agent: Annotated[str | None, typer.Option(help="Whose vault. It is made if need be.")] = None,
    workspace: Annotated[str | None, typer.Option(help="A workspace instead.")] = None,
    user: User = None,
    project: Project = None,
    force: Annotated[bool, typer.Option("--force", help="Redo unchanged files too.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Go on following changes.")] = False,
    encoding: Encoding = None,
    data: Data = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Index Markdown, text, code, HTML and PDF. Files that are gone leave the index."""
    import watchfiles

    from hub.admin.documents.mirror import Mirror

    if bool(agent) == bool(workspace):
        raise BadRequest("Say where to index, with either --agent or --workspace.")
    hub, roots = open_hub(url, data), [path.resolve() for path in paths]
    if workspace and (user or project):
        raise BadRequest("A workspace is shared by all its members, and has no users or projects.")
    own = agent and vault_to_fill(hub, agent).within(user=user, project=project)
    vault = own or hub.workspace(workspace or "")
    mirror = Mirror(vault, roots, encoding)
    _show(mirror.update(force, _with_progress), as_json)
    if not watch:
        return
    # An editor saves by replacing a file, which a watch on the file itself would not outlast.
    folders = {root if root.is_dir() else root.parent for root in roots}
    changes = watchfiles.watch(
        *folders, watch_filter=None, rust_timeout=_RETRY_MILLISECONDS, yield_on_timeout=True
    )
    is_behind = True
    with suppress(KeyboardInterrupt):
        for changed in changes:
            try:
                if changed or is_behind:
                    report, is_behind = mirror.update(False, iter), False
                    if report.indexed or report.removed:
                        _show(report, as_json)
            except (Unavailable, BadRequest) as error:
                if not is_behind:
                    complain(f"{error} Still watching.", "Warning")
                is_behind = True


def _with_progress(found: "list[Found]") -> "Iterable[Found]":
    return track(found, "Indexing", console=errors, transient=True, disable=not errors.is_terminal)


def _show(report: "Report", as_json: bool) -> None:
    lines = [f"{report.indexed} indexed, {report.unchanged} unchanged, {report.removed} removed"]
    for reason, names in report.skipped.items():
        lines += [f"{len(names)} skipped, {reason}:", *(f"  {name}" for name in names[:_NAMED])]
        if len(names) > _NAMED:
            lines.append(f"  and {len(names) - _NAMED} more, which --json lists")
    show(report, as_json, "\n".join(lines))
