"""Decides when a session is reflected on, within the day's tokens. No turn waits for it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from agent_sdk.errors import BadRequest, TooManyRequests, Unavailable
from hub.jobs.job import MAX_ATTEMPTS, JobFailed
from hub.jobs.runners import Runner
from hub.jobs.scheduler import Scheduler
from hub.reflection.answer import Answer
from hub.reflection.job import ANSWER_TOKENS, Reflect
from hub.reflection.marking import Marker
from hub.reflection.stretch import Stretch, stretch_after
from hub.settings import Settings
from hub.text.periods import DAY
from hub.window.state import State
from vaults.directory.spending import Spending
from vaults.pool import VaultPool
from vaults.reflections import Progress
from vaults.vault import Session, Vault

_INTERRUPTED = "The model has not answered."


class Reflector:
    """Takes one stretch at a time, whether in the background or on request."""

    def __init__(
        self, settings: Settings, pool: VaultPool, runner: Runner, spending: Spending
    ) -> None:
        self._settings, self._pool, self._runner, self._spending = settings, pool, runner, spending
        self._quiet = settings.reflection_quiet_minutes * 60
        self._scheduler = Scheduler("reflector", self._in_the_background, pool.hubs)
        self._problems: dict[str, str] = {}

    def close(self) -> None:
        self._scheduler.close()

    def wake(self, name: str) -> None:
        """A workspace has only copies of sessions."""
        if self._settings.reflection_model and not name.startswith("@"):
            self._scheduler.wake(name, after=self._quiet)

    def problems(self) -> dict[str, str]:
        """By vault."""
        found = self._scheduler.faults() | self._problems
        return {
            name: f"Reflection on {name} is behind. {why}" for name, why in found.items() if why
        }

    def ahead(self, name: str) -> Iterator[Stretch]:
        """All that is left to reflect on. It sends nothing, and so needs no model."""
        with self._pool.borrow(name) as whole:
            for progress in whole.reflections.behind():
                (vault, session), through = _opened(whole, progress), progress.through
                while stretch := stretch_after(vault, session, through):
                    through = stretch.through
                    yield stretch

    def step(self, name: str) -> int | None:
        """Reflects on the next stretch now, imported or not. Gives how many items held.

        None if no session is left, but for those that were given up on.
        """
        if not self._settings.reflection_model:
            raise BadRequest("Reflection is off. Give the hub the setting `reflection_model`.")
        with self._turn(name) as behind:
            due = [progress for progress in behind if progress.attempts < MAX_ATTEMPTS]
            return self._reflect(name, min(due, key=lambda p: p.attempts)) if due else None

    def _in_the_background(self, name: str) -> bool:
        """Only for sessions that a model has had. A failed attempt doubles the next pause."""
        try:
            with self._turn(name) as behind:
                with self._pool.borrow(name) as whole:
                    live = [p for p in behind if State.of(_opened(whole, p)[1]).admitted]
                pauses = {p: self._pause(p) for p in live if p.attempts < MAX_ATTEMPTS}
                if due := [progress for progress, pause in pauses.items() if pause <= 0]:
                    with suppress(Unavailable):  # The session's progress says why.
                        self._reflect(name, due[0])
                elif pauses:
                    self._scheduler.wake(name, after=min(pauses.values()))
                return bool(due)
        except TooManyRequests:
            self._scheduler.wake(name, after=DAY - time.time() % DAY)
            return False

    def _pause(self, progress: Progress) -> float:
        retry = progress.tried + self._quiet * 2**progress.attempts if progress.attempts else 0
        return float(max(progress.updated + self._quiet, retry) - time.time())

    @contextmanager
    def _turn(self, name: str) -> Iterator[list[Progress]]:
        """Gives the sessions that are behind, and afterwards notes what holds them up."""
        with self._pool.hubs.lock("reflection"):
            problem = ""
            try:
                yield self._behind(name)
            except TooManyRequests as limit:
                problem = str(limit)
                raise
            finally:
                self._problems.pop(name, None)  # Its vault may be gone.
                self._problems[name] = problem or _problem_of(self._behind(name))

    def _behind(self, name: str) -> list[Progress]:
        with self._pool.borrow(name) as vault:
            return vault.reflections.behind()

    def _reflect(self, name: str, progress: Progress) -> int:
        """The vault is not held while the model reads. The attempt counts even if the hub dies."""
        with self._pool.borrow(name) as whole:
            if not (stretch := stretch_after(*_opened(whole, progress), progress.through)):
                return 0
            reserved = self._reserve(stretch)
            attempt = progress.stream, progress.through, progress.attempts + 1
            whole.reflections.record(*attempt, _INTERRUPTED)
        try:
            answer = self._ask(stretch, reserved)
        except (Unavailable, JobFailed) as error:
            with self._pool.borrow(name) as whole:
                whole.reflections.record(*attempt, str(error))
            raise Unavailable(str(error)) from None
        with self._pool.borrow(name) as whole, whole.db.transaction():
            vault, session = _opened(whole, progress)
            if session.stream.name != stretch.session:  # It was erased meanwhile.
                return 0
            whole.reflections.record(progress.stream, stretch.through)
            return Marker(vault, session, stretch, str(self._settings.reflection_model)).apply(
                answer
            )

    def _reserve(self, stretch: Stretch) -> int:
        most = stretch.tokens + ANSWER_TOKENS if stretch.new else 0
        limit = self._settings.reflection_tokens_a_day
        if self._spending.today() + most > limit:
            raise TooManyRequests(
                f"Today's {limit:,} tokens are spent. It goes on tomorrow, or raise the setting "
                "`reflection_tokens_a_day`."
            )
        self._spending.add(most)
        return most

    def _ask(self, stretch: Stretch, reserved: int) -> Answer:
        if not stretch.new:
            return Answer(rules=[], accepted=[], changes=[], done=[], profile=[])
        settings = self._settings
        upstream = settings.all_upstreams[settings.reflection_upstream]
        job = Reflect(
            url=upstream.url,
            key_env=upstream.key_env,
            model=str(settings.reflection_model),
            sentences=stretch.text,
            timeout=settings.reflection_seconds,
        )
        reply = self._runner.run(job)
        self._spending.add(reply.tokens - reserved if reply.tokens else 0)
        return Answer.read(reply.text)


def _opened(whole: Vault, progress: Progress) -> tuple[Vault, Session]:
    """The session, and the vault as its user sees it."""
    stream = whole.streams.with_id(progress.stream)
    vault = whole.within(stream.scope)
    return vault, vault.session(stream.name, create=False)


def _problem_of(behind: list[Progress]) -> str:
    worst = max(behind, key=lambda progress: progress.attempts, default=None)
    if not (worst and worst.attempts):
        return ""
    if worst.attempts < MAX_ATTEMPTS:
        return f"{worst.problem} It is tried again."
    return f"{worst.problem} After {MAX_ATTEMPTS} attempts, it waits for `crystal-hub reflect`."
