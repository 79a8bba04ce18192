"""One window: reconcile the history, append what is new, and rewrite only if need be."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from agent_sdk.errors import BudgetTooSmall
from agent_sdk.models import Format, Message, Window
from hub.context import cache_markers, shapes, system, usage
from hub.context.admission import admit, hear_from_children
from hub.context.append import (
    append,
    attach,
    budget_warning,
    has_room,
    welcome,
)
from hub.context.memories import UserRequest, expect_request, memories
from hub.context.messages import has_thinking, identity, weigh
from hub.context.reconcile import cursor, reconcile
from hub.context.rewrite import DoesNotFit, rewrite
from hub.context.rules import standing
from hub.context.state import Frame, frames_of
from hub.context.turn import Turn, shown_text
from vaults.turns import Sent
from vaults.windows import Echo

_REPLY_PRIMER = 4  # Tokens that a provider adds to every request.
_CAUSES: dict[str | None, str] = {
    "full": "The window was over its budget.",
    "compact": "Compaction was asked for.",
    "render": "An item, a rule, the prompt or the history changed.",
}


@dataclass(frozen=True)
class Ask:
    messages: list[Message]
    budget: int
    format: Format
    system: str | list[Any] | None
    base: str | None
    reserve: int
    usage: dict[str, Any] | None
    query: str | None
    guide: Callable[[str], str]
    """Gives the tag guide for a session's mark."""


def make_window(turn: Turn, ask: Ask) -> Window:
    state = turn.state
    shapes.check(ask.messages, ask.format)
    expect_request(turn, ask.messages, ask.query)
    sent = frames_of(turn.session)
    history, same_prompt = _open(turn, ask, sent)

    reconciled = reconcile(turn, history, ask.base)
    frames = sent if reconciled.fork is None else _branch(turn, sent, reconciled.fork)
    frames = welcome(turn, frames, ask.query)
    request = UserRequest.find(turn, ask.query)
    admit(turn, reconciled.presented)
    hear_from_children(turn)
    frames = append(turn, frames, follows=same_prompt and frames is sent)

    notes = memories(turn, request, shown_text(frames) if request else "")
    over_budget = not has_room(turn, frames, notes)
    if over_budget or state.due:
        frames = _rewritten(turn, ask, over_budget)
        notes = memories(turn, request, shown_text(frames) if request else "")
    elif len(frames) > len(sent):
        notes += budget_warning(turn, frames)

    return _deliver(turn, sent, attach(turn, frames, notes, sent), same_prompt)


def _open(turn: Turn, ask: Ask, sent: list[Frame]) -> tuple[list[Message], bool]:
    """Takes in prompt and budget. Gives the rest of the history, and whether the prompt held."""
    state, before = turn.state, turn.state.system
    continues = ask.base is not None
    prompt, history = system.split_off(ask.messages, ask.system, ask.format, continues=continues)
    if state.guide is None:
        state.guide = ask.guide(state.mark)
    if prompt is not None:
        state.system = system.without_guide(prompt, state.guide)
    same_prompt = list(map(identity, before)) == list(map(identity, state.system))
    signed = not same_prompt and any(has_thinking(m) for frame in sent for m in frame.messages)
    if signed or state.format not in (None, ask.format):
        state.ask_to_render()
    state.format, state.budget = ask.format, ask.budget
    usage.correct(state, ask.usage, ask.budget, ask.reserve)
    turn.room = int((ask.budget - ask.reserve) / state.scale) - _prompt_tokens(turn)
    if turn.room <= 0:
        raise _too_small(turn, ask, 0)
    return history, same_prompt


def _branch(turn: Turn, frames: list[Frame], fork: int) -> list[Frame]:
    """Takes back all that came after `fork`, but for pins and what children returned."""
    state, store = turn.state, turn.session.window
    store.redeliver("results", fork + 1, fork + 1)
    store.redeliver("returns", fork + 1)
    store.replace_notes(fork)
    state.admitted, state.asked = min(state.admitted, fork), ""
    state.weight = sum(weigh(event.body) for event in turn.session.stream.events(0, state.admitted))
    turn.cause = "The host changed its history."
    if fork < state.rewritten_at:
        state.ask_to_render()
    if fork <= state.through:
        state.through, frames = 0, []
    frames = [frame for frame in frames if frame.last <= fork]
    shown = shown_text(frames)
    for rule in turn.session.rules.scoring(math.inf):
        if not rule.is_in(shown):
            standing.announce_pin(turn.session, rule)
    return frames


def _rewritten(turn: Turn, ask: Ask, over_budget: bool) -> list[Frame]:
    turn.cause = _CAUSES["full" if over_budget else turn.state.due]
    try:
        return rewrite(turn, over_budget=over_budget)
    except DoesNotFit as least:
        raise _too_small(turn, ask, least.tokens) from None


def _deliver(turn: Turn, sent: list[Frame], frames: list[Frame], same_prompt: bool) -> Window:
    state, store = turn.state, turn.session.window
    pairs = enumerate(zip(sent, frames, strict=False))
    unchanged = next((n for n, (old, new) in pairs if old != new), min(len(sent), len(frames)))
    state.turns += 1
    store.save_frames(state.turns, unchanged, map(vars, frames[unchanged:]))
    for frame in frames[unchanged:]:
        _remember_echoes(turn, frame)
    state.estimate = _prompt_tokens(turn) + sum(frame.tokens for frame in frames)
    state.sent_at = time.time()
    state.save(turn.session)

    before, after = ([m for f in some[unchanged:] for m in f.messages] for some in (sent, frames))
    prompt, messages = system.with_guide(state), cache_markers.applied(frames, state.cache_markers)
    apart = state.format == "anthropic"
    rewritten = bool(sent) and not (same_prompt and after[: len(before)] == before)
    _log(turn, prompt, len(frames), rewritten)
    return Window.model_construct(
        messages=messages if apart else prompt + messages,
        system=(prompt[0]["content"] if prompt else "") if apart else None,
        tokens=state.tokens,
        rewritten=rewritten,
        cursor=cursor(turn),
        degraded=turn.retrieval.degraded,
    )


def _log(turn: Turn, prompt: list[Message], frames: int, rewritten: bool) -> None:
    state, log = turn.state, turn.session.turns
    full = int((_prompt_tokens(turn) + state.weight) * state.scale)
    cause = (turn.cause or "The system prompt changed.") if rewritten else None
    log.add(
        Sent(state.turns, state.sent_at, state.tokens, full, state.budget, rewritten, frames),
        {"cause": cause, "reasons": turn.reasons, "markers": state.cache_markers},
        None if prompt == log.prompt(state.turns) else prompt,
    )


def _remember_echoes(turn: Turn, frame: Frame) -> None:
    if frame.verbatim:
        return
    events = turn.vault.streams.numbered(number for shown in frame.events for number in shown)
    for message, shown in zip(frame.messages, frame.events, strict=True):
        if [digest := identity(message)] != [events[number].digest for number in shown]:
            turn.session.window.remember(digest, Echo(shown, frame.through))


def _prompt_tokens(turn: Turn) -> int:
    return _REPLY_PRIMER + sum(map(weigh, system.with_guide(turn.state)))


def _too_small(turn: Turn, ask: Ask, rest: int) -> BudgetTooSmall:
    prompt, rest = (round(n * turn.state.scale) for n in (_prompt_tokens(turn), rest))
    needs = f"The system prompt and tag guide take {prompt}"
    needs += f", and the conversation at least {rest}" if rest else ""
    return BudgetTooSmall(
        f"A budget of {ask.budget} tokens, less {ask.reserve} reserved, is too small. {needs}. "
        "Raise the budget, reserve less, or shorten the prompt."
    )
