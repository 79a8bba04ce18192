"""An earlier turn, read back: what was sent, what the hub added and why, and what left."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from agent_sdk.models import Addition, Departure, Message, TurnDetail
from hub.formats.messages import parts, readable, weigh
from hub.text import tokens
from hub.window import cache_markers
from hub.window.state import Frame, State, frames_of, shown_text
from hub.window.system import REPLY_PRIMER
from vaults.sessions.turns import TurnRecord
from vaults.text import shorten
from vaults.vault import Session, Vault

_PROMPT = "The system prompt"
_PURPOSES = {
    "rebirth": "A session opens with the lasting rules, a handoff, and what its vault holds.",
    "profile": "What the user has said of themselves and of the project.",
    "withheld": "The user asked to have something forgotten.",
    "recap": "It stands for all that has left the window.",
    "rules": "The user's rules that bear on the request, and were out of view.",
    "nudge": "Crystals that bear on the request.",
    "date": "The window did not have today's date.",
    "recall": "Earlier words that bear on the request, and were out of view.",
    "results": "The results of the model's tags.",
    "returns": "What became of the tasks that the agent sent.",
    "tasks": "Another agent assigned a task, or one is over.",
    "changes": "A crystal, a team's rule, or what went with a task has changed.",
    "ledger": "Heavy items are shown with their ids.",
    "budget": "The window is nearly full.",
    "pin": "A text was pinned.",
    "notice": "The provider would refuse the window without it.",
    "stub": "An old item was shed to make room.",
    "summary": "The item was curated.",
    "evicted": "The item was evicted.",
    "said": "A shortened message bears on earlier ones.",
    "cut": "The item was too large for the window.",
}


def review(vault: Vault, session: Session, sent: TurnRecord) -> TurnDetail:
    mark, details = State.of(session).mark, session.turns.details(sent.number)
    before, frames = (frames_of(session, at) for at in (sent.number - 1, sent.number))
    is_kept = len(frames) == sent.frames
    frames, prompt = frames if is_kept else [], session.turns.prompt(sent.number)
    note = re.compile(rf"<{mark} (\w+)>\n(.*?)\n</{mark}>", re.DOTALL)
    old, new = (Counter(note.findall(shown_text(some))) for some in (before, frames))
    added = []
    for kind, text in new - old:
        why = [_PURPOSES.get(kind, ""), *_reasons(details["reasons"], text)]
        added.append(Addition(kind=kind, text=text, why=why))
    return TurnDetail(
        **vars(sent),
        kept=is_kept,
        cause=details["cause"],
        messages=prompt + cache_markers.applied(frames, details["markers"]),
        kinds={"system": sum(map(weigh, prompt))} | _kinds(vault, frames, note),
        added=added,
        **_balance(vault, session, sent, before, frames, note) if is_kept else {"left": []},
    )


def _reasons(reasons: dict[str, str], text: str) -> Iterator[str]:
    return (f"{id}: {reason}." for id, reason in reasons.items() if f"[{id}]" in text)


def _kinds(vault: Vault, frames: list[Frame], note: re.Pattern[str]) -> dict[str, int]:
    events = vault.streams.numbered(_shown(frames))
    kinds = Counter(dict.fromkeys(("user", "assistant", "tool", "hub"), 0))
    for frame in frames:
        for message, shown in zip(frame.messages, frame.events, strict=True):
            origin = events[shown[0]].origin if shown and shown[0] in events else "hub"
            own = min(_tokens_of_notes(message, note), total := weigh(message))
            kinds.update({origin if origin in kinds else "tool": total - own})
            kinds["hub"] += own
    return kinds


def _tokens_of_notes(message: Message, note: re.Pattern[str]) -> int:
    return sum(tokens.count(found[0]) for p in parts(message) for found in note.finditer(p.text))


def _balance(
    vault: Vault,
    session: Session,
    sent: TurnRecord,
    before: list[Frame],
    frames: list[Frame],
    note: re.Pattern[str],
) -> dict[str, Any]:
    """What left, stayed and came. All is counted as this window was, so that it adds up."""
    last = next(iter(session.turns.up_to(sent.number - 1, 1)), None)
    is_known = last is not None and last.frames == len(before)
    old = _sizes(session.turns.prompt(sent.number - 1), before, note) if is_known else Counter()
    new = _sizes(session.turns.prompt(sent.number), frames, note)
    scale, lost = sent.tokens / new.total(), old - new
    events = vault.streams.numbered(key for key in lost if isinstance(key, int))
    left = []
    for key, size in lost.items():
        said = {"id": "", "origin": "system" if key == _PROMPT else "hub", "excerpt": key}
        if isinstance(key, int) and (event := events.get(key)):
            said = {"id": event.id, "origin": event.origin, "excerpt": readable(event.body)}
        said["excerpt"] = shorten(str(said["excerpt"]), 200)
        fields = {"tokens": round(size * scale), "shortened": key in new}
        left.append(Departure.model_validate(said | fields))
    stayed = round((old & new).total() * scale)
    counted = stayed + sum(one.tokens for one in left)
    recounted = counted - last.tokens if last and is_known else 0
    return {"left": left, "stayed": stayed, "came": sent.tokens - stayed, "recounted": recounted}


def _sizes(prompt: list[Message], frames: list[Frame], note: re.Pattern[str]) -> Counter[int | str]:
    """The tokens of each event as it is shown, and of each text of the hub's own.

    A note is counted apart from the message that carries it, which may well stay whole.
    """
    sizes = Counter[int | str]({_PROMPT: REPLY_PRIMER + sum(map(weigh, prompt))})
    for frame in frames:
        for message, shown in zip(frame.messages, frame.events, strict=True):
            if not shown:
                sizes[readable(message)] += weigh(message)
                continue
            sizes[shown[0]] += (own := weigh(_without(note, message)))
            notes = [found[2] for p in parts(message) for found in note.finditer(p.text)]
            sizes["\n".join(notes) or shown[0]] += weigh(message) - own
    return sizes


def _without(note: re.Pattern[str], value: Any) -> Any:
    """A message or a piece of one, less its notes and the blocks that had nothing else."""
    if isinstance(value, dict):
        return {key: _without(note, inner) for key, inner in value.items()}
    if isinstance(value, list):
        pieces = (_without(note, inner) for inner in value)
        return [one for one in pieces if not isinstance(one, dict) or one.get("text") != ""]
    return re.sub(rf"(?s)(\n\n)?{note.pattern}", "", value) if isinstance(value, str) else value


def _shown(frames: list[Frame]) -> set[int]:
    return {number for frame in frames for shown in frame.events for number in shown}
