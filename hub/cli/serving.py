"""Commands that run a hub, or ask how it is."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from hub.cli.terminal import Data, Json, Url, connect, show


def serve(
    data: Data = None,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on. By default 127.0.0.1.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="The port to listen on. By default 7717.")
    ] = None,
    embedder: Annotated[
        str | None, typer.Option(help="What makes vectors. By default onnx.")
    ] = None,
    embedding_model: Annotated[str | None, typer.Option(help="The model's name or folder.")] = None,
    config: Annotated[
        Path | None, typer.Option(help="A TOML file. By default hub.toml in the data folder.")
    ] = None,
) -> None:
    """Run the hub."""
    from hub import server
    from hub.settings import Settings

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("hub").setLevel(logging.INFO)
    flags = {"embedder": embedder, "embedding_model": embedding_model}
    server.serve(Settings.load(config, data=data, host=host, port=port, **flags))


def demo() -> None:
    """Show what the hub does, with a scripted model and a temporary hub."""
    from hub.demo import run

    run()


def status(data: Data = None, url: Url = None, as_json: Json = False) -> None:
    """Say whether the hub is running, and how it is."""
    hub = connect(url, data)
    found = hub.status()
    lines = [
        f"Crystal Hub {found.version} is running at {hub.url}",
        f"Agents:    {found.agents}",
        f"Embedder:  {found.embedder}",
        f"Indexing:  {', '.join(found.indexing) or 'up to date'}",
        *(f"Degraded:  {problem}" for problem in found.degraded),
    ]
    show(found, as_json, "\n".join(lines))
