"""Everything that a running hub holds open."""

import secrets
from contextlib import ExitStack
from typing import Self

from filelock import FileLock, Timeout

from agent_sdk.discovery import TOKEN_FILE
from agent_sdk.errors import BadRequest, Conflict
from hub.agents import Agents
from hub.context.origins import Heartbeats
from hub.jobs.model import EmbeddingModel
from hub.jobs.runners import InlineRunner, Runner
from hub.jobs.upkeep import Upkeep
from hub.limits import Limits
from hub.settings import Settings
from hub.workspaces.publishing import Publisher
from hub.workspaces.registry import Workspaces
from vaults.search.embedded_index import EmbeddedIndex
from vaults.search.index import RemoteIndex, VectorIndex
from vaults.shelf import Shelf
from vaults.text import read_text, write_text


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.heartbeats = Heartbeats(settings.heartbeats)
        self.limits = Limits(settings.max_requests_per_second, settings.max_request_mb << 20)
        with ExitStack() as opened:
            opened.callback(_claim(settings).release)
            self.agents = Agents(settings.data / "hub.db", _admin_token(settings))
            opened.callback(self.agents.db.close)
            self.workspaces = Workspaces(self.agents.db)
            self.shelf = Shelf(settings.data / "vaults", settings.open_vaults, self._has_vault)
            opened.callback(self.shelf.close)
            self.index = index = (
                RemoteIndex(settings.chroma)
                if settings.chroma
                else EmbeddedIndex(settings.data / "index")
            )
            opened.callback(index.close)
            self.runner = _runner(settings, self.agents.hub_id, index)
            opened.callback(self.runner.close)
            self.model = EmbeddingModel(settings, self.runner)
            opened.callback(self.model.close)
            if settings.spec:
                index.mend()
            self.upkeep = Upkeep(
                settings,
                self.agents.hub_id,
                self.vault_names,
                self.shelf,
                self.runner,
                self.model,
                index,
            )
            opened.callback(self.upkeep.close)
            self.publisher = Publisher(self.agents, self.workspaces, self.shelf, self.upkeep.wake)
            opened.callback(self.publisher.close)
            self._opened = opened.pop_all()

    def vault_names(self) -> list[str]:
        agents, workspaces = self.agents.all(), self.workspaces.all()
        return [agent.name for agent in agents] + [workspace.vault for workspace in workspaces]

    def vault_named(self, name: str) -> str:
        """The vault of an agent, or of a workspace written `@name`, in its own spelling."""
        is_workspace = name.startswith("@")
        return self.workspaces.get(name).vault if is_workspace else self.agents.get(name).name

    def _has_vault(self, name: str) -> bool:
        return bool(self.workspaces.find(name) if name.startswith("@") else self.agents.find(name))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()


def _runner(settings: Settings, hub_id: str, index: VectorIndex) -> Runner:
    if not settings.redis:
        return InlineRunner(settings.local, index)
    from hub.jobs.queues import QueueRunner

    return QueueRunner(settings.redis.get_secret_value(), hub_id)


def _claim(settings: Settings) -> FileLock:
    folder = settings.data
    if folder.is_file():
        raise BadRequest(f"{folder} is a file. The hub needs a folder for its data.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        folder.chmod(0o700)
    lock = FileLock(folder / "hub.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Conflict(
            f"Another hub is running on {folder}. Stop it, or choose another folder with --data."
        ) from None
    return lock


def _admin_token(settings: Settings) -> str:
    if settings.token:
        return settings.token.get_secret_value()
    path = settings.data / TOKEN_FILE
    if not (path.exists() and read_text(path).strip()):
        write_text(path, f"chx_{secrets.token_hex(24)}\n")
    return read_text(path).strip()
