"""Builds a hub's parts once, and hands each what it uses."""

import logging
import os
import secrets
import shutil
from contextlib import ExitStack, closing
from functools import partial
from typing import Self

from filelock import FileLock, Timeout

from agent_sdk.discovery import LOCK_FILE, PID_FILE, TOKEN_FILE
from agent_sdk.errors import BadRequest, Conflict, HubError
from hub.admin.calls_in_progress import CallsInProgress
from hub.admin.erasure import Erasure
from hub.admin.expiry import expire
from hub.admin.publishing import Publisher
from hub.directory import Directory
from hub.directory.delegations import Delegations
from hub.directory.spending import Spending
from hub.jobs.runners import InlineRunner, Runner
from hub.jobs.schedule import Schedule
from hub.memory.inheritance import Inheritance
from hub.memory.origins import Heartbeats
from hub.memory.readable import ReadableVaults
from hub.memory.reminders import MemoryLookup
from hub.memory.statements import linking
from hub.memory.statements.upgrade import upgrade
from hub.memory.team_notes import TeamNotes
from hub.memory.workspace_view import WorkspaceView
from hub.operations.inspector import Inspector
from hub.operations.operation import Call, HubCall, Providers
from hub.reflection.reflector import Reflector
from hub.search.chroma import ChromaIndex
from hub.search.embedders import LocalOptions
from hub.search.embedding_model import EmbeddingModel
from hub.search.indexer import Indexer
from hub.search.indexing import BackgroundIndexing
from hub.search.jobs import JobResources
from hub.search.searcher import SearchBackend, Searcher
from hub.search.tree.builder import TreeBuilder
from hub.search.vector_index import EmbeddedIndex, VectorIndex
from hub.settings import Settings
from vaults.errors import VaultError
from vaults.pool import VaultPool
from vaults.text import read_text, write_text

_HOUR = 3600

log = logging.getLogger(__name__)


class App:
    """A running hub's parts, which it closes in the reverse order."""

    def __init__(self, settings: Settings) -> None:
        self.settings, data = settings, settings.data
        self.calls = CallsInProgress(longest=10 + 4 * settings.retrieval_seconds)
        with ExitStack() as opened:
            opened.callback(_claim(settings).release)
            write_text(data / PID_FILE, str(os.getpid()))
            opened.callback((data / PID_FILE).unlink, missing_ok=True)
            self.directory = directory = Directory(data / "hub.db", _admin_token(settings))
            opened.callback(directory.db.close)
            # Release 0.1.0 kept a second copy of the vectors here, which erasure would not reach.
            if (data / "index/chroma.sqlite3").exists():
                shutil.rmtree(data / "index")
            pool = VaultPool(data / "vaults", settings.open_vaults, directory.has_vault, upgrade)
            self.pool = pool
            opened.callback(pool.close)
            self.index = index = _index(settings, directory.hub_id, pool)
            own = InlineRunner(partial(JobResources, LocalOptions.of(settings), index))
            opened.callback(own.close)
            self.runner = runner = _workers(settings, directory.hub_id) or own
            opened.callback(runner.close)
            self.model = model = EmbeddingModel(settings, runner, own)
            opened.callback(model.close)
            builder = TreeBuilder(runner, index, settings.rebuild_hours * _HOUR)
            indexer = Indexer(runner, model, index)
            self.indexing = BackgroundIndexing(pool, model, indexer, builder, linking.by_meaning)
            opened.callback(self.indexing.close)
            self.publisher = Publisher(directory, pool, self.indexing.wake)
            opened.callback(self.publisher.close)
            self.reflector = Reflector(settings, pool, runner, Spending(directory.db))
            opened.callback(self.reflector.close)
            self._schedule(opened.enter_context(closing(Schedule(directory.vault_names))))
            self.providers = self._providers()
            try:
                self._erasure().resume()
            except (HubError, VaultError) as error:
                log.warning("An erasure is not finished: %s Run `forget` again.", error)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _schedule(self, schedule: Schedule) -> None:
        settings = self.settings
        schedule.every(settings.catch_up_minutes * 60, self.indexing.verify)
        schedule.every(min(settings.rebuild_hours, 1) * _HOUR, self.indexing.rebuild_if_aged)
        schedule.every(settings.catch_up_minutes * 60, self.reflector.wake)
        if days := settings.expire_after_days:
            schedule.every(min(days * 24, 1) * _HOUR, partial(self._expire, days))

    def _expire(self, days: float, name: str) -> None:
        with self.pool.borrow(name) as vault:
            if expire(vault, days):
                self.indexing.wake(name)

    def _erasure(self) -> Erasure:
        search = self.runner, self.index, self.indexing
        return Erasure(self.directory, self.pool, *search, self.publisher, self.calls)

    def _providers(self) -> Providers:
        """What an operation's handler may name as a parameter."""
        settings, directory, pool = self.settings, self.directory, self.pool
        indexing, heartbeats = self.indexing, Heartbeats(settings.heartbeats)
        limits = settings.retrieval_seconds, settings.reranker
        backend = SearchBackend(self.runner, self.model, self.index, indexing.verify, *limits)

        inheritance = Inheritance(directory, pool)

        def readable(call: Call) -> ReadableVaults:
            return ReadableVaults(directory, pool, call.caller, call.vault, call.provide(Searcher))

        def memory(call: Call) -> MemoryLookup:
            searcher = call.provide(Searcher)
            return MemoryLookup(call.vault, searcher, call.provide(ReadableVaults), heartbeats)

        def notes(call: Call) -> TeamNotes:
            readable = call.provide(ReadableVaults)
            return TeamNotes(directory.delegations, inheritance, call.vault, readable)

        def view(call: Call) -> WorkspaceView:
            workspace = directory.workspaces.get(call.vault.name)
            prefixes = call.caller.prefixes_in(call.vault.name)
            return WorkspaceView(workspace, call.vault, prefixes, call.provide(Searcher))

        def inspector(call: HubCall) -> Inspector:
            searcher_of = partial(Searcher, backend, call.lookups)
            return Inspector(directory, pool, call.caller, call.scope, searcher_of)

        return {
            Settings: lambda _: settings,
            Heartbeats: lambda _: heartbeats,
            Directory: lambda _: directory,
            Delegations: lambda _: directory.delegations,
            Inheritance: lambda _: inheritance,
            VaultPool: lambda _: pool,
            Runner: lambda _: self.runner,
            EmbeddingModel: lambda _: self.model,
            BackgroundIndexing: lambda _: indexing,
            Publisher: lambda _: self.publisher,
            Reflector: lambda _: self.reflector,
            Searcher: lambda call: Searcher(backend, call.lookups, call.vault),
            ReadableVaults: readable,
            MemoryLookup: memory,
            TeamNotes: notes,
            WorkspaceView: view,
            Inspector: inspector,
            Erasure: lambda _: self._erasure(),
        }


def _index(settings: Settings, hub_id: str, pool: VaultPool) -> VectorIndex:
    if settings.chroma and settings.embedder != "none":
        return ChromaIndex(settings.chroma, hub_id)
    return EmbeddedIndex(pool)


def _workers(settings: Settings, hub_id: str) -> Runner | None:
    if not settings.redis:
        return None
    from hub.jobs.queues import QueueRunner

    return QueueRunner(settings.redis.get_secret_value(), hub_id)


def _claim(settings: Settings) -> FileLock:
    folder = settings.data
    if folder.is_file():
        raise BadRequest(f"{folder} is a file. The hub needs a folder for its data.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        folder.chmod(0o700)
    lock = FileLock(folder / LOCK_FILE, thread_local=False)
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
