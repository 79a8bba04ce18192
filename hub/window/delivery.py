"""Stores a finished window, logs its turn, and gives it in its wire format."""

import time
from dataclasses import dataclass

from agent_sdk.models import Window
from hub.formats.format import Format
from hub.formats.messages import identity
from hub.window import cache_markers, system
from hub.window.reconcile import cursor
from hub.window.state import Frame, State
from vaults.sessions.turns import TurnRecord
from vaults.sessions.windows import Echo
from vaults.vault import Session, Vault


@dataclass(frozen=True)
class Outgoing:
    """A window that is about to be sent, beside the last one."""

    sent: list[Frame]
    frames: list[Frame]
    same_prompt: bool
    cause: str
    """Why it was rewritten, should it turn out to have been."""
    reasons: dict[str, str]
    """Why each crystal or episode was brought back, by its id."""


def deliver(
    vault: Vault, session: Session, state: State, format: Format, new: Outgoing, degraded: list[str]
) -> Window:
    sent, frames = new.sent, new.frames
    pairs = enumerate(zip(sent, frames, strict=False))
    unchanged = next(
        (n for n, (a, b) in pairs if a is not b and a != b), min(len(sent), len(frames))
    )
    state.turns += 1
    session.window.save_frames(state.turns, unchanged, map(Frame.stored, frames[unchanged:]))
    for frame in frames[unchanged:]:
        _remember_echoes(vault, session, frame)
    prompt, prompt_tokens = system.with_guide(state, format), system.tokens(state, format)
    state.estimate = prompt_tokens + sum(frame.tokens for frame in frames)
    state.sent_at = time.time()
    state.save(session)

    before, after = ([m for f in some[unchanged:] for m in f.messages] for some in (sent, frames))
    rewritten = bool(sent) and not (new.same_prompt and after[: len(before)] == before)
    sizes = state.tokens, int((prompt_tokens + state.weight) * state.scale), state.budget
    cause = new.cause if rewritten else None
    session.turns.add(
        TurnRecord(state.turns, state.sent_at, *sizes, rewritten, len(frames)),
        {"cause": cause, "reasons": new.reasons, "markers": state.cache_markers},
        None if prompt == session.turns.prompt(state.turns) else prompt,
    )
    apart, messages = format.join_prompt(prompt, cache_markers.applied(frames, state.cache_markers))
    return Window.model_construct(
        messages=messages,
        system=apart,
        tokens=state.tokens,
        rewritten=rewritten,
        cursor=cursor(vault, session.stream),
        degraded=degraded,
        memory=vault.scope.kind,
    )


def _remember_echoes(vault: Vault, session: Session, frame: Frame) -> None:
    if frame.verbatim:
        return
    events = vault.streams.numbered(number for shown in frame.events for number in shown)
    for message, shown in zip(frame.messages, frame.events, strict=True):
        if [digest := identity(message)] != [events[number].digest for number in shown]:
            session.window.remember(digest, Echo(shown, frame.through))
