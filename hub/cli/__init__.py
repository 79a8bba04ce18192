"""The `crystal-hub` command. Only `serve`, `worker` and `demo` load the server."""

import sys

import typer

from agent_sdk.errors import HubError
from hub.cli import agents, index, memory, serving, vault
from hub.cli.terminal import complain
from hub.errors import translated

app = typer.Typer(
    help="A context service for teams of AI agents.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(serving.serve, serving.worker, serving.demo, serving.status),
    *(memory.search, memory.context, index.tree, index.reindex),
):
    app.command()(command)
app.add_typer(agents.app, name="agents")
app.add_typer(vault.app, name="vault")


def main() -> None:
    try:
        with translated():
            app(prog_name="crystal-hub")
    except HubError as error:
        complain(str(error))
        sys.exit(1)
