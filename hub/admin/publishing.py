"""Copies the sessions that members publish into their workspaces, as they grow."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from agent_sdk.errors import Conflict, Forbidden
from hub.admin import records
from hub.directory import Directory
from hub.formats.messages import readable, spoken
from hub.jobs.scheduler import Scheduler
from hub.retrieval.threads import SAID
from hub.text.redaction import redact
from vaults.directory.workspaces import Workspace
from vaults.pool import VaultPool
from vaults.provenance import session_source
from vaults.scope import NOBODY
from vaults.sessions.events import Event

_BATCH = 500


def stream_name(agent: str, session: str) -> str:
    return f"{agent}/{session}"


class Publisher:
    """Keeps the list of published sessions, and copies them on a thread of its own."""

    def __init__(self, directory: Directory, pool: VaultPool, wake: Callable[[str], None]) -> None:
        self._published = directory.publications
        self._grants = directory.grants
        self._workspaces = directory.workspaces
        self._pool = pool
        self._wake_indexer = wake
        self._seen: dict[tuple[str, str, str], tuple[float | None, int | None]] = {}
        """When each published session had last changed once it was copied whole, and how far."""
        self._scheduler = Scheduler("publisher", self._step, pool.hubs)
        self.wake_all()

    def close(self) -> None:
        self._scheduler.close()

    def start(self, agent: str, session: str, workspace: str) -> None:
        self._published.add(agent, session, workspace)

    def stop(self, agent: str, session: str, workspace: str) -> None:
        self._published.remove(agent, session, workspace)
        self._seen.pop((agent, session, workspace), None)

    def stop_all(self, agent: str, session: str | None = None) -> None:
        """For one session, or for all of an agent's."""
        for published, workspace, _ in self._published.of(agent):
            if session in (None, published):
                self.stop(agent, published, workspace)

    def wake(self, agent: str) -> None:
        if self._published.of(agent):
            self._scheduler.wake(agent)

    def wake_all(self) -> None:
        """For when a workspace may have started to take events again."""
        self._seen.clear()
        for agent in self._published.agents():
            self._scheduler.wake(agent)

    def _step(self, agent: str) -> bool:
        with self._pool.borrow(agent) as vault:
            changed = {stream.name: stream.updated for stream in vault.streams.activity(-1)}
        more = False
        for session, name, copied in self._published.of(agent):
            if self._seen.get((agent, session, name)) == (changed.get(session), copied):
                continue
            # While the workspace refuses, the events wait in their session.
            with suppress(Conflict, Forbidden):
                if self._copy(agent, session, self._workspaces.get(name), copied):
                    more = True
                else:
                    self._seen[agent, session, name] = changed.get(session), copied
        return more

    def _copy(self, agent: str, session: str, workspace: Workspace, copied: int | None) -> bool:
        workspace.allow(writing=True)
        prefixes = self._grants.workspaces_of(agent).get(workspace.vault, ())
        if not stream_name(agent, session).startswith(prefixes):
            return False
        with self._pool.borrow(agent) as whole, whole.db.snapshot():
            vault = whole.within(NOBODY)  # It may have been given a user since it was published.
            last = vault.streams.numbered([copied or 0]).get(copied or 0)
            # After a branch, the shared start is recognised by its ids.
            start = last.position if last and last.status == "live" else 0
            stream = vault.streams.find(session)
            events = stream.events(start, _BATCH)
            replies = stream.awaited() if len(events) < _BATCH else []
        told = (event for event in events + replies if not event.is_confided)
        rows = [(e.position, row) for e in told for row in _rows(agent, session, e)]
        if rows:
            with self._pool.borrow(workspace.vault) as shared:
                source = f"{agent}/{session_source(session)}"
                shared.provenance.record("stream", stream_name(agent, session), [source])
                records.store(shared, workspace, rows, prefixes)
            self._wake_indexer(workspace.vault)
        if events:
            self._published.mark_copied(agent, session, workspace.name, events[-1].number)
        return bool(events)


def _rows(agent: str, session: str, event: Event) -> Iterator[dict[str, Any]]:
    """A reply's tool calls are a row of their own, since the hub learns of them later."""
    said = spoken(event.body) if event.origin == "assistant" else ""
    texts = {event.id + SAID: said, event.id: readable(event.body).removeprefix(said)}
    for id, text in texts.items():
        if text.strip():
            yield {
                "stream": stream_name(agent, session),
                "type": event.origin,
                "id": id,
                "time": datetime.fromtimestamp(event.time, UTC).isoformat(),
                "text": redact(text.strip()),
            }
