"""The `crystal-hub` command. Only `serve`, `worker` and `demo` load the server."""

import io
import os
import sys
from importlib import metadata
from typing import Annotated

import typer

from agent_sdk.errors import HubError
from hub.cli import (
    agents,
    archives,
    background,
    chat,
    connect,
    doctor,
    documents,
    housekeeping,
    importing,
    mcp,
    memo,
    memory,
    profile,
    reflection,
    rules,
    serving,
    topics,
    vault,
    withheld,
    workspaces,
)
from hub.cli.terminal import complain, explaining

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(serving.serve, background.start, background.stop),
    *(serving.worker, serving.demo, serving.status, doctor.doctor),
    *(memory.search, memory.context, topics.tree, topics.reindex, reflection.reflect),
    *(profile.profile, documents.index, memo.memo, housekeeping.cleanup, housekeeping.forget),
    *(archives.export, archives.backup, archives.restore, archives.move),
    *(chat.chat, connect.connect, agents.audit, mcp.mcp, mcp.mcp_config),
):
    # What follows `context` is a person's own text, which may have dashes.
    app.command(context_settings={"ignore_unknown_options": command is memory.context})(command)
app.command("open")(serving.open_dashboard)
app.command("import")(importing.import_files)
app.add_typer(agents.app, name="agents")
app.add_typer(vault.app, name="vault")
app.add_typer(rules.app, name="rules")
app.add_typer(withheld.app, name="withheld")
app.add_typer(workspaces.app, name="workspace")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"crystal-hub {metadata.version('crystal-hub')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A context service for teams of AI agents."""


def main() -> None:
    # Our products are small, and idle threads of BLAS would spin for longer than they take.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Some terminals have only ASCII.
    try:
        with explaining():
            app(prog_name="crystal-hub")
    except HubError as error:
        complain(str(error))
        sys.exit(1)
