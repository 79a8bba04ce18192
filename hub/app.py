"""Builds a hub's parts once, and hands each what it uses."""

import logging
import os
from contextlib import ExitStack, closing
from functools import cache, partial
from typing import Self

from agent_sdk.discovery import PID_FILE
from agent_sdk.errors import HubError
from hub.admin import data_folder
from hub.admin.calls_in_progress import CallsInProgress
from hub.admin.erasure import Erasure
from hub.admin.expiry import expire
from hub.admin.publishing import Publisher
from hub.directory import Directory
from hub.index.chroma import ChromaIndex
from hub.index.embedders import LocalOptions
from hub.index.embedding_model import EmbeddingModel
from hub.index.indexer import Indexer
from hub.index.indexing import BackgroundIndexing
from hub.index.jobs import JobResources
from hub.index.tree.builder import TreeBuilder
from hub.index.vector_index import EmbeddedIndex, VectorIndex
from hub.jobs.runners import InlineRunner, Runner
from hub.jobs.schedule import Schedule
from hub.memory import labels
from hub.memory.origins import Heartbeats
from hub.memory.statements.labelling import Labelling
from hub.memory.statements.upgrade import upgrade
from hub.notes.inheritance import Inheritance
from hub.notes.reminders import MemoryLookup
from hub.notes.team_notes import TeamNotes
from hub.operations.inspector import Inspector
from hub.operations.operation import Call, HubCall, Providers
from hub.reflection.reflector import Reflector
from hub.retrieval.readable import ReadableVaults
from hub.retrieval.searcher import SearchBackend, Searcher
from hub.retrieval.workspace_view import WorkspaceView
from hub.settings import Settings
from vaults.directory.delegations import Delegations
from vaults.directory.spending import Spending
from vaults.errors import VaultError
from vaults.pool import VaultPool
from vaults.text import write_text

_HOUR, _MODEL_TIMEOUT = 3600, 300

log = logging.getLogger(__name__)


class App:
    """A running hub's parts, which it closes in the reverse order."""

    def __init__(self, settings: Settings) -> None:
        self.settings, data = settings, settings.data
        with ExitStack() as opened:
            opened.enter_context(data_folder.claimed(data))
            write_text(data / PID_FILE, str(os.getpid()))
            opened.callback((data / PID_FILE).unlink, missing_ok=True)
            backend = opened.enter_context(data_folder.backend_of(settings))
            self.calls = CallsInProgress(backend.hubs, 10 + 4 * settings.retrieval_seconds)
            token = data_folder.admin_token(settings, backend)
            self.directory = directory = Directory(backend, token)
            self.pool = pool = VaultPool(backend, settings.open_vaults, directory, upgrade)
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
            built_in = cache(partial(self._built_in, own))
            labelling = Labelling(labels.shipped(), model, built_in)
            self.indexing = BackgroundIndexing(pool, model, indexer, builder, labelling.step)
            opened.callback(self.indexing.close)
            self.publisher = Publisher(directory, pool, self.indexing.wake)
            opened.callback(self.publisher.close)
            self.reflector = Reflector(settings, pool, runner, Spending(directory.db))
            opened.callback(self.reflector.close)
            self.providers = self._providers()
            self._resume_erasures()
            schedule = Schedule(directory.vault_names, backend.hubs)
            self._schedule(opened.enter_context(closing(schedule)))
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _built_in(self, own: Runner) -> EmbeddingModel:
        """A hub that searches with another model loads this one when it first has to label."""
        chosen = {name for name in Settings.model_fields if "embed" in name or "prefix" in name}
        usual = {name: Settings.model_fields[name].default for name in chosen}
        model = EmbeddingModel(self.settings.model_copy(update=usual), self.runner, own)
        self._opened.callback(model.close)
        model.await_first_try(_MODEL_TIMEOUT)
        return model

    def _schedule(self, schedule: Schedule) -> None:
        settings = self.settings
        schedule.on_takeover(self._resume_erasures, self.publisher.wake_all)
        schedule.every(settings.catch_up_minutes * 60, self.indexing.verify)
        schedule.every(min(settings.rebuild_hours, 1) * _HOUR, self.indexing.rebuild_if_aged)
        schedule.every(settings.catch_up_minutes * 60, self.reflector.wake)
        if days := settings.expire_after_days:
            schedule.every(min(days * 24, 1) * _HOUR, partial(self._expire, days))

    def _resume_erasures(self) -> None:
        try:
            self._erasure().resume()
        except (HubError, VaultError) as error:
            log.warning("An erasure is not finished: %s Run `forget` again.", error)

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
        backend = SearchBackend(self.runner, self.model, self.index, indexing.verify, pool, *limits)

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
