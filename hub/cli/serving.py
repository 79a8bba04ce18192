"""Commands that run a hub, or ask how it is."""

import os
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from agent_sdk import BadRequest, Hub
from agent_sdk.models import Jobs
from hub.cli.options import Data, Database, Url, open_hub
from hub.cli.terminal import Json, show
from vaults.text import counted

Redis = Annotated[
    str | None, typer.Option(help="Redis's URL, to run jobs on workers.", metavar="URL")
]
Chroma = Annotated[
    str | None, typer.Option(help="A Chroma server's URL. Workers need one.", metavar="URL")
]
Config = Annotated[
    Path | None, typer.Option(help="A TOML file. By default hub.toml in the data folder.")
]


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
    redis: Redis = None,
    chroma: Chroma = None,
    upstream: Annotated[
        str | None, typer.Option(help="A model server for the proxy.", metavar="URL")
    ] = None,
    config: Config = None,
    upstream_budget: Annotated[
        int | None, typer.Option(help="The tokens that the upstream's model takes.")
    ] = None,
    database: Database = None,
) -> None:
    """Run the hub."""
    from hub.api import server
    from hub.cli import logs
    from hub.settings import Settings

    flags = {"data": data, "host": host, "port": port, "redis": redis, "chroma": chroma}
    flags |= {"embedder": embedder, "embedding_model": embedding_model, "upstream": upstream}
    flags |= {"database": database, "upstream_budget": upstream_budget}
    logs.start(settings := Settings.load(config, **flags))
    server.serve(settings)


def worker(
    redis: Redis = None,
    chroma: Chroma = None,
    threads: Annotated[
        int | None, typer.Option(help="Threads for one call of a local model.")
    ] = None,
    pulse: Annotated[
        Path | None, typer.Option(help="A file to touch while Redis answers, for health checks.")
    ] = None,
    config: Config = None,
) -> None:
    """Run embedding, clustering and retrieval jobs for every hub that uses this Redis."""
    from hub.cli import logs
    from hub.index.chroma import ChromaIndex
    from hub.index.embedders import LocalOptions
    from hub.index.jobs import JOBS, JobResources
    from hub.jobs.worker import Worker
    from hub.reflection.job import Reflect
    from hub.settings import Settings

    settings = Settings.load(config, redis=redis, chroma=chroma, embedding_threads=threads)
    if not (settings.redis and settings.chroma):
        raise BadRequest("A worker needs both --redis URL and --chroma URL.")
    logs.start(settings)
    resources = partial(JobResources, LocalOptions.of(settings), ChromaIndex(settings.chroma))
    Worker(settings.redis.get_secret_value(), (*JOBS, Reflect), resources, pulse).work()


def demo(
    open: Annotated[
        bool, typer.Option("--open", help="Then show its dashboard, until Ctrl-C.")
    ] = False,
) -> None:
    """Show what the hub does, with a scripted model and a temporary hub."""
    from hub.cli.demo import run

    with run() as hub, suppress(KeyboardInterrupt):
        if open:
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            _open(hub.client, "\nThe demo's hub runs until Ctrl-C. ")
            hub.process.wait()


def open_dashboard(data: Data = None, url: Url = None) -> None:
    """Open the dashboard in a browser, signed in."""
    _open(open_hub(url, data))


def _open(hub: Hub, introduction: str = "") -> None:
    import webbrowser

    link = hub.login_link()
    show(None, False, f"{introduction}This link signs one browser in, within five minutes:\n{link}")
    # Without a screen, Python would start a browser in the terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(link)


def status(data: Data = None, url: Url = None, as_json: Json = False) -> None:
    """Say whether the hub is running, and how it is."""
    hub = open_hub(url, data)
    found = hub.status()
    lines = [
        f"Crystal Hub {found.version} is running at {hub.url}",
        f"Database:  {found.database}, with {counted(found.hubs, 'hub')}",
        f"Agents:    {found.agents}",
        f"Embedder:  {found.embedder}",
        f"Jobs:      {_jobs(found.jobs)}",
        f"Indexing:  {', '.join(found.indexing) or 'up to date'}",
        *(f"Degraded:  {problem}" for problem in [*found.degraded, *found.reflection]),
    ]
    show(found, as_json, "\n".join(lines))


def _jobs(jobs: Jobs | None) -> str:
    if jobs is None:
        return "unknown"
    queued = sum(jobs.queued.values())
    where = f"{jobs.workers} workers, {queued} queued" if jobs.runner == "rq" else "in the hub"
    return "; ".join([where, *(f"{count} {job}" for job, count in sorted(jobs.done.items()))])
