"""Makes a window afresh: sheds old material in one batch, and gives up more under pressure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from hub import fitted
from hub.formats.messages import acts, role
from hub.text import tokens
from hub.window import items
from hub.window.layout import Layout
from hub.window.recap import Recap, Scope
from hub.window.rendering import (
    ANSWERED,
    NO_REPLY,
    Renderer,
    Round,
    Style,
    alternating,
    note_frame,
    rounds_of,
)
from hub.window.state import Frame, State, shown_text
from vaults.sessions.ledger import Shown
from vaults.sessions.windows import Note
from vaults.vault import Session

_RECAP_GUESS = 0.12
_GREETINGS = 2  # Rounds before the opening task that are not worth keeping ahead of the recap.
_WITH_ASIDES = 8  # The opening task, and the system messages that may follow it.
_LASTING_NOTES = ("results", "returns", "tasks", "changes")


@dataclass(frozen=True)
class Plan:
    """One way to fill the window."""

    start: int
    """The first round that stays."""
    whole_from: int | None
    """The first round whose items are not stubs. None leaves every item as it is."""
    kept: frozenset[str]
    without: frozenset[str] = frozenset()
    """Kinds of note, and the index, that are given up."""
    newest_cap: int | None = None
    opening_cap: int | None = None
    recap_share: float = 1.0


class DoesNotFit(Exception):
    """A window that is over its budget even by the last plan."""

    def __init__(self, tokens: int) -> None:
        self.tokens = tokens


def rewrite(
    session: Session, state: State, layout: Layout, recap: Recap, *, over_budget: bool
) -> list[Frame]:
    job = _Rewrite(session, state, layout, recap)
    for plan in job.plans(over_budget):
        frames, sources = job.render(plan)
        used = sum(frame.tokens for frame in frames)
        if used <= layout.room and sum(frame.media for frame in frames) <= 1:
            session.window.quote(sources)
            job.commit(plan)
            return frames
    raise DoesNotFit(used)


class _Rewrite:
    """One rewrite: the rounds that may stay, and the plans for them."""

    def __init__(self, session: Session, state: State, layout: Layout, recap: Recap) -> None:
        self.session, self.state, self.layout, self.recap = session, state, layout, recap
        self.through = state.through
        events = session.stream.events(after=self.through)
        self.rounds = rounds_of(layout.format, events)
        self.head = events[-1].position if events else self.through
        opening = session.stream.first_from("user")
        start = session.stream.events(opening.position - 1, _WITH_ASIDES) if opening else []
        self.opening = rounds_of(layout.format, start)[0] if start else []
        notes = [
            note
            for note in session.window.notes(after=0)
            if note.position > self.through or self._dates_the_task(note)
        ]
        self.renderer = Renderer(session, layout, events + self.opening, notes)
        task = self.renderer.frame(self.opening, Style()).tokens if opening else 0
        self.free = layout.share(1 - _RECAP_GUESS) - task
        by_size = sorted(self.recap.kept, key=lambda item: item.tokens)
        totals = accumulate(item.tokens for item in by_size)
        self.kept = [
            item for item, total in zip(by_size, totals, strict=True) if total <= self.free
        ]
        """Those that could fit at all, the smallest first."""

    def plans(self, over_budget: bool) -> Iterator[Plan]:
        """Each plan gives up more than the one before, in the order that the docs promise."""
        plan = Plan(0, None, frozenset(item.id for item in self.kept))
        compact = self.state.due == "compact"
        if not (over_budget or compact):
            yield plan
        yield (plan := self._shed(plan, compact))
        for kind in ("recall", "nudge", "index"):
            yield (plan := replace(plan, without=plan.without | {kind}))
        newest = max(len(self.rounds) - 1, 0)
        yield (plan := replace(plan, start=newest, whole_from=newest))
        yield (plan := replace(plan, without=plan.without | {"profile"}))
        for item in reversed(self.kept):
            yield (plan := replace(plan, kept=plan.kept - {item.id}))
        share = self.layout.share
        for part in (0.5, 0.25, 0.12, 0.06):
            yield (plan := replace(plan, newest_cap=share(part)))
        # A task that cannot fit whole is cut deeply, or else it would starve every later turn.
        yield (plan := replace(plan, newest_cap=share(0.25), opening_cap=share(0.4)))
        for part in (0.2, 0.1, 0.05, 0.02, 0):
            yield (plan := replace(plan, newest_cap=share(part / 2), opening_cap=share(part)))
        without = plan.without | {"rules", "rebirth", "budget", "date"}
        for part in (0.5, 0.2, 0):
            yield replace(plan, recap_share=part, without=without)

    def render(self, plan: Plan) -> tuple[list[Frame], frozenset[str]]:
        """The frames, and the sources of their recap."""
        through = self._through(plan)
        styles = [self._style(plan, n) for n in range(plan.start, len(self.rounds))]
        frames = self.renderer.frames(self.rounds[plan.start :], styles, [])
        if plan.recap_share == 1 and sum(frame.tokens for frame in frames) > self.layout.room:
            return frames, frozenset()  # No recap need be written to see that it fails.
        opening = []
        if self.opening and self.opening[0].position <= through:
            opening = [self.renderer.frame(self.opening, self._opening_style(plan))]
        room, with_index = self.layout.share(plan.recap_share), "index" not in plan.without
        scope = Scope(through, shown_text(opening), shown_text(frames), plan.kept, with_index, room)
        recap, sources = self.recap.message(scope) if self._has_recap(plan) else (None, frozenset())
        if not recap:
            return with_valid_roles(self.layout, frames), sources
        last_gone = self.session.stream.events(through - 1, 1)[0].number if through else None
        reply = ANSWERED if opening and self._is_answered(through) else NO_REPLY
        start = alternating(
            self.layout, [*opening, note_frame(through, recap, last_gone)], 0, reply
        )
        return alternating(self.layout, start + frames, len(start)), sources

    def _is_answered(self, through: int) -> bool:
        """Whether the model ended its turn on the opening task, in a reply that has left."""
        reply = self.session.stream.reply_to(self.opening[0])
        return bool(reply and reply.position <= through and not acts(reply.body))

    def commit(self, plan: Plan) -> None:
        session, state = self.session, self.state
        notes = []
        for n, round in enumerate(self.rounds):
            if n >= plan.start or round == self.opening:
                notes += self.renderer.notes(round, style := self._style(plan, n))
                self._mark(round, style)
            else:
                self._mark(round, None)
        self._mark(self.opening, self._opening_style(plan))
        opening = [event.number for event in self.opening]
        for item in self.recap.kept:
            if item.position <= self._through(plan) and item.event not in opening:
                session.ledger.mark(item.id, "whole" if item.id in plan.kept else "out")
        session.window.drop_notes(self.through, but=notes)
        state.through, state.rewritten_at, state.due = self._through(plan), self.head, None
        state.warned = state.warned and plan.whole_from is None
        state.rewrites += 1

    def _mark(self, round: Round, style: Style | None) -> None:
        """Notes in the ledger how a round's items are shown. Without a style, the round is out."""
        for item in self.renderer.items(round):
            if (shown := self.renderer.shown(item, style) if style else "out") != item.shown:
                self.session.ledger.mark(item.id, shown)

    def _shed(self, plan: Plan, compact: bool) -> Plan:
        """Keeps the newest rounds whole, and as many before them as fit with stubs for items."""
        newest = len(self.rounds) - 1
        if newest < 0:
            return plan
        target = self._target(compact)
        plain = replace(plan, start=1, whole_from=0)
        whole_from, used = newest, self._cost(plain, newest)
        while (
            whole_from
            and used + (cost := self._cost(plain, whole_from - 1)) <= target * fitted.RECENT_SHARE
        ):
            whole_from, used = whole_from - 1, used + cost
        start, stubbed = whole_from, replace(plain, whole_from=whole_from)
        while start and used + (cost := self._cost(stubbed, start - 1)) <= target:
            start, used = start - 1, used + cost
        while whole_from > start:
            used += self._cost(plain, whole_from - 1) - self._cost(stubbed, whole_from - 1)
            if used > target:
                break
            whole_from -= 1
        if self.opening in self.rounds[: min(newest, _GREETINGS + 1)]:
            # The recap then follows the task, which stays in the prompt cache.
            start = max(start, self.rounds.index(self.opening) + 1)
        return replace(plan, start=start, whole_from=whole_from)

    def _target(self, compact: bool) -> float:
        target = fitted.LOW_WATER * (self.free - sum(item.tokens for item in self.kept))
        return min(target, self.state.estimate / 4) if compact else target

    def _cost(self, plan: Plan, n: int) -> int:
        """What a round adds. The opening task and kept items are there in any case."""
        round = self.rounds[n]
        if round == self.opening:
            return 0
        kept = sum(item.tokens for item in self.renderer.items(round) if item.id in plan.kept)
        frame = self.renderer.frame(round, self._style(plan, n))
        return max(frame.tokens - kept, self.layout.share(frame.media))

    def _style(self, plan: Plan, n: int) -> Style:
        round, newest = self.rounds[n], n == len(self.rounds) - 1
        stubs = plan.whole_from is not None and n < plan.whole_from and round != self.opening
        shown: dict[str, Shown] = {}
        for item in self.renderer.items(round):
            if item.id in plan.kept:
                shown[item.id] = "whole"
            elif stubs:
                shown[item.id] = "stub"
            elif item.shown == "out":
                shown[item.id] = "whole"

        def keeps_note(note: Note) -> bool:
            if note.kind in plan.without or (note.kind == "rebirth" and self._has_recap(plan)):
                return False
            if plan.whole_from is None or note.kind in ("rebirth", "profile", "date"):
                return True
            if note.kind in _LASTING_NOTES:
                return not stubs or tokens.count(note.text) < items.HEAVY
            return newest and note.kind != "budget"

        cap = plan.opening_cap if round == self.opening else plan.newest_cap if newest else None
        return Style(shown, cap, keeps_note)

    def _opening_style(self, plan: Plan) -> Style:
        """Once cut, the task stays cut, so that it need not be found too long at each rewrite."""
        was_cut = any(item.shown == "cut" for item in self.renderer.items(self.opening))
        cap = self.layout.share(0.4) if was_cut and plan.opening_cap is None else plan.opening_cap
        whole: dict[str, Shown] = {item.id: "whole" for item in self.renderer.items(self.opening)}
        return Style(whole, cap, lambda n: self._dates_the_task(n) and n.kind not in plan.without)

    def _dates_the_task(self, note: Note) -> bool:
        """It stays where it is, so that the task stays in the prompt cache."""
        return note.kind == "date" and any(note.position == e.position for e in self.opening)

    def _has_recap(self, plan: Plan) -> bool:
        """Even if nothing left, the user's rules may be in a part that is no longer whole."""
        if self._through(plan) or plan.whole_from is not None or self.state.compact_notes:
            return True
        pastes = (item for round in self.rounds for item in self.renderer.items(round))
        shortened = (item for item in pastes if item.dismissed or item.shown != "whole")
        return any(item.kind == "paste" for item in shortened)

    def _through(self, plan: Plan) -> int:
        return self.rounds[plan.start - 1][-1].position if plan.start else self.through


def with_valid_roles(layout: Layout, frames: list[Frame], sent: int = 0) -> list[Frame]:
    frames = alternating(layout, frames, sent)
    if layout.format.starts_with_user and frames and role(frames[0].messages[0]) != "user":
        note = layout.notice("The conversation starts here.")
        return [note_frame(0, {"role": "user", "content": note}), *frames]
    return frames
